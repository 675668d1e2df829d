"""How hard a puzzle's logic is, for a book's order and its stars."""

from fractions import Fraction
from itertools import chain
from typing import Any, NamedTuple

from fairgen.core.board import undecided
from fairgen.core.levels import plain_levels
from fairgen.core.puzzle import Puzzle
from fairgen.core.solver import WeakSolver
from fairgen.reasoning.explanations import explain, profile_of

_STARS = 5
_OFTEN = 6  # the times that take a puzzle halfway from its hardest rule to the next


class Effort(NamedTuple):
    """Easier ones sort first."""

    logic: Fraction
    """In stars, from 0 up to 5."""

    cells: int
    metrics: list[float]
    blanks: int

    @property
    def stars(self) -> str:
        return ("\N{BLACK STAR}" * (1 + int(self.logic))).ljust(_STARS, "\N{WHITE STAR}")


def effort_of(puzzle: Puzzle, needs: str) -> Effort:
    """Of a puzzle that is fair at the level `needs`."""
    sampler, board, metrics = puzzle.sampler, puzzle.board, []
    if board is None:
        profile = explain(puzzle, level=needs).profile
    else:
        profile, measured = profile_of(sampler, board, needs)[1], sampler.measure(board)
        metrics = [measured[name] for name in sampler.metrics]
    scores = (_score(sampler.solver, rule, times) for rule, times in profile.items())
    known = puzzle.first_view().known
    return Effort(max(scores, default=Fraction()), known.size, metrics, undecided(known))


def _score(solver: WeakSolver[Any], rule: str, times: int) -> Fraction:
    """Dear rules share the last star, and the others the rest. Within its share, a rule counts how often."""
    rules = [*dict.fromkeys(chain(*solver.levels.values()))]
    plain = [*dict.fromkeys(each for level in plain_levels(solver) for each in solver.levels[level])]
    dear = [each for each in rules if each not in plain]
    group, first, stars = (dear, _STARS - 1, 1) if rule in dear else (plain, 0, _STARS - bool(dear))
    return first + stars * (group.index(rule) + Fraction(times, times + _OFTEN)) / len(group)
