"""Nonograms: the sampler, its solver, and fair puzzles from pictures."""

from fairgen.puzzles.nonogram.pictures.making import Picture, picture
from fairgen.puzzles.nonogram.sampler import Nonogram
from fairgen.puzzles.nonogram.solver import Margins, NonogramSolver

__all__ = ["Margins", "Nonogram", "NonogramSolver", "Picture", "picture"]
