"""Running a long range of work in short chunks, here or on workers, with the results in order.

Chunk sizes follow the clock, so that Ctrl-C and timeouts answer at once. No result depends on them.
"""

import os
import sys
from collections import deque
from collections.abc import Callable, Generator, Iterator
from concurrent.futures import Executor, Future, ThreadPoolExecutor, wait
from contextlib import closing, contextmanager
from itertools import takewhile
from typing import Any, NamedTuple, TypeAlias, TypeVar

from fairgen.core.errors import whole_number
from fairgen.core.levels import plain_levels
from fairgen.core.sampler import Sampler
from fairgen.core.shortcuts import has
from fairgen.generating.clusters import Cluster, is_dask
from fairgen.generating.pools import process_pool, run_timed, thread_pool
from fairgen.jit.policy import has_compiler
from fairgen.jit.switch import compile_from_now_on

T = TypeVar("T")

Progress: TypeAlias = Callable[[int, int], object]
"""Gets how much is done, and how much there is in all."""

MOST_JOBS = 1024
LARGEST_CHUNK = 100_000
_CHUNK_SECONDS = 0.01
_PATIENCE_SECONDS = 1
_DISTANT_CHUNK_SECONDS = 0.1  # long enough to repay the trip to another process


class Workers(NamedTuple):
    executor: Executor
    jobs: int

    check: Callable[[], None] = lambda: None
    """Called while a result is awaited. It raises if none can ever come."""


def all_cores() -> int:
    return len(os.sched_getaffinity(0)) if hasattr(os, "sched_getaffinity") else os.cpu_count() or 1


@contextmanager
def start_workers(
    sampler: Sampler, jobs: int | None, executor: Executor | None, mostly_python: bool = False
) -> Iterator[Workers | None]:
    """The caller's executor, or else threads for a compiled kind and processes for a plain one.

    Threads cannot share work that is `mostly_python` either. One job needs no workers, and Pyodide can
    start none.
    """
    if jobs is not None:
        jobs = whole_number("jobs", jobs, 1, MOST_JOBS)
    if executor is not None and is_dask(executor):
        cluster = Cluster(executor, sampler)
        yield Workers(cluster, jobs or all_cores(), cluster.check)
    elif executor is not None:
        yield Workers(executor, jobs or all_cores())
    elif jobs is None or jobs == 1 or sys.platform == "emscripten":
        yield None
    else:
        # Any kernel compiles here and once, where Ctrl-C can reach it.
        compile_from_now_on()
        level = plain_levels(sampler.solver)[-1]
        sampler.scan(0, range(0), level, stop_at_fair=False)
        if sampler.solver._engine(level):
            has_compiler()  # so that numba loads once, before the processes fork
        is_compiled = has(sampler, "scan") and has_compiler()
        with thread_pool(jobs) if is_compiled and not mostly_python else process_pool(jobs) as pool:
            yield Workers(pool, jobs)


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
