"""The rules on one line, in a few words of arithmetic for each block.

A line is two masks, with cell `i` at bit `i`: the cells that may be filled, and those that may be empty.
One more cell, always empty, follows the last, so that every block has a gap after it.
"""

from typing import Any, TypeAlias

import numpy as np
from numpy.typing import NDArray

from fairgen.jit import inline
from fairgen.jit.bits import Line, capacity, highest, load, lowest, nothing, some, store

Lines: TypeAlias = NDArray[Any]
"""Records of one, two or four words, one to a line. Each size is compiled when first needed."""


@inline
def _run_forward(seeds: Line, allowed: Line) -> Line:
    """From each seed to the end of its run of allowed cells. Adding the seed sends a carry along the run."""
    seeds &= allowed
    return ((allowed + seeds) ^ allowed | seeds) & allowed


@inline
def _run_backward(seeds: Line, allowed: Line) -> Line:
    """The same the other way. No carry runs downward, so this goes in doubling strides."""
    seeds &= allowed
    for stride in (1, 2, 4, 8, 16, 32, 64, 128):
        if stride < capacity(seeds):
            seeds |= seeds >> stride & allowed
            allowed &= allowed >> stride
    return seeds


@inline
def _smear(cells: Line, length: int) -> Line:
    """The cells, each with the `length - 1` before it."""
    done = rounds = 0
    # Most blocks are short, and a stride of 0 costs less than a missed branch.
    while rounds < 3 or done < length - 1:
        stride = min(done + 1, length - 1 - done)
        cells |= cells >> stride
        done += stride
        rounds += 1
    return cells


@inline
def _hull(cells: Line) -> Line:
    """Everything from the first of the cells to the last."""
    one = cells & 0 | 1
    return (one << highest(cells) << 1) - (one << lowest(cells))


@inline
def solve_line(
    blocks: NDArray[np.uint8], size: int, fillable: Line, clearable: Line, exact: bool, ends: Lines
) -> tuple[Line, Line]:
    """The cells filled, and those empty, in some arrangement that fits; or none of either if none fits.

    `blocks[0]` is how many lengths follow. Unless `exact`, each block and each gap counts as reaching from
    its leftmost place to its rightmost, which is the overlap rule.
    """
    none = nothing(ends)
    # Forward: the cell just after each block, in arrangements of the blocks so far.
    first_gap = gap = _run_forward(none | 1, clearable)
    may_start = gap << 1 | 1
    for block in range(1, blocks[0] + 1):
        length = blocks[block]
        after = (may_start & ~_smear(~fillable, length)) << length & clearable
        gap = _run_forward(after, clearable)
        store(ends, 2 * block, after)
        store(ends, 2 * block + 1, gap)
        may_start = gap << 1
    store(ends, 1, first_gap)
    # Backward: keep those from which the rest of the line can be completed.
    reached = gap & (none | 1) << size
    if not some(reached):
        return none, none
    filled = empty = none
    for block in range(blocks[0], 0, -1):
        gap = _run_backward(reached, clearable) & load(ends, 2 * block + 1)
        length, after = blocks[block], gap & load(ends, 2 * block)
        cover = _smear(after >> 1, length)
        filled |= cover if exact else _hull(cover)
        empty |= gap if exact else _hull(gap)
        reached = after >> length >> 1
    gap = _run_backward(reached, clearable) & first_gap
    return filled, empty | (gap if exact or not some(gap) else _hull(gap))
