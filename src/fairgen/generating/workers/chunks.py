"""Running a long range of work in short chunks, here or on workers, with the results in order.

Chunk sizes follow the clock, so that Ctrl-C and timeouts answer at once. No result depends on them.
"""

import sys
from collections import deque
from collections.abc import Callable, Generator, Iterator
from concurrent.futures import Future, ThreadPoolExecutor, wait
from contextlib import closing
from itertools import takewhile
from typing import Any, TypeAlias, TypeVar

from fairgen.generating.workers.pools import run_timed
from fairgen.generating.workers.team import Workers

T = TypeVar("T")

Progress: TypeAlias = Callable[[int, int], object]
"""Gets how much is done, and how much there is in all."""

LARGEST_CHUNK = 100_000
_CHUNK_SECONDS = 0.01
_PATIENCE_SECONDS = 1
_DISTANT_CHUNK_SECONDS = 0.1  # long enough to repay the trip to another process


def in_chunks(
    task: Callable[[Any], T],
    span: range,
    size: int,
    workers: Workers | None = None,
    parcel: Callable[[range], Any] = lambda chunk: chunk,
    seconds: float = _CHUNK_SECONDS,
    largest: int = LARGEST_CHUNK,
) -> Generator[T, None, None]:
    """Yield `task(parcel(chunk))` for consecutive chunks of `span`. Only `task` runs on a worker.

    `largest` limits the chunks that run here.
    """
    if workers is None:
        while span:
            chunk, span = span[:size], span[size:]
            outcome, taken = run_timed(task, parcel(chunk))
            yield outcome
            size = min(_resized(len(chunk), taken, seconds), largest)
        return
    target = seconds if isinstance(workers.executor, ThreadPoolExecutor) else _DISTANT_CHUNK_SECONDS
    pending: deque[tuple[int, Future[tuple[T, float]]]] = deque()
    try:
        while span or pending:
            while span and len(pending) < 4 * workers.jobs:
                chunk, span = span[:size], span[size:]
                pending.append((len(chunk), workers.executor.submit(run_timed, task, parcel(chunk))))
            length, future = pending[0]
            while not wait([future], _PATIENCE_SECONDS).done:
                workers.check()
            outcome, taken = pending.popleft()[1].result()
            yield outcome
            size = _resized(length, taken, target)
    finally:
        for _, future in pending:
            future.cancel()


def in_parcels(
    task: Callable[[list[Any]], list[T]], batches: Iterator[list[Any]], workers: Workers | None
) -> Generator[list[T], None, None]:
    """`in_chunks` for items that arrive in batches. The task gives an outcome for each item."""
    waiting: deque[Any] = deque()

    def parcel(chunk: range) -> list[Any]:
        waiting.extend(() if waiting else next(batches, ()))
        return [waiting.popleft() for _ in chunk[: len(waiting)]]

    with closing(in_chunks(task, range(sys.maxsize), 1, workers, parcel)) as outcomes:
        yield from takewhile(bool, outcomes)


def _resized(size: int, seconds: float, target: float) -> int:
    return max(1, min(int(size * target / max(seconds, target / 4)), LARGEST_CHUNK))
