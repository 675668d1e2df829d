"""The nonogram's file formats."""

from fairgen.formats import Format
from fairgen.puzzles.nonogram.formats import grid, mk, nin, non, tatham, url, webpbn

FORMATS: tuple[Format, ...] = (
    grid.FORMAT,
    non.FORMAT,
    nin.FORMAT,
    mk.FORMAT,
    webpbn.FORMAT,
    tatham.FORMAT,
    url.FORMAT,
)
