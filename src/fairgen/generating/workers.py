"""Running a long range of work in short chunks, here or on workers, with the results in order.

Chunk sizes follow the clock, so that Ctrl-C and timeouts answer at once. No result depends on them.
"""

import os
import signal
import threading
from _thread import interrupt_main
from collections import deque
from collections.abc import Callable, Iterator
from concurrent.futures import CancelledError, Executor, Future, ThreadPoolExecutor
from contextlib import contextmanager
from time import perf_counter
from traceback import walk_stack
from types import FrameType
from typing import Any, NamedTuple, TypeAlias, TypeVar

from fairgen.core.errors import whole_number
from fairgen.core.levels import top_level
from fairgen.core.sampler import Sampler, overrides

T = TypeVar("T")

Progress: TypeAlias = Callable[[int, int], object]
"""Gets how much is done, and how much there is in all."""

MOST_JOBS = 1024
LARGEST_CHUNK = 100_000
_CHUNK_SECONDS = 0.01
_DISTANT_CHUNK_SECONDS = 0.1  # long enough to repay the trip to another process


class Workers(NamedTuple):
    executor: Executor
    jobs: int


class _Worker(threading.local):
    stop: Any = None
    """The event by which the owner of this thread's pool calls off the work."""


_worker = _Worker()


def all_cores() -> int:
    return len(os.sched_getaffinity(0)) if hasattr(os, "sched_getaffinity") else os.cpu_count() or 1


@contextmanager
def hire(
    sampler: Sampler, jobs: int | None, executor: Executor | None, mostly_python: bool = False
) -> Iterator[Workers | None]:
    """The caller's executor, or else threads for a compiled kind and processes for a plain one.

    Threads cannot share work that is `mostly_python` either. One job needs no workers.
    """
    if jobs is not None:
        jobs = whole_number("jobs", jobs, 1, MOST_JOBS)
    if executor is not None:
        yield Workers(executor, jobs or all_cores())
    elif jobs is None or jobs == 1:
        yield None
    else:
        # Any kernel compiles here and once, where Ctrl-C can reach it.
        sampler.scan(0, range(0), top_level(sampler.solver), stop_at_fair=False)
        pool, stop = (
            _threads(jobs) if overrides(type(sampler), "scan") and not mostly_python else _processes(jobs)
        )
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
    return max(1, min(int(size * target / max(seconds, target / 4)), LARGEST_CHUNK))


def _threads(jobs: int) -> tuple[Executor, Any]:
    stop = threading.Event()
    return ThreadPoolExecutor(jobs, initializer=setattr, initargs=(_worker, "stop", stop)), stop


def _processes(jobs: int) -> tuple[Executor, Any]:
    from concurrent.futures import ProcessPoolExecutor
    from multiprocessing import RawValue

    stop = _SharedFlag(RawValue("b", 0))
    return ProcessPoolExecutor(jobs, initializer=_join_pool, initargs=(stop,)), stop


class _SharedFlag(NamedTuple):
    """An event with no lock, which a signal handler can read and a dead worker cannot leave held."""

    cell: Any

    def set(self) -> None:
        self.cell.value = 1

    def is_set(self) -> bool:
        return bool(self.cell.value)


def _join_pool(stop: Any) -> None:
    """In a worker process: drop a task when the parent calls it off, and do not outlive the parent."""
    from multiprocessing import parent_process

    def on_interrupt(_: int, frame: FrameType | None) -> None:
        # Only inside a task. Anywhere else it could tear a message in the pool's queues.
        if stop.is_set() and any(each.f_code is _timed.__code__ for each, _ in walk_stack(frame)):
            raise CancelledError

    def watch() -> None:
        while (parent := parent_process()) and parent.is_alive():
            parent.join(0.1)
            if stop.is_set():
                interrupt_main()
        os._exit(1)

    _worker.stop = stop
    signal.signal(signal.SIGINT, on_interrupt)
    threading.Thread(target=watch, daemon=True).start()
