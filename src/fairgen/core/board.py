"""The vocabulary.

kind       a type of puzzle, such as Minesweeper: a subclass of RejectionSampler
sampler    a kind with its parameters set
puzzle     one board or position of some kind
cell       (row, column), from 0 at the top left
solution   every cell's value, from 0 to 127
given      the cells shown at the start
known      the values proved so far, UNKNOWN elsewhere
clues      whatever else the player can see; each puzzle chooses the type
undecided  how many cells are still UNKNOWN when the rules stop
fair       nothing is undecided
"""

from collections.abc import Mapping
from dataclasses import dataclass
from functools import lru_cache
from typing import Any, Generic, TypeAlias, TypeVar

import numpy as np
from numpy.typing import ArrayLike, NDArray

from fairgen.core.display import brief, sides
from fairgen.core.errors import InputError
from fairgen.core.frozen import FrozenDict

UNKNOWN = -1
MAX_SIDE = 255

Cell: TypeAlias = tuple[int, int]
Grid: TypeAlias = NDArray[np.int8]
Mask: TypeAlias = NDArray[np.bool_]
Clues = TypeVar("Clues")

_INT8, _BOOL = np.dtype(np.int8), np.dtype(bool)
_NO_EXTRAS: Mapping[str, Grid] = FrozenDict()
_VALUES = bytes(range(128))


@dataclass(frozen=True, init=False, eq=False)
class Board:
    """A solution, the cells given at the start, and any grids drawn beside it (cages, regions).

    Nothing in it can be changed: it keeps read-only copies.
    """

    solution: Grid
    given: Mask
    extras: Mapping[str, Grid]

    _is_two_valued = False  # whether the solution is all zeros and ones, which is asked again and again

    def __init__(
        self,
        solution: ArrayLike,
        given: ArrayLike | None = None,
        extras: Mapping[str, ArrayLike] | None = None,
    ) -> None:
        grid = _frozen_grid("a solution", solution)
        is_two_valued = all_below(grid, 2)
        if not (is_two_valued or all_below(grid, 128)):
            raise InputError(f"a solution holds values from 0 to 127; got {grid.min()}")
        mask = _nothing(grid.shape) if given is None else _frozen(np.asarray(given, _BOOL))
        if mask.shape != grid.shape:
            raise InputError(f"given must be a mask of the solution's shape {grid.shape}; got {mask.shape}")
        grids = _NO_EXTRAS
        if extras:
            grids = FrozenDict({name: _frozen_grid(name, extras[name]) for name in sorted(extras)})
        vars(self).update(solution=grid, given=mask, extras=grids, _is_two_valued=is_two_valued)

    def _with_each(self, solutions: Grid) -> "list[Board]":
        """A board like this one for each solution in an array, which a kernel has filled with 0 and 1."""
        data, shape, size = solutions.tobytes(), self.solution.shape, self.solution.size
        shared, boards = vars(self), []
        for start in range(0, len(data), size):
            boards.append(board := object.__new__(Board))
            (fields := board.__dict__).update(shared)
            fields["solution"] = np.ndarray(shape, _INT8, data[start : start + size])
        return boards

    def known(self) -> Grid:
        """What is known before any deduction: the given cells."""
        return np.where(self.given, self.solution, np.int8(UNKNOWN))

    def _contents(self) -> tuple[Any, ...]:
        grids = [("", self.solution), ("", self.given), *self.extras.items()]
        return tuple((name, grid.shape, grid.tobytes()) for name, grid in grids)

    def __eq__(self, other: object) -> bool:
        return isinstance(other, Board) and self._contents() == other._contents()

    def __hash__(self) -> int:
        return hash(self._contents())

    def __repr__(self) -> str:
        extras = self.extras and f"extras {', '.join(self.extras)}"
        return brief(self, sides(self.solution.shape), f"{self.given.sum():,} given", extras)

    def __reduce__(self) -> tuple[Any, ...]:
        return Board, (self.solution, self.given, self.extras)


@dataclass(frozen=True, eq=False)
class Position(Generic[Clues]):
    """What a player has, with no solution: a file of clues, or a game under way."""

    clues: Clues
    known: Grid

    def __repr__(self) -> str:
        return brief(self, sides(self.known.shape), f"{undecided(self.known):,} undecided")


def undecided(known: Grid) -> int:
    """How many cells are UNKNOWN."""
    if known.dtype is _INT8:  # as bytes they are counted before NumPy would have begun
        return known.tobytes().count(UNKNOWN % 256)
    return int(np.count_nonzero(known == UNKNOWN))


def all_below(grid: Grid, limit: int) -> bool:
    """Whether each value is from 0 up to `limit`, not included.

    Deleting those values from its bytes must leave nothing. NumPy takes longer to start than that to finish.
    """
    return not grid.tobytes().translate(None, _VALUES[:limit])


def two_valued(board: Board, height: int, width: int) -> Grid:
    """The solution, provided that it has this size and only zeros and ones. Kernels check nothing."""
    if board.solution.shape != (height, width) or not board._is_two_valued:
        raise InputError(f"the board is not a {width}x{height} grid of zeros and ones")
    return board.solution


@lru_cache(maxsize=64)
def _nothing(shape: tuple[int, ...]) -> Mask:
    return _frozen(np.zeros(shape, bool))


def _frozen_grid(name: str, values: ArrayLike) -> Grid:
    source = np.asarray(values)
    if source.ndim != 2 or not source.size or max(source.shape) > MAX_SIDE:
        raise InputError(f"{name} must be a grid with sides from 1 to {MAX_SIDE}; got shape {source.shape}")
    if source.dtype is not _INT8:
        narrowed = source.astype(np.int8)
        if (source != narrowed).any():
            raise InputError(f"{name} must hold whole numbers up to 127; got {source[source != narrowed][0]}")
        source = narrowed
    return np.ndarray(source.shape, _INT8, source.tobytes())


def _frozen(array: NDArray[Any]) -> NDArray[Any]:
    """The array in C order, with a bytes object for its memory, so that nobody can make it writable."""
    base: object = array.base
    if isinstance(base, bytes) and array.flags.c_contiguous:
        return array
    return np.ndarray(array.shape, array.dtype, array.tobytes())
