"""The rules on three or four numbers, which wait until the tiles have stopped.

The kernel sees the layout, so it need not try every group. Weighted numbers prove something exactly when
each cell of positive weight is a mine and each of negative weight is safe. A cell that breaks this is a
fault, and only a number beside it, on the other side, can mend it. `regions` is the same search, with the
whole board on one side.
"""

from typing import NamedTuple, cast

import numpy as np
from numpy.typing import NDArray

from fairgen import Grid
from fairgen.jit import helper, inline, kernel, paste
from fairgen.jit.bits import lowest
from fairgen.puzzles.minesweeper.kernels.tiles import COLUMN_STEP, Tiles, reveal, settle

# numba would compile a function anew for each plain literal that is passed to it.
_ZERO, _ONE, _MOST, _RING = cast("list[int]", np.array([0, 1, 4, 8]))


class Field(NamedTuple):
    """The board as flat bytes, with a margin of one cell so that a neighbour is always a fixed step away."""

    pitch: int
    kinds: Grid
    """1 for a hidden mine, -1 for a hidden safe cell, and 0 for any other."""
    free: Grid
    """1 for a number that is not in the group."""
    rings: NDArray[np.uint8]
    """For a hidden cell, a bit for each cell of its ring that is a number."""
    weights: Grid
    proved: Grid
    watched: NDArray[np.uint32]
    """The cells that may have a weight: those that the search began with, then each number's ring."""
    path: NDArray[np.int32]
    """For each number added, the fault that it was to mend and what is left of that cell's `rings`."""


@paste
def _make_field(tiles: Tiles) -> Field:
    size = (tiles.height + 2) * (tiles.width + 2)
    planes, watched = np.empty((4, size), np.int8), np.empty(size + _MOST * _RING, np.uint32)
    path = np.empty(2 * _MOST + 2, np.int32)
    return Field(
        tiles.width + 2, planes[0], planes[1], np.empty(size, np.uint8), planes[2], planes[3], watched, path
    )


@paste
def _spread(tiles: Tiles, field: Field) -> None:
    for at in range(len(field.kinds)):
        field.kinds[at] = field.free[at] = field.rings[at] = field.weights[at] = field.proved[at] = 0
    for strip in range(tiles.strips):
        first = strip * COLUMN_STEP
        end = tiles.width if strip == tiles.strips - 1 else first + COLUMN_STEP
        for row in range(tiles.height):
            index = strip * tiles.pitch + row
            hidden, layout = tiles.hidden[index], tiles.layout[index]
            mines, safe, numbers = hidden & layout, hidden & ~layout, tiles.shown[index] & ~hidden & ~layout
            for column in range(end - first):
                spot = np.uint64((row + 1) * field.pitch + 1 + first + column)
                field.kinds[spot] = (mines >> column & 1) - (safe >> column & 1)
                field.free[spot] = numbers >> column & 1


@inline
def _beside(field: Field, spot: int, turn: int) -> int:
    """Each of the eight cells of a ring in turn."""
    place = turn + turn // 4
    return spot + (place // 3 - 1) * field.pitch + place % 3 - 1


@inline
def _weigh(field: Field, number: int, sign: int, end: int) -> bool:
    """Put a number on a side, or take it off again. Says whether that tips any hidden cell its way."""
    field.free[np.uint64(number)] ^= 1
    tips = False
    for turn in range(_RING):
        at = np.uint64(_beside(field, number, turn))
        field.watched[np.uint64(end + turn)] = at
        field.weights[at] += sign
        tips |= (field.weights[at] * sign > 0) & (field.kinds[at] != 0)
    return tips


@inline
def _fault(field: Field, end: int) -> int:
    """A cell whose weight says the wrong thing, or 0 if there is none."""
    for index in range(end):
        at = field.watched[index]
        if field.weights[at] * field.kinds[at] < 0:
            return np.int64(at)  # type: ignore[return-value]
    return 0


@helper
def _mend(field: Field, watched: int, most: int, may_overlap: np.bool_) -> bool:
    """Try each way to mend every fault with up to `most` more numbers. Says whether any proved a cell."""
    path, depth, found = field.path, 0, False
    path[0] = _fault(field, watched)
    path[1] = field.rings[path[0]]
    while True:
        fault, untried, end = path[2 * depth], path[2 * depth + 1], watched + depth * _RING
        if not untried:  # a dead end: back to the number before, which comes off
            if depth == 0:
                return found
            depth -= 1
            fault, untried = path[2 * depth], path[2 * depth + 1]
            _weigh(field, _beside(field, fault, lowest(untried)), -field.kinds[fault], end - _RING)
            path[2 * depth + 1] = untried & untried - 1
            continue
        number = _beside(field, fault, lowest(untried))
        if field.free[np.uint64(number)]:
            fits = not _weigh(field, number, field.kinds[fault], end) or may_overlap
            next_fault = _fault(field, end + _RING) if fits else 0
            if fits and not next_fault:
                for index in range(end + _RING):
                    at = field.watched[index]
                    if field.weights[at] * field.kinds[at]:
                        field.proved[at], found = 1, True
            depth += 1
            path[2 * depth], path[2 * depth + 1] = next_fault, field.rings[next_fault] * (depth < most)
        else:
            path[2 * depth + 1] = untried & untried - 1


@paste
def _weigh_board(field: Field, kind: int) -> int:
    """Give every cell the weight that is wrong for one kind. Returns how many cells are then watched."""
    hidden = to_cover = _ZERO
    for at in range(len(field.kinds)):
        field.weights[at] = -kind
        to_cover += field.kinds[at] == kind
    for at in range(len(field.kinds) if kind and to_cover <= _MOST * _RING else 0):
        field.watched[hidden] = at
        hidden += field.kinds[at] != 0
    return hidden


@paste
def _find_the_front(field: Field) -> None:
    """A number that touches no hidden cell is in no group."""
    first, count = field.pitch + 1, len(field.kinds) - 2 * field.pitch - 2
    for at in range(count):
        touches = np.int8(0)
        for turn in range(_RING):
            touches |= field.kinds[np.uint64(_beside(field, first + at, turn))]
        field.free[np.uint64(first + at)] &= touches
    for at in range(count):
        ring = 0
        for turn in range(_RING):
            ring |= field.free[np.uint64(_beside(field, first + at, turn))] << turn
        field.rings[np.uint64(first + at)] = ring


@paste
def _search(field: Field, longest: int) -> bool:
    """Mark what the cheapest of these rules proves, and say whether that is anything."""
    found = False
    for kind in 1, -1, 0:  # numbers that cover every mine, or every safe cell; then the board comes off
        hidden = _weigh_board(field, kind)
        if hidden:
            found |= _mend(field, hidden, _MOST, np.bool_(False))
    if found or longest < 3:
        return found
    # Each group has some number on its first side, so the search begins from each number in turn.
    for number in range(len(field.free)):
        if field.free[number]:
            _weigh(field, number, _ONE, _ZERO)
            found |= _mend(field, _RING, longest - 1, np.bool_(True))
            _weigh(field, number, -_ONE, _ZERO)
    return found


@kernel
def look_further(tiles: Tiles, longest: int | None) -> bool:
    if longest is None:
        return False
    field = _make_field(tiles)
    _spread(tiles, field)
    _find_the_front(field)
    found = _search(field, longest)
    for at in range(len(field.proved) if found else 0):
        if field.proved[at]:
            reveal(tiles, at // field.pitch - 1, at % field.pitch - 1)
    return found


@paste
def play_out(tiles: Tiles, level: int, longest: int | None) -> int:
    """Play on from what is hidden, and return the cells undecided.

    `longest` is the most numbers on two sides. None means no groups, not even `regions`: numba then compiles
    a version without them, so the plain levels neither wait for them nor lose speed to them.
    """
    while True:
        undecided = settle(tiles, level)
        if undecided == 0 or not look_further(tiles, longest):
            return undecided
