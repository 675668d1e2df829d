"""Minesweeper, compiled. Nothing imports this until a board is needed, since numba is slow to load."""

from fairgen.puzzles.minesweeper.kernels.boards import draw, play
from fairgen.puzzles.minesweeper.kernels.metrics import measure
from fairgen.puzzles.minesweeper.kernels.moves import nudge, walk

__all__ = ["draw", "measure", "nudge", "play", "walk"]
