"""Minesweeper's file formats. All of them count x, the column, before y, the row."""

from fairgen.formats import Format
from fairgen.puzzles.minesweeper.formats import grid, mbf, mine, tatham, url

FORMATS: tuple[Format, ...] = (grid.FORMAT, mbf.RAW, mbf.HEX, tatham.FORMAT, url.FORMAT, mine.FORMAT)
