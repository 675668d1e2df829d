"""Minesweeper, compiled. Nothing imports this until a board is needed, since numba is slow to load."""

from fairgen.puzzles.minesweeper.kernels.boards import draw, judge, scan
from fairgen.puzzles.minesweeper.kernels.metrics import measure
from fairgen.puzzles.minesweeper.kernels.moves import nudge, walk

__all__ = ["draw", "judge", "measure", "nudge", "scan", "walk"]
