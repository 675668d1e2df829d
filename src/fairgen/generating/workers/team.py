"""The workers of one call: the caller's executor, or else threads or processes."""

import os
import sys
from collections.abc import Callable, Iterator
from concurrent.futures import Executor
from contextlib import contextmanager
from typing import NamedTuple

from fairgen.core.errors import whole_number
from fairgen.core.levels import plain_levels
from fairgen.core.sampler import Sampler
from fairgen.core.shortcuts import has
from fairgen.generating.workers.clusters import Cluster, is_dask
from fairgen.generating.workers.pools import process_pool, thread_pool
from fairgen.jit.policy import has_compiler
from fairgen.jit.switch import compile_from_now_on

MOST_JOBS = 1024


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
