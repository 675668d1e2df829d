"""How a puzzle unfolds: step by step, or as a profile, which is how many times each rule is forced.

In each round, the first rule that moves applies all that it proves from that position. So `pair: 10` means
ten moments at which nothing simpler would do.
"""

from collections import Counter
from collections.abc import Iterable, Mapping
from dataclasses import dataclass, field
from itertools import chain
from typing import Any, TypeAlias

from fairgen.core.board import Board, undecided
from fairgen.core.display import brief
from fairgen.core.frozen import FrozenDict
from fairgen.core.levels import choose_level, noting_what_is_untried, plain_levels, try_dear_levels
from fairgen.core.puzzle import HasPuzzle, Puzzle, as_puzzle
from fairgen.core.replay import Replay
from fairgen.core.sampler import Sampler
from fairgen.core.solver import Step
from fairgen.core.words import counted, settings
from fairgen.reasoning.assessment import Assessment, require_start

Profile: TypeAlias = Mapping[str, int]


@dataclass(frozen=True)
class Explanation:
    """Every step from the given cells to where the rules stop, and the cells undecided there."""

    level: str
    steps: tuple[Step, ...]
    undecided: int

    profile: Profile = field(kw_only=True, hash=False)
    """How many times each rule is forced."""

    counts: dict[str, int] = field(kw_only=True, hash=False)
    """How many deductions each rule made. An opening in Minesweeper is one step, of many deductions."""

    def __repr__(self) -> str:
        ending = f"{self.undecided:,} undecided at level {self.level}" if self.undecided else "cleared"
        return brief(self, counted(len(self.steps), "step"), ending, settings(self.counts))

    def record(self) -> dict[str, Any]:
        """As JSON data."""
        steps = [step.record() for step in self.steps]
        tallies = {"counts": self.counts, "profile": dict(self.profile)}
        return {"level": self.level, "undecided": self.undecided, **tallies, "steps": steps}


def explain(puzzle: Puzzle | HasPuzzle, *, level: str | None = None) -> Explanation:
    """The whole chain of deductions, simplest rule first.

    By default every plain rule may take part, and so may the lowest dear level that gets through.
    """
    puzzle = as_puzzle(puzzle)
    solver = puzzle.sampler.solver
    named = level and choose_level(solver, level)
    require_start(puzzle)
    explanation = _explain(puzzle, named or plain_levels(solver)[-1])

    def further(dear: str) -> Explanation | None:
        return _explain(puzzle, dear) if _gets_through(puzzle, dear) else None

    if not named and explanation.undecided and not goes_on_in_play(puzzle, explanation):
        with noting_what_is_untried():
            return try_dear_levels(solver, puzzle.level, further) or explanation
    return explanation


def profile_of(sampler: Sampler, board: Board, level: str) -> tuple[int, Profile]:
    """The cells undecided, and the profile up to there."""
    left, rounds = sampler.count_rounds(board, level)
    return left, _as_profile(zip(sampler.solver.levels[level], rounds, strict=True))


def goes_on_in_play(puzzle: Puzzle, explanation: Explanation) -> bool:
    """Whether a position with no layout has got as far as cells whose clues only play can uncover."""
    values = {value for step in explanation.steps for value in step.cells.values()}
    return puzzle.is_under_way and not values.isdisjoint(puzzle.sampler.reveals)


def _gets_through(puzzle: Puzzle, level: str) -> bool:
    """To the end, or in a position with no layout to a cell that would uncover a clue."""
    known = Assessment(puzzle).stop(level)
    news = known[known != puzzle.position.known] if puzzle.position else ()
    return not undecided(known) or any(value in news for value in puzzle.sampler.reveals)


def _explain(puzzle: Puzzle, level: str) -> Explanation:
    sampler, start = puzzle.sampler, puzzle.board or puzzle.first_view()
    replay = Replay(sampler, start, sampler.solver.levels[level])
    rounds = [*replay.by_round()]
    profile, counts = _as_profile(replay.rounds.items()), dict(Counter(step.rule for step in chain(*rounds)))
    steps = tuple(sampler._narrate(start, rounds))
    return Explanation(level, steps, undecided(replay.known), profile=profile, counts=counts)


def _as_profile(rounds: Iterable[tuple[str, int]]) -> Profile:
    return FrozenDict({rule: count for rule, count in rounds if count})
