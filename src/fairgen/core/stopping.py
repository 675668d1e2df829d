"""Calling off work that is under way. Every long loop passes a checkpoint, where a watcher may raise."""

from collections.abc import Callable
from contextvars import ContextVar

watcher: ContextVar[Callable[[], None] | None] = ContextVar("watcher", default=None)
"""Set by whoever owns the work: a pool for its workers, or the server for a request."""


def checkpoint() -> None:
    watch = watcher.get()
    if watch is not None:
        watch()
