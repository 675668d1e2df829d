"""Picking out the cells of a grid, and checking those that a caller names."""

from collections.abc import Iterable
from itertools import product
from numbers import Integral
from typing import Any

import numpy as np
from numpy.typing import ArrayLike

from fairgen.core.board import Cell, Grid, Mask
from fairgen.core.errors import InputError


def cells_of(mask: Mask) -> list[Cell]:
    """The cells that are set, in reading order."""
    width = mask.shape[1]
    return [divmod(index, width) for index in mask.ravel().nonzero()[0].tolist()]


def cells_by(labels: Grid) -> list[tuple[Cell, ...]]:
    """The cells that share each label, in the order of their first cells."""
    found: dict[int, list[Cell]] = {}
    for cell, label in zip(
        product(range(len(labels)), range(labels.shape[1])), labels.ravel().tolist(), strict=True
    ):
        found.setdefault(label, []).append(cell)
    return [tuple(cells) for cells in found.values()]


def beside(cell: Cell, shape: tuple[int, ...]) -> list[Cell]:
    """The cells that share a side with it, in reading order."""
    (row, column), (height, width) = cell, shape
    near = (row - 1, column), (row, column - 1), (row, column + 1), (row + 1, column)
    return [each for each in near if 0 <= each[0] < height and 0 <= each[1] < width]


def count_beside(cells: ArrayLike) -> Grid:
    """For each cell, how many of these share a side with it."""
    height, width = np.shape(cells)
    padded = np.zeros((height + 2, width + 2), np.int8)
    padded[1:-1, 1:-1] = cells
    counts: Grid = padded[:-2, 1:-1] + padded[2:, 1:-1] + padded[1:-1, :-2] + padded[1:-1, 2:]
    return counts


def on_board(name: str, cell: Any, shape: tuple[int, ...]) -> Cell:
    """`cell` as a pair of ints, provided that a board of this shape has it."""
    height, width = shape
    try:
        row, column = (part.__index__() for part in cell)
    except (AttributeError, TypeError, ValueError):
        raise InputError(f"{name} must be two whole numbers, row and column; got {cell!r}") from None
    if not (0 <= row < height and 0 <= column < width):
        raise InputError(
            f"{name} {row},{column} is off the {width}x{height} board: "
            f"rows run from 0 to {height - 1} and columns from 0 to {width - 1}"
        )
    return row, column


def mask_of(name: str, cells: Iterable[Any], shape: tuple[int, ...]) -> Mask:
    """The other way from `cells_of`, provided that a board of this shape has each cell."""
    mask = np.zeros(shape, bool)
    for cell in cells:
        mask[on_board(name, cell, shape)] = True
    return mask


def is_cell(value: Any, shape: tuple[int, ...]) -> bool:
    """Whether it is a (row, column) on a board of this shape."""
    is_pair = isinstance(value, tuple) and len(value) == 2 and all(isinstance(at, Integral) for at in value)
    return bool(is_pair and 0 <= value[0] < shape[0] and 0 <= value[1] < shape[1])
