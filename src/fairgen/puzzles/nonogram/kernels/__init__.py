"""Nonograms, compiled. Nothing imports this until a board is needed, since numba is slow to load."""

from fairgen.puzzles.nonogram.kernels.boards import draw, scan
from fairgen.puzzles.nonogram.kernels.moves import nudge, walk
from fairgen.puzzles.nonogram.kernels.sweeps import CONTRADICTION, make_space, set_clues, settle

__all__ = ["CONTRADICTION", "draw", "make_space", "nudge", "scan", "set_clues", "settle", "walk"]
