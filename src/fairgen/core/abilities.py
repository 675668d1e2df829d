"""What a kind can opt into, as in `class Sudoku(Diggable, RejectionSampler)`."""

from abc import ABC, abstractmethod
from collections.abc import Sequence
from typing import Any

from fairgen.core.board import Board, Grid, Position, cells_of
from fairgen.core.errors import PluginError


class Diggable:
    """A kind that draws more clues than it needs. Its default method, "dig", takes away all that can go."""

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
        return Board(board.solution, given, board.extras)


class Rebuildable(ABC):
    """A kind with extras, whose files of clues can still become records and IDs."""

    @abstractmethod
    def rebuild(self, position: Position[Any], solution: Grid) -> Board:
        """The board that shows `position` at the start, given the solution that the rules found."""
