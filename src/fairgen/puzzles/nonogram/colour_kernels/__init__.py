"""The colour nonogram's kernels. They keep a mask for each colour, where black and white has just two."""

from fairgen.puzzles.nonogram.colour_kernels.boards import draw, scan
from fairgen.puzzles.nonogram.colour_kernels.sweeps import probe, settle

__all__ = ["draw", "probe", "scan", "settle"]
