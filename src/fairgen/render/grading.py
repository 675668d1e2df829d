"""How hard a puzzle's logic is, for a book's order and its stars."""

from fractions import Fraction
from typing import NamedTuple

from fairgen.core.board import undecided
from fairgen.core.puzzle import Puzzle
from fairgen.reasoning.explanations import explain
from fairgen.reasoning.profiles import count_rounds

_STARS = 5
_OFTEN = 10  # the times that take a puzzle halfway from its hardest rule to the next


class Grade(NamedTuple):
    """Easier ones sort first."""

    logic: Fraction
    """From 0 up to 1. Each rule has an equal share, within which it counts how often it is forced."""

    cells: int
    metrics: list[float]
    blanks: int

    @property
    def stars(self) -> str:
        return ("\N{BLACK STAR}" * (1 + int(self.logic * _STARS))).ljust(_STARS, "\N{WHITE STAR}")


def grade(puzzle: Puzzle, needs: str) -> Grade:
    """Of a puzzle that is fair at the level `needs`."""
    sampler, board, metrics = puzzle.sampler, puzzle.board, []
    if board is None:
        profile = explain(puzzle, level=needs).profile or {}
    else:
        profile, measured = count_rounds(sampler, board, needs)[1], sampler.measure(board)
        metrics = [measured[name] for name in sampler.metrics]
    rules = [*dict.fromkeys(rule for level in sampler.solver.levels.values() for rule in level)]
    hardest, times = max(((rules.index(rule), times) for rule, times in profile.items()), default=(0, 0))
    known = puzzle.first_view().known
    logic = (hardest + Fraction(times, times + _OFTEN)) / max(len(rules), 1)
    return Grade(logic, known.size, metrics, undecided(known))
