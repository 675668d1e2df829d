"""The rules on a whole grid.

Clues arrive as two grids: one whose rows have them, and one whose columns do. A solution is both.
"""

import numpy as np
from numpy.typing import NDArray

from fairgen import Grid
from fairgen.jit import brief_kernel, helper, kernel
from fairgen.jit.bits import Line, Lines, busy_lanes, lanes, load, load_bundle, lowest, nothing, some, store
from fairgen.puzzles.nonogram.colour_kernels.line import solve_lines, solve_long_line
from fairgen.puzzles.nonogram.colour_kernels.space import Marks, Space, keep_only, read_out, set_up
from fairgen.puzzles.nonogram.kernels.probing import copy_lines
from fairgen.puzzles.nonogram.kernels.sweeps import CONTRADICTION, rule_out


@helper
def _solve(space: Space, first: int, stale: Line) -> bool:
    """Find the news of the stale rows, or of the columns. Says whether every line has an arrangement."""
    size, together = space.height if first else space.width, lanes(space.news)
    for index in range(0, space.width if first else space.height, together):
        if some(stale >> index & (1 << together) - 1):
            if together > 1:
                solve_lines(space, first + index, size)
            else:
                solve_long_line(space, first + index, size)
            if some(load_bundle(space.news, first + index) >> size):  # the cell after the last is not empty
                return False
    return True


@helper
def _pass_on(space: Space, first: int, stale: Line) -> Line:
    """Take that news out of the lines and of those that cross them. Returns the crossing ones."""
    one, crossing, together = nothing(space.news) | 1, nothing(space.news), lanes(space.news)
    for index in range(0, space.width if first else space.height, together):
        for plane in range(0, len(space.news) * some(stale >> index & (1 << together) - 1), space.lines):
            at = plane + first + index
            news = load_bundle(space.news, at)
            store(space.allowed, at, load_bundle(space.allowed, at) & ~news)
            changed = busy_lanes(news)
            while changed:
                lane = lowest(changed)
                changed &= changed - 1
                lost = load(space.news, at + lane)
                rule_out(space.allowed, plane + space.first_column - first, lost, one << index + lane)
                crossing |= lost
    return crossing


@helper
def sweep(space: Space, rows: Line, columns: Line, together: np.bool_) -> int:
    """Apply the rule until nothing moves. Returns the last pass that moved, or CONTRADICTION.

    It begins with these rows and columns. A pass takes rows or columns in turn, or both `together`.
    """
    none, passes, last = nothing(space.news), 0, 0
    while some(rows | columns):
        passes += 1
        across = rows if together or passes % 2 else none
        down = columns if together or not passes % 2 else none
        if not (_solve(space, 0, across) and _solve(space, space.first_column, down)):
            return CONTRADICTION
        crossed_columns, crossed_rows = _pass_on(space, 0, across), _pass_on(space, space.first_column, down)
        rows, columns = rows ^ across | crossed_rows, columns ^ down | crossed_columns
        last = passes if some(crossed_rows | crossed_columns) else last
    return last


@helper
def sweep_all(space: Space, together: np.bool_) -> int:
    one = nothing(space.news) | 1
    return sweep(space, (one << space.height) - 1, (one << space.width) - 1, together)


@brief_kernel
def settle(like: Lines, across: Grid, down: Grid, values: int, together: bool, marks: Marks) -> int:
    """Narrow `marks`, and return what `sweep` does."""
    space = set_up(like, across, down, values, marks)
    passes = sweep_all(space, np.bool_(together))
    read_out(space, marks)
    return passes


@kernel
def probe(
    like: Lines, across: Grid, down: Grid, values: int, cells: NDArray[np.intp], marks: Marks, left: Marks
) -> None:
    """Suppose each of the `marks` of some cells, given by flat index. Take from `left` those that fail."""
    space = set_up(like, across, down, values, marks)
    one, saved = nothing(like) | 1, np.empty(len(space.allowed), like.dtype)
    copy_lines(space.allowed, saved)
    for cell in cells:
        row, column = divmod(cell, space.width)
        for value in range(values):
            if marks[row, column] >> value & 1:
                keep_only(space, row, column, 1 << value)
                if sweep(space, one << row, one << column, np.bool_(False)) == CONTRADICTION:
                    left[row, column] ^= 1 << value
                copy_lines(saved, space.allowed)
