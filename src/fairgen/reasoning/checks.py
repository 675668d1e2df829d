"""Is this puzzle fair?"""

from collections.abc import Callable
from dataclasses import dataclass, field
from functools import cache, partial
from typing import Any, Literal

from fairgen.core.board import Cell, Grid, undecided
from fairgen.core.errors import InputError
from fairgen.core.levels import choose_level, level_needed
from fairgen.core.puzzle import HasPuzzle, Puzzle, as_puzzle
from fairgen.core.solver import Contradiction
from fairgen.core.stopping import OutOfWork, checkpoint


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

    untried: str | None = field(default=None, kw_only=True)
    """A dear level that might clear the puzzle, but ran out of its allowance."""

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
    level = choose_level(puzzle.sampler.solver, level or puzzle.level)
    if puzzle.lacks_start:
        return _check_every_start(puzzle, level)
    stop = cache(partial(stop_of, puzzle))
    try:
        known = stop(level)
        needs, untried = _needs(puzzle, level, lambda each: not undecided(stop(each)))
    except Contradiction as error:
        return Report("contradictory", level, reason=str(error))
    left = undecided(known)
    if left and puzzle.board is None and puzzle.sampler.reveals:
        raise InputError("this position holds no layout, so it cannot be played to the end: ask for a hint")
    return Report("stuck" if left else "fair", level, left, needs, known, untried=untried)


def require_start(puzzle: Puzzle) -> None:
    """Refuse a layout that shows no clue until somebody chooses where to begin."""
    if puzzle.lacks_start:
        raise InputError(
            "this layout has no start: give one, as with --start ROW,COL; check lists those that work"
        )


def _check_every_start(puzzle: Puzzle, level: str) -> Report:
    assert puzzle.board is not None
    openings = puzzle.sampler.starts(puzzle.board)
    best, starts = puzzle.board.known(), list[Cell]()
    for cells in openings:
        known = stop_of(puzzle.start_at(cells[0]), level)
        best = min(best, known, key=undecided)
        starts += [] if undecided(known) else cells

    def clears(each: str) -> bool:
        if each == level:
            return bool(starts)
        return any(not undecided(stop_of(puzzle.start_at(cells[0]), each)) for cells in openings)

    needs, untried = _needs(puzzle, level, clears)
    verdict: Literal["fair", "stuck"] = "fair" if starts else "stuck"
    return Report(verdict, level, undecided(best), needs, best, starts=tuple(sorted(starts)), untried=untried)


def _needs(puzzle: Puzzle, level: str, clears: Callable[[str], bool]) -> tuple[str | None, str | None]:
    """The level needed, and the one that was given up."""
    try:
        return level_needed(puzzle.sampler.solver, level, clears), None
    except OutOfWork as untried:
        return None, str(untried)


def stop_of(puzzle: Puzzle, level: str) -> Grid:
    """What is known when the rules of `level` stop."""
    checkpoint()
    if puzzle.board is None:
        return puzzle.sampler.settle(puzzle.first_view(), level)
    return puzzle.sampler.judge(puzzle.board, level)
