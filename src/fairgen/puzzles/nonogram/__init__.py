"""Nonograms, in black and white or in colour: their samplers and solvers, and fair puzzles from pictures."""

from fairgen.puzzles.nonogram.colour_sampler import ColourNonogram
from fairgen.puzzles.nonogram.pictures.contact import contact_sheet
from fairgen.puzzles.nonogram.pictures.making import picture
from fairgen.puzzles.nonogram.pictures.result import Picture
from fairgen.puzzles.nonogram.sampler import Nonogram
from fairgen.puzzles.nonogram.solver import Margins, NonogramSolver

__all__ = ["ColourNonogram", "Margins", "Nonogram", "NonogramSolver", "Picture", "contact_sheet", "picture"]
