"""Working space for grids of one size, and the ways in and out of it.

Lines are numbered rows first, then columns. Each of the two is padded with blank lines to whole bundles.
"""

from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from fairgen import UNKNOWN, Grid
from fairgen.jit import helper, paste
from fairgen.jit.bits import (
    Lines,
    count_each,
    lanes,
    load,
    load_bundle,
    load_bytes,
    nothing,
    pack_row,
    some,
    store,
    store_bytes,
)

_SLACK = 32  # bytes are read this many at a time


class Space(NamedTuple):
    height: int
    width: int
    first_column: int
    lines: int
    cells: Grid
    """The solution as a flat array, with one empty cell after each row."""
    grid: Lines
    """The solution, line by line."""
    lengths: NDArray[np.uint8]
    """The first block of every line, then the second, and so on. A 0 ends a clue."""
    fillable: Lines
    clearable: Lines
    ends: Lines
    """Two bundles for each block of the lines in hand."""


@paste
def make_cells(height: int, width: int) -> Grid:
    cells = np.empty(height * (width + 1) + _SLACK, np.int8)
    for at in range(len(cells)):
        cells[at] = 0
    return cells


@paste
def make_space(height: int, width: int, like: Lines) -> Space:
    first_column = height + -height % lanes(like)
    lines, blocks = first_column + width + -width % lanes(like), max(height, width) // 2 + 2
    masks, lengths = np.empty((3, lines), like.dtype), np.empty(blocks * lines, np.uint8)
    cells, ends = make_cells(height, width), np.empty(2 * blocks * lanes(like), like.dtype)
    return Space(height, width, first_column, lines, cells, masks[0], lengths, masks[1], masks[2], ends)


@helper
def copy_in(space: Space, solution: Grid) -> None:
    for row in range(space.height):
        for column in range(space.width):
            space.cells[np.uint64(row * (space.width + 1) + column)] = solution[row, column]


@helper
def copy_out(cells: Grid, solution: Grid) -> None:
    height, width = solution.shape
    for row in range(height):
        for column in range(width):
            solution[row, column] = cells[np.uint64(row * (width + 1) + column)]


@helper
def pack(space: Space) -> None:
    """Fill `grid` from `cells`."""
    grid, none, pitch = space.grid, nothing(space.grid), space.width + 1
    for row in range(space.height):
        cells = none
        for column in range(0, space.width, _SLACK):
            cells |= (none | pack_row(space.cells, row * pitch + column)) << column
        store(grid, row, cells & ((none | 1) << space.width) - 1)
    for column in range(0, space.width, lanes(grid)):
        columns = load_bundle(grid, space.first_column) & 0
        for row in range(space.height - 1, -1, -1):
            columns = columns << 1 | load_bytes(space.cells, row * pitch + column, grid)
        store(grid, space.first_column + column, columns)
    for line in range(space.height, space.first_column):
        store(grid, line, none)
    for line in range(space.first_column + space.width, space.lines):
        store(grid, line, none)


@helper
def count_blocks(space: Space) -> None:
    """Fill `lengths` from `grid`. Adding a line's lowest bit to it carries its first block away."""
    for line in range(0, space.lines, lanes(space.grid)):
        cells = load_bundle(space.grid, line)
        for at in range(line, len(space.lengths), space.lines):
            rest = cells & cells + (cells & ~(cells - 1))
            store_bytes(space.lengths, at, count_each(cells ^ rest))
            if not some(cells):
                break
            cells = rest


@helper
def set_clues(space: Space, clues: NDArray[np.uint8]) -> None:
    """Fill `lengths` from a row of `clues` for each line."""
    for at in range(len(space.lengths)):
        space.lengths[at] = 0
    for index in range(len(clues)):
        line = index if index < space.height else space.first_column + index - space.height
        for block in range(clues.shape[1]):
            space.lengths[block * space.lines + line] = clues[index, block]


@helper
def forget(space: Space) -> None:
    """Let every cell be filled or empty."""
    none = nothing(space.grid)
    for line in range(space.lines):
        is_row = line < space.first_column
        is_blank = line >= (space.height if is_row else space.first_column + space.width)
        end = (none | 1) << (space.width if is_row else space.height)
        store(space.fillable, line, none if is_blank else end - 1)
        store(space.clearable, line, end - 1 | end)


@helper
def read_out(space: Space, known: Grid) -> None:
    for row in range(space.height):
        fillable, clearable = load(space.fillable, row), load(space.clearable, row)
        for column in range(space.width):
            known[row, column] = (UNKNOWN if some(clearable & 1) else 1) if some(fillable & 1) else 0
            fillable, clearable = fillable >> 1, clearable >> 1
