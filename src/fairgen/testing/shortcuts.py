"""Checks that each shortcut gives what the rules give."""

from collections.abc import Iterator
from itertools import product

import numpy as np

from fairgen.core.board import Position, undecided
from fairgen.core.sampler import Kind, RejectionSampler, overrides, seek_of
from fairgen.core.shortcuts import WRITTEN_FOR
from fairgen.reasoning.profiles import profiler_of, replay_rounds
from fairgen.testing.trial import Trial


def judge(trial: Trial) -> Iterator[str]:
    for level, outcomes in trial.outcomes.items():
        for attempt, (board, known) in enumerate(zip(trial.boards, outcomes, strict=True)):
            if not np.array_equal(trial.sampler.judge(board, level), known):
                yield f"judge disagrees with replaying the rules of level {level!r}, on attempt {attempt}"


def scan(trial: Trial) -> Iterator[str]:
    for level, outcomes in trial.outcomes.items():
        for first, stop_at_fair in product((0, trial.samples // 2, trial.samples), (False, True)):
            expected = [undecided(known) for known in outcomes[first : trial.samples]]
            if stop_at_fair and 0 in expected:
                expected = expected[: expected.index(0) + 1]
            attempts = range(first, trial.samples)
            found = trial.sampler.scan(trial.key, attempts, level, stop_at_fair=stop_at_fair).tolist()
            if found != expected:
                yield (
                    f"scan disagrees with draw and the rules of level {level!r}: for {attempts} with "
                    f"stop_at_fair={stop_at_fair} it should give {expected}, but gave {found}"
                )


def seek(trial: Trial) -> Iterator[str]:
    find_fair = seek_of(type(trial.sampler))
    if find_fair is None:
        return
    for (level, outcomes), first in product(trial.outcomes.items(), range(trial.samples)):
        fair = (attempt for attempt in range(first, trial.samples) if not undecided(outcomes[attempt]))
        expected = next(((attempt, trial.candidates[attempt]) for attempt in fair), None)
        if find_fair(trial.sampler, trial.key, range(first, trial.samples), level) != expected:
            yield f"seek does not give the first fair candidate of level {level!r}, from attempt {first} on"


def profile(trial: Trial) -> Iterator[str]:
    sampler, profiler = trial.sampler, profiler_of(type(trial.sampler))
    for board, level in product(trial.boards, () if profiler is replay_rounds else trial.levels):
        left, rounds = profiler(sampler, board, level)
        if (left, list(rounds)) != replay_rounds(sampler, board, level):
            yield f"the profiler disagrees with replaying the rules of level {level!r}, a round at a time"


def settle(trial: Trial) -> Iterator[str]:
    sampler = trial.sampler
    for board, level in product(trial.boards, trial.levels if overrides(type(sampler), "settle") else ()):
        position = Position(sampler.clues(board, board.known()), board.known())
        if not np.array_equal(
            sampler.settle(position, level), RejectionSampler.settle(sampler, position, level)
        ):
            yield f"settle disagrees with replaying the rules of level {level!r}"


def walk(trial: Trial) -> Iterator[str]:
    sampler, level = trial.sampler, trial.last_level
    for board, climb in product(trial.boards[:8] if overrides(type(sampler), "nudge") else (), (True, False)):
        arguments = board, trial.key, range(5, 15), level
        if sampler.walk(*arguments, climb=climb) != RejectionSampler.walk(sampler, *arguments, climb=climb):
            yield "two equal walks ended apart: nudge may use only rng, and walk must match"


def lost_shortcuts(kind: Kind) -> Iterator[str]:
    for shortcut in WRITTEN_FOR:
        owner: Kind = next(each for each in kind.__mro__ if shortcut in vars(each))
        if member := vars(owner).get("_lost_shortcuts", {}).get(shortcut):
            yield (
                f"{owner.__name__} has lost its inherited {shortcut}, which was written for another "
                f"{member}: set {shortcut} to the parent's if that still holds, or to RejectionSampler's"
            )
