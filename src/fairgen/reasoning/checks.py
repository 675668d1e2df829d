"""Is this puzzle fair?"""

from collections.abc import Callable
from dataclasses import dataclass, field, replace
from functools import cache, partial
from typing import Any, Literal

from fairgen.core.board import Board, Cell, Grid, Position, grid_rows, undecided
from fairgen.core.errors import InputError
from fairgen.core.levels import choose_level, level_needed, plain_levels
from fairgen.core.puzzle import HasPuzzle, Puzzle, as_puzzle
from fairgen.core.sampler import Sampler
from fairgen.core.solver import Contradiction
from fairgen.core.stopping import OutOfWork, checkpoint
from fairgen.reasoning.exact import Answer, diagnose
from fairgen.reasoning.sat import has_exact, require_exact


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

    exact: Answer | None = field(default=None, kw_only=True)
    """Whether any logic at all clears the puzzle, if that was asked."""

    solutions: tuple[Grid, ...] = field(default=(), kw_only=True)
    """The one solution for "logic", where it can be known, and two for "guess"."""

    seen: Position[Any] | None = field(default=None, kw_only=True)
    """For "guess", the position that both solutions fit. A perfect player uncovers no more than this."""

    safe: tuple[Cell, ...] | None = field(default=None, kw_only=True)
    """For "logic" in a game under way or a layout with no start, cells from which to go on."""

    _symbols: str = field(default="", kw_only=True, repr=False)

    @property
    def _is_disputed(self) -> bool:
        """Whether the rules finish a puzzle that the search finds to have no solution, or several."""
        return self.needs is not None and self.exact in ("guess", "impossible")

    def record(self) -> dict[str, Any]:
        """As JSON data."""
        data = {
            "verdict": self.verdict,
            "level": self.level,
            "undecided": self.undecided,
            "needs": self.needs,
        }
        optional: dict[str, Any] = {"reason": self.reason, "starts": _listed(self.starts)}
        if self.exact:
            solutions = [grid_rows(each, self._symbols) for each in self.solutions]
            optional |= {"exact": self.exact, "solutions": solutions, "safe": _listed(self.safe)}
        return {**data, **{name: value for name, value in optional.items() if value is not None}}


def check(puzzle: Puzzle | HasPuzzle, *, level: str | None = None, exact: bool = False) -> Report:
    """Judge a puzzle at `level`: by default the one it was generated for, or else its kind's default.

    With `exact`, a search that owes nothing to the rules says whether it needs a guess. That never changes
    the verdict.
    """
    puzzle = as_puzzle(puzzle)
    sampler = puzzle.sampler
    level = choose_level(sampler.solver, level or puzzle.level)
    if exact:
        require_exact(sampler)
    report = _check_every_start(puzzle, level) if puzzle.lacks_start else _check_one(puzzle, level)
    if exact:
        found = diagnose(puzzle, report.needs or plain_levels(sampler.solver)[-1])
        return replace(report, **found._asdict(), _symbols=sampler.symbols)
    if report.undecided and is_under_way(puzzle):
        advice = ", or for an exact check" * has_exact(sampler)
        raise InputError(
            f"this position holds no layout, so it cannot be played to the end: ask for a hint{advice}"
        )
    return report


def is_under_way(puzzle: Puzzle) -> bool:
    """Whether this is a position with no layout, whose other clues only play can uncover."""
    return puzzle.board is None and bool(puzzle.sampler.reveals)


def require_start(puzzle: Puzzle) -> None:
    """Refuse a layout that shows no clue until somebody chooses where to begin."""
    if puzzle.lacks_start:
        raise InputError(
            "this layout has no start: give one, as with --start ROW,COL; check lists those that work"
        )


def fair_starts(sampler: Sampler, board: Board, level: str) -> tuple[Cell, ...]:
    """Every first click from which a layout is fair."""
    starts: list[Cell] = []
    for cells in sampler.starts(board):
        checkpoint()
        moved, begun = sampler.start_at(board, cells[0])
        starts += [] if undecided(moved.judge(begun, level)) else cells
    return tuple(sorted(starts))


def _check_one(puzzle: Puzzle, level: str) -> Report:
    stop = cache(partial(stop_of, puzzle))
    try:
        known = stop(level)
        needs, untried = _needs(puzzle, level, lambda each: not undecided(stop(each)))
    except Contradiction as error:
        return Report("contradictory", level, reason=str(error))
    left = undecided(known)
    return Report("stuck" if left else "fair", level, left, needs, known, untried=untried)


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


def _listed(cells: tuple[Cell, ...] | None) -> list[list[int]] | None:
    return None if cells is None else [list(cell) for cell in cells]


def stop_of(puzzle: Puzzle, level: str) -> Grid:
    """What is known when the rules of `level` stop."""
    checkpoint()
    if puzzle.board is None:
        return puzzle.sampler.settle(puzzle.first_view(), level)
    return puzzle.sampler.judge(puzzle.board, level)
