"""Rejection: judge candidates in order and keep the first that meets the request."""

import math
from functools import partial
from time import monotonic
from typing import NamedTuple

from fairgen.parallel import Workers, first_chunk, in_chunks
from fairgen.request import Request
from fairgen.result import Result
from fairgen.rng import Rng
from fairgen.seeds import make_key


class Score(NamedTuple):
    """How far a candidate falls short. Less is better, so the earliest attempt wins a tie."""

    undecided: int
    faults: int
    attempt: int
    missed: tuple[str, ...]


def score(undecided: int, unmet: tuple[str, ...], attempt: int) -> Score:
    missed = ("fair",) if undecided else unmet
    return Score(undecided, len(missed), attempt, missed)


def deadline_of(request: Request) -> float:
    return math.inf if request.timeout is None else monotonic() + request.timeout


def reject(request: Request, seed: str, index: int, workers: Workers | None = None) -> Result:
    sampler = request.sampler
    key = make_key(sampler, seed, index)
    deadline = deadline_of(request)
    best, late = None, False
    search = partial(_best_of, request, key)
    for found, used in in_chunks(search, range(request.attempts), first_chunk(request), workers):
        best = found if best is None else min(best, found)
        if not best.missed or (late := used < request.attempts and monotonic() > deadline):
            break
    assert best is not None
    board = sampler.draw(Rng(key, best.attempt))
    return Result(request, seed, index, board, best.undecided, used, best.missed + ("timeout",) * late)


def _best_of(request: Request, key: int, attempts: range) -> tuple[Score, int]:
    """The best candidate of a chunk, and the attempts used by the time that the chunk stopped."""
    sampler = request.sampler
    best = None
    while True:
        counts = sampler.scan(key, attempts, request.level, stop_at_fair=True)
        offset = int(counts.argmin())
        attempt, undecided = attempts[offset], int(counts[offset])
        examine = request.has_demands and not undecided
        found = score(undecided, request.unmet(sampler.draw(Rng(key, attempt))) if examine else (), attempt)
        best = found if best is None else min(best, found)
        if not found.missed:
            return found, attempt + 1
        if undecided or attempt == attempts[-1]:
            return best, attempts.stop
        attempts = attempts[offset + 1 :]
