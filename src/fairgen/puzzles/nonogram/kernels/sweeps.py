"""The rules on a whole grid: rows, then columns, and so on, visiting only the lines that changed.

Lines are numbered rows first, then columns.
"""

from typing import TypeAlias

import numpy as np
from numpy.typing import NDArray

from fairgen import UNKNOWN, Grid
from fairgen.jit import brief_kernel, helper, inline
from fairgen.jit.bits import Line, count, load, lowest, nothing, some, store
from fairgen.puzzles.nonogram.kernels.line import Lines, solve_line

CONTRADICTION = -1

_LINE_TYPES = [np.dtype([("words", np.uint64, (words,))]) for words in (1, 2, 4, 4)]


Clues: TypeAlias = NDArray[np.uint8]
"""For each line, its number of blocks and then their lengths."""


def make_space(height: int, width: int) -> tuple[Clues, Lines]:
    """Room for the clues, and for the masks: two for each line, then two for each block of one line."""
    side = max(height, width)
    line = _LINE_TYPES[side // 64]
    return np.empty((height + width, side // 2 + 2), np.uint8), np.empty(
        2 * (height + width) + side + 3, line
    )


@inline
def _count_blocks(clue: NDArray[np.uint8], cells: Grid) -> None:
    blocks = length = 0
    for cell in cells:  # with no branch, since the cells are random
        blocks += cell & (length == 0)
        length = (length + 1) & -cell
        clue[np.uint64(blocks & -cell)] = length  # an empty cell writes to slot 0, which is set last
    clue[0] = blocks


@brief_kernel
def set_clues(clues: Clues, solution: Grid) -> None:
    height, width = solution.shape
    for row in range(height):
        _count_blocks(clues[row], solution[row])
    for column in range(width):
        _count_blocks(clues[height + column], solution[:, column])


@helper
def forget(masks: Lines, height: int, width: int) -> None:
    """Let every cell be filled (the even masks) or empty (the odd ones)."""
    for line in range(height + width):
        end = (nothing(masks) | 1) << (width if line < height else height)
        store(masks, 2 * line, end - 1)
        store(masks, 2 * line + 1, end - 1 | end)


@helper
def _learn(masks: Lines, known: Grid) -> None:
    height, width = known.shape
    one = nothing(masks) | 1
    for row in range(height):
        for column in range(width):
            value = known[row, column]
            if value != UNKNOWN:  # being empty (0) rules out being filled (mask 0), and the reverse
                _rule_out(masks, value, one << row, one << column)
                _rule_out(masks, 2 * height + value, one << column, one << row)


@helper
def read_out(masks: Lines, known: Grid) -> None:
    height, width = known.shape
    for row in range(height):
        fillable, clearable = load(masks, 2 * row), load(masks, 2 * row + 1)
        for column in range(width):
            known[row, column] = (UNKNOWN if some(clearable & 1) else 1) if some(fillable & 1) else 0
            fillable, clearable = fillable >> 1, clearable >> 1


@inline
def _rule_out(masks: Lines, first: int, lines: Line, cell: Line) -> None:
    """Take `cell` out of one mask of each of `lines`, which count from the mask `first`."""
    while some(lines):
        at = first + 2 * lowest(lines)
        store(masks, at, load(masks, at) & ~cell)
        lines &= lines - 1


@helper
def sweep(clues: Clues, masks: Lines, height: int, width: int, exact: bool, sound: np.bool_) -> int:
    """Apply the rule until nothing moves. Returns the last pass that decided a cell, or CONTRADICTION.

    If the clues are known to be `sound`, a line that is complete needs no last look.
    """
    one, scratch = nothing(masks) | 1, masks[2 * (height + width) :]
    first, size, stale = 0, width, (one << height) - 1
    first_across, size_across, stale_across = height, height, (one << width) - 1
    passes = last = 0
    while some(stale):
        passes += 1
        while some(stale):
            index = lowest(stale)
            stale &= stale - 1
            line = first + index
            fillable, clearable = load(masks, 2 * line), load(masks, 2 * line + 1)
            if sound and not some(fillable & clearable):
                continue
            filled, empty = solve_line(clues[line], size, fillable, clearable, exact, scratch)
            if not some(empty):
                return CONTRADICTION
            store(masks, 2 * line, fillable & filled)
            store(masks, 2 * line + 1, clearable & empty)
            _rule_out(masks, 2 * first_across, fillable & ~filled, one << index)
            _rule_out(masks, 2 * first_across + 1, clearable & ~empty, one << index)
            decided = fillable & ~filled | clearable & ~empty
            stale_across |= decided
            last = passes if some(decided) else last
        first, first_across = first_across, first
        size, size_across = size_across, size
        stale, stale_across = stale_across, stale
    return last


@helper
def play(clues: Clues, masks: Lines, solution: Grid, exact: bool) -> int:
    """Solve a grid's clues from nothing, and return the cells undecided."""
    height, width = solution.shape
    set_clues(clues, solution)
    forget(masks, height, width)
    sweep(clues, masks, height, width, exact, np.bool_(True))
    undecided = 0
    for row in range(height):
        undecided += count(load(masks, 2 * row) & load(masks, 2 * row + 1))
    return undecided


@brief_kernel
def settle(clues: Clues, masks: Lines, exact: bool, known: Grid) -> int:
    """Fill in `known` from the clues alone. Returns what `sweep` does."""
    height, width = known.shape
    forget(masks, height, width)
    _learn(masks, known)
    sweeps = sweep(clues, masks, height, width, exact, np.bool_(False))
    read_out(masks, known)
    return sweeps
