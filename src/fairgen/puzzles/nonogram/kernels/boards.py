"""Drawing and judging candidates. Drawing uses integers only, so a seed means the same everywhere.

`amount` is the number of cells to fill if `smooth`, and otherwise each cell's chance out of 2**32.
"""

import numpy as np
from numpy.typing import NDArray

from fairgen import Grid
from fairgen.jit import State, brief_kernel, helper, inline, kernel, next_word, stream
from fairgen.puzzles.nonogram.kernels.line import Lines
from fairgen.puzzles.nonogram.kernels.sweeps import Clues, play

_SCORE_BITS = 22  # a score is 36 times a 16-bit mean


@inline
def _span(index: int, size: int) -> int:
    """6 divided by how many of `index` and its two neighbours are on the board."""
    return 6 if size == 1 else 3 if index == 0 or index == size - 1 else 2


@helper
def _blur(
    state: State, height: int, width: int, values: NDArray[np.int32], scores: NDArray[np.int32]
) -> State:
    """Score each cell by the mean of random values over its 3x3. `values` has an empty margin all round."""
    pitch = width + 2
    for at in range(len(values)):
        values[at] = 0
    for row in range(height):
        for column in range(width):
            state, word = next_word(state)
            values[np.uint64((row + 1) * pitch + column + 1)] = word >> np.uint64(48)
    for row in range(height):
        for column in range(width):
            total = 0
            for near_row in range(row, row + 3):
                for near_column in range(3):
                    total += values[np.uint64(near_row * pitch + column + near_column)]
            scores[np.uint64(row * width + column)] = total * _span(row, height) * _span(column, width)
    return state


@inline
def _count_from(scores: NDArray[np.int32], cells: int, floor: int) -> int:
    total = np.int32(0)
    for cell in range(cells):
        total = np.int32(total + (scores[cell] >= np.int32(floor)))
    return total  # type: ignore[return-value]


@helper
def _fill_highest(scores: NDArray[np.int32], amount: int, solution: Grid) -> None:
    """Find the lowest score that gets in, a bit at a time. Ties at that score go in cell order."""
    floor = 0
    for bit in range(_SCORE_BITS - 1, -1, -1):
        admitted = _count_from(scores, solution.size, floor | 1 << bit)
        floor |= (admitted >= amount) << bit
        if admitted == amount:
            break
    ties = amount - _count_from(scores, solution.size, floor + 1)
    for cell in range(solution.size):
        tied = scores[cell] == floor
        ties -= tied
        solution.flat[cell] = (scores[cell] > floor) | (tied & (ties >= 0))


@brief_kernel
def draw(state: State, smooth: bool, amount: int, solution: Grid) -> State:
    height, width = solution.shape
    if smooth:
        space = np.empty((2, (height + 2) * (width + 2)), np.int32)
        state = _blur(state, height, width, space[0], space[1])
        _fill_highest(space[1], amount, solution)
    else:
        for cell in range(solution.size):
            state, word = next_word(state)
            solution.flat[cell] = word >> np.uint64(32) < np.uint64(amount)
    return state


@kernel
def scan(
    key: int,
    first: int,
    stride: int,
    smooth: bool,
    amount: int,
    clues: Clues,
    masks: Lines,
    exact: bool,
    stop_at_fair: bool,
    solution: Grid,
    counts: NDArray[np.int32],
) -> int:
    """Fill `counts` with the cells undecided in each attempt, and return how many attempts were made."""
    for done in range(len(counts)):
        draw(stream(key, first + done * stride), smooth, amount, solution)
        counts[done] = play(clues, masks, solution, exact)
        if stop_at_fair and counts[done] == 0:
            return done + 1
    return len(counts)
