"""The walk's move, which takes one mine elsewhere, and its loop."""

import numpy as np

from fairgen import UNKNOWN, Grid
from fairgen.jit import State, below, brief_kernel, helper, inline, kernel, stream
from fairgen.kit import Mask
from fairgen.puzzles.minesweeper.kernels.boards import Spots
from fairgen.puzzles.minesweeper.kernels.groups import play_out
from fairgen.puzzles.minesweeper.kernels.tiles import (
    Plane,
    Tiles,
    begin,
    copy_in,
    make_tiles,
    pack,
    read_out,
    toggle,
)
from fairgen.puzzles.minesweeper.kernels.waves import Waves, catch_up, make_waves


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


@inline
def _swap(solution: Grid, one: int, other: int) -> None:
    solution.flat[one] ^= 1
    solution.flat[other] ^= 1


@brief_kernel
def nudge(state: State, spots: Spots, solution: Grid, known: Grid, aimed: bool) -> State:
    state, one, other = _choose(state, spots, solution, known, aimed)
    _swap(solution, one, other)
    return state


@helper
def _play(tiles: Tiles, afresh: bool, level: int, longest: int | None) -> int:
    if afresh:
        begin(tiles)
    return play_out(tiles, level, longest)


@inline
def _undecided(tiles: Tiles, waves: Waves, level: int, longest: int | None) -> int:
    if len(waves.memory):
        catch_up(tiles, waves, level)
    return _play(tiles, len(waves.memory) == 0, level, longest)


@kernel
def walk(
    key: int,
    first: int,
    steps: int,
    spots: Spots,
    given: Mask,
    level: int,
    longest: int | None,
    climb: bool,
    solution: Grid,
    known: Grid,
    memory: Plane,
) -> tuple[int, int]:
    """Walk `solution` in place. Returns the cells undecided and the steps taken.

    `memory` is all zeros, or as an earlier call at this level left it.
    """
    tiles = make_tiles(given)
    copy_in(tiles, solution)
    pack(tiles, tiles.layout)
    waves = make_waves(tiles, memory)
    undecided, taken = _undecided(tiles, waves, level, longest), 0
    read_out(tiles, known, undecided)
    while taken < steps and not (climb and undecided == 0):
        _, one, other = _choose(stream(key, first + taken), spots, solution, known, climb)
        taken += 1
        toggle(tiles, one)
        toggle(tiles, other)
        after = _undecided(tiles, waves, level, longest)
        if after > undecided:
            toggle(tiles, one)
            toggle(tiles, other)
        else:
            undecided = after
            _swap(solution, one, other)
            if climb:
                read_out(tiles, known, undecided)
    return undecided, taken
