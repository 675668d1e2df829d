"""Pools of threads and of processes, which drop their tasks as soon as their owner has had enough."""

import os
import signal
import sys
import threading
from _thread import interrupt_main
from collections.abc import Callable, Iterator
from concurrent.futures import CancelledError, Executor, ThreadPoolExecutor
from contextlib import contextmanager
from time import perf_counter
from traceback import walk_stack
from types import FrameType
from typing import Any, NamedTuple, TypeVar

from fairgen.core.stopping import checkpoint, watcher

T = TypeVar("T")

ENDINGS = [signal.SIGTERM] if sys.platform == "win32" else [signal.SIGTERM, signal.SIGHUP]
"""The signals, beside Ctrl-C, that ask a process to end."""

_MOST_WINDOWS_PROCESSES = 61


def run_timed(task: Callable[[Any], T], work: Any) -> tuple[T, float]:
    """Do one chunk of work, and time it. A worker process may be thrown out of this at any point."""
    checkpoint()
    began = perf_counter()
    return task(work), perf_counter() - began


@contextmanager
def thread_pool(jobs: int) -> Iterator[Executor]:
    stop = threading.Event()
    with _stopping(ThreadPoolExecutor(jobs, initializer=_obey, initargs=(stop,)), stop) as pool:
        yield pool


@contextmanager
def process_pool(jobs: int) -> Iterator[Executor]:
    """On Linux the workers are forked, whatever Python's default.

    Any other way of starting them runs the caller's script again, which a plain script cannot survive.
    """
    from concurrent.futures import ProcessPoolExecutor
    from multiprocessing import get_context

    context = get_context("fork" if sys.platform == "linux" else None)
    size = min(jobs, _MOST_WINDOWS_PROCESSES) if sys.platform == "win32" else jobs
    stop = _SharedFlag(context.RawValue("b", 0))
    with _stopping(ProcessPoolExecutor(size, context, _join_pool, (stop,)), stop) as pool:
        yield pool


@contextmanager
def _stopping(pool: Executor, stop: "threading.Event | _SharedFlag") -> Iterator[Executor]:
    try:
        yield pool
    finally:
        stop.set()
        pool.shutdown(cancel_futures=True)


class _SharedFlag(NamedTuple):
    """An event with no lock, which a signal handler can read and a dead worker cannot leave held."""

    cell: Any

    def set(self) -> None:
        self.cell.value = 1

    def is_set(self) -> bool:
        return bool(self.cell.value)


def _obey(stop: "threading.Event | _SharedFlag") -> None:
    def give_up_if_stopped() -> None:
        if stop.is_set():
            raise CancelledError

    watcher.set(give_up_if_stopped)


def _join_pool(stop: _SharedFlag) -> None:
    """In a worker process: drop a task when the parent calls it off, and do not outlive the parent."""
    from multiprocessing import parent_process

    def on_interrupt(_: int, frame: FrameType | None) -> None:
        # Only inside a task. Anywhere else it could tear a message in the pool's queues.
        if stop.is_set() and any(each.f_code is run_timed.__code__ for each, _ in walk_stack(frame)):
            raise CancelledError

    def watch() -> None:
        while (parent := parent_process()) and parent.is_alive():
            parent.join(0.1)
            if stop.is_set():
                interrupt_main()
        os._exit(1)

    _obey(stop)
    for inherited in ENDINGS:
        if callable(signal.getsignal(inherited)):  # the parent's handler, which cleans up after the parent
            signal.signal(inherited, signal.SIG_DFL)
    signal.signal(signal.SIGINT, on_interrupt)
    threading.Thread(target=watch, daemon=True).start()
