"""What the formats share: from a layout of mines to a puzzle, and back."""

from collections.abc import Callable
from dataclasses import replace
from typing import Any, TypeAlias

import numpy as np
from numpy.typing import NDArray

from fairgen import UNKNOWN, Board, Cell, Grid, InputError, Position, Puzzle, RejectionSampler
from fairgen.kit import Mask, cells_of, excerpt
from fairgen.puzzles.minesweeper.layout import MINE, SAFE, SQUARE
from fairgen.puzzles.minesweeper.solver import View
from fairgen.reasoning.solving import solution_of

Kind: TypeAlias = Callable[..., RejectionSampler[Any]]
"""The class whose puzzles a reader makes. It is handed in, since that class lists these formats."""

_DIGITS = "0123456789abcdefghijklmnopqrstuv"


def from_layout(kind: Kind, mines: Mask, given: Mask | None = None) -> Puzzle:
    """The puzzle with these mines. With no open cells, it has no start."""
    height, width = mines.shape
    start = () if given is None else _start_among(given, mines)
    return Puzzle(kind(width, height, int(mines.sum()), start), Board(mines, given))


def from_view(kind: Kind, view: View) -> Puzzle:
    """The position with these numbers, and no layout."""
    height, width = view.numbers.shape
    known: Grid = np.where(view.numbers == UNKNOWN, UNKNOWN, SAFE).astype(np.int8)
    return Puzzle(kind(width, height, view.mines, start=()), position=Position(view, known))


def flagged(puzzle: Puzzle, flags: Mask) -> Puzzle:
    return replace(puzzle, marks=np.where(flags, MINE, UNKNOWN).astype(np.int8)) if flags.any() else puzzle


def layout_of(puzzle: Puzzle) -> Mask:
    mines: Mask = solution_of(puzzle) == MINE
    return mines


def cell_at(name: str, x: int, y: int, shape: tuple[int, ...]) -> Cell:
    height, width = shape
    if x >= width or y >= height:
        raise InputError(f"{name} at x={x}, y={y} is off the {width}x{height} board, which counts from 0")
    return y, x


def numbers_in(cells: NDArray[np.str_]) -> Grid:
    """The numbers among `cells`, and UNKNOWN elsewhere."""
    return np.where(np.isin(cells, [*"012345678"]), cells, str(UNKNOWN)).astype(np.int8)


def check_numbers(error: Callable[[str, int], InputError], numbers: Grid, mines: Mask) -> None:
    """Refuse a number that the layout does not bear out. `error` takes the cause and the row."""
    counts = SQUARE.count(mines)
    for cell in cells_of((numbers != UNKNOWN) & (numbers != counts)):
        row, column = cell
        cause = f"row {row}, column {column} shows {numbers[cell]}, but its mines number {counts[cell]}"
        raise error(cause, row)


def to_digits(mines: Mask, depth: int) -> str:
    """The cells row by row, `depth` to a digit, each digit's first in its high bit."""
    bits = np.pad(mines.ravel(), (0, -mines.size % depth)).reshape(-1, depth)
    return "".join(_DIGITS[value] for value in bits @ (1 << np.arange(depth)[::-1]))


def parse_bits(digits: str, depth: int, shape: tuple[int, int]) -> NDArray[np.uint8]:
    """The bits of what `to_digits` wrote, with those that pad the last digit."""
    height, width = shape
    alphabet, length = _DIGITS[: 2**depth], -(-height * width // depth)
    if rest := digits.lower().lstrip(alphabet):
        raise InputError(f"the mines are written in 0-9 and a-{alphabet[-1]}; got {excerpt(rest)}")
    if len(digits) != length:
        fault = "is cut short" if len(digits) < length else "is too long"
        raise InputError(f"the layout {fault}: {width}x{height} takes {length} digits; got {len(digits)}")
    values = np.array([alphabet.index(digit) for digit in digits.lower()], np.uint8)
    return np.unpackbits(values[:, None], axis=1)[:, -depth:].ravel()


def from_bits(bits: NDArray[np.uint8], shape: tuple[int, int]) -> Mask:
    height, width = shape
    if bits[height * width :].any():
        raise InputError(f"the last digit puts a mine off the {width}x{height} board")
    return bits[: height * width].reshape(shape).astype(bool)


def _start_among(given: Mask, mines: Mask) -> Cell | tuple[()]:
    """An open zero if there is one, else any open cell that the sampler takes for a start.

    The sampler wants room for every mine outside the start's 3x3, which a crowded board may not have.
    """
    roomy = SQUARE.count(np.ones_like(mines)).astype(int) <= np.count_nonzero(~mines)
    return next(iter(cells_of(given & (SQUARE.count(mines) == 0)) or cells_of(given & roomy)), ())
