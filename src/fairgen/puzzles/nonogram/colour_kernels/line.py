"""The line rule: on a bundle of short lines, where each lane's block has its own colour, or on a long one."""

import numpy as np

from fairgen.jit import inline
from fairgen.jit.bits import Bundle, Line, lanes, load, load_bundle, load_bytes, nothing, some, store
from fairgen.puzzles.nonogram.colour_kernels.space import Space
from fairgen.puzzles.nonogram.kernels.line import run_backward, run_forward, smear


@inline
def _where_equal(numbers: Bundle, others: Bundle) -> Bundle:
    """All ones or all zeros, in each lane."""
    return min(numbers ^ others, 1) - 1


@inline
def _block(space: Space, block: int, line: int) -> tuple[Bundle, Bundle]:
    at = block * space.lines + line
    return load_bytes(space.lengths, at, space.ends), load_bytes(space.colours, at, space.ends)


@inline
def solve_lines(space: Space, line: int, size: int) -> None:
    """Put in `news` what no arrangement has. If none fits, that is everything.

    A line that has run out of blocks idles, with a length of 0, until all have.
    """
    ends, across = space.ends, lanes(space.ends)
    clearable = load_bundle(space.allowed, line)
    none = clearable & 0
    # Forward: the cell just after each block, in arrangements of the blocks so far.
    after, blocks = none | 1, 0
    first_gap = gap = run_forward(after, clearable)
    length, colour = _block(space, 0, line)
    previous = colour & 0
    while some(length):
        fillable, busy = none, min(length, 1)
        for value in range(1, space.values):
            fillable |= load_bundle(space.allowed, value * space.lines + line) & _where_equal(colour, value)
        may_start = gap << 1 | after & ~_where_equal(colour, previous)
        after = (may_start & ~smear(~fillable, length - busy)) << length | gap & busy - 1
        gap = run_forward(after, clearable)
        store(ends, 2 * blocks * across, after)
        store(ends, (2 * blocks + 1) * across, gap)
        previous, blocks = colour, blocks + 1
        length, colour = _block(space, blocks, line)
    # Backward: keep those from which the rest of the line can be completed, with a gap or without.
    for at in range(line, len(space.news), space.lines):
        store(space.news, at, load_bundle(space.allowed, at))
    reached, start, empty, following = gap & (none | 1) << size, none, none, colour
    for block in range(blocks - 1, -1, -1):
        length, colour = _block(space, block, line)
        busy = min(length, 1)
        gap = run_backward(reached, clearable) & load_bundle(ends, (2 * block + 1) * across)
        after = (gap | start & ~_where_equal(colour, following)) & load_bundle(ends, 2 * block * across)
        cover = smear(after >> 1, length - busy)
        for value in range(1, space.values):
            at = value * space.lines + line
            store(space.news, at, load_bundle(space.news, at) & ~(cover & _where_equal(colour, value)))
        start, following = after >> length, colour
        reached, empty = start >> busy, empty | gap
    store(space.news, line, clearable & ~(empty | run_backward(reached, clearable) & first_gap))


@inline
def _run_back(seeds: Line, allowed: Line) -> Line:
    """`run_backward`, where most runs are short."""
    seeds &= allowed
    seeds |= seeds >> 1 & allowed
    pairs = allowed & allowed >> 1
    seeds |= seeds >> 2 & pairs
    return run_backward(seeds, allowed) if some(seeds >> 1 & allowed & ~seeds) else seeds


@inline
def _smear(cells: Line, reach: int) -> Line:
    """`smear`, where most blocks are short."""
    if reach > 7:
        return smear(cells, reach)
    for stride in 1, 2, 4:
        step = min(reach, stride) & 7
        cells |= cells >> step
        reach -= step
    return cells


@inline
def solve_long_line(space: Space, line: int, size: int) -> None:
    """The same for one line. A shift that is known to be under 64 is several times as quick as any other."""
    ends, clearable = space.ends, load(space.allowed, line)
    none = nothing(ends)
    after, blocks, previous, at = none | 1, 0, 0, np.uint64(line)
    first_gap = gap = run_forward(after, clearable)
    while space.lengths[at]:
        length, colour = space.lengths[at], space.colours[at]
        blocked = ~load(space.allowed, colour * space.lines + line)
        starts = (gap << 1 | after & -(colour != previous)) & ~_smear(blocked, length - 1)
        after = starts << (length & 63) if length < 64 else starts << 63 << length - 63
        gap = run_forward(after, clearable)
        store(ends, 2 * blocks, after)
        store(ends, 2 * blocks + 1, gap)
        previous, blocks, at = colour, blocks + 1, at + np.uint64(space.lines)
    for plane in range(line, len(space.news), space.lines):
        store(space.news, plane, load(space.allowed, plane))
    reached, start, empty, following = gap & (none | 1) << size, none, none, 0
    for block in range(blocks - 1, -1, -1):
        at = np.uint64(block * space.lines + line)
        length, colour = space.lengths[at], space.colours[at]
        gap = _run_back(reached, load(ends, 2 * block + 1))
        after = (gap | start & -(colour != following)) & load(ends, 2 * block)
        start = after >> (length & 63) if length < 64 else after >> 63 >> length - 63
        plane = colour * space.lines + line
        store(space.news, plane, load(space.news, plane) & ~_smear(after >> 1, length - 1))
        reached, empty, following = start >> 1, empty | gap, colour
    store(space.news, line, clearable & ~(empty | _run_back(reached, first_gap)))
