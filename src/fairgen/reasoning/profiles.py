"""How hard a board is, as the number of times that each rule is forced.

In each round, the first rule that moves applies all that it proves from that position. So `pair: 10` means
ten moments at which nothing simpler would do.
"""

from collections.abc import Iterable, Mapping
from typing import TypeAlias

from fairgen.core.board import Board
from fairgen.core.frozen import FrozenDict
from fairgen.core.sampler import Sampler

Profile: TypeAlias = Mapping[str, int]


def profile_of(sampler: Sampler, board: Board, level: str) -> tuple[int, Profile]:
    """The cells undecided, and the profile up to there."""
    left, rounds = sampler.count_rounds(board, level)
    return left, as_profile(zip(sampler.solver.levels[level], rounds, strict=True))


def as_profile(rounds: Iterable[tuple[str, int]]) -> Profile:
    return FrozenDict({rule: count for rule, count in rounds if count})
