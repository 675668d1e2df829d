"""Puzzles that never need a guess.

The names below are the public interface, with those of `fairgen.jit`, `fairgen.render`, `fairgen.testing`,
`fairgen.web` and each package in `fairgen.puzzles`. Every other module is private.
"""

from fairgen.board import UNKNOWN, Board, Cell, Grid, Position
from fairgen.calibration import Calibration, calibrate
from fairgen.checking import Explanation, Report, check, explain
from fairgen.errors import FairgenError, InputError, PluginError
from fairgen.formats import Format, Source
from fairgen.generation import generate, generate_many
from fairgen.hints import Hint, hint
from fairgen.ladders import ladder
from fairgen.packs import Pack, write_pack
from fairgen.puzzle import Puzzle
from fairgen.reading import parse, read
from fairgen.registry import installed, load
from fairgen.result import FallbackError, FallbackWarning, Result
from fairgen.rng import Rng
from fairgen.sampler import Dial, RejectionSampler
from fairgen.scene import Scene, Square
from fairgen.solver import Contradiction, Deduction, Step, WeakSolver
from fairgen.writing import DroppedWarning, write

__all__ = [
    "UNKNOWN",
    "Board",
    "Calibration",
    "Cell",
    "Contradiction",
    "Deduction",
    "Dial",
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
    "PluginError",
    "Position",
    "Puzzle",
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
    "explain",
    "generate",
    "generate_many",
    "hint",
    "installed",
    "ladder",
    "load",
    "parse",
    "read",
    "write",
    "write_pack",
]
