"""Puzzles that never need a guess.

The names below are the public interface, with those of `fairgen.kit`, `fairgen.jit`, `fairgen.render`,
`fairgen.testing`, `fairgen.web` and each package in `fairgen.puzzles`. Every other module is private.
"""

from fairgen.core.abilities import Diggable, Rebuildable
from fairgen.core.board import UNKNOWN, Board, Cell, Grid, Position
from fairgen.core.errors import FairgenError, InputError, PluginError
from fairgen.core.formats import Format, Source
from fairgen.core.puzzle import Puzzle
from fairgen.core.registry import installed, load
from fairgen.core.rng import Rng
from fairgen.core.sampler import Dial, RejectionSampler
from fairgen.core.scene import Scene, Square
from fairgen.core.solver import Contradiction, Deduction, PencilSolver, Step, WeakSolver
from fairgen.generating.covering import cover
from fairgen.generating.fallback import FallbackError, FallbackWarning
from fairgen.generating.generation import generate, generate_many
from fairgen.generating.packing import Pack, write_pack
from fairgen.generating.result import Result
from fairgen.generating.warming import warm_up
from fairgen.measuring.calibration import Calibration, calibrate
from fairgen.measuring.ladders import ladder
from fairgen.reasoning.checks import Report, check
from fairgen.reasoning.explanations import Explanation, explain
from fairgen.reasoning.hints import Hint, hint
from fairgen.storage.reading import parse, read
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
    "warm_up",
    "write",
    "write_pack",
]
