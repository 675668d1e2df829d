"""How a puzzle unfolds, step by step."""

from collections import Counter
from dataclasses import dataclass
from functools import partial
from typing import Any

from fairgen.core.board import undecided
from fairgen.core.levels import top_level
from fairgen.core.puzzle import HasPuzzle, Puzzle, as_puzzle
from fairgen.core.solver import Step, replay
from fairgen.reasoning.checks import require_start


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


def explain(puzzle: Puzzle | HasPuzzle, *, level: str | None = None) -> Explanation:
    """The whole chain of deductions, simplest rule first. By default every rule may take part."""
    puzzle = as_puzzle(puzzle)
    sampler, board = puzzle.sampler, puzzle.board
    level = top_level(sampler.solver, level)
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
