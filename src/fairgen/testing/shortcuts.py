"""Checks that each shortcut gives what the rules give."""

from collections.abc import Iterator
from itertools import product
from typing import Any

import numpy as np

from fairgen.core.abilities import Diggable, pieces_of
from fairgen.core.board import Board, Position, undecided
from fairgen.core.replay import Replay
from fairgen.core.sampler import RejectionSampler
from fairgen.core.shortcuts import author, has
from fairgen.testing.trial import Trial


def scan(trial: Trial) -> Iterator[str]:
    for level, outcomes in trial.outcomes.items() if has(trial.sampler, "scan") else ():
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


def shortcuts(trial: Trial) -> Iterator[str]:
    sampler = trial.sampler
    for level, (at, board) in product(trial.levels, enumerate(trial.boards)):
        position = Position(sampler.clues(board, board.known()), board.known())
        calls: dict[str, tuple[Any, ...]] = {
            "judge": (board,),
            "seek_fair": (trial.key, range(at, trial.samples)),
            "count_rounds": (board,),
            "settle": (position,),
            "settle_on": (board, position),
        }
        if undecided(known := trial.outcomes[level][at]):
            afresh = Replay(sampler, Position(sampler.clues(board, known), known), trial.levels[level])
            if has(sampler.solver, "deduce_again") and next(iter(afresh), None):
                yield f"deduce_again leaves out what deduce proves at level {level!r}, on attempt {at}"
        else:
            pieces = pieces_of(sampler, board) if has(sampler, "dig_out") else ()
            calls |= {"lowest_level": (board,), "dig_out": (board, pieces)}
        for name in (name for name in calls if has(sampler, name)):
            default = getattr(Diggable if name == "dig_out" else RejectionSampler, name)
            if not _same(getattr(sampler, name)(*calls[name], level), default(sampler, *calls[name], level)):
                yield f"{name} disagrees with replaying the rules of level {level!r}, on attempt {at}"


def _same(found: Any, expected: Any) -> bool:
    if isinstance(expected, tuple):
        return isinstance(found, tuple | list) and all(map(_same, found, expected))
    return found == expected if isinstance(expected, Board) else np.array_equal(found, expected)


def walk(trial: Trial) -> Iterator[str]:
    sampler, level = trial.sampler, trial.last_level
    for board, climb in product(trial.boards[:8] if has(sampler, "nudge") else (), (True, False)):
        arguments = board, trial.key, range(5, 15), level
        if sampler.walk(*arguments, climb=climb) != RejectionSampler.walk(sampler, *arguments, climb=climb):
            yield "two equal walks ended apart: nudge may use only rng, and walk must match"


def lost_shortcuts(trial: Trial) -> Iterator[str]:
    """Those that only go with one of these are lost with it."""
    for shortcut in "settle", "judge", "scan", "nudge", "walk", "budget":
        owner: Any = author(type(trial.sampler), shortcut)
        if member := vars(owner).get("_lost_shortcuts", {}).get(shortcut):
            yield (
                f"{owner.__name__} has lost its inherited {shortcut}, which was written for another "
                f"{member}: set {shortcut} to the parent's if that still holds, or to RejectionSampler's"
            )
