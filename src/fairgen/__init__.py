"""Puzzles that never need a guess.

The names below are the public interface, with those of `fairgen.kit`, `fairgen.jit`, `fairgen.render`,
`fairgen.testing`, `fairgen.web` and each package in `fairgen.puzzles`. Every other module is private.
"""

import importlib as _importlib
import typing as _typing

from fairgen.core.abilities import Diggable, Rebuildable
from fairgen.core.board import UNKNOWN, Board, Cell, Grid, Position
from fairgen.core.errors import FairgenError, InputError, PluginError
from fairgen.core.formats import Format, Source
from fairgen.core.puzzle import HasPuzzle as _HasPuzzle
from fairgen.core.puzzle import Puzzle
from fairgen.core.registry import installed, load
from fairgen.core.rng import Rng
from fairgen.core.sampler import Dial, RejectionSampler
from fairgen.core.scene import Scene, Square
from fairgen.core.solver import Contradiction, Deduction, PencilSolver, Step, WeakSolver
from fairgen.generating.covering import cover
from fairgen.generating.fallback import FallbackError, FallbackWarning
from fairgen.generating.generation import generate, generate_many
from fairgen.generating.packs.converting import write_tasks
from fairgen.generating.packs.packing import Pack, write_pack
from fairgen.generating.result import Result
from fairgen.generating.warming import warm_up
from fairgen.measuring.calibration import Calibration, calibrate
from fairgen.measuring.ladders import ladder
from fairgen.reasoning.checks import Report, check
from fairgen.reasoning.explanations import Explanation, explain
from fairgen.reasoning.hints import Hint, hint
from fairgen.storage.reading import parse, read
from fairgen.storage.tasks import score, to_task
from fairgen.storage.writing import DroppedWarning, write

__all__ = [
    "UNKNOWN",
    "Board",
    "Calibration",
    "Cell",
    "Contradiction",
    "Deduction",
    "Dial",
    "Diggable",
    "DroppedWarning",
    "Explanation",
    "FairgenError",
    "FallbackError",
    "FallbackWarning",
    "Format",
    "Grid",
    "Hint",
    "InputError",
    "Pack",
    "PencilSolver",
    "PluginError",
    "Position",
    "Puzzle",
    "Rebuildable",
    "RejectionSampler",
    "Report",
    "Result",
    "Rng",
    "Scene",
    "Source",
    "Square",
    "Step",
    "WeakSolver",
    "calibrate",
    "check",
    "cover",
    "explain",
    "generate",
    "generate_many",
    "hint",
    "installed",
    "ladder",
    "load",
    "parse",
    "read",
    "score",
    "to_task",
    "to_text",
    "warm_up",
    "write",
    "write_pack",
    "write_tasks",
]


def to_text(puzzle: Puzzle | _HasPuzzle, *, solution: bool = False) -> str:
    """What the command line prints of a puzzle or a result, with its answer if asked."""
    from fairgen.render.formats import as_text

    return as_text(puzzle, solution).plain


if _typing.TYPE_CHECKING:
    from fairgen import render as render
else:

    def __getattr__(name: str) -> object:
        """`fairgen.render` is loaded when it is first used, so that other programs do not wait for it."""
        if name != "render":
            raise AttributeError(f"module 'fairgen' has no attribute {name!r}")
        return _importlib.import_module("fairgen.render")
