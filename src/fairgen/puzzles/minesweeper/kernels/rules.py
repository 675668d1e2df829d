"""The rules on one tile of 16 rows by 32 columns, with no counting.

The kernel sees the layout, so each rule's arithmetic has an equivalent in sets: a number's need is 0
exactly when no hidden mine touches it, and equals its hidden neighbours exactly when no hidden safe cell
does. Only the tests against the view-only solver show that this decides what a player could, and no more.

`numbers` is the open cells whose neighbours all lie in the tile; `mines` and `safe` are the hidden cells.
"""

from typing import cast

import numpy as np

from fairgen.jit import inline, paste
from fairgen.jit.bits import Tile, down, left, right, some, up

BASIC, LOCAL, STANDARD, ADVANCED = range(4)

# numba would compile a function anew for each plain literal that is passed to it.
_ZERO, _ONE, _TWO = cast("list[int]", np.arange(3))


@inline
def _wide(cells: Tile) -> Tile:
    return cells | right(cells, 1) | left(cells, 1)


@inline
def _tall(cells: Tile) -> Tile:
    return cells | up(cells) | down(cells)


@inline
def around(cells: Tile) -> Tile:
    """The cells and their neighbours."""
    return _tall(_wide(cells))


@inline
def _single(numbers: Tile, mines: Tile, safe: Tile) -> Tile:
    """Satisfied and full: a number that does not touch both kinds decides all that it touches."""
    return around(numbers & ~(around(mines) & around(safe)))


# Take a number `a`, and `b` at an offset from it. What `a` alone touches is one or two whole rows of its
# 3x3, together with one or two whole columns. So rows and columns can be handled apart.


@inline
def _rows_behind(cells: Tile, offset: int) -> Tile:
    """Where a row of the 3x3 that is out of reach from `offset` rows away has one of `cells`."""
    if offset == 0:
        return cells & 0
    far = down(cells) if offset > 0 else up(cells)
    return far | cells if abs(offset) == 2 else far


@inline
def _columns_behind(cells: Tile, offset: int) -> Tile:
    if offset == 0:
        return cells & 0
    far = right(cells, 1) if offset > 0 else left(cells, 1)
    return far | cells if abs(offset) == 2 else far


@inline
def _touched_alone(cells: Tile, rows: int, columns: int) -> Tile:
    """Where `a` touches one of `cells` that `b` does not."""
    return _rows_behind(_wide(cells), rows) | _columns_behind(_tall(cells), columns)


@inline
def _moved(cells: Tile, rows: int, columns: int) -> Tile:
    cells = right(cells, columns) if columns > 0 else left(cells, -columns)
    if rows == 0:
        return cells
    cells = down(cells) if rows > 0 else up(cells)
    return cells if abs(rows) == 1 else down(cells) if rows > 0 else up(cells)


@inline
def _compare(state: tuple[Tile, ...], rows: int, columns: int) -> Tile:
    """Subset and pair at one offset: all that `a` or `b` touches alone, wherever a rule fires."""
    numbers, mines, safe, pair_rule = state
    a_no_mine = numbers & ~_touched_alone(mines, rows, columns)
    a_no_safe = numbers & ~_touched_alone(safe, rows, columns)
    b_no_mine = _moved(numbers & ~_touched_alone(mines, -rows, -columns), -rows, -columns)
    b_no_safe = _moved(numbers & ~_touched_alone(safe, -rows, -columns), -rows, -columns)
    # Pair: one side is all mines and the other all safe. Subset is the case where a side is empty.
    fires = a_no_safe & b_no_mine | a_no_mine & b_no_safe
    fires &= pair_rule | a_no_mine & a_no_safe | b_no_mine & b_no_safe
    # Going from a number to its cells is the mirror image of going from cells to their number.
    fires_at_b = _moved(fires, rows, columns)
    return _touched_alone(fires, -rows, -columns) | _touched_alone(fires_at_b, rows, columns)


@inline
def side_by_side(state: tuple[Tile, ...]) -> Tile:
    """Two of the twelve ways for two numbers to share a cell. They make nearly all of the deductions."""
    return _compare(state, _ZERO, _ONE) | _compare(state, _ONE, _ZERO)


@inline
def _slanting(state: tuple[Tile, ...], rows: int) -> Tile:
    before = _compare(state, rows, -_TWO) | _compare(state, rows, -_ONE)
    return before | _compare(state, rows, _ONE) | _compare(state, rows, _TWO)


@paste
def further_apart(state: tuple[Tile, ...]) -> Tile:
    """The other ten. Spelled out, each offset folds into the code."""
    in_line = _compare(state, _ZERO, _TWO) | _compare(state, _TWO, _ZERO)
    return in_line | _slanting(state, _ONE) | _slanting(state, _TWO)


@paste
def settle_tile(hidden: Tile, layout: Tile, readable: Tile, level: int) -> Tile:
    """The cells still hidden when the local rules stop. Dear rules wait until cheaper ones are spent."""
    pair_rule = readable if level >= ADVANCED else readable & 0
    while True:
        numbers, mines, safe = readable & ~layout & ~hidden, hidden & layout, hidden & ~layout
        decided = hidden & _single(numbers, mines, safe)
        if not some(decided) and level >= LOCAL:
            decided = hidden & side_by_side((numbers, mines, safe, pair_rule))
            if not some(decided) and some(hidden):
                decided = hidden & further_apart((numbers, mines, safe, pair_rule))
        if not some(decided):
            return hidden
        hidden ^= decided


@inline
def coin_tosses(layout: Tile, inside: Tile, readable: Tile) -> Tile:
    """One of each two neighbours, a mine and a safe cell, that no number can tell apart.

    That is so when the three cells beyond each of them are mines, or off the board.
    """
    safe = inside & ~layout
    across, along = _tall(safe), _wide(safe)
    level = readable & left(readable, 1) & (safe ^ left(safe, 1)) & ~right(across, 1) & ~left(across, 2)
    upright = readable & up(readable) & (safe ^ up(safe)) & ~down(along) & ~up(up(along))
    return level | upright
