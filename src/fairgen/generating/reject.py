"""Rejection: judge candidates in order and keep the first that meets the request."""

from functools import partial
from time import monotonic

from fairgen.core.board import Board
from fairgen.core.rng import Rng
from fairgen.core.sampler import seek_of
from fairgen.generating.request import Request, Score, score
from fairgen.generating.result import Result
from fairgen.generating.seeds import Origin
from fairgen.generating.workers import Progress, Workers, in_chunks


def reject(request: Request, origin: Origin, workers: Workers | None, progress: Progress | None) -> Result:
    key, deadline = origin.key(request.sampler), request.deadline()
    found = _seek_all(request, key, workers) if request.sought else None
    if found:
        attempt, board = found
        return Result(request, origin.seed, origin.index, board, 0, attempt + 1, ())
    best, used = _scan_all(request, key, deadline, workers)
    missed = (*best.missed, "timeout") if best.missed and used < request.attempts else best.missed
    board = request.sampler.draw(Rng(key, best.attempt))
    return Result(request, origin.seed, origin.index, board, best.undecided, used, missed)


def _seek_all(request: Request, key: int, workers: Workers | None) -> tuple[int, Board] | None:
    """The first chunk nearly always settles it, so that one runs here, with no machinery."""
    size = min(request.first_chunk, request.sought)
    if found := _seek(request, key, range(size)):
        return found
    rest = in_chunks(partial(_seek, request, key), range(size, request.sought), size, workers)
    return next((found for found in rest if found), None)


def _seek(request: Request, key: int, attempts: range) -> tuple[int, Board] | None:
    seek = seek_of(type(request.sampler))
    assert seek is not None
    return seek(request.sampler, key, attempts, request.level)


def _scan_all(request: Request, key: int, deadline: float, workers: Workers | None) -> tuple[Score, int]:
    """The best candidate and the attempts used. Those that were sought hold no fair one, so they can wait."""
    task, size = partial(_best_of, request, key), request.first_chunk
    best, scanned = task(range(min(size, request.attempts)))
    used = max(scanned, request.sought)
    if best.missed and monotonic() < deadline:
        for found, reached in in_chunks(task, range(used, request.attempts), size, workers):
            best, used = min(best, found), reached
            if not best.missed or monotonic() > deadline:
                break
    if best.missed:
        for found, _ in in_chunks(task, range(scanned, request.sought), size, workers):
            best = min(best, found)
    return best, used


def _best_of(request: Request, key: int, attempts: range) -> tuple[Score, int]:
    """The best candidate of a chunk, and the attempts used by the time that the chunk stopped."""
    sampler, best = request.sampler, None
    while attempts:
        counts = sampler.scan(key, attempts, request.level, stop_at_fair=True)
        offset = int(counts.argmin()) if len(counts) > 1 else 0
        attempt, undecided = attempts[offset], counts.item(offset)
        examine = request.has_demands and not undecided
        unmet = request.unmet(sampler.draw(Rng(key, attempt))) if examine else {}
        if not (undecided or unmet):
            return Score(0, 0, 0, attempt, ()), attempt + 1
        # A band on metrics alone is older than distances, and its fallback must stay the same board.
        found = score(undecided, unmet, attempt, sum(unmet.values()) if request.rules else 0)
        best = found if best is None else min(best, found)
        attempts = attempts[len(counts) if undecided else offset + 1 :]
    assert best is not None
    return best, attempts.stop
