"""Calling a kernel only if that needs no compiling."""

from collections.abc import Callable
from contextvars import ContextVar
from typing import Any

may_compile = ContextVar("may_compile", default=True)


class Uncached(Exception):
    """A call would have had to compile its kernel. It has not begun."""

    def __init__(self, signature: object) -> None:
        self.signature = signature


def call_cached(dispatcher: Callable[..., Any], arguments: tuple[Any, ...]) -> Any:
    """Run code that is in memory or on disk, or else raise Uncached."""
    token = may_compile.set(False)
    try:
        return dispatcher(*arguments)
    finally:
        may_compile.reset(token)
