"""How hard a board is, as the number of times that each rule is forced.

In each round, the first rule that moves applies all that it proves from that position. So `pair: 10` means
ten moments at which nothing simpler would do.
"""

from collections import Counter
from collections.abc import Callable, Iterable, Mapping, Sequence
from functools import cache, partial
from typing import Any, TypeAlias

from fairgen.core.board import Board, undecided
from fairgen.core.frozen import FrozenDict
from fairgen.core.replay import exhaust, replay
from fairgen.core.sampler import Kind, Sampler
from fairgen.core.shortcuts import F, twin_of, with_twin

Profile: TypeAlias = Mapping[str, int]
Profiler: TypeAlias = Callable[[Any, Board, str], tuple[int, Sequence[int]]]


def with_profile(profiler: Profiler) -> Callable[[F], F]:
    """Give a `judge` a twin that counts rounds, in place of the readable rules.

    `profiler(sampler, board, level)` returns the cells undecided, and the rounds of each rule of the level.
    """
    return with_twin(profiler)


def count_rounds(sampler: Sampler, board: Board, level: str) -> tuple[int, Profile]:
    """The cells undecided, and the profile up to there."""
    left, rounds = profiler_of(type(sampler))(sampler, board, level)
    return left, as_profile(sampler.solver.levels[level], rounds)


def as_profile(rules: Iterable[str], rounds: Iterable[int]) -> Profile:
    return FrozenDict({rule: count for rule, count in zip(rules, rounds, strict=True) if count})


@cache
def profiler_of(kind: Kind) -> Profiler:
    return twin_of(kind, "judge", written_for="solver") or replay_rounds


def replay_rounds(sampler: Sampler, board: Board, level: str) -> tuple[int, Sequence[int]]:
    rules, known, rounds = sampler.solver.levels[level], board.known(), Counter[str]()
    exhaust(replay(sampler.solver, rules, partial(sampler.clues, board), known, board.solution, rounds))
    return undecided(known), [rounds[rule] for rule in rules]
