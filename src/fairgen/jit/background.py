"""Compiling in other processes, for a server.

In its own process a compilation would hold the GIL, and numba's one lock, for up to half a minute. So a child
compiles into the cache, and meanwhile a request is interpreted, or waits.
"""

import logging
import os
import pickle
import subprocess
import sys
import threading
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from functools import cache
from pkgutil import resolve_name
from queue import Empty, SimpleQueue
from typing import Any

from fairgen.core.stopping import checkpoint, clock
from fairgen.jit.interpreter import Ration, TooSlow, interpret
from fairgen.jit.misses import Uncached, call_cached
from fairgen.jit.policy import Kernel, has_compiler
from fairgen.jit.switch import runner

_POLL_SECONDS = 0.05
_IDLE_SECONDS = 10  # after which a child ends, and gives back its memory


@contextmanager
def patience(seconds: float) -> Iterator[None]:
    """Within it, kernels that are not in the cache are interpreted for that long in all, and then awaited.

    Neither counts against a time limit, so the results are those that compiled kernels give.
    """
    token = runner.set(_Runner(seconds))
    try:
        yield
    finally:
        runner.reset(token)


class _Runner:
    def __init__(self, seconds: float) -> None:
        self._ration, self._is_urgent = Ration(seconds), seconds > 0

    def __call__(self, kernel: Kernel, *arguments: Any) -> Any:
        with clock.paused():
            can_compile = has_compiler()
        if not can_compile:
            return interpret(kernel, arguments)
        try:
            return call_cached(kernel.compiled, arguments)
        except Uncached as missing:
            order = _order(kernel, missing.signature)
        if order.done.is_set():  # so the child has failed, or has only just finished
            return kernel.compiled(*arguments)
        with clock.paused():
            with suppress(TooSlow):
                return self._ration.interpret(kernel, arguments)
            if self._is_urgent:
                _URGENT.take(order)
            while not order.done.wait(_POLL_SECONDS):
                checkpoint()
        return kernel.compiled(*arguments)


class _Order:
    """One signature of a kernel, for whichever child comes to it first."""

    def __init__(self, kernel: Kernel, signature: object) -> None:
        self.job = f"{kernel.py_func.__module__}:{kernel.py_func.__name__}", signature
        self.taken, self.done = threading.Lock(), threading.Event()


@cache
def _order(kernel: Kernel, signature: object) -> _Order:
    _announce()
    _SPARE.take(order := _Order(kernel, signature))
    return order


@cache
def _announce() -> None:
    logging.getLogger("fairgen").info("Compiling kernels in the background.")


class _Child:
    """A process that compiles its orders in turn, and the thread that hands them over."""

    def __init__(self) -> None:
        self._orders = SimpleQueue[_Order]()
        self._process: subprocess.Popen[bytes] | None = None
        self._unstarted = threading.Lock()

    def take(self, order: _Order) -> None:
        self._orders.put(order)
        if self._unstarted.acquire(blocking=False):
            threading.Thread(target=self._work, name="fairgen-compiler", daemon=True).start()

    def _work(self) -> None:
        while True:
            try:
                order = self._orders.get(timeout=_IDLE_SECONDS)
            except Empty:
                self._end()
                continue
            if order.taken.acquire(blocking=False):
                try:
                    self._compile(order)
                except Exception:  # whoever needs the kernel compiles it, and so hears what is wrong
                    self._end()
                order.done.set()

    def _compile(self, order: _Order) -> None:
        self._process = child = self._process or subprocess.Popen(
            [sys.executable, "-P", "-m", __name__],
            stdin=subprocess.PIPE,
            stdout=subprocess.PIPE,
            stderr=subprocess.DEVNULL,
            env=os.environ | {"PYTHONPATH": os.pathsep.join(sys.path)},
            start_new_session=True,  # or Ctrl-C would end it before the requests that wait for it
        )
        assert child.stdin
        assert child.stdout
        child.stdin.write(pickle.dumps(order.job))
        child.stdin.flush()
        _unsaved().update(pickle.load(child.stdout))

    def _end(self) -> None:
        if self._process:
            self._process.communicate()
        self._process = None


_SPARE, _URGENT = _Child(), _Child()  # so that a request never waits behind a kernel that nobody needs yet


def _unsaved() -> dict[str, bytes]:
    from fairgen.jit.cache import unsaved  # which imports numba

    return unsaved


def _be_a_child() -> None:
    replies, sys.stdout = sys.stdout.buffer, sys.stderr  # a plugin may print
    if hasattr(os, "nice"):
        os.nice(10)
    jobs = SimpleQueue[tuple[str, object]]()
    threading.Thread(target=_listen, args=[jobs], daemon=True).start()
    for name, signature in iter(jobs.get, None):
        resolve_name(name).compile(signature)
        pickle.dump(_unsaved(), replies)
        replies.flush()
        _unsaved().clear()


def _listen(jobs: SimpleQueue[tuple[str, object]]) -> None:
    """However the server ends, that closes the pipe, and the child ends too."""
    try:
        while True:
            jobs.put(pickle.load(sys.stdin.buffer))
    finally:
        os._exit(0)


if __name__ == "__main__":
    try:
        _be_a_child()
    finally:
        os._exit(1)  # an orderly exit would abort, over the thread that is still reading
