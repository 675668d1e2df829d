"""The rules one round at a time, for a profile. Elsewhere each tile runs ahead of the others."""

import numpy as np
from numpy.typing import NDArray

from fairgen import Grid
from fairgen.jit import kernel, paste
from fairgen.jit.bits import load_tile, some
from fairgen.kit import Mask
from fairgen.puzzles.minesweeper.kernels.groups import look_further
from fairgen.puzzles.minesweeper.kernels.rules import around, further_apart, side_by_side
from fairgen.puzzles.minesweeper.kernels.tiles import (
    ROW_STEP,
    Plane,
    Tiles,
    begin,
    copy_in,
    make_tiles,
    pack,
    readable,
    take_off,
    tally,
)

_SATISFIED, _FULL, _FINISH, _SUBSET, _COUNT, _PAIR, _REGIONS = range(7)


@paste
def _on_tiles(tiles: Tiles, before: Plane, tried: Plane, rule: int) -> bool:
    """Apply a rule on one or two numbers, with every tile looking at the position as it was `before`.

    `tried` has, for each tile, how many of the rules have been tried there since it last changed.
    """
    for at in range(len(before)):
        before[at], tried[at], tiles.stale[at] = tiles.hidden[at], 0 if tiles.stale[at] else tried[at], 0
    moved = False
    for strip in range(tiles.strips):
        for band in range(tiles.bands):
            at = strip * tiles.pitch + band * ROW_STEP
            if tried[at] > rule:
                continue
            tried[at] = rule + 1
            hidden, layout = load_tile(before, at), load_tile(tiles.layout, at)
            numbers = readable(tiles, strip, band) & ~layout & ~hidden
            mines, safe = hidden & layout, hidden & ~layout
            if rule in (_SATISFIED, _FULL) or not some(hidden):
                decided = hidden & around(numbers & ~around(mines if rule == _SATISFIED else safe))
            else:
                state = numbers, mines, safe, numbers if rule == _PAIR else numbers & 0
                decided = hidden & (side_by_side(state) | further_apart(state))
            if some(decided):
                take_off(tiles, strip, band, decided)
                moved = True
    return moved


@kernel
def count_rounds(given: Mask, solution: Grid, longest: int | None, rounds: NDArray[np.int64]) -> int:
    """Count the rounds of as many rules as there is room for, and return the cells undecided."""
    tiles = make_tiles(given)
    copy_in(tiles, solution)
    pack(tiles, tiles.layout)
    begin(tiles)
    planes, rule, undecided = np.empty((2, len(tiles.hidden)), np.uint32), 0, 0
    before, tried = planes[0], planes[1]
    for at in range(len(tried)):
        tried[at] = 0
    while rule < len(rounds):
        if rule in (_FINISH, _COUNT):
            undecided, has_mines, has_safe = tally(tiles)
            if not (has_safe if rule == _FINISH else has_mines):
                rounds[rule] += undecided > 0
                return 0
            moved = False
        elif rule < _REGIONS or longest is None:
            moved = _on_tiles(tiles, before, tried, rule)
        else:
            moved = look_further(tiles, rule - _REGIONS + 2)
        rounds[rule] += moved
        rule = 0 if moved else rule + 1
    return undecided
