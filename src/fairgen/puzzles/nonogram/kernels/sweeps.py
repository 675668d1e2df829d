"""The rules on a whole grid: rows, then columns, and so on, visiting only the bundles that changed."""

import numpy as np
from numpy.typing import NDArray

from fairgen import UNKNOWN, Grid
from fairgen.jit import brief_kernel, helper, inline, paste
from fairgen.jit.bits import (
    Line,
    Lines,
    busy_lanes,
    count,
    lanes,
    load,
    load_bundle,
    lowest,
    nothing,
    some,
    store,
)
from fairgen.puzzles.nonogram.kernels.line import solve_lines
from fairgen.puzzles.nonogram.kernels.space import (
    Space,
    copy_in,
    count_blocks,
    forget,
    make_space,
    pack,
    read_out,
    set_clues,
)

CONTRADICTION = -1


@inline
def rule_out(masks: Lines, first: int, lines: Line, cell: Line) -> None:
    """Take `cell` out of the mask of each of `lines`, which count from `first`."""
    while some(lines):
        at = first + lowest(lines)
        store(masks, at, load(masks, at) & ~cell)
        lines &= lines - 1


@inline
def decide(space: Space, row: int, column: int, value: int) -> None:
    one, masks = nothing(space.grid) | 1, space.clearable if value else space.fillable
    rule_out(masks, 0, one << row, one << column)
    rule_out(masks, space.first_column, one << column, one << row)


@helper
def _learn(space: Space, known: Grid) -> None:
    for row in range(space.height):
        for column in range(space.width):
            if known[row, column] != UNKNOWN:
                decide(space, row, column, known[row, column])


@helper
def sweep(space: Space, exact: bool, sound: np.bool_, stale: Line, stale_across: Line) -> int:
    """Apply the rule until nothing moves. Returns the last pass that decided a cell, or CONTRADICTION.

    It begins with the rows in `stale` and the columns in `stale_across`. If the clues are known to be
    `sound`, lines that are complete need no last look.
    """
    one, news, together = nothing(space.grid) | 1, space.ends, lanes(space.grid)
    first, size, first_across, size_across = 0, space.width, space.first_column, space.height
    passes = last = 0
    while some(stale):
        passes += 1
        while some(stale):
            index = lowest(stale) & -together
            stale &= ~((one << together) - 1 << index)
            line = first + index
            fillable, clearable = load_bundle(space.fillable, line), load_bundle(space.clearable, line)
            if sound and not some(fillable & clearable):
                continue
            filled, empty = solve_lines(space, line, size, exact)
            store(news, 0, fillable & ~filled)
            store(news, together, clearable & ~empty)
            changed = busy_lanes(fillable & ~filled | clearable & ~empty)
            while changed:
                lane = lowest(changed)
                changed &= changed - 1
                now_empty, now_filled = load(news, lane), load(news, together + lane)
                if some(now_filled >> size):  # not even the cell after the last can be empty
                    return CONTRADICTION
                store(space.fillable, line + lane, load(space.fillable, line + lane) ^ now_empty)
                store(space.clearable, line + lane, load(space.clearable, line + lane) ^ now_filled)
                rule_out(space.fillable, first_across, now_empty, one << index + lane)
                rule_out(space.clearable, first_across, now_filled, one << index + lane)
                stale_across |= now_empty | now_filled
                last = passes
        first, first_across = first_across, first
        size, size_across = size_across, size
        stale, stale_across = stale_across, stale
    return last


@paste
def _sweep_all(space: Space, exact: bool, sound: np.bool_) -> int:
    one = nothing(space.grid) | 1
    return sweep(space, exact, sound, (one << space.height) - 1, (one << space.width) - 1)


@helper
def play(space: Space, exact: bool) -> int:
    """Solve the clues of `grid` from nothing, and return the cells undecided."""
    count_blocks(space)
    forget(space)
    _sweep_all(space, exact, np.bool_(True))
    undecided = 0
    for row in range(space.height):
        undecided += count(load(space.fillable, row) & load(space.clearable, row))
    return undecided


@paste
def set_up(like: Lines, solution: Grid, clues: NDArray[np.uint8], known: Grid) -> Space:
    """A position with these `clues`, or given none with those of `solution`."""
    space = make_space(known.shape[0], known.shape[1], like)
    if len(clues):
        set_clues(space, clues)
    else:
        copy_in(space, solution)
        pack(space)
        count_blocks(space)
    forget(space)
    _learn(space, known)
    return space


@brief_kernel
def settle(like: Lines, solution: Grid, clues: NDArray[np.uint8], exact: bool, known: Grid) -> int:
    """Fill in `known`, and return what `sweep` does."""
    space = set_up(like, solution, clues, known)
    sweeps = _sweep_all(space, exact, np.bool_(len(clues) == 0))
    read_out(space, known)
    return sweeps
