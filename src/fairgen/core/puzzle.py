"""One particular puzzle, as it is loaded, checked, drawn and saved."""

from collections.abc import Mapping
from dataclasses import dataclass, field, replace
from typing import Any, Self

from fairgen.core.board import Board, Cell, Grid, Position, on_board
from fairgen.core.errors import InputError
from fairgen.core.sampler import Sampler

CREDITS = ("title", "author", "copyright", "license")


@dataclass(frozen=True, eq=False)
class Puzzle:
    """A board, or just a position where the solution is not known, with what its file said of it."""

    sampler: Sampler
    board: Board | None = None
    position: Position[Any] | None = None

    marks: Grid | None = None
    """The player's flags or pencil marks, UNKNOWN where there is none. They are never trusted."""

    credits: Mapping[str, str] = field(default_factory=dict)
    """Any of "title", "author", "copyright" and "license"."""

    level: str | None = None
    """The level that it was generated for."""

    missed: tuple[str, ...] = ()
    """What its generation fell short of, as in `Result.missed`."""

    notes: tuple[str, ...] = ()
    """Faults in its file that still left it readable, such as a goal that disagrees with the clues."""

    source: str = ""
    """Where it came from, for messages."""

    def __post_init__(self) -> None:
        if (self.board is None) == (self.position is None):
            raise InputError("a puzzle takes either a board or a position")
        if self.board is not None:
            self.sampler.validate(self.board)

    def first_view(self) -> Position[Any]:
        """What the player has when play begins."""
        if self.board is None:
            assert self.position is not None
            return self.position
        known = self.sampler.first_view(self.board)
        return Position(self.sampler.clues(self.board, known), known)

    @property
    def lacks_start(self) -> bool:
        """Whether this is a layout that shows no clue until somebody chooses where to begin."""
        return self.board is not None and bool(self.sampler.reveals) and not self.board.given.any()

    def start_at(self, cell: Cell) -> Self:
        """The same layout, played from `cell`."""
        if self.board is None:
            raise InputError("this input holds no layout, so it has no start to choose")
        sampler, board = self.sampler.start_at(self.board, on_board("start", cell, self.board.given.shape))
        return replace(self, sampler=sampler, board=board, marks=None, missed=())
