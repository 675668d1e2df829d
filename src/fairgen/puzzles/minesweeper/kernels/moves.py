"""The walk's move, which takes one mine elsewhere, and its loop."""

import numpy as np

from fairgen.board import UNKNOWN, Grid
from fairgen.jit.policy import brief_kernel, helper, inline, kernel
from fairgen.jit.random import State, below, stream
from fairgen.puzzles.minesweeper.kernels.boards import Spots
from fairgen.puzzles.minesweeper.kernels.tiles import Tiles, lay_out, make_tiles, read_out, settle, toggle


@inline
def _on_front(known: Grid, spot: int) -> bool:
    """Whether a cell is unknown beside a known one, or a proved mine beside an unknown one."""
    height, width = known.shape
    row, column = divmod(spot, width)
    if known[row, column] == 0:
        return False
    for near_row in range(max(row - 1, 0), min(row + 2, height)):
        for near_column in range(max(column - 1, 0), min(column + 2, width)):
            if (known[near_row, near_column] == UNKNOWN) != (known[row, column] == UNKNOWN):
                return True
    return False


@helper
def _choose(state: State, spots: Spots, solution: Grid, known: Grid, aimed: bool) -> tuple[State, int, int]:
    """Two cells of different kinds. Unaimed, each such pair is as likely as any other, so it is symmetric."""
    for _ in range(16 * len(spots)):  # bounded, since a subclass's solver may stop with no front at all
        state, pick = below(state, len(spots))
        one = np.int64(spots[pick])
        if not aimed or (known.flat[one] != 0 and _on_front(known, one)):  # type: ignore[arg-type]
            break
    while True:
        state, pick = below(state, len(spots))
        other = np.int64(spots[pick])
        if solution.flat[other] != solution.flat[one]:
            return state, one, other  # type: ignore[return-value]


@brief_kernel
def nudge(state: State, spots: Spots, solution: Grid, known: Grid, aimed: bool) -> State:
    state, one, other = _choose(state, spots, solution, known, aimed)
    solution.flat[one] ^= 1
    solution.flat[other] ^= 1
    return state


@helper
def _flip(tiles: Tiles, solution: Grid, one: int, other: int) -> None:
    for spot in (one, other):
        row, column = divmod(spot, solution.shape[1])
        solution[row, column] ^= 1
        toggle(tiles, tiles.layout, row, column)


@kernel
def walk(
    key: int,
    first: int,
    steps: int,
    spots: Spots,
    start_row: int,
    start_column: int,
    level: int,
    climb: bool,
    solution: Grid,
    known: Grid,
) -> tuple[int, int]:
    """Walk `solution` in place. Returns the cells undecided and the steps taken."""
    tiles = make_tiles(*solution.shape)
    toggle(tiles, tiles.covered, start_row, start_column)
    lay_out(tiles, solution)
    undecided = settle(tiles, level)
    read_out(tiles, solution, known)
    for taken in range(steps):
        if climb and undecided == 0:
            return 0, taken
        _, one, other = _choose(stream(key, first + taken), spots, solution, known, climb)
        _flip(tiles, solution, one, other)
        after = settle(tiles, level)
        if after > undecided:
            _flip(tiles, solution, one, other)
        else:
            undecided = after
            if climb:
                read_out(tiles, solution, known)
    return undecided, steps
