"""Calling off work that is under way. Every long loop passes a checkpoint, where a watcher may raise."""

from collections.abc import Callable, Iterator
from contextlib import contextmanager
from contextvars import ContextVar

watcher: ContextVar[Callable[[], None] | None] = ContextVar("watcher", default=None)
"""Set by whoever owns the work: a pool for its workers, or the server for a request."""

_units_left: ContextVar[int | None] = ContextVar("units_left", default=None)


def checkpoint() -> None:
    watch = watcher.get()
    if watch is not None:
        watch()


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


def spend(units: int) -> None:
    """A checkpoint that also pays for work to come. A unit is about what a kernel does in 50 ns."""
    checkpoint()
    if (left := _units_left.get()) is not None:
        if units > left:
            raise OutOfWork
        _units_left.set(left - units)
