"""What people make up, before it is any kind of puzzle: a table of symbols, or two lists of clues."""

import re
from collections import Counter
from collections.abc import Collection, Sequence
from dataclasses import dataclass, field
from functools import cached_property, lru_cache
from itertools import chain

import numpy as np
from numpy.typing import NDArray

from fairgen.core.board import MAX_SIDE, Mask
from fairgen.core.errors import InputError
from fairgen.core.formats import Source, excerpt

BLANKS = frozenset([*".0_-·□▫◻◽⬜○⚪░", ""])
"""The symbols that everyone uses for a cell with nothing in it."""

INKS = frozenset("#1x*@■▪◼◾⬛●⚫█▓💣")
MINES = ("*", "💣", "-1", "9", "m", "b")

INVISIBLE = dict.fromkeys([0xFE0E, 0xFE0F, 0xFEFF])  # an emoji's style, and the mark where files were joined

_LONGEST = 32
_SPELLINGS = {"true": "1", "false": "0", "none": ""}


@lru_cache(maxsize=256, typed=True)
def symbol_of(value: object) -> str:
    """One spelling for each, whatever its case, quotes or emoji style."""
    text = re.sub(r"(?<=\d)\.0++$", "", str(value).strip().strip('"')[:_LONGEST].lower().translate(INVISIBLE))
    return _SPELLINGS.get(text, text)


@dataclass(frozen=True)
class Table:
    """Rows of symbols, where "" is a space or an empty field."""

    source: Source
    rows: Sequence[Sequence[str]]

    lines: Sequence[int] = ()
    """In text, the number of each row's line."""

    path: str = ""
    """In JSON, the keys that lead to it."""

    size: tuple[int, int] | None = None
    """The two sides, if the file states them, in either order."""

    credits: dict[str, str] = field(default_factory=dict)

    doubt: str = ""
    """Why it could be split into cells in more than one way."""

    @cached_property
    def symbols(self) -> list[str]:
        """The commonest first."""
        return [symbol for symbol, _ in Counter(chain(*self.rows)).most_common()]

    def error(self, cause: str, row: int | None = None) -> InputError:
        if self.lines:
            return self.source.error(cause, None if row is None else self.lines[row])
        place = f"{self.path}{'' if row is None else f'[{row}]'}"
        return self.source.error(f"at {place}: {cause}" if place else cause)

    def cells(self) -> NDArray[np.str_]:
        """The rows as an array, provided that they make a grid."""
        height, width = len(self.rows), len(self.rows[0])
        if height > MAX_SIDE:
            raise self.error(f"a grid has at most {MAX_SIDE} rows; got {height}", MAX_SIDE)
        for place, row in enumerate(self.rows):
            if not 0 < len(row) <= MAX_SIDE:
                limit = f"at most {MAX_SIDE} columns" if row else "no empty row"
                raise self.error(f"a grid has {limit}; got {len(row)}", place)
            if len(row) != width:
                raise self.error(f"this row has {len(row)} cells, but the grid is {width} wide", place)
        if self.size and sorted(self.size) != sorted((width, height)):
            raise self.error(
                "the size is given as {}x{}, but the grid is {}x{}".format(*self.size, width, height)
            )
        if self.doubt:
            raise self.error(self.doubt)
        return np.array(self.rows)

    @property
    def has_numbers(self) -> bool:
        """Whether it is numbers and one other symbol, as a layout of mines may be."""
        counts = set(self.symbols) & set("12345678")
        return bool(counts) and len(set(self.symbols) - counts - BLANKS) == 1

    def refuse_all_but(self, symbols: Collection[str]) -> None:
        for place, row in enumerate(self.rows):
            if strangers := [symbol for symbol in row if symbol not in symbols]:
                known = ", ".join(map(excerpt, filter(symbols.__contains__, self.symbols)))
                raise self.error(f"a cell is one of {known}; got {excerpt(strangers[0])}", place)

    def filled(self) -> Mask:
        """For a table of two symbols, the cells that have the one which is not the blank."""
        cells, pair = self.cells(), self.symbols[:2]
        self.refuse_all_but(pair)
        inks = [symbol for symbol in pair if symbol not in BLANKS]
        if self.source.filled is not None:
            inks = [symbol_of(self.source.filled)]
            if inks[0] not in pair and (len(pair) == 2 or pair[0] not in BLANKS):
                raise self.error(f"--filled is {excerpt(inks[0])}, but the cells are {_listed(pair)}")
        elif not _is_plain(inks, cells):
            raise self.error(f"the cells are {_listed(pair)}: say which symbol is filled with --filled")
        return np.isin(cells, inks)


@dataclass(frozen=True)
class ClueLists:
    """The words of each row's clue and each column's, from JSON, and the answer if it came with them."""

    rows: Table
    columns: Table
    answer: Table | None = None
    credits: dict[str, str] = field(default_factory=dict)


def _is_plain(inks: Sequence[str], cells: NDArray[np.str_]) -> bool:
    """Whether it is clear which cells are filled. A strange symbol that comes once may be a slip."""
    if len(inks) != 1:
        return not inks and bool((cells == cells[0, 0]).all())
    return inks[0] in INKS or inks[0] in MINES or 1 < int((cells == inks[0]).sum()) < cells.size


def _listed(symbols: Sequence[str]) -> str:
    return " and ".join(map(excerpt, symbols))
