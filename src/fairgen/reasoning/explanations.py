"""How a puzzle unfolds: step by step, or as a profile, which is how many times each rule is forced.

In each round, the first rule that moves applies all that it proves from that position. So `pair: 10` means
ten moments at which nothing simpler would do.
"""

from collections import Counter
from collections.abc import Iterable, Mapping
from dataclasses import dataclass, field
from typing import Any, TypeAlias

from fairgen.core.board import Board, undecided
from fairgen.core.frozen import FrozenDict
from fairgen.core.levels import choose_level, noting_what_is_untried, plain_levels, try_dear_levels
from fairgen.core.puzzle import HasPuzzle, Puzzle, as_puzzle
from fairgen.core.replay import Replay
from fairgen.core.sampler import Sampler
from fairgen.core.solver import Step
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

    @property
    def counts(self) -> dict[str, int]:
        """How many steps each rule made."""
        return dict(Counter(step.rule for step in self.steps))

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
    replay = Replay(puzzle.sampler, puzzle.board or puzzle.first_view(), puzzle.sampler.solver.levels[level])
    steps = tuple(replay)
    return Explanation(level, steps, undecided(replay.known), profile=_as_profile(replay.rounds.items()))


def _as_profile(rounds: Iterable[tuple[str, int]]) -> Profile:
    return FrozenDict({rule: count for rule, count in rounds if count})
