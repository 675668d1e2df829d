"""Is this puzzle fair?"""

from dataclasses import dataclass, field, replace
from typing import Any, Literal

from fairgen.core.board import Cell, Grid, Position
from fairgen.core.display import brief, notebook
from fairgen.core.errors import InputError
from fairgen.core.levels import choose_level, plain_levels
from fairgen.core.puzzle import HasPuzzle, Puzzle, as_puzzle
from fairgen.core.rows import grid_rows
from fairgen.core.solver import Contradiction
from fairgen.core.words import settings
from fairgen.reasoning.assessment import Assessment, fair_starts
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

    _puzzle: Puzzle | None = field(default=None, kw_only=True)

    def __repr__(self) -> str:
        facts = {name: value for name in ("undecided", "needs", "exact") if (value := getattr(self, name))}
        return brief(self, f"{self.verdict} at level {self.level}", settings(facts))

    def _repr_svg_(self) -> Any:
        return self._puzzle and notebook().of_report(self._puzzle, self)

    @property
    def _is_disputed(self) -> bool:
        """Whether the rules finish a puzzle that the search finds to have no solution, or several."""
        return self.needs is not None and self.exact in ("guess", "impossible")

    def record(self) -> dict[str, Any]:
        """As JSON data."""
        data = {name: getattr(self, name) for name in ("verdict", "level", "undecided", "needs")}
        optional: dict[str, Any] = {"reason": self.reason, "starts": _listed(self.starts)}
        if self.exact:
            symbols = self._puzzle.sampler.symbols if self._puzzle else ""
            solutions = [grid_rows(each, symbols) for each in self.solutions]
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
    report = _report(Assessment(puzzle), level)
    if exact:
        found = diagnose(puzzle, report.needs or plain_levels(sampler.solver)[-1])
        return replace(report, **found._asdict())
    if report.undecided and puzzle.is_under_way:
        advice = ", or for an exact check" * has_exact(sampler)
        raise InputError(
            f"this position holds no layout, so it cannot be played to the end: ask for a hint{advice}"
        )
    return report


def _report(assessment: Assessment, level: str) -> Report:
    puzzle, starts = assessment.puzzle, None
    try:
        left, needs = assessment.left(level), assessment.needs(level)
    except Contradiction as error:
        return Report("contradictory", level, reason=str(error), _puzzle=puzzle)
    if puzzle.board and puzzle.lacks_start:
        starts = () if left else fair_starts(puzzle.sampler, puzzle.board, level)
    known, untried = assessment.stop(level), assessment.untried
    return Report(
        "stuck" if left else "fair", level, left, needs, known, starts=starts, untried=untried, _puzzle=puzzle
    )


def _listed(cells: tuple[Cell, ...] | None) -> list[list[int]] | None:
    return None if cells is None else [list(cell) for cell in cells]
