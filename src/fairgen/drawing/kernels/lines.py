"""Loops and networks."""

import numpy as np

from fairgen.core.board import Grid
from fairgen.jit import State, below, brief_kernel, inline

_RING = np.array([[-1, -1], [-1, 0], [-1, 1], [0, 1], [1, 1], [1, 0], [1, -1], [0, -1]])
_CHANCES = np.array([0, 30, 40, 100, 0])
"""In percent, that a square changes sides, by how many of its four neighbours are on its own."""

_WAYS = np.array([[0, 1], [1, 0], [0, -1], [-1, 0]])
_LINK, _ISLAND = 1, 2
_LONGEST = 5  # squares, to a new island
_CYCLES = 30  # percent of the pairs that could be joined once every island is


@brief_kernel
def grow_inside(state: State, inside: Grid) -> State:
    """Grow a region with no hole, within a margin of one square, by moving random squares in and out.

    A move that lengthens the outline is the likeliest, so the region grows into long branches.
    """
    height, width = inside.shape[0] - 2, inside.shape[1] - 2
    inside[1 + height // 2, 1 + width // 2] = 1
    for _ in range(height * width * (height + width + 16)):
        state, pick = below(state, 100 * height * width)
        row, column, roll = 1 + pick // 100 // width, 1 + pick // 100 % width, pick % 100
        if roll < _chance(inside, row, column):
            inside[row, column] ^= 1
    return state


@inline
def _chance(inside: Grid, row: int, column: int) -> int:
    """The outline stays one loop just if the squares around this one change sides twice."""
    changes, alike, last = 0, 0, inside[row, column - 1]
    for at in range(8):
        side = inside[row + _RING[at, 0], column + _RING[at, 1]]
        changes, last = changes + (side != last), side
        alike += at % 2 * (side == inside[row, column])
    return int(_CHANCES[alike]) if changes == 2 else 0


@brief_kernel
def grow_network(state: State, board: Grid) -> State:
    """Grow a tree of islands until there is hardly room for more, and then add some links."""
    height, width = board.shape[0] // 2, board.shape[1] // 2
    state, pick = below(state, height * width)
    board[2 * (pick // width) + 1, 2 * (pick % width) + 1] = _ISLAND
    for _ in range(2 * height * width * (height + width + 8)):
        state, pick = below(state, 4 * height * width)
        row, column, way = 2 * (pick // 4 // width) + 1, 2 * (pick // 4 % width) + 1, pick % 4
        room = _room(board, row, column, way)
        if room > 1:
            state, pick = below(state, min(room, _LONGEST) - 1)
            end = row + 2 * (pick + 2) * _WAYS[way, 0], column + 2 * (pick + 2) * _WAYS[way, 1]
            if not _has_neighbour(board, end[0], end[1]):
                _link(board, row, column, way, pick + 2)
    for pick in range(2 * height * width):
        row, column, way = 2 * (pick // 2 // width) + 1, 2 * (pick // 2 % width) + 1, pick % 2
        reach = _room(board, row, column, way) + 1
        if (
            reach > 1
            and _at(board, row + 2 * reach * _WAYS[way, 0], column + 2 * reach * _WAYS[way, 1]) == _ISLAND
        ):
            state, roll = below(state, 100)
            if roll < _CYCLES:
                _link(board, row, column, way, reach)
    return state


@inline
def _at(board: Grid, row: int, column: int) -> int:
    """All around the board is as good as a link."""
    return int(board[row, column]) if 0 <= row < board.shape[0] and 0 <= column < board.shape[1] else _LINK


@inline
def _room(board: Grid, row: int, column: int, way: int) -> int:
    """How many free squares lie that way, if there is an island here."""
    room, down, across = 0, 2 * _WAYS[way, 0], 2 * _WAYS[way, 1]
    while board[row, column] == _ISLAND and not _at(
        board, row + (room + 1) * down, column + (room + 1) * across
    ):
        room += 1
    return room


@inline
def _has_neighbour(board: Grid, row: int, column: int) -> bool:
    found = False
    for way in range(4):
        found |= _at(board, row + 2 * _WAYS[way, 0], column + 2 * _WAYS[way, 1]) == _ISLAND
    return found


@inline
def _link(board: Grid, row: int, column: int, way: int, squares: int) -> None:
    for step in range(1, 2 * squares + 1):
        board[row + step * _WAYS[way, 0], column + step * _WAYS[way, 1]] = _LINK + (step == 2 * squares)
