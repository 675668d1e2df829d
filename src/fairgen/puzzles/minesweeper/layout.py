"""The geometry of a minefield: neighbours, numbers and openings."""

from collections.abc import Iterator
from dataclasses import dataclass
from functools import lru_cache
from typing import Any, Literal

import numpy as np

from fairgen import UNKNOWN, Board, Cell, Grid, RejectionSampler
from fairgen.kit import Mask, cells_of

SAFE, MINE = 0, 1


@dataclass(frozen=True, eq=False)
class Neighbourhood:
    """Which cells a number counts."""

    steps: tuple[tuple[Cell, ...], ...]
    """Down and across to each neighbour, in reading order. With two such lists, odd rows use the second."""

    lattice: Literal["squares", "wrapping", "hexagons"]

    @property
    def wraps(self) -> bool:
        return self.lattice == "wrapping"

    @lru_cache(maxsize=2**14)  # noqa: B019
    def around(self, cell: Cell, shape: tuple[int, ...]) -> tuple[Cell, ...]:
        (row, column), (height, width) = cell, shape
        near = [(row + down, column + across) for down, across in self.steps[row % len(self.steps)]]
        if self.wraps:
            return tuple((r % height, c % width) for r, c in near)
        return tuple((r, c) for r, c in near if 0 <= r < height and 0 <= c < width)

    def count(self, cells: Mask) -> Grid:
        """How many of `cells` lie at or around each cell. For mines, that is the number on a safe one."""
        (height, width), pitch = cells.shape, len(self.steps)
        padded = np.zeros((height + 2, width + 2), np.int8)
        padded[1:-1, 1:-1] = counts = cells.astype(np.int8)
        if self.wraps:
            padded[0], padded[-1] = padded[-2], padded[1]
            padded[:, 0], padded[:, -1] = padded[:, -2], padded[:, 1]
        for first, steps in enumerate(self.steps):
            rows = counts[first::pitch]
            for down, across in steps:
                rows += padded[1 + first + down : 1 + height + down : pitch, 1 + across : 1 + width + across]
        return counts

    def zeros(self, sampler: RejectionSampler[Any], board: Board) -> Mask:
        """The cells that open all around them: those that touch no mine, unless the clues hide that."""
        shown = getattr(sampler.clues(board, board.solution), "numbers", 0)
        zeros: Mask = (self.count(board.solution == MINE) == 0) & (np.asarray(shown) == 0)
        return zeros

    def uncover(self, zeros: Mask, known: Grid, cell: Cell) -> list[Cell]:
        """Open a safe cell in `known`, and all around every zero that this shows. Returns those opened."""
        known[cell] = SAFE
        opened = [cell]
        for each in opened:
            if zeros[each]:
                for near in self.around(each, known.shape):
                    if known[near] == UNKNOWN:
                        known[near] = SAFE
                        opened.append(near)
        return opened

    def groups(self, cells: Mask) -> Iterator[list[Cell]]:
        """Those of `cells` that hang together."""
        known = np.where(cells, np.int8(UNKNOWN), np.int8(SAFE))
        for cell in cells_of(cells):
            if known[cell] == UNKNOWN:
                yield sorted(self.uncover(cells, known, cell))


_EIGHT = (-1, -1), (-1, 0), (-1, 1), (0, -1), (0, 1), (1, -1), (1, 0), (1, 1)
_SIX_FROM_EVEN = (-1, -1), (-1, 0), (0, -1), (0, 1), (1, -1), (1, 0)
_SIX_FROM_ODD = (-1, 0), (-1, 1), (0, -1), (0, 1), (1, 0), (1, 1)

SQUARE = Neighbourhood((_EIGHT,), "squares")
WRAPPING = Neighbourhood((_EIGHT,), "wrapping")
HEXAGONAL = Neighbourhood((_SIX_FROM_EVEN, _SIX_FROM_ODD), "hexagons")
