"""Latin squares, cages and regions. A cell that has no label yet holds -1."""

from typing import Any

import numpy as np
from numpy.typing import NDArray

from fairgen.core.board import Grid, Mask
from fairgen.jit import State, below, brief_kernel, inline, paste, shuffle

Labels = NDArray[Any]

_WAYS = np.array([[0, 1], [1, 0], [0, -1], [-1, 0]])
_OFF_THE_GRID = -2
_CUTS = 200  # after which the last is kept, whatever its faults
_SPEEDS = 4  # at which a region may spread
_LARGEST_SHARE = 40  # percent of the grid, past which a region takes no more
_TRIES = 40  # for each cell, to find one that can move


@brief_kernel
def fill_latin(state: State, square: Grid) -> State:
    """A cell takes any number that its column lacks. If another in its row has it, that picks again."""
    size = len(square)
    lacking = np.empty((size, size), np.int64)  # for each column, in its first places
    lacking[:] = np.arange(size)
    holder, picked = np.empty(size, np.int64), np.empty(size, np.int64)
    for row in range(size):
        holder[:] = -1
        for first in range(size):
            column = first
            while column >= 0:
                state, picked[column] = below(state, size - row)
                number = lacking[column, picked[column]]
                holder[number], column = column, holder[number]
        for column in range(size):
            square[row, column] = 1 + lacking[column, picked[column]]
            lacking[column, picked[column]] = lacking[column, size - row - 1]
    return state


@brief_kernel
def cut_cages(state: State, cages: Labels, solution: Grid, sizes: Labels) -> State:
    for _ in range(_CUTS):
        cages[:] = -1
        state, largest = _cut(state, cages, sizes)
        if largest <= sizes.max() and not (
            _hides_a_swap(cages, solution) or _hides_a_swap(cages.T, solution.T)
        ):
            break
    return state


@paste
def _hides_a_swap(cages: Labels, solution: Grid) -> bool:
    """Whether two rows could swap their values in some columns, and leave each row and cage as it was."""
    (height, width), changes = cages.shape, np.zeros(cages.size, np.int64)
    for pair in range(height * height):
        one, other = divmod(pair, height)
        for first in range(width if one < other else 0):
            column, length = first, 0
            while column >= 0 and length < width and (column != first or not length):
                change = _weight(solution[other, column]) - _weight(solution[one, column])
                changes[cages[one, column]] += change
                changes[cages[other, column]] -= change
                wanted, column, length = solution[other, column], -1, length + 1
                for at in range(width):
                    column = at if solution[one, at] == wanted else column
            is_hidden = column == first
            for at in range(2 * width):
                cage = cages[one if at % 2 else other, at // 2]
                is_hidden, changes[cage] = is_hidden and not changes[cage], 0
            if is_hidden:
                return True
    return False


@inline
def _weight(value: int) -> int:
    """So that two sets of values hardly ever weigh the same."""
    return 1 << (3 * value % 57)


@paste
def _cut(state: State, cages: Labels, sizes: Labels) -> tuple[State, int]:
    """A cage that is hemmed in below the least size joins its smallest neighbour. Gives the largest size."""
    width, count = cages.shape[1], 0
    areas, cells = np.zeros(cages.size, np.int64), np.empty(sizes.max(), np.int64)
    ways = np.empty(4 * len(cells), np.int64)
    for first in range(cages.size):
        if cages[first // width, first % width] >= 0:
            continue
        state, pick = below(state, len(sizes))
        area, cell, neighbour = 0, first, -1
        while cell >= 0 and area < sizes[pick]:
            cages[cell // width, cell % width], cells[area] = count, cell
            area, cell = area + 1, -1
            ways[: 4 * area] = np.arange(4 * area)
            state = shuffle(state, ways[: 4 * area])
            for way in ways[: 4 * area]:
                row, column = (
                    cells[way // 4] // width + _WAYS[way % 4, 0],
                    cells[way // 4] % width + _WAYS[way % 4, 1],
                )
                label = _at(cages, row, column)
                if label == -1:
                    cell = row * width + column
                elif 0 <= label < count and (neighbour < 0 or areas[label] < areas[neighbour]):
                    neighbour = label
        label = count if area >= sizes.min() else neighbour
        for cell in cells[:area]:
            cages[cell // width, cell % width] = label
        areas[label] += area
        count += label == count
    return state, areas.max()


@brief_kernel
def spread(state: State, regions: Labels, count: int) -> State:
    """From one cell for each, over the whole grid. Some spread faster than others."""
    speeds, free, width = np.empty(count, np.int64), regions.size - count, regions.shape[1]
    for region in range(count):
        state, speeds[region] = below(state, _SPEEDS)
    while free:
        state, pick = below(state, 4 * _SPEEDS * regions.size)
        row, column, way = pick // (4 * _SPEEDS) // width, pick // (4 * _SPEEDS) % width, pick % 4
        region = _at(regions, row + _WAYS[way, 0], column + _WAYS[way, 1])
        if regions[row, column] < 0 <= region and pick // 4 % _SPEEDS <= speeds[region]:
            regions[row, column] = region
            free -= 1
    return state


@brief_kernel
def move_borders(
    state: State, regions: Labels, may_move: Mask, is_open: Mask, smallest: int, moves: int
) -> State:
    """Give so many cells to a region beside them. Most are open, and go where more are open already."""
    areas, opens = np.zeros((2, regions.max() + 1), np.int64)
    for cell in range(regions.size):
        areas[regions.flat[cell]] += 1
        opens[regions.flat[cell]] += is_open.flat[cell]
    for _ in range(_TRIES * regions.size):
        state, pick = below(state, 4 * regions.size)
        row, column = divmod(pick // 4, regions.shape[1])
        own, other = regions[row, column], _at(regions, row + _WAYS[pick % 4, 0], column + _WAYS[pick % 4, 1])
        if other < 0 or own == other or not may_move[row, column]:
            continue
        if areas[own] <= smallest or 100 * areas[other] >= _LARGEST_SHARE * regions.size:
            continue
        if is_open[row, column]:
            chance = 100 if opens[own] <= opens[other] else 10
        else:  # it lets a small region that is not settled give up an open cell
            chance = 4 if opens[other] and areas[other] <= smallest + 1 else 1
        state, roll = below(state, 100)
        if roll < chance and _can_leave(regions, row, column):
            regions[row, column] = other
            areas[own], areas[other], moves = areas[own] - 1, areas[other] + 1, moves - 1
            if moves <= 0:
                break
    return state


@inline
def _can_leave(regions: Labels, row: int, column: int) -> bool:
    """Whether its neighbours in its region are joined by the eight cells around it."""
    own, runs = regions[row, column], 0
    for way in range(4):
        down, across = _WAYS[way, 0], _WAYS[way, 1]
        if _at(regions, row + down, column + across) == own:
            goes_on = _at(regions, row + across, column - down) == own
            runs += not (goes_on and _at(regions, row + down + across, column + across - down) == own)
    return runs == 1


@inline
def _at(labels: Labels, row: int, column: int) -> int:
    is_on = 0 <= row < labels.shape[0] and 0 <= column < labels.shape[1]
    return int(labels[row, column]) if is_on else _OFF_THE_GRID
