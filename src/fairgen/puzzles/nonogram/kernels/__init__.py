"""The nonogram's kernels."""

from fairgen.puzzles.nonogram.kernels.boards import scan
from fairgen.puzzles.nonogram.kernels.drawing import draw
from fairgen.puzzles.nonogram.kernels.moves import nudge, walk
from fairgen.puzzles.nonogram.kernels.sweeps import CONTRADICTION, settle

__all__ = ["CONTRADICTION", "draw", "nudge", "scan", "settle", "walk"]
