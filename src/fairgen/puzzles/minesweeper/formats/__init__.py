"""Minesweeper's file formats. All of them count x, the column, before y, the row."""

from functools import cache, partial

from fairgen import Format
from fairgen.puzzles.minesweeper.formats import grid, mbf, mine, tatham, url
from fairgen.puzzles.minesweeper.formats.building import Kind
from fairgen.storage.peers.tatham import tatham_format

_MBF = ".mbf", ".abf"


@cache
def formats_for(kind: Kind) -> tuple[Format, ...]:
    """The formats, whose readers make puzzles of `kind`."""
    position = frozenset({"given", "marks"})
    return (
        Format("grid", (".grid",), grid.write, grid.detect, partial(grid.read, kind)),
        Format("mbf", _MBF, mbf.write_raw, mbf.detect_raw, partial(mbf.read_raw, kind)),
        Format("mbf-hex", (".hex", *_MBF), mbf.write_hex, mbf.detect_hex, partial(mbf.read_hex, kind)),
        tatham_format(tatham.GAME, tatham.is_id, partial(tatham.read_id, kind), tatham.write, tatham.play),
        Format("url", (".url",), url.write, url.detect, partial(url.read, kind), one_line=True),
        Format("mine", (".mine",), mine.write, mine.detect, partial(mine.read, kind), position),
    )
