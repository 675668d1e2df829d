"""Drawing and judging candidates."""

from typing import TypeAlias

import numpy as np
from numpy.typing import NDArray

from fairgen.board import Grid, Mask
from fairgen.jit.policy import brief_kernel, helper, kernel
from fairgen.jit.random import State, below, stream
from fairgen.puzzles.minesweeper.kernels.tiles import lay_out, make_tiles, pack, read_out, settle

Spots: TypeAlias = NDArray[np.uint16]
"""The flat index of each cell that may hold a mine."""


@helper
def _scatter(state: State, spots: Spots, mines: int, cells: Grid) -> State:
    """Floyd's sample: one draw for each mine, and every layout equally likely."""
    for at in range(len(cells)):
        cells[at] = 0
    for last in range(len(spots) - mines, len(spots)):
        state, pick = below(state, last + 1)
        spot = spots[np.uint64(pick)]
        cells[spots[np.uint64(last)]] = cells[spot]  # if the pick is taken, the mine goes to the newest spot
        cells[spot] = 1
    return state


@brief_kernel
def draw(state: State, spots: Spots, mines: int, cells: Grid) -> State:
    return _scatter(state, spots, mines, cells)


@brief_kernel
def judge(solution: Grid, given: Mask, level: int, known: Grid) -> int:
    """Fill in `known` as the local rules leave it, and return the cells undecided."""
    tiles = make_tiles(given)
    lay_out(tiles, solution)
    undecided = settle(tiles, level)
    read_out(tiles, known)
    return undecided


@kernel
def scan(
    key: int,
    first: int,
    stride: int,
    spots: Spots,
    mines: int,
    given: Mask,
    level: int,
    stop_at_fair: bool,
    counts: NDArray[np.int32],
) -> int:
    """Fill `counts` with the cells undecided in each attempt, and return how many attempts were made."""
    tiles = make_tiles(given)
    for done in range(len(counts)):
        _scatter(stream(key, first + done * stride), spots, mines, tiles.cells)
        pack(tiles, tiles.layout)
        counts[done] = settle(tiles, level)
        if stop_at_fair and counts[done] == 0:
            return done + 1
    return len(counts)
