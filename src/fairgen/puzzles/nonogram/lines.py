"""The two rules on a single line, from its clue and what each of its cells may still be.

Black and white is the case of one colour.
"""

from collections import defaultdict
from collections.abc import Sequence
from functools import lru_cache
from itertools import pairwise
from typing import NamedTuple, TypeAlias

from fairgen import Cell, Contradiction
from fairgen.kit import numeral

EMPTY, FILLED = 0, 1
LETTERS = ".abcdefghijklmno"
"""For the background, and then for each colour."""

Clue: TypeAlias = tuple[int, ...]
Options: TypeAlias = tuple[frozenset[int], ...]


class Block(NamedTuple):
    """A run of cells of one colour. Colours count from 1."""

    length: int
    colour: int

    def __str__(self) -> str:
        return f"{self.length}{LETTERS[self.colour]}"


Blocks: TypeAlias = tuple[Block, ...]


class Line(NamedTuple):
    """A row or a column, and its clue as it is printed."""

    side: str
    """Either "row" or "column"."""

    at: int
    blocks: Blocks
    spelled: str
    cells: tuple[Cell, ...]

    @property
    def name(self) -> str:
        return f"{self.side} {numeral(self.at)}"

    def contradiction(self) -> Contradiction:
        return Contradiction(f"The clue {self.spelled} no longer fits {self.name}.", self.cells)


@lru_cache(maxsize=4)
def lines_of(rows: tuple[Clue | Blocks, ...], columns: tuple[Clue | Blocks, ...]) -> list[Line]:
    """The rows, then the columns."""
    cells = [tuple((row, column) for column in range(len(columns))) for row in range(len(rows))]
    return [
        Line(side, index, blocks_of(clue), spell(clue), each)
        for side, margin, grid in (("row", rows, cells), ("column", columns, zip(*cells, strict=True)))
        for index, (clue, each) in enumerate(zip(margin, grid, strict=True))
    ]


def blocks_of(clue: Clue | Blocks) -> Blocks:
    return tuple(block if isinstance(block, Block) else Block(block, FILLED) for block in clue)


def spell(clue: Clue | Blocks, between: str = " ") -> str:
    return between.join(map(str, clue)) or "0"


def span(blocks: Blocks) -> int:
    """The fewest cells that they take."""
    gaps = sum(one.colour == other.colour for one, other in pairwise(blocks))
    return sum(block.length for block in blocks) + gaps


class Part(NamedTuple):
    """A block or a gap, and the cells that it covers in one or another of the arrangements that fit."""

    value: int
    reach: set[int]


@lru_cache(maxsize=4096)
def solve(rule: str, blocks: Blocks, options: Options) -> dict[int, frozenset[int]] | None:
    """The values that a rule takes from each cell of one line, or None if no arrangement fits.

    `line` leaves a cell what it holds in some arrangement. `overlap` leaves it whatever passes over it as
    the blocks slide from their leftmost arrangement to their rightmost.
    """
    parts = _parts(blocks, options)
    if parts is None:
        return None
    reaches = defaultdict[int, set[int]](set)
    for value, reach in parts:
        reaches[value].update(range(min(reach), max(reach) + 1) if rule == "overlap" and reach else reach)
    lost: dict[int, frozenset[int]] = {}
    for cell, values in enumerate(options):
        if len(values) > 1 and (gone := [value for value in values if cell not in reaches[value]]):
            lost[cell] = frozenset(gone)
    return lost


def _parts(blocks: Blocks, options: Options) -> list[Part] | None:
    """A place suits a part if what comes before fits to its left, and what comes after to its right."""
    size = len(options)
    if (left := _places(blocks, options)) is None or (right := _places(blocks[::-1], options[::-1])) is None:
        return None
    parts = []
    for (value, length, places), (_, _, mirrored) in zip(left, reversed(right), strict=True):
        starts = places.intersection([size - length - at for at in mirrored])
        parts.append(Part(value, {at + step for at in starts for step in range(length)} if value else starts))
    return parts


def _places(blocks: Blocks, options: Options) -> Sequence[tuple[int, int, set[int]]] | None:
    """Each gap and block in turn: its value, its length, and where it can begin, given those before it.

    A gap counts as one cell, which can be any that it covers.
    """

    def gap_from(ends: set[int], limit: int) -> set[int]:
        gap = set[int]()
        for at in ends:
            while at < limit and EMPTY in options[at] and at not in gap:
                gap.add(at)
                at += 1
        return gap

    runs = {colour: _runs(colour, options) for colour in {block.colour for block in blocks}}
    places, ends, previous = [], {0}, EMPTY
    latest = len(options) - span(blocks)  # for the next block to begin, and leave room for the rest
    for length, colour in blocks:
        latest += colour == previous
        gap, run = gap_from(ends, latest), runs[colour]
        starts = {at + 1 for at in gap if run[at + 1] >= length}
        if colour != previous:
            starts.update(at for at in ends if run[at] >= length)
        places += [(EMPTY, 1, gap), (colour, length, starts)]
        ends, previous, latest = {at + length for at in starts}, colour, latest + length
    gap = gap_from(ends, len(options))
    return [*places, (EMPTY, 1, gap)] if len(options) in ends or len(options) - 1 in gap else None


def _runs(colour: int, options: Options) -> list[int]:
    """How many cells in a row may have the colour, from each cell on."""
    runs = [0]
    for values in reversed(options):
        runs.append(runs[-1] + 1 if colour in values else 0)
    return runs[::-1]
