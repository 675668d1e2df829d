"""The geometry of a minefield: neighbours, numbers and openings."""

from collections.abc import Iterator
from functools import lru_cache
from typing import Any

import numpy as np

from fairgen import UNKNOWN, Board, Cell, Grid, RejectionSampler
from fairgen.kit import Mask, cells_of

SAFE, MINE = 0, 1


@lru_cache(maxsize=2**14)
def neighbours(cell: Cell, shape: tuple[int, ...]) -> tuple[Cell, ...]:
    (row, column), (height, width) = cell, shape
    rows, columns = (
        range(max(row - 1, 0), min(row + 2, height)),
        range(max(column - 1, 0), min(column + 2, width)),
    )
    return tuple((r, c) for r in rows for c in columns if (r, c) != cell)


def count_around(cells: Mask) -> Grid:
    """How many of `cells` lie in each 3x3. For mines, that is the number on a safe cell."""
    padded = np.zeros((cells.shape[0] + 2, cells.shape[1] + 2), np.int8)
    padded[1:-1, 1:-1] = cells
    columns = padded[:-2] + padded[1:-1] + padded[2:]
    counts: Grid = columns[:, :-2] + columns[:, 1:-1] + columns[:, 2:]
    return counts


def zeros_of(sampler: RejectionSampler[Any], board: Board) -> Mask:
    """The cells that open all around them: those that touch no mine, unless a subclass's clues hide that."""
    shown = getattr(sampler.clues(board, board.solution), "numbers", 0)
    zeros: Mask = (count_around(board.solution == MINE) == 0) & (np.asarray(shown) == 0)
    return zeros


def uncover(zeros: Mask, known: Grid, cell: Cell) -> list[Cell]:
    """Open a safe cell in `known`, and all around every zero that this shows. Returns the cells opened."""
    known[cell] = SAFE
    opened = [cell]
    for each in opened:
        if zeros[each]:
            for near in neighbours(each, known.shape):
                if known[near] == UNKNOWN:
                    known[near] = SAFE
                    opened.append(near)
    return opened


def openings(solution: Grid) -> Iterator[list[Cell]]:
    """The 8-connected groups of zeros."""
    zeros = count_around(solution == MINE) == 0
    known = np.full_like(solution, UNKNOWN)
    for cell in cells_of(zeros):
        if known[cell] == UNKNOWN:
            yield sorted(each for each in uncover(zeros, known, cell) if zeros[each])
