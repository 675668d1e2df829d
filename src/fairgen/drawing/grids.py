"""Random grids for a kind's `draw` to build on."""

from collections.abc import Sequence

import numpy as np

from fairgen.core.board import MAX_SIDE, Grid, Mask
from fairgen.core.errors import InputError, fraction, whole_number
from fairgen.core.parameters import share
from fairgen.core.rng import Rng
from fairgen.jit.switch import Kernels

kernels = Kernels("fairgen.drawing.kernels")


def draw_order(count: int, rng: Rng) -> list[int]:
    """What `rng.shuffled(range(count))` gives, far sooner."""
    order = np.arange(count)
    rng.state = int(kernels.shuffle(np.uint64(rng.state), order))
    return order.tolist()


def draw_latin(size: int, rng: Rng) -> Grid:
    """A square with each number from 1 to `size` in every row and column."""
    square = np.zeros((whole_number("size", size, 1, 127), size), np.int8)
    rng.state = int(kernels.fill_latin(np.uint64(rng.state), square))
    return square


def draw_walls(height: int, width: int, density: float, rng: Rng) -> Mask:
    """About that share of the cells, in a pattern that looks the same upside down."""
    cells = whole_number("height", height, 1, MAX_SIDE) * whole_number("width", width, 1, MAX_SIDE)
    walls, half = np.zeros(cells, bool), (cells + 1) // 2
    walls[draw_order(half, rng)[: share(fraction("density", density), half)]] = True
    return (walls | walls[::-1]).reshape(height, width)


def draw_cages(solution: Grid, sizes: Sequence[int], rng: Rng) -> Grid:
    """Connected cages that cover the grid, numbered by their first cells. Each aims at one of the `sizes`.

    It tries for cages that stay within those sizes, and in which no two rows or columns could swap some
    values unseen, since that would be a second solution.
    """
    least, aims = whole_number("the least size", min(sizes, default=0), 1, solution.size), np.array(sizes)
    if solution.size > 128 * least:
        raise InputError(f"a grid holds 128 cages, and {solution.size} cells may need more of size {least}")
    cages, values = np.empty(solution.shape, np.int8), np.array(solution, np.int8)
    rng.state = int(kernels.cut_cages(np.uint64(rng.state), cages, values, aims))
    return cages
