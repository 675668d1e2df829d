"""A table as a picture. In JSON its cells may be colours, or pick them from a palette by symbol or place."""

from collections.abc import Mapping

import numpy as np

from fairgen import InputError, Puzzle
from fairgen.puzzles.nonogram.formats.building import colour_error, from_picture
from fairgen.puzzles.nonogram.formats.inks import Kinds
from fairgen.puzzles.nonogram.palettes import MOST_COLOURS, PAPER, parse_colour
from fairgen.storage.shapes.tables import BLANKS, HEX, Table

_NAMED = {"white": PAPER, "transparent": PAPER, "black": "#000000"}


def is_painted(table: Table) -> bool:
    """A palette means nothing to two symbols of which one is not in it, such as `#` and `.`."""
    inks = set(table.symbols) - BLANKS - {"-1"}
    picks = all(ink in table.palette or ink.isdecimal() for ink in inks) or len(inks) > 1
    return bool(table.palette and picks) or any(map(HEX.fullmatch, inks))


def from_table(kinds: Kinds, table: Table) -> Puzzle:
    """White is the background, unless something else is. A lone colour is black."""
    if not is_painted(table):
        return from_picture(kinds.plain, table.filled().astype(np.int8))
    cells, colours = table.cells(), _colours(table)
    table.refuse_all_but({*colours, *BLANKS, "-1"})
    inks = {symbol: colours[symbol] for symbol in colours if symbol in table.counts}
    if len(inks) == len(table.symbols):
        inks = {symbol: colour for symbol, colour in inks.items() if colour != PAPER}
    palette = tuple(dict.fromkeys(inks.values()))
    picture = np.zeros(cells.shape, np.int8)
    if len(palette) > MOST_COLOURS:
        raise table.error(f"a puzzle has at most {MOST_COLOURS} colours; got {len(palette)}")
    for symbol, colour in inks.items():
        picture[cells == symbol] = 1 + palette.index(colour)
    if len(palette) < 2:
        return from_picture(kinds.plain, picture)
    if kinds.coloured is None:
        raise table.error(str(colour_error(f"it has {len(palette)} colours")))
    return from_picture(kinds.coloured, picture, palette)


def _colours(table: Table) -> Mapping[str, str]:
    """By symbol. A list counts from 0, unless 0 is the blank."""
    written = {**table.palette, **{symbol: symbol for symbol in table.symbols if HEX.fullmatch(symbol)}}
    try:
        colours = {symbol: _NAMED.get(text) or parse_colour(text) for symbol, text in written.items()}
    except InputError as error:
        raise table.error(str(error)) from None
    if "0" not in colours or not _counts_from_one(table, colours):
        return colours
    return {str(place): colour for place, colour in enumerate(colours.values(), 1)}


def _counts_from_one(table: Table, colours: Mapping[str, str]) -> bool:
    if str(len(colours)) in table.counts and str(len(colours)) not in colours:
        return True
    if "0" not in table.counts or PAPER in colours.values() or not colours.keys() >= table.counts.keys():
        return False
    if table.source.filled not in ("0", "1"):
        ways = "say --filled 1 if it is blank, and --filled 0 if not"
        raise table.error(f"0 could be a blank cell or the palette's first colour: {ways}")
    return table.source.filled == "1"
