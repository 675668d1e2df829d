"""Drawing and judging candidates."""

from typing import TypeAlias

import numpy as np
from numpy.typing import NDArray

from fairgen import Grid
from fairgen.jit import State, below, brief_kernel, helper, kernel, stream
from fairgen.kit import Mask
from fairgen.puzzles.minesweeper.kernels.tiles import copy_in, make_tiles, pack, read_out, settle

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


@kernel
def play(
    key: int,
    first: int,
    stride: int,
    spots: Spots,
    mines: int,
    given: Mask,
    level: int,
    stop_at_fair: bool,
    counts: NDArray[np.int32],
    grid: Grid,
) -> int:
    """Fill `counts` with the cells undecided in each attempt, and return how many attempts were made.

    If `grid` holds a layout, that is played in place of a drawn one, and replaced by what the local rules
    leave known. One kernel does both jobs because the rules take seconds to compile into each caller.
    """
    tiles = make_tiles(given)
    for done in range(len(counts)):
        if grid.size:
            copy_in(tiles, grid)
        else:
            _scatter(stream(key, first + done * stride), spots, mines, tiles.cells)
        pack(tiles, tiles.layout)
        counts[done] = settle(tiles, level)
        if grid.size:
            read_out(tiles, grid)
        if stop_at_fair and counts[done] == 0:
            return done + 1
    return len(counts)
