"""The nonogram's file formats."""

from functools import cache, partial

from fairgen import Format
from fairgen.puzzles.nonogram.formats import grid, mk, nin, non, tatham, url, webpbn
from fairgen.puzzles.nonogram.formats.building import Kind


@cache
def formats_for(kind: Kind) -> tuple[Format, ...]:
    """The formats, whose readers make puzzles of `kind`."""
    given, xml = frozenset({"given"}), (".xml", ".pbn", ".xpbn")
    return (
        Format("grid", (".grid",), grid.write, grid.detect, partial(grid.read, kind)),
        Format("non", (".non",), non.write, non.detect, partial(non.read, kind), non.HOLDS),
        Format("nin", (".nin",), nin.write, nin.detect, partial(nin.read, kind)),
        Format("mk", (".mk",), mk.write, mk.detect, partial(mk.read, kind)),
        Format("xml", xml, webpbn.write, webpbn.detect, partial(webpbn.read, kind), webpbn.HOLDS),
        Format(
            "tatham",
            (".tatham",),
            tatham.write,
            tatham.detect,
            partial(tatham.read, kind),
            given,
            one_line=True,
        ),
        Format("url", (".url",), url.write, url.detect, partial(url.read, kind), one_line=True),
    )
