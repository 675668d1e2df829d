"""The frontier: the open cells that still touch an unknown one."""

from collections import defaultdict
from collections.abc import Iterable, Iterator
from dataclasses import dataclass, replace
from functools import lru_cache
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

from fairgen import UNKNOWN, Cell, Contradiction, Grid
from fairgen.kit import Mask, place
from fairgen.puzzles.minesweeper.layout import MINE, SAFE, SQUARE

_MARGIN = 3  # a change this far from a number can reach a number that overlaps it
(_AROUND,) = SQUARE.steps
_EACH_ONE, _EACH_BIT = np.ones(len(_AROUND), int), 1 << np.arange(len(_AROUND))


class Number(NamedTuple):
    """An open cell, its unknown neighbours, and how many of those are mines."""

    cell: Cell
    shown: int
    unknown: frozenset[Cell]
    need: int

    def __str__(self) -> str:
        return f"{self.shown} at {place(self.cell)}"


@dataclass(frozen=True, eq=False)
class Frontier:
    """The part of it that is near the `changed` cells, which is all that a rule has yet to look at."""

    shown: Grid
    known: Grid
    changed: Mask | None
    """None for all of them."""

    def numbers(self, reach: int = 1) -> list[Number]:
        """Those within `reach` of a change, in reading order. One that cannot be satisfied raises."""
        pitch = self.known.shape[1] + 2 * _MARGIN
        shown, known = _padded(self.shown, UNKNOWN), _padded(self.known, SAFE)
        near = shown != UNKNOWN
        if self.changed is not None:
            touched = np.zeros(shown.size, bool)
            touched[_padded(self.changed, False).nonzero()[0] + _square(reach, pitch)] = True
            near &= touched
        spots = near.nonzero()[0]
        around = known[spots + _ring(pitch)]
        need, unknown = shown[spots] - _EACH_ONE @ (around == MINE), _EACH_BIT @ (around == UNKNOWN)
        (telling,) = (unknown | need).nonzero()
        spots = spots[telling]
        facts = spots, shown[spots], need[telling], unknown[telling]
        return [self._number(pitch, *each) for each in zip(*(fact.tolist() for fact in facts), strict=True)]

    def all_numbers(self) -> list[Number]:
        return replace(self, changed=None).numbers()

    def overlapping(self) -> Iterator[tuple[Number, Number]]:
        """Every two numbers that share an unknown neighbour, both ways round."""
        numbers = self.numbers(_MARGIN)
        touching = by_cell(numbers)
        for a in numbers:
            for b in sorted({b for cell in a.unknown for b in touching[cell]}):
                if b is not a:
                    yield a, b

    def _number(self, pitch: int, spot: int, shown: int, need: int, unknown_bits: int) -> Number:
        cell, unknown = _cells(pitch, spot, unknown_bits)
        number = Number(cell, shown, unknown, need)
        if not 0 <= need <= len(unknown):
            fault = "touches too many mines" if need < 0 else "has too few cells left for its mines"
            raise Contradiction(
                f"The {number} {fault}.", (number.cell, *SQUARE.around(number.cell, self.known.shape))
            )
        return number


def by_cell(numbers: Iterable[Number]) -> dict[Cell, list[Number]]:
    """The numbers that touch each unknown cell."""
    touching = defaultdict(list)
    for number in numbers:
        for cell in number.unknown:
            touching[cell].append(number)
    return touching


@lru_cache(maxsize=2**12)  # a number keeps its unknown neighbours from one rule to the next
def _cells(pitch: int, spot: int, unknown_bits: int) -> tuple[Cell, frozenset[Cell]]:
    """The cell at a padded index, and those around it that have a bit set."""
    row, column = spot // pitch - _MARGIN, spot % pitch - _MARGIN
    around = [
        (row + down, column + right) for bit, (down, right) in enumerate(_AROUND) if unknown_bits >> bit & 1
    ]
    return (row, column), frozenset(around)


@lru_cache(maxsize=16)
def _ring(pitch: int) -> NDArray[np.int64]:
    """The steps to a cell's neighbours, as a column."""
    return np.array([[row * pitch + column] for row, column in _AROUND])


@lru_cache(maxsize=16)
def _square(reach: int, pitch: int) -> NDArray[np.int64]:
    """The steps to every cell within `reach`, as a column."""
    steps = range(-reach, reach + 1)
    return np.array([[row * pitch + column] for row in steps for column in steps])


def _padded(grid: NDArray[Any], value: int) -> NDArray[Any]:
    """The grid as a flat array with a margin all round, so that a neighbour is always a fixed step away."""
    height, width = grid.shape
    padded = np.full((height + 2 * _MARGIN, width + 2 * _MARGIN), value, grid.dtype)
    padded[_MARGIN:-_MARGIN, _MARGIN:-_MARGIN] = grid
    return padded.ravel()
