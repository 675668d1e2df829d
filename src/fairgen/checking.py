"""Is this puzzle fair, and if so, how does it unfold?"""

from collections import Counter
from dataclasses import dataclass, replace
from functools import partial
from typing import Any, Literal

from fairgen.board import UNKNOWN, Board, Cell, Grid, undecided
from fairgen.errors import InputError, one_of
from fairgen.puzzle import Puzzle
from fairgen.solver import Contradiction, Step, choose_level, last_level, replay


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


@dataclass(frozen=True)
class Explanation:
    """Every step from the given cells to where the rules stop, and the cells undecided there."""

    level: str
    steps: tuple[Step, ...]
    undecided: int

    @property
    def counts(self) -> dict[str, int]:
        """How many steps each rule made."""
        return dict(Counter(step.rule for step in self.steps))

    def record(self) -> dict[str, Any]:
        """As JSON data."""
        steps = [step.record() for step in self.steps]
        return {"level": self.level, "undecided": self.undecided, "counts": self.counts, "steps": steps}


def check(puzzle: Puzzle, *, level: str | None = None) -> Report:
    """Judge a puzzle at `level`: by default the one it was generated for, or else its type's default."""
    solver = puzzle.sampler.solver
    level = choose_level(solver, level or puzzle.level)
    if puzzle.lacks_start:
        return _check_every_start(puzzle, level)
    try:
        known = _stop(puzzle, level)
        stops = ((each, known if each == level else _stop(puzzle, each)) for each in solver.levels)
        needs = next((each for each, stop in stops if not undecided(stop)), None)
    except Contradiction as error:
        return Report("contradictory", level, reason=str(error))
    left = undecided(known)
    if left and puzzle.board is None and puzzle.sampler.reveals:
        raise InputError("this position holds no layout, so it cannot be played to the end: ask for a hint")
    return Report("stuck" if left else "fair", level, left, needs, known)


def explain(puzzle: Puzzle, *, level: str | None = None) -> Explanation:
    """The whole chain of deductions, simplest rule first. By default every rule may take part."""
    sampler, board = puzzle.sampler, puzzle.board
    level = one_of("level", level or last_level(sampler.solver), sampler.solver.levels)
    require_start(puzzle)
    rules = sampler.solver.levels[level]
    if board is None:
        position = puzzle.first_view()
        known = position.known.copy()
        steps = replay(sampler.solver, rules, lambda _: position.clues, known)
    else:
        known = board.known()
        steps = replay(sampler.solver, rules, partial(sampler.clues, board), known, board.solution)
    return Explanation(level, tuple(steps), undecided(known))


def solved(puzzle: Puzzle) -> Puzzle:
    """The puzzle with a board, which for a file of clues means working out its solution."""
    if puzzle.board is not None:
        return puzzle
    if puzzle.sampler.reveals:
        raise InputError("this position holds no layout")
    report = check(puzzle, level=last_level(puzzle.sampler.solver))
    if report.verdict != "fair":
        raise InputError(
            f"this file holds no solution, and the rules cannot find one: it is {report.verdict}"
        )
    assert report.known is not None
    board = Board(report.known, puzzle.first_view().known != UNKNOWN)
    return replace(puzzle, board=board, position=None)


def require_start(puzzle: Puzzle) -> None:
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
    needs = next((each for each in puzzle.sampler.solver.levels if each in needed), None)
    return replace(best, needs=needs, starts=tuple(sorted(starts)))


def _stop(puzzle: Puzzle, level: str) -> Grid:
    if puzzle.board is None:
        return puzzle.sampler.settle(puzzle.first_view(), level)
    return puzzle.sampler.judge(puzzle.board, level)
