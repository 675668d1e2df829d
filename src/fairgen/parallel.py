"""Running a long range of work in short chunks, here or on workers, with the results in order.

Chunk sizes follow the clock, so that Ctrl-C and timeouts answer at once. No result depends on them.
"""

import os
import signal
import threading
from collections import deque
from collections.abc import Callable, Iterator
from concurrent.futures import CancelledError, Executor, Future, ThreadPoolExecutor
from contextlib import contextmanager
from time import perf_counter
from typing import Any, NamedTuple, TypeAlias, TypeVar

from fairgen.errors import whole_number
from fairgen.request import Request
from fairgen.sampler import Sampler, overrides

T = TypeVar("T")

Progress: TypeAlias = Callable[[int, int], object]
"""Gets how much is done, and how much there is in all."""

MOST_JOBS = 1024
_CHUNK_SECONDS = 0.01
_DISTANT_CHUNK_SECONDS = 0.1  # long enough to repay the trip to another process
_LARGEST_CHUNK = 100_000


class Workers(NamedTuple):
    executor: Executor
    jobs: int


class _Worker(threading.local):
    stop: Any = None
    """The event by which the owner of this thread's pool calls off the work."""


_worker = _Worker()


def all_cores() -> int:
    return len(os.sched_getaffinity(0)) if hasattr(os, "sched_getaffinity") else os.cpu_count() or 1


def first_chunk(request: Request) -> int:
    """A guess at a short chunk's attempts, given that a compiled budget lasts about two seconds."""
    if request.has_demands or not overrides(request.sampler, "scan"):
        return 1
    return min(request.sampler.budget // 200 + 1, _LARGEST_CHUNK)


@contextmanager
def hire(
    sampler: Sampler, jobs: int | None, executor: Executor | None, mostly_python: bool = False
) -> Iterator[Workers | None]:
    """The caller's executor, or else threads for a compiled puzzle and processes for a plain one.

    Threads cannot share work that is `mostly_python` either. One job needs no workers.
    """
    if jobs is not None:
        jobs = whole_number("jobs", jobs, 1, MOST_JOBS)
    if executor is not None:
        yield Workers(executor, jobs or all_cores())
    elif jobs is None or jobs == 1:
        yield None
    else:
        pool, stop = _threads(jobs) if overrides(sampler, "scan") and not mostly_python else _processes(jobs)
        try:
            yield Workers(pool, jobs)
        finally:
            stop.set()
            pool.shutdown(cancel_futures=True)


def in_chunks(
    task: Callable[[Any], T],
    span: range,
    size: int,
    workers: Workers | None = None,
    parcel: Callable[[range], Any] = lambda chunk: chunk,
) -> Iterator[T]:
    """Yield `task(parcel(chunk))` for consecutive chunks of `span`. Only `task` runs on a worker."""
    if workers is None:
        while span:
            chunk, span = span[:size], span[size:]
            outcome, seconds = _timed(task, parcel(chunk))
            yield outcome
            size = _resized(len(chunk), seconds, _CHUNK_SECONDS)
        return
    target = _CHUNK_SECONDS if isinstance(workers.executor, ThreadPoolExecutor) else _DISTANT_CHUNK_SECONDS
    pending: deque[tuple[int, Future[tuple[T, float]]]] = deque()
    try:
        while span or pending:
            while span and len(pending) < 4 * workers.jobs:
                chunk, span = span[:size], span[size:]
                pending.append((len(chunk), workers.executor.submit(_timed, task, parcel(chunk))))
            length, future = pending.popleft()
            outcome, seconds = future.result()
            yield outcome
            size = _resized(length, seconds, target)
    finally:
        for _, future in pending:
            future.cancel()


def _timed(task: Callable[[Any], T], work: Any) -> tuple[T, float]:
    if _worker.stop is not None and _worker.stop.is_set():
        raise CancelledError
    began = perf_counter()
    return task(work), perf_counter() - began


def _resized(size: int, seconds: float, target: float) -> int:
    return max(1, min(int(size * target / max(seconds, target / 4)), _LARGEST_CHUNK))


def _threads(jobs: int) -> tuple[Executor, Any]:
    stop = threading.Event()
    return ThreadPoolExecutor(jobs, initializer=setattr, initargs=(_worker, "stop", stop)), stop


def _processes(jobs: int) -> tuple[Executor, Any]:
    from concurrent.futures import ProcessPoolExecutor
    from multiprocessing import Event

    stop = Event()
    return ProcessPoolExecutor(jobs, initializer=_join_pool, initargs=(stop,)), stop


def _join_pool(stop: Any) -> None:
    """Leave Ctrl-C to the parent, and do not outlive it if it is killed."""
    from multiprocessing import parent_process

    def follow_parent() -> None:
        if parent := parent_process():
            parent.join()
            os._exit(1)

    _worker.stop = stop
    signal.signal(signal.SIGINT, signal.SIG_IGN)
    threading.Thread(target=follow_parent, daemon=True).start()
