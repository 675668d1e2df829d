"""Is this puzzle fair?"""

from dataclasses import dataclass, replace
from functools import cache, partial
from typing import Any, Literal

from fairgen.core.board import Cell, Grid, undecided
from fairgen.core.errors import InputError
from fairgen.core.levels import choose_level, level_needed
from fairgen.core.puzzle import HasPuzzle, Puzzle, as_puzzle
from fairgen.core.solver import Contradiction
from fairgen.core.stopping import checkpoint


@dataclass(frozen=True, eq=False)
class Report:
    """What the rules of one level make of a puzzle.

    "stuck" means beyond those rules. It does not mean that the puzzle has several solutions.
    """

    verdict: Literal["fair", "stuck", "contradictory"]
    level: str

    undecided: int | None = None
    needs: str | None = None
    """The lowest level that clears the puzzle, if any does."""

    known: Grid | None = None
    """Where the reasoning stops."""

    reason: str | None = None
    """What shows a contradiction."""

    starts: tuple[Cell, ...] | None = None
    """For a layout with no start, those that make it fair. The rest of the report is for the best one."""

    def record(self) -> dict[str, Any]:
        """As JSON data."""
        data = {
            "verdict": self.verdict,
            "level": self.level,
            "undecided": self.undecided,
            "needs": self.needs,
        }
        starts = None if self.starts is None else [list(cell) for cell in self.starts]
        optional = {"reason": self.reason, "starts": starts}
        return {**data, **{name: value for name, value in optional.items() if value is not None}}


def check(puzzle: Puzzle | HasPuzzle, *, level: str | None = None) -> Report:
    """Judge a puzzle at `level`: by default the one it was generated for, or else its kind's default."""
    puzzle = as_puzzle(puzzle)
    solver = puzzle.sampler.solver
    level = choose_level(solver, level or puzzle.level)
    if puzzle.lacks_start:
        return _check_every_start(puzzle, level)
    stop = cache(partial(stop_of, puzzle))
    try:
        known = stop(level)
        needs = level_needed(solver, level, lambda each: not undecided(stop(each)))
    except Contradiction as error:
        return Report("contradictory", level, reason=str(error))
    left = undecided(known)
    if left and puzzle.board is None and puzzle.sampler.reveals:
        raise InputError("this position holds no layout, so it cannot be played to the end: ask for a hint")
    return Report("stuck" if left else "fair", level, left, needs, known)


def require_start(puzzle: Puzzle) -> None:
    """Refuse a layout that shows no clue until somebody chooses where to begin."""
    if puzzle.lacks_start:
        raise InputError(
            "this layout has no start: give one, as with --start ROW,COL; check lists those that work"
        )


def _check_every_start(puzzle: Puzzle, level: str) -> Report:
    assert puzzle.board is not None
    best = Report("stuck", level, puzzle.board.given.size, known=puzzle.board.known())
    starts: list[Cell] = []
    needed = set()
    for cells in puzzle.sampler.starts(puzzle.board):
        report = check(puzzle.start_at(cells[0]), level=level)
        best = min(best, report, key=lambda each: each.undecided or 0)
        starts += cells if report.verdict == "fair" else []
        needed.add(report.needs)
    needs = level_needed(puzzle.sampler.solver, level, lambda each: each in needed)
    return replace(best, needs=needs, starts=tuple(sorted(starts)))


def stop_of(puzzle: Puzzle, level: str) -> Grid:
    """What is known when the rules of `level` stop."""
    checkpoint()
    if puzzle.board is None:
        return puzzle.sampler.settle(puzzle.first_view(), level)
    return puzzle.sampler.judge(puzzle.board, level)
