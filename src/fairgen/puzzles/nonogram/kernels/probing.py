"""The probe rule: suppose a value, sweep from that cell, and take the sweep back."""

from typing import cast

import numpy as np
from numpy.typing import NDArray

from fairgen import Grid
from fairgen.jit import helper, inline, kernel
from fairgen.jit.bits import Lines, load, nothing, some, store
from fairgen.puzzles.nonogram.kernels.space import Space, read_out
from fairgen.puzzles.nonogram.kernels.sweeps import CONTRADICTION, decide, set_up, sweep

_EXACT = cast(bool, np.True_)  # no literal, for which `sweep` would be compiled again


@inline
def copy_lines(source: Lines, target: Lines) -> None:
    for line in range(len(source)):
        store(target, line, load(source, line))


@helper
def _holds(space: Space, row: int, column: int, value: int) -> bool:
    """Decide a cell and all that follows from it. Says whether every line still has an arrangement."""
    one = nothing(space.grid) | 1
    decide(space, row, column, value)
    return sweep(space, _EXACT, np.bool_(False), one << row, one << column) != CONTRADICTION


@kernel
def probe(
    like: Lines, solution: Grid, clues: NDArray[np.uint8], cells: NDArray[np.intp], known: Grid, aside: Grid
) -> bool:
    """Probe cells, given by flat index, where `line` has stopped. Returns False at a contradiction.

    Given a grid to put them `aside` in, findings are not followed up, so that all come from one position.
    A value is harmless, and is not tried, if the solution has it or if a supposition that held led to it.
    """
    space = set_up(like, solution, clues, known)
    spare = np.empty((4, space.lines), like.dtype)
    fillable, clearable, harmless_empty, harmless_filled = spare[0], spare[1], spare[2], spare[3]
    none, holds = nothing(like), True
    for row in range(space.height):
        store(harmless_empty, row, none if len(clues) else ~load(space.grid, row))
        store(harmless_filled, row, none if len(clues) else load(space.grid, row))
    for supposition in range(2 * len(cells)):
        (row, column), value = divmod(cells[supposition // 2], space.width), supposition % 2
        harmless = load(harmless_filled if value else harmless_empty, row)
        if holds and some((load(space.fillable, row) & load(space.clearable, row) & ~harmless) >> column & 1):
            copy_lines(space.fillable, fillable)
            copy_lines(space.clearable, clearable)
            is_harmless = _holds(space, row, column, value)
            for each in range(space.height if is_harmless else 0):
                store(harmless_empty, each, load(harmless_empty, each) | ~load(space.fillable, each))
                store(harmless_filled, each, load(harmless_filled, each) | ~load(space.clearable, each))
            copy_lines(fillable, space.fillable)
            copy_lines(clearable, space.clearable)
            if not is_harmless and len(aside):
                aside[row, column] = 1 - value
            elif not is_harmless:
                holds = _holds(space, row, column, 1 - value)
    read_out(space, known)
    return holds
