"""Rejection: judge candidates in order and keep the first that meets the request."""

from functools import partial
from time import monotonic

from fairgen.core.rng import Rng
from fairgen.generating.request import Request, Score, score
from fairgen.generating.result import Result
from fairgen.generating.seeds import Origin
from fairgen.generating.workers import Workers, in_chunks


def reject(request: Request, origin: Origin, workers: Workers | None = None) -> Result:
    key, deadline = origin.key(request.sampler), request.deadline()
    # The first chunk nearly always settles it, so that one runs here, with no machinery.
    best, used = _best_of(request, key, range(min(request.first_chunk, request.attempts)))
    if best.missed and monotonic() < deadline:
        rest = range(used, request.attempts)
        for found, reached in in_chunks(partial(_best_of, request, key), rest, used, workers):
            best, used = min(best, found), reached
            if not best.missed or monotonic() > deadline:
                break
    missed = (*best.missed, "timeout") if best.missed and used < request.attempts else best.missed
    board = request.sampler.draw(Rng(key, best.attempt))
    return Result(request, origin.seed, origin.index, board, best.undecided, used, missed)


def _best_of(request: Request, key: int, attempts: range) -> tuple[Score, int]:
    """The best candidate of a chunk, and the attempts used by the time that the chunk stopped."""
    sampler, best = request.sampler, None
    while attempts:
        counts = sampler.scan(key, attempts, request.level, stop_at_fair=True)
        offset = int(counts.argmin()) if len(counts) > 1 else 0
        attempt, undecided = attempts[offset], counts.item(offset)
        examine = request.has_demands and not undecided
        unmet = request.unmet(sampler.draw(Rng(key, attempt))) if examine else ()
        if not (undecided or unmet):
            return Score(0, 0, attempt, ()), attempt + 1
        found = score(undecided, unmet, attempt)
        best = found if best is None else min(best, found)
        attempts = attempts[len(counts) if undecided else offset + 1 :]
    assert best is not None
    return best, attempts.stop
