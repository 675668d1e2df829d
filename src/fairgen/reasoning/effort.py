"""How much work a fair puzzle is, as one number. Books and sites take their order and their stars from it."""

from typing import Any, NamedTuple

from fairgen.core.grades import grade_of
from fairgen.core.puzzle import Puzzle
from fairgen.core.solver import WeakSolver
from fairgen.reasoning.explanations import explain

_STARS_FROM = 0, 40, 70, 110, 160
MOST_STARS = len(_STARS_FROM)

_WHEN_FORCED = {"easy": 0, "medium": 10, "hard": 30, "expert": 90}


class Effort(NamedTuple):
    points: int
    """One for each step that decides a cell, and more for each time that only a harder rule will do."""

    rules: tuple[str, ...]
    """Those that it takes."""

    @property
    def stars(self) -> int:
        return sum(self.points >= least for least in _STARS_FROM)


def effort_of(puzzle: Puzzle, level: str) -> Effort:
    """Of a puzzle that is fair at `level`."""
    solver, explanation = puzzle.sampler.solver, explain(puzzle, level=level)
    steps = sum(bool(step.cells) for step in explanation.steps)
    forced = (
        times * _WHEN_FORCED[grade_of(solver, level_of(solver, rule))]
        for rule, times in explanation.profile.items()
    )
    return Effort(steps + sum(forced), tuple(explanation.profile))


def level_of(solver: WeakSolver[Any], rule: str) -> str:
    """The lowest that has the rule."""
    return next(level for level, rules in solver.levels.items() if rule in rules)
