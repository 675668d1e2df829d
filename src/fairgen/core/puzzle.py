"""One particular puzzle, as it is loaded, checked, drawn and saved."""

from collections.abc import Mapping
from copy import copy
from dataclasses import dataclass, field, replace
from typing import Any, NamedTuple, Protocol, Self

from fairgen.core.board import Board, Cell, Grid, Position
from fairgen.core.cells import on_board
from fairgen.core.display import brief, notebook, sides
from fairgen.core.errors import InputError
from fairgen.core.levels import choose_level
from fairgen.core.places import places_of
from fairgen.core.sampler import Sampler

CREDITS = ("title", "author", "copyright", "license", "description")


class Notice(str):
    """A note that says how a file was read, and finds no fault in it."""


class Stored(NamedTuple):
    """A record or a task as it was read, and the board that its keys speak of."""

    keys: Mapping[str, Any]
    board: Board
    is_a_save: bool = False
    is_a_task: bool = False


@dataclass(frozen=True, eq=False)
class Puzzle:
    """A board, or just a position where the solution is not known, with what its file said of it."""

    sampler: Sampler
    board: Board | None = None
    position: Position[Any] | None = None

    marks: Grid | None = None
    """The player's flags or pencil marks, UNKNOWN where there is none. They are never trusted."""

    credits: Mapping[str, str] = field(default_factory=dict)
    """Any of "title", "author", "copyright", "license" and "description", which names the answer."""

    level: str | None = None
    """The level that it was generated for, and is judged at."""

    missed: tuple[str, ...] = ()
    """What its generation fell short of, as in `Result.missed`. Its fairness is always judged afresh."""

    notes: tuple[str, ...] = ()
    """What its reader should know: how an open point was read, or a fault that left the file readable."""

    source: str = ""
    """Where it came from, for messages."""

    format: str = field(default="", kw_only=True)
    """What it was read as, such as "non"."""

    _stored: Stored | None = field(default=None, kw_only=True, repr=False)

    def __post_init__(self) -> None:
        if (self.board is None) == (self.position is None):
            raise InputError("a puzzle takes either a board or a position")
        if self.board is not None:
            self.sampler.validate(self.board)

    def __repr__(self) -> str:
        level = self.level and f"level {self.level}"
        return brief(self, name_of(self), level, self.position and "clues only")

    def _repr_svg_(self) -> Any:
        return notebook().of_puzzle(self)

    def first_view(self) -> Position[Any]:
        """What the player has when play begins."""
        if self.board is None:
            assert self.position is not None
            return self.position
        known = self.sampler.first_view(self.board)
        return Position(self.sampler.clues(self.board, known), known)

    @property
    def shape(self) -> tuple[int, ...]:
        """The height and the width."""
        return (self.board.solution if self.board else self.first_view().known).shape

    @property
    def lacks_start(self) -> bool:
        """Whether this is a layout that shows no clue until somebody chooses where to begin."""
        return self.board is not None and bool(self.sampler.reveals) and not self.board.given.any()

    @property
    def is_under_way(self) -> bool:
        """Whether this is a position with no layout, whose other clues only play can uncover."""
        return self.board is None and bool(self.sampler.reveals)

    def start_at(self, cell: Cell) -> Self:
        """The same layout, played from `cell`."""
        if self.board is None:
            raise InputError("this input holds no layout, so it has no start to choose")
        sampler, board = self.sampler.start_at(self.board, on_board("start", cell, self.board.given.shape))
        return replace(self, sampler=sampler, board=board, marks=None, missed=())


def amended(puzzle: Puzzle, **facts: Any) -> Puzzle:
    """With other facts about the same board. Unlike `replace`, it does not validate that board again."""
    puzzle = copy(puzzle)
    vars(puzzle).update(facts)
    return puzzle


def size_of(puzzle: Puzzle) -> tuple[int, ...]:
    """The height and the width that a player would give."""
    return places_of(puzzle.sampler.solver).size(puzzle.shape)


def name_of(puzzle: Puzzle) -> str:
    """Such as "6x4 nonogram"."""
    return f"{sides(size_of(puzzle))} {puzzle.sampler.name}"


def reading_of(puzzle: Puzzle) -> str:
    """Such as "6x4 nonogram, read as non", so that a wrong reading shows at once."""
    return f"{name_of(puzzle)}, read as {puzzle.format}"


class HasPuzzle(Protocol):
    """A Result or a Picture."""

    @property
    def puzzle(self) -> Puzzle: ...


def as_puzzle(source: Puzzle | HasPuzzle, level: str | None = None) -> Puzzle:
    """The puzzle itself or the one that a result holds, to be judged at `level` if that is given."""
    puzzle = getattr(source, "puzzle", source)
    if isinstance(source, list):
        raise InputError("expected a Puzzle or a Result; got a list: take one, as in parse(text)[0]")
    if not isinstance(puzzle, Puzzle):
        raise InputError(
            f"expected a Puzzle or a Result; got {type(source).__name__}: "
            "fairgen.parse makes puzzles of an ID, a record or a file's contents"
        )
    return puzzle if level is None else amended(puzzle, level=choose_level(puzzle.sampler.solver, level))
