"""Rejection: judge candidates in order and keep the first that meets the request."""

from collections.abc import Collection
from functools import partial

from fairgen.core.board import Board
from fairgen.core.stopping import clock
from fairgen.generating.budget import Budget, Candidate, candidate
from fairgen.generating.request import Request
from fairgen.generating.result import Result
from fairgen.generating.seeds import Origin, draw_keys
from fairgen.generating.workers.chunks import Progress, in_chunks
from fairgen.generating.workers.team import Workers


def reject(request: Request, origin: Origin, workers: Workers | None, progress: Progress | None) -> Result:
    """`seek_fair` is quicker than `scan`, but cannot say which unfair candidate is best.

    So it takes the first attempts, and `scan` goes over those again only if the search falls back.
    """
    sampler, seeks, began = request.sampler, request.seeks, clock()
    key = origin.key(sampler)
    # The first chunk nearly always settles it, so that one runs here, with no machinery.
    found = sampler.seek_fair(key, range(min(request.first_chunk, seeks)), request.level) if seeks else None
    return _result(request, origin, *found) if found else _search_on(request, origin, workers, began)


def reject_each(request: Request, origins: Collection[Origin]) -> list[Result]:
    """The same for a batch of a request that seeks, with one call for all the first chunks."""
    sampler, attempts = request.sampler, min(request.first_chunk, request.seeks)
    firsts = sampler._seek_each(draw_keys(sampler, origins), attempts, request.level)
    return [
        _result(request, origin, *found) if found else _search_on(request, origin, None, clock())
        for origin, found in zip(origins, firsts, strict=True)
    ]


def _result(request: Request, origin: Origin, attempt: int, board: Board) -> Result:
    return Result(request, origin.seed, origin.index, board, 0, attempt + 1, ())


def _search_on(request: Request, origin: Origin, workers: Workers | None, began: float) -> Result:
    key, size, seeks = origin.key(request.sampler), request.first_chunk, request.seeks
    for found in filter(None, in_chunks(partial(_seek, request, key), range(size, seeks), size, workers)):
        return _result(request, origin, *found)

    budget, scan = Budget(request, origin, began), partial(_best_of, request, key)
    budget.best, scanned = scan(range(min(size, request.attempts)))
    budget.used = max(scanned, seeks)
    chunks = in_chunks(scan, range(budget.used, request.attempts), size, workers)
    while budget.goes_on:
        best, budget.used = next(chunks)
        budget.offer(best)
    chunks.close()
    for best, _ in in_chunks(scan, range(scanned, seeks if budget.best.missed else 0), size, workers):
        budget.offer(best)
    return budget.result()


def _seek(request: Request, key: int, attempts: range) -> tuple[int, Board] | None:
    return request.sampler.seek_fair(key, attempts, request.level)


def _best_of(request: Request, key: int, attempts: range) -> tuple[Candidate, int]:
    """The best candidate of a chunk, and the attempts used by the time that the chunk stopped."""
    sampler, best = request.sampler, None
    while attempts:
        counts = sampler.scan(key, attempts, request.level, stop_at_fair=True)
        offset = int(counts.argmin()) if len(counts) > 1 else 0
        attempt, undecided = attempts[offset], counts.item(offset)
        examine = request.has_demands and not undecided
        unmet = request.unmet(sampler._candidate(key, attempt)) if examine else {}
        # With bands on metrics alone, distance plays no part: a seed must keep even its fallback.
        found = candidate(attempt, undecided, unmet, sum(unmet.values()) if request.rules else 0)
        if not found.missed:
            return found, attempt + 1
        best = min(best or found, found)
        attempts = attempts[len(counts) if undecided else offset + 1 :]
    assert best is not None
    return best, attempts.stop
