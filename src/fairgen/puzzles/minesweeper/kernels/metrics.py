"""3BV, openings and islands.

The planes here are flat, with an empty margin all round, so a neighbour is always a fixed step away.
"""

from typing import TypeAlias

import numpy as np
from numpy.typing import NDArray

from fairgen import Grid
from fairgen.jit import brief_kernel, helper

Plane: TypeAlias = NDArray[np.uint32]


@helper
def _remove_near(cells: Plane, others: Plane, pitch: int) -> None:
    """Take away the cells that have one of `others` in their 3x3."""
    for corner in range(len(cells) - 2 * pitch - 2):
        near = 0
        for row in range(3):
            for column in range(3):
                near |= others[np.uint64(corner + row * pitch + column)]
        cells[np.uint64(corner + pitch + 1)] &= ~near


@helper
def _count_groups(cells: Plane, pitch: int, stack: Plane) -> tuple[int, int]:
    """How many 8-connected groups there are, and how many cells. It empties `cells`."""
    groups = members = 0
    for seed in range(len(cells)):
        if cells[seed]:
            groups += 1
            cells[seed], stack[0], depth = 0, seed, 1
            while depth:
                members += 1
                depth -= 1
                corner = np.int64(stack[depth]) - pitch - 1
                for row in range(3):
                    for column in range(3):
                        near = np.uint64(corner + row * pitch + column)
                        stack[np.uint64(depth)] = near  # kept only if the next line makes room for it
                        depth += cells[near]
                        cells[near] = 0
    return groups, members


@brief_kernel
def measure(solution: Grid) -> tuple[int, int, int]:
    """A lone cell is a safe one with no zero in its 3x3. 3BV counts those, and the openings."""
    height, width = solution.shape
    pitch = width + 2
    space = np.empty((3, (height + 2) * pitch), np.uint32)
    mines, zeros, lone = space[0], space[1], space[2]
    for at in range(len(mines)):
        mines[at] = zeros[at] = lone[at] = 0
    for row in range(height):
        for column in range(width):
            at = np.uint64((row + 1) * pitch + column + 1)  # type: ignore[assignment]
            mines[at] = solution[row, column]
            zeros[at] = lone[at] = 1 - solution[row, column]
    _remove_near(zeros, mines, pitch)
    _remove_near(lone, zeros, pitch)
    openings, _ = _count_groups(zeros, pitch, mines)
    islands, lone_cells = _count_groups(lone, pitch, mines)
    return openings + lone_cells, openings, islands
