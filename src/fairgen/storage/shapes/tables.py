"""What people make up, before it is any kind of puzzle: a table of symbols, or two lists of clues."""

import re
from collections import Counter
from collections.abc import Collection, Mapping, Sequence
from dataclasses import dataclass, field
from functools import lru_cache
from itertools import chain
from statistics import mode

import numpy as np
from numpy.typing import NDArray

from fairgen.core.board import MAX_SIDE, Mask
from fairgen.core.errors import InputError
from fairgen.core.formats import Source, excerpt

BLANKS = frozenset([*".0_-·□▫◻◽⬜○⚪░", ""])
INKS = frozenset("#1x*@■▪◼◾⬛●⚫█▓💣")
MINES = ("*", "💣", "-1", "9", "m", "b")
HEX = re.compile(r"(?i)#([0-9a-f]{3}){1,2}")
INVISIBLE = dict.fromkeys([0xFE0E, 0xFE0F, 0xFEFF])  # an emoji's style, and the mark where files were joined


@lru_cache(maxsize=256, typed=True)
def symbol_of(value: object) -> str:
    """One spelling for each, such as "1" for 1.0 and TRUE."""
    text = re.sub(r"(?<=\d)\.0++$", "", str(value).strip()[:32].translate(INVISIBLE))
    return {"true": "1", "false": "0", "none": ""}.get(text.lower(), text)


@dataclass(kw_only=True)
class Shape:
    credits: dict[str, str] = field(default_factory=dict)
    notes: tuple[str, ...] = ()


@dataclass
class Table(Shape):
    """Rows of symbols, where "" is a space, an empty field or null."""

    source: Source
    rows: Sequence[Sequence[str]]
    lines: Sequence[int] = ()  # in text, the number of each row's line
    path: str = ""  # in JSON, the keys that lead to it
    size: Sequence[int] = ()  # as the file states it, in either order
    palette: Mapping[str, str] = field(default_factory=dict)

    def __post_init__(self) -> None:
        """Case counts only in a palette, or if it is all that tells the filled cells from the blank."""
        lower = {symbol: symbol.lower() for symbol in set(chain(*self.rows))}
        if not self.palette and not len(lower) > 1 == len({*lower.values()}):
            self.rows = [[*map(lower.__getitem__, row)] for row in self.rows]
        self.counts = Counter(chain(*self.rows))
        self.symbols = [symbol for symbol, _ in self.counts.most_common()]
        self.height, self.width = len(self.rows), mode(map(len, self.rows))

    def is_its_size(self) -> bool:
        return sorted(self.size) == sorted((self.width, self.height))

    def error(self, cause: str, row: int | None = None) -> InputError:
        if self.lines:
            return self.source.error(cause, None if row is None else self.lines[row])
        place = f"{self.path}{'' if row is None else f'[{row}]'}"
        return self.source.error(f"at {place}: {cause}" if place else cause)

    @property
    def or_another_kind(self) -> str:
        """To end a message with, if the kind was only guessed."""
        return "" if self.source.puzzle else ". If it is another kind of puzzle, name that with --puzzle"

    def cells(self) -> NDArray[np.str_]:
        """The rows as an array, provided that they make a grid."""
        for name, side, at in ("rows", self.height, MAX_SIDE), ("columns", self.width, 0):
            if side > MAX_SIDE:
                raise self.error(f"a grid has at most {MAX_SIDE} {name}; got {side}", at)
        for at, row in enumerate(self.rows):
            if len(row) != self.width or not row:
                raise self.error(f"this row has {len(row)} cells, but the grid is {self.width} wide", at)
        if self.size and not self.is_its_size():
            given = f"the size is given as {self.size[0]}x{self.size[1]}"
            raise self.error(f"{given}, but the grid is {self.width}x{self.height}")
        return np.array(self.rows)

    def refuse_all_but(self, symbols: Collection[str], in_words: str = "") -> None:
        for at, row in enumerate(self.rows):
            if strangers := [symbol for symbol in row if symbol not in symbols]:
                known = in_words or ", ".join(excerpt(each) for each in self.symbols if each in symbols)
                raise self.error(f"a cell is one of {known}; got {excerpt(strangers[0])}", at)

    def filled(self) -> Mask:
        """For a table of two symbols, the cells that have the one which is not the blank."""
        cells, pair, said = self.cells(), self.symbols[:2], self.source.filled
        if len(self.symbols) > 3:
            advice = f"use two, or JSON with a palette{self.or_another_kind}"
            raise self.error(f"the grid has {len(self.symbols)} symbols: {advice}")
        self.refuse_all_but(pair)
        inks, listed = [symbol for symbol in pair if symbol not in BLANKS], " and ".join(map(excerpt, pair))
        if said is not None:
            inks = [symbol_of(said) if symbol_of(said) in pair else symbol_of(said).lower()]
            if inks[0] not in pair and (len(pair) == 2 or pair[0] not in BLANKS):
                raise self.error(f"--filled is {excerpt(inks[0])}, but the cells are {listed}")
        elif not (self._is_ink(*inks) if len(inks) == 1 else len(pair) == 1):
            raise self.error(f"the cells are {listed}: say which symbol is filled with --filled")
        return np.isin(cells, inks)

    def _is_ink(self, symbol: str) -> bool:
        """A strange symbol that comes once may be a slip, and beside 255, 0 may be black."""
        return symbol in (*INKS, *MINES) or len(symbol) == 1 < self.counts[symbol] < self.counts.total()


@dataclass
class ClueLists(Shape):
    """The words of each row's clue and each column's, from JSON, and the answer if it came with them."""

    rows: Table
    columns: Table
    answer: Table | None = None
