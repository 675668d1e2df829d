"""Minesweeper's file formats. All of them count x, the column, before y, the row."""

from functools import cache, partial

from fairgen import Format
from fairgen.puzzles.minesweeper.formats import grid, mbf, mine, tatham, url
from fairgen.puzzles.minesweeper.formats.building import Kind


@cache
def formats_for(kind: Kind) -> tuple[Format, ...]:
    """The formats, whose readers make puzzles of `kind`."""
    start, position = frozenset({"given"}), frozenset({"given", "marks"})
    return (
        Format("grid", (".grid",), grid.write, grid.detect, partial(grid.read, kind)),
        Format("mbf", (".mbf", ".abf"), mbf.write_raw, mbf.detect_raw, partial(mbf.read_raw, kind)),
        Format(
            "mbf-hex", (".hex", ".mbf", ".abf"), mbf.write_hex, mbf.detect_hex, partial(mbf.read_hex, kind)
        ),
        Format(
            "tatham",
            (".tatham",),
            tatham.write,
            tatham.detect,
            partial(tatham.read, kind),
            start,
            one_line=True,
        ),
        Format("url", (".url",), url.write, url.detect, partial(url.read, kind), one_line=True),
        Format("mine", (".mine",), mine.write, mine.detect, partial(mine.read, kind), position),
    )
