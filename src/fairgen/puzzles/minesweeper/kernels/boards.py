"""Drawing and judging candidates."""

from typing import TypeAlias, cast

import numpy as np
from numpy.typing import NDArray

from fairgen import Grid
from fairgen.jit import State, below, brief_kernel, helper, kernel, stream
from fairgen.kit import Mask
from fairgen.puzzles.minesweeper.kernels.groups import play_out
from fairgen.puzzles.minesweeper.kernels.tiles import (
    begin,
    copy_in,
    has_coin_toss,
    make_tiles,
    pack,
    read_out,
    show_only,
)

Spots: TypeAlias = NDArray[np.uint16]
"""The flat index of each cell that may hold a mine."""

JUDGE = 0  # replace the layout in `grid` by what is known when the rules stop
PROVE = 1  # the same, but no cell shows a number unless it is in `spots`
SCAN = 2  # fill `counts` with the cells undecided in each attempt
SCAN_TO_FAIR = 3  # the same, up to the first fair one
SEEK = 4  # put the first fair layout in `grid`
GRADE = 5  # seek the first level that clears the layout in `grid`: each attempt is at the next one

# numba would compile a function anew for each plain literal that is passed to it.
_ZERO, _ONE, _SEEK = cast("list[int]", np.array([0, 1, SEEK]))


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
def draw(state: State, spots: Spots, mines: int, solution: Grid) -> State:
    return _scatter(state, spots, mines, solution.reshape(-1))


@kernel
def play(
    job: int,
    key: int,
    first: int,
    stride: int,
    attempts: int,
    spots: Spots,
    mines: int,
    given: Mask,
    level: int,
    longest: int | None,
    counts: NDArray[np.int32],
    grid: Grid,
) -> int:
    """Play layouts, for one of the jobs above. Returns the attempts made, or 0 if a seek finds none fair.

    One kernel does them all because the rules take seconds to compile into each caller.
    """
    tiles = make_tiles(given)
    if job == PROVE:
        show_only(tiles, spots)
    has_layout, seeks = job in (JUDGE, PROVE, GRADE), job in (SEEK, GRADE)
    for done in range(attempts):
        if has_layout:
            copy_in(tiles, grid)
        else:
            _scatter(stream(key, first + done * stride), spots, mines, tiles.cells)
        pack(tiles, tiles.layout)
        if job == SEEK and has_coin_toss(tiles):
            continue
        begin(tiles)
        undecided = play_out(tiles, level + done if job == GRADE else level, longest)
        if undecided == 0 if seeks else has_layout:
            read_out(tiles, grid, undecided)
            return done + 1
        if not seeks:
            counts[done] = undecided
            if job == SCAN_TO_FAIR and undecided == 0:
                return done + 1
    return 0 if seeks else attempts


@kernel
def seek_each(
    keys: NDArray[np.int64],
    attempts: int,
    spots: Spots,
    mines: int,
    given: Mask,
    level: int,
    longest: int | None,
    made: NDArray[np.int32],
    layouts: Grid,
) -> None:
    """For each key, what a seek returns and its layout."""
    for at, key in enumerate(keys):
        made[at] = play(
            _SEEK, key, _ZERO, _ONE, attempts, spots, mines, given, level, longest, made, layouts[at]
        )
