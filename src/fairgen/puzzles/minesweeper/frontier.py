"""The frontier: the open cells that still touch an unknown one."""

from collections import defaultdict
from collections.abc import Iterator
from dataclasses import dataclass
from itertools import compress
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

from fairgen import UNKNOWN, Cell, Contradiction, Grid
from fairgen.kit import Mask
from fairgen.puzzles.minesweeper.layout import MINE, SAFE, neighbours

_MARGIN = 3  # a change this far from a number can reach a number that overlaps it
_AROUND = [(row, column) for row in (-1, 0, 1) for column in (-1, 0, 1) if row or column]


class Number(NamedTuple):
    """An open cell, its unknown neighbours, and how many of those are mines."""

    cell: Cell
    shown: int
    unknown: frozenset[Cell]
    need: int

    def __str__(self) -> str:
        return f"{self.shown} at ({self.cell[0]}, {self.cell[1]})"


@dataclass(frozen=True, eq=False)
class Frontier:
    """The part of it that is near the `changed` cells, which is all that a rule has yet to look at."""

    shown: Grid
    known: Grid
    changed: Mask

    def numbers(self, reach: int = 1) -> list[Number]:
        """Those within `reach` of a change, in reading order. One that cannot be satisfied raises."""
        pitch = self.known.shape[1] + 2 * _MARGIN
        shown, known = _padded(self.shown, UNKNOWN), _padded(self.known, SAFE)
        square = np.arange(-reach, reach + 1)
        near = np.zeros(shown.size, bool)
        near[
            _padded(self.changed, False).nonzero()[0][:, None] + (square[:, None] * pitch + square).ravel()
        ] = True
        spots = (near & (shown != UNKNOWN)).nonzero()[0]
        around = known[spots[:, None] + [row * pitch + column for row, column in _AROUND]]
        is_unknown = around == UNKNOWN
        need, room = shown[spots] - (around == MINE).sum(axis=1), is_unknown.sum(axis=1)
        telling = (room > 0) | (need != 0)
        rows, columns = np.divmod(spots[telling], pitch)
        facts = rows - _MARGIN, columns - _MARGIN, shown[spots[telling]], need[telling], is_unknown[telling]
        return [self._number(*each) for each in zip(*(fact.tolist() for fact in facts), strict=True)]

    def overlapping(self) -> Iterator[tuple[Number, Number]]:
        """Every two numbers that share an unknown neighbour, both ways round."""
        numbers = self.numbers(_MARGIN)
        touching = defaultdict(list)
        for index, number in enumerate(numbers):
            for cell in number.unknown:
                touching[cell].append(index)
        for a in numbers:
            for index in sorted({index for cell in a.unknown for index in touching[cell]}):
                if numbers[index] is not a:
                    yield a, numbers[index]

    def _number(self, row: int, column: int, shown: int, need: int, is_unknown: list[bool]) -> Number:
        unknown = frozenset([(row + down, column + right) for down, right in compress(_AROUND, is_unknown)])
        number = Number((row, column), shown, unknown, need)
        if not 0 <= need <= len(unknown):
            fault = "touches too many mines" if need < 0 else "has too few cells left for its mines"
            raise Contradiction(
                f"The {number} {fault}.", (number.cell, *neighbours(number.cell, self.known.shape))
            )
        return number


def _padded(grid: NDArray[Any], value: int) -> NDArray[Any]:
    """The grid as a flat array with a margin all round, so that a neighbour is always a fixed step away."""
    height, width = grid.shape
    padded = np.full((height + 2 * _MARGIN, width + 2 * _MARGIN), value, grid.dtype)
    padded[_MARGIN:-_MARGIN, _MARGIN:-_MARGIN] = grid
    return padded.ravel()
