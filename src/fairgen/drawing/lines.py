"""Random lines on a grid of squares, each as a doubled lattice."""

import numpy as np

from fairgen.core.board import Grid
from fairgen.core.errors import whole_number
from fairgen.core.rng import Rng
from fairgen.drawing.grids import kernels


def draw_loop(height: int, width: int, rng: Rng) -> Grid:
    """One that winds over the whole grid, with 1 on its edges."""
    inside = np.zeros((whole_number("height", height, 1) + 2, whole_number("width", width, 1) + 2), np.int8)
    rng.state = int(kernels.grow_inside(np.uint64(rng.state), inside))
    edges = np.zeros((2 * height + 1, 2 * width + 1), np.int8)
    edges[::2, 1::2] = inside[1:, 1:-1] ^ inside[:-1, 1:-1]
    edges[1::2, ::2] = inside[1:-1, 1:] ^ inside[1:-1, :-1]
    return edges


def draw_network(height: int, width: int, rng: Rng) -> Grid:
    """Islands, each a 2, joined into one by straight links that never cross, with 1 along them.

    No two islands are side by side, and each side of the grid has one.
    """
    shape = 2 * whole_number("height", height, 3) + 1, 2 * whole_number("width", width, 3) + 1
    while True:
        board = np.zeros(shape, np.int8)
        rng.state = int(kernels.grow_network(np.uint64(rng.state), board))
        if board[[1, -2]].any(axis=1).all() and board[:, [1, -2]].any(axis=0).all():
            return board
