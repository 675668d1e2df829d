"""Working space for grids of one size. Lines are numbered and padded as in black and white."""

from typing import NamedTuple, TypeAlias

import numpy as np
from numpy.typing import NDArray

from fairgen import Grid
from fairgen.jit import helper, inline, paste
from fairgen.jit.bits import Lines, lanes, load, nothing, some, store
from fairgen.puzzles.nonogram.kernels.sweeps import rule_out

Marks: TypeAlias = NDArray[np.int32]
"""For each cell, a bit for each value that it may hold."""


class Space(NamedTuple):
    height: int
    width: int
    first_column: int
    lines: int
    values: int
    lengths: NDArray[np.uint8]
    """The first block of every line, then the second, and so on. A 0 ends a clue."""
    colours: NDArray[np.uint8]
    allowed: Lines
    """The cells of every line that may be empty, then those that may have the first colour, and so on."""
    news: Lines
    """In the same order, what a line has lost and not yet passed on to those that cross it."""
    ends: Lines
    """Two bundles for each block of the lines in hand."""


@paste
def make_space(height: int, width: int, values: int, like: Lines) -> Space:
    first_column = height + -height % lanes(like)
    lines, blocks = first_column + width + -width % lanes(like), max(height, width) + 1
    clues, masks = np.empty((2, blocks * lines), np.uint8), np.empty((2, values * lines), like.dtype)
    ends = np.empty(2 * blocks * lanes(like), like.dtype)
    return Space(height, width, first_column, lines, values, clues[0], clues[1], masks[0], masks[1], ends)


@inline
def _count_blocks(space: Space, grid: Grid, first: int) -> None:
    """Of each row of `grid`. Every cell writes to the block in hand, so that no branch is needed."""
    for line in range(grid.shape[0]):
        at, length, previous = first + line, 0, 0
        for index in range(grid.shape[1]):
            colour = grid[line, index]
            at += space.lines * ((colour != previous) & (previous != 0))
            length, previous = (length * (colour == previous) + 1) * (colour != 0), colour
            space.lengths[np.uint64(at)], space.colours[np.uint64(at)] = length, colour


@helper
def begin(space: Space, across: Grid, down: Grid) -> None:
    """Take the clues of the rows of `across` and the columns of `down`, and let a cell hold anything."""
    for at in range(len(space.lengths)):
        space.lengths[at] = space.colours[at] = 0
    _count_blocks(space, across, 0)
    _count_blocks(space, down.T, space.first_column)
    none = nothing(space.allowed)
    for line in range(space.lines):
        is_row = line < space.first_column
        is_blank = line >= (space.height if is_row else space.first_column + space.width)
        end = (none | 1) << (space.width if is_row else space.height)
        store(space.allowed, line, end - 1 | end)
        for colour in range(1, space.values):
            store(space.allowed, colour * space.lines + line, none if is_blank else end - 1)


@helper
def keep_only(space: Space, row: int, column: int, marks: int) -> None:
    one = nothing(space.allowed) | 1
    for value in range(space.values):
        if not marks >> value & 1:
            rule_out(space.allowed, value * space.lines, one << row, one << column)
            rule_out(space.allowed, value * space.lines + space.first_column, one << column, one << row)


@paste
def set_up(like: Lines, across: Grid, down: Grid, values: int, marks: Marks) -> Space:
    space = make_space(marks.shape[0], marks.shape[1], values, like)
    begin(space, across, down)
    for row in range(space.height):
        for column in range(space.width):
            if marks[row, column] != (1 << values) - 1:
                keep_only(space, row, column, marks[row, column])
    return space


@helper
def read_out(space: Space, marks: Marks) -> None:
    for row in range(space.height):
        for column in range(space.width):
            marks[row, column] = 0
        for value in range(space.values):
            cells = load(space.allowed, value * space.lines + row)
            for column in range(space.width):
                marks[row, column] |= some(cells >> column & 1) << value
