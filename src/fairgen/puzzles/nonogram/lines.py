"""The two rules on a single line, from its clue and what each of its cells may still be.

Black and white is the case of one colour.
"""

from collections import defaultdict
from collections.abc import Iterator, Mapping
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
Cells: TypeAlias = int
"""Some of a line's cells, as the bits of a number. The first cell is the lowest bit."""
Parts: TypeAlias = list[tuple[int, Cells]]
"""For each gap and block in turn: its value, and the cells that it covers in some arrangement that fits."""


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


@lru_cache(maxsize=4096)
def solve(rule: str, blocks: Blocks, options: Options) -> dict[int, frozenset[int]] | None:
    """The values that a rule takes from each cell of one line, or None if no arrangement fits.

    `line` leaves a cell what it holds in some arrangement. `overlap` leaves it whatever passes over it as
    the blocks slide from their leftmost arrangement to their rightmost.
    """
    parts = parts_of(blocks, allowed := where_allowed(options), len(options))
    return None if parts is None else losses(rule, parts, allowed)


def losses(rule: str, parts: Parts, allowed: Mapping[int, Cells]) -> dict[int, frozenset[int]]:
    kept = dict.fromkeys(allowed, 0)
    for value, reach in parts:
        if reach:
            kept[value] |= (1 << reach.bit_length()) - (reach & -reach) if rule == "overlap" else reach
    lost = defaultdict[int, int](int)
    for value, cells in allowed.items():
        for cell in _members(cells & ~kept[value]):
            lost[cell] |= 1 << value
    return {cell: _as_set(lost[cell]) for cell in sorted(lost)}


def parts_of(blocks: Blocks, allowed: Mapping[int, Cells], size: int) -> Parts | None:
    """Going forward finds the places that suit what comes before. Going back keeps those that suit the rest.

    The end of the line counts as a last block, of no colour.
    """
    end = 1 << size
    empty, room = allowed.get(EMPTY, 0), {block: _room(block, allowed) for block in set(blocks)}
    places, ends, previous = [], 1, EMPTY
    for block in blocks:
        length, colour = block
        gap = ends & empty and _runs_from(ends, empty)
        starts = (gap << 1 if colour == previous else gap << 1 | ends) & room[block]
        places.append((gap, starts, length, colour))
        ends, previous = starts << length, colour
    after = _runs_to(end >> 1, _runs_from(ends, empty))
    if not (after or ends & end):
        return None
    parts, next_starts, next_colour = [(EMPTY, after)], end, EMPTY
    for gap, starts, length, colour in reversed(places):
        starts &= (after if colour == next_colour else after | next_starts) >> length
        after, next_starts, next_colour = gap and _runs_to(starts >> 1, gap), starts, colour
        parts += (colour, _covered(starts, length)), (EMPTY, after)
    return parts[::-1]


def _room(block: Block, allowed: Mapping[int, Cells]) -> Cells:
    """The cells from which the block could run on."""
    cells = allowed.get(block.colour, 0)
    for _ in range(block.length - 1):
        cells &= cells >> 1
    return cells


def _covered(starts: Cells, length: int) -> Cells:
    while length := length - 1:
        starts |= starts << 1
    return starts


def _runs_from(starts: Cells, cells: Cells) -> Cells:
    """The cells that follow from a start with no break. Adding it sends a carry along them."""
    return (cells + (starts & cells) ^ cells | starts) & cells


def _runs_to(ends: Cells, cells: Cells) -> Cells:
    """The cells that lead to an end with no break. Each turn reaches twice as far."""
    found, step = ends & cells, 1
    while more := found >> step & cells & ~found:
        found, cells, step = found | more, cells & cells >> step, 2 * step
    return found


def where_allowed(options: Options) -> dict[int, Cells]:
    cells = defaultdict[frozenset[int], int](int)
    for at, values in enumerate(options):
        cells[values] |= 1 << at
    allowed = defaultdict[int, int](int)
    for values, each in cells.items():
        for value in values:
            allowed[value] |= each
    return allowed


def _members(cells: Cells) -> Iterator[int]:
    while cells:
        yield (cells & -cells).bit_length() - 1
        cells &= cells - 1


@lru_cache(maxsize=1024)
def _as_set(values: int) -> frozenset[int]:
    return frozenset(_members(values))
