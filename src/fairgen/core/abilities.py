"""What a kind can opt into, as in `class Sudoku(Diggable, RejectionSampler)`."""

from abc import ABC, abstractmethod
from collections.abc import Iterable, Sequence
from typing import Any

import numpy as np

from fairgen.core.board import UNKNOWN, Board, Cell, Grid, Mask, Position, undecided
from fairgen.core.cells import cells_of
from fairgen.core.errors import InputError, PluginError
from fairgen.core.shortcuts import default


class Diggable:
    """A kind that draws more clues than it needs. Its default method, "dig", takes away all that can go."""

    @property
    def fewest_givens(self) -> int:
        """A piece stays if the default `without` would leave fewer cells given than this."""
        return 0

    def pieces(self, board: Board) -> Sequence[Any]:
        """The clues that could go. By default each given cell, as a tuple of one cell."""
        return [(cell,) for cell in cells_of(board.given)]

    def without(self, board: Board, piece: Any) -> Board:
        """The same board less one piece. By default, the piece's cells are no longer given."""
        given = board.given.copy()
        try:
            for row, column in piece:
                given[row, column] = False
        except (IndexError, TypeError, ValueError):
            raise PluginError(
                f"a piece is a tuple of cells, such as ((0, 0),), unless you write without; got {piece!r}"
            ) from None
        is_too_few = given.sum() < min(self.fewest_givens, board.given.sum())
        return board if is_too_few else Board(board.solution, given, board.extras)

    @default
    def dig_out(self: Any, board: Board, pieces: Sequence[Any], level: str) -> Board:
        """A shortcut: take each piece in turn from a fair board, unless that makes it unfair."""
        engine = self.solver._engine(level)
        return (engine and engine.dig_out(self, board, pieces)) or dig_plainly(self, board, pieces, level)


class Rebuildable(ABC):
    """A kind with extras, whose files of clues can still become records and IDs."""

    @abstractmethod
    def rebuild(self, position: Position[Any], solution: Grid) -> Board:
        """The board that shows `position` at the start, given the solution that the rules found."""


class HiddenNumbers(Diggable, Rebuildable):
    """A kind whose clues are a grid of numbers, like the board, of which any may be hidden."""

    @abstractmethod
    def numbers(self, solution: Grid) -> Grid:
        """Every number that could show, and UNKNOWN in the other cells."""

    def showing_all(self, solution: Grid, given: Mask | None = None) -> Board:
        """A candidate, for `draw` to return."""
        return Board(solution, given, {"shown": self.numbers(solution) != UNKNOWN})

    def clues(self, board: Board, known: Grid) -> Grid:
        return np.where(board.extras["shown"], self.numbers(board.solution), np.int8(UNKNOWN))

    def pieces(self, board: Board) -> Sequence[Cell]:
        return cells_of(board.extras["shown"].astype(bool))

    def without(self, board: Board, piece: Cell) -> Board:
        return hiding(board, [piece])

    def rebuild(self, position: Position[Grid], solution: Grid) -> Board:
        return Board(solution, position.known != UNKNOWN, {"shown": position.clues != UNKNOWN})

    def validate(self, board: Board) -> None:
        shown, could = board.extras.get("shown"), self.numbers(board.solution) != UNKNOWN
        if shown is None or shown.shape != could.shape or not ((shown == 0) | (shown == could)).all():
            raise InputError('its extras must have "shown", with 1 where a number shows and 0 elsewhere')


def hiding(board: Board, cells: Iterable[Cell]) -> Board:
    shown = board.extras["shown"].copy()
    for cell in cells:
        shown[cell] = 0
    return Board(board.solution, board.given, {**board.extras, "shown": shown})


def dig_plainly(sampler: Any, board: Board, pieces: Sequence[Any], level: str) -> Board:
    for piece in pieces:
        smaller = without(sampler, board, piece)
        if smaller is not board and not undecided(sampler.judge(smaller, level)):
            board = smaller
    return board


def pieces_of(sampler: Any, board: Board) -> Sequence[Any]:
    pieces = sampler.pieces(board)
    if isinstance(pieces, set | frozenset) or not hasattr(pieces, "__iter__"):
        raise PluginError(
            f"pieces must return a list, whose order is the same in every run; got {type(pieces).__name__}"
        )
    return list(pieces)


def without(sampler: Any, board: Board, piece: Any) -> Board:
    if not isinstance(smaller := sampler.without(board, piece), Board):
        raise PluginError(f"without must return a fairgen.Board; got {type(smaller).__name__}")
    return smaller
