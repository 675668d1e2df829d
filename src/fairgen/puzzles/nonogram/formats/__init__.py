"""The nonogram's file formats."""

from functools import cache, partial

from fairgen import Format
from fairgen.puzzles.nonogram.formats import grid, mk, nin, non, tatham, url, webpbn
from fairgen.puzzles.nonogram.formats.building import Kind
from fairgen.puzzles.nonogram.formats.inks import Kinds
from fairgen.storage.peers.tatham import tatham_format

_NON, _XML = (".non", ".nonpack"), (".xml", ".pbn", ".xpbn")


@cache
def formats_for(kind: Kind) -> tuple[Format, ...]:
    """The formats, whose readers make puzzles of `kind`."""
    return (
        Format("grid", (".grid",), grid.write, grid.detect, partial(grid.read, Kinds(kind))),
        Format("non", _NON, non.write, non.detect, partial(non.read, Kinds(kind)), non.HOLDS),
        Format("nin", (".nin",), nin.write, nin.detect, partial(nin.read, kind)),
        Format("mk", (".mk",), mk.write, mk.detect, partial(mk.read, kind)),
        Format("xml", _XML, webpbn.write, webpbn.detect, partial(webpbn.read, Kinds(kind)), webpbn.HOLDS),
        tatham_format(tatham.GAME, tatham.is_id, partial(tatham.read_id, kind), tatham.write, tatham.play),
        url.format_for(kind),
    )


@cache
def colour_formats_for(plain: Kind, coloured: Kind) -> tuple[Format, ...]:
    """Those that have colour. Their readers make a puzzle whose blocks have one colour `plain`."""
    kinds = Kinds(plain, coloured)
    return (
        Format("non", _NON, non.write, non.detect_colour, partial(non.read, kinds), non.HOLDS),
        Format("xml", _XML, webpbn.write, webpbn.detect_colour, partial(webpbn.read, kinds), webpbn.HOLDS),
        Format("grid", (), grid.write, grid.detect_colour, partial(grid.read, kinds)),
    )
