"""The rules on a bundle of lines at once, in a few operations for each block.

A line is two masks, with cell `i` at bit `i`: the cells that may be filled, and those that may be empty.
One more cell, always empty, follows the last, so that every block has a gap after it.
"""

from fairgen.jit import inline
from fairgen.jit.bits import Bundle, capacity, lanes, load_bundle, load_bytes, some, store
from fairgen.puzzles.nonogram.kernels.space import Space

_STRIDES = 1, 2, 4, 8, 16, 32, 64, 128


@inline
def run_forward(seeds: Bundle, allowed: Bundle) -> Bundle:
    """From each seed to the end of its run of allowed cells. Adding the seed sends a carry along the run."""
    seeds &= allowed
    return ((allowed + seeds) ^ allowed | seeds) & allowed


@inline
def run_backward(seeds: Bundle, allowed: Bundle) -> Bundle:
    """The same the other way. No carry runs downward, so this goes in doubling strides."""
    seeds &= allowed
    limit = capacity(seeds)
    for stride in _STRIDES:
        if stride < limit:
            seeds |= seeds >> stride & allowed
            allowed &= allowed >> stride
    return seeds


@inline
def smear(cells: Bundle, reach: Bundle) -> Bundle:
    """The cells, each with the `reach` before it."""
    limit = capacity(cells)
    for stride in _STRIDES:
        # Most blocks are short, and a step of 0 costs less than a missed branch.
        if stride >= limit or (stride > 8 and not some(reach)):
            break
        step = min(reach, stride)
        cells |= cells >> step
        reach -= step
    return cells


@inline
def _hull(cells: Bundle) -> Bundle:
    """Everything from the first of the cells to the last. Negating sets all the bits above the first."""
    none = cells & 0
    return run_backward(cells, ~none) & (cells | none - cells)


@inline
def solve_lines(space: Space, line: int, size: int, exact: bool) -> tuple[Bundle, Bundle]:
    """The cells filled, and those empty, in some arrangement that fits; or none of either if none fits.

    Unless `exact`, each block and each gap counts as reaching from its leftmost place to its rightmost,
    which is the overlap rule. A line that has run out of blocks idles, with a length of 0, until all have.
    """
    fillable, clearable = load_bundle(space.fillable, line), load_bundle(space.clearable, line)
    ends, across, none = space.ends, lanes(space.ends), fillable & 0
    # Forward: the cell just after each block, in arrangements of the blocks so far.
    first_gap = gap = run_forward(none | 1, clearable)
    may_start, blocks = gap << 1 | 1, 0
    while True:
        length = load_bytes(space.lengths, blocks * space.lines + line, ends)
        if not some(length):
            break
        busy = min(length, 1)
        idle = busy - 1  # all ones or all zeros
        after = (may_start & ~smear(~fillable, length - busy)) << length & clearable | gap & idle
        gap = run_forward(after, clearable)
        store(ends, 2 * blocks * across, after)
        store(ends, (2 * blocks + 1) * across, gap)
        may_start, blocks = gap << 1, blocks + 1
    # Backward: keep those from which the rest of the line can be completed.
    reached = gap & (none | 1) << size
    filled = empty = none
    for block in range(blocks - 1, -1, -1):
        length = load_bytes(space.lengths, block * space.lines + line, ends)
        busy = min(length, 1)
        gap = run_backward(reached, clearable) & load_bundle(ends, (2 * block + 1) * across)
        after = gap & load_bundle(ends, 2 * block * across)
        cover = smear(after >> 1, length - busy) & ~(busy - 1)
        filled |= cover if exact else _hull(cover)
        empty |= gap if exact else _hull(gap)
        reached = after >> length >> busy
    gap = run_backward(reached, clearable) & first_gap
    return filled, empty | (gap if exact else _hull(gap))
