"""Drawing a candidate, with integers only, so that a seed means the same everywhere.

`amount` is the number of cells to fill if `smooth`, and otherwise each cell's chance out of 2**32. The arrays
are flat, with a spare cell after each row, so that a loop over one is a single run that LLVM can vectorise.
"""

from typing import NamedTuple, TypeAlias

import numpy as np
from numpy.typing import NDArray

from fairgen import Grid
from fairgen.jit import State, brief_kernel, helper, inline, next_word, paste
from fairgen.puzzles.nonogram.kernels.space import copy_out, make_cells

Numbers: TypeAlias = NDArray[np.int32]

_SCORE_BITS = 22  # a score is 36 times a 16-bit mean, plus one


class Canvas(NamedTuple):
    height: int
    width: int
    values: Numbers
    """A random value for each cell, after a row and a cell of zeros."""
    sums: Numbers
    weights: Numbers
    """36 divided by the cells in each 3x3, or 0 for a spare cell."""
    scores: Numbers


@inline
def _span(index: int, size: int) -> int:
    """6 divided by how many of `index` and its two neighbours are on the board."""
    return 6 if size == 1 else 3 if index == 0 or index == size - 1 else 2


@paste
def make_canvas(height: int, width: int) -> Canvas:
    size, padded = height * (width + 1), (height + 2) * (width + 1) + 2
    planes = np.empty((4, padded), np.int32)
    canvas = Canvas(height, width, planes[0], planes[1], planes[2][:size], planes[3][:size])
    for at in range(padded):
        canvas.values[at] = 0
    for row in range(height):
        for column in range(width + 1):
            weight = _span(row, height) * _span(column, width) if column < width else 0
            canvas.weights[np.uint64(row * (width + 1) + column)] = weight
    return canvas


@inline
def _sum_threes(values: Numbers, step: int, sums: Numbers) -> None:
    for at in range(len(sums)):
        sums[at] = values[at] + values[np.uint64(at + step)] + values[np.uint64(at + 2 * step)]


@inline
def _count_from(scores: Numbers, floor: int) -> int:
    total = np.int32(0)
    for at in range(len(scores)):
        total = np.int32(total + (scores[at] >= np.int32(floor)))
    return total  # type: ignore[return-value]


@helper
def _fill_highest(scores: Numbers, amount: int, cells: Grid) -> None:
    """Find the lowest score that gets in, a bit at a time. Of those tied at that score, the last stay out."""
    floor = 0
    for bit in range(_SCORE_BITS - 1, -1, -1):
        admitted = _count_from(scores, floor | 1 << bit)
        floor |= (admitted >= amount) << bit
        if admitted == amount:
            break
    for at in range(len(scores)):
        cells[at] = scores[at] >= np.int32(floor)
    excess, at = _count_from(scores, floor) - amount, len(scores)
    while excess:
        at -= 1
        if scores[at] == floor:
            cells[at] = 0
            excess -= 1


@helper
def paint(state: State, smooth: bool, amount: int, canvas: Canvas, cells: Grid) -> State:
    pitch = canvas.width + 1
    if not smooth:
        for row in range(canvas.height):
            for column in range(canvas.width):
                state, word = next_word(state)
                cells[np.uint64(row * pitch + column)] = word >> np.uint64(32) < np.uint64(amount)
        return state
    for row in range(canvas.height):
        for column in range(canvas.width):
            state, word = next_word(state)
            canvas.values[np.uint64((row + 1) * pitch + column + 1)] = word >> np.uint64(48)
    scores, weights = canvas.scores, canvas.weights
    _sum_threes(canvas.values, 1, canvas.sums[:-2])
    _sum_threes(canvas.sums, pitch, scores)
    for at in range(len(scores)):
        scores[at] = scores[at] * weights[at] + (weights[at] > 0)  # so only a spare cell scores 0
    _fill_highest(scores, amount, cells)
    return state


@brief_kernel
def draw(state: State, smooth: bool, amount: int, solution: Grid) -> State:
    height, width = solution.shape
    cells = make_cells(height, width)
    state = paint(state, smooth, amount, make_canvas(height, width), cells)
    copy_out(cells, solution)
    return state
