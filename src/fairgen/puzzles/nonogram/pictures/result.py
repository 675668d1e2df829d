"""What `picture` returns."""

from dataclasses import dataclass, field
from functools import cached_property
from typing import Any

from fairgen import Board, Cell, Puzzle
from fairgen.core.display import brief, sides
from fairgen.core.puzzle import name_of
from fairgen.kit import cells_of, counted
from fairgen.puzzles.nonogram.pictures.pixels import Paint
from fairgen.reasoning.effort import effort_of
from fairgen.reasoning.solving import board_of
from fairgen.storage.writing import puzzle_record


@dataclass(frozen=True)
class Picture:
    """A nonogram made from a picture. It is fair exactly when `missed` is empty."""

    puzzle: Puzzle

    before: Board
    """The drawing before it was mended."""

    threshold: float
    """The fraction of white that parts dark from light. In colour it is 1."""

    undecided: int

    attempts: int
    """The attempts used."""

    _budget: int

    notices: tuple[str, ...] = field(default=(), kw_only=True)
    """What went amiss, and which options would help."""

    _name: str = field(kw_only=True, compare=False)
    _original: Paint = field(kw_only=True, compare=False)

    def __repr__(self) -> str:
        verdict = "fair" if self.fair else "NOT FAIR"
        return brief(self, name_of(self.puzzle), verdict, f"{len(self.changes):,} changed")

    def _repr_svg_(self) -> Any:
        return self.puzzle._repr_svg_()

    @property
    def board(self) -> Board:
        return board_of(self.puzzle)

    @property
    def changes(self) -> tuple[Cell, ...]:
        """The cells that were changed, in reading order."""
        return tuple(cells_of(self.board.solution != self.before.solution))

    @property
    def fair(self) -> bool:
        return self.undecided == 0

    @cached_property
    def stars(self) -> int | None:
        """From 1 to 5, as a book or a site would give it. None if it is not fair."""
        return effort_of(self.puzzle, str(self.puzzle.level)).stars if self.fair else None

    @property
    def missed(self) -> tuple[str, ...]:
        return self.puzzle.missed

    def record(self) -> dict[str, Any]:
        """The JSON record: that of a generated board, and the changes."""
        return {
            **puzzle_record(self.puzzle),
            "seed": None,
            "index": 0,
            "method": "picture",
            "request": {"min_level": None, "bands": {}, "max_attempts": self._budget, "mix": 0},
            "attempts": self.attempts,
            "changes": [
                {"cell": list(cell), "value": int(self.board.solution[cell])} for cell in self.changes
            ],
        }


def summary_of(made: Picture) -> str:
    """Such as "15x12, fair, 2 cells changed, 3 stars"."""
    colours, given = made.puzzle.sampler.params.get("colours"), int(made.board.given.sum())
    parts = [
        sides(made.board.solution.shape) + (f" in {counted(colours, 'colour')}" if colours else ""),
        "fair" if made.fair else "NOT FAIR",
        f"{counted(given, 'cell')} given" if given else f"{counted(len(made.changes), 'cell')} changed",
    ]
    return ", ".join([*parts, counted(made.stars, "star")] if made.stars else parts)
