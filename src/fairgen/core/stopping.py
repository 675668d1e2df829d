"""Calling off work that is under way. Every long loop passes a checkpoint, where a watcher may raise."""

import threading
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from contextvars import ContextVar
from time import monotonic

watcher: ContextVar[Callable[[], None] | None] = ContextVar("watcher", default=None)
"""Set by whoever owns the work: a pool for its workers, or the server for a request."""

_units_left: ContextVar[int | None] = ContextVar("units_left", default=None)


def checkpoint() -> None:
    watch = watcher.get()
    if watch is not None:
        watch()


class _Clock(threading.local):
    """The seconds that time limits count. Each thread's stands still while it waits for the compiler."""

    _pauses, _paused_at, _lost = 0, 0.0, 0.0

    def __call__(self) -> float:
        return (self._paused_at if self._pauses else monotonic()) - self._lost

    def pause(self) -> None:
        if not self._pauses:
            self._paused_at = monotonic()
        self._pauses += 1

    def resume(self) -> None:
        """It may come with no pause before it, if a caller's own compiling is what imported ours."""
        if self._pauses == 1:
            self._lost += monotonic() - self._paused_at
        self._pauses = max(self._pauses - 1, 0)

    @contextmanager
    def paused(self) -> Iterator[None]:
        self.pause()
        try:
            yield
        finally:
            self.resume()

    @property
    def is_paused(self) -> bool:
        return self._pauses > 0


clock = _Clock()


class OutOfWork(Exception):
    """An allowance has been spent. As text, it is what the allowance was for."""


@contextmanager
def allowance(units: int, purpose: str) -> Iterator[None]:
    """Limit the work done within. It is counted and never timed, so every machine gives the same answer."""
    token = _units_left.set(units)
    try:
        yield
    except OutOfWork:
        raise OutOfWork(purpose) from None
    finally:
        _units_left.reset(token)


def has_allowance() -> bool:
    return _units_left.get() is not None


def spend(units: int) -> None:
    """A checkpoint that also pays for work to come. A unit is about what a kernel does in 50 ns."""
    checkpoint()
    if (left := _units_left.get()) is not None:
        if units > left:
            raise OutOfWork
        _units_left.set(left - units)
