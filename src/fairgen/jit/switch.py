"""Interpreting kernels until that has cost as much as loading numba would, and compiling from then on."""

import math
from collections.abc import Callable
from contextlib import suppress
from contextvars import ContextVar
from functools import partial
from importlib import import_module
from time import perf_counter
from typing import Any

from fairgen.jit.interpreter import TooSlow, interpret
from fairgen.jit.misses import Uncached, call_cached
from fairgen.jit.policy import Kernel, has_compiler

_seconds_left = 0.5
"""Of interpreting, over all calls. It only chooses the speed: the results are the same."""

_RUN_BEGINS = _seconds_left - 0.1
_is_run = False
"""Whether another board has begun after that first tenth of a second. Then the cache is tried first."""

runner: ContextVar[Callable[..., Any] | None] = ContextVar("runner", default=None)
"""Set where kernels are run in some other way. It takes a kernel and its arguments."""


def compile_from_now_on() -> None:
    """For work that is known to be long."""
    global _seconds_left
    if runner.get() is None:
        _seconds_left = 0


def expect_more() -> None:
    """As a board begins. After a few, many may follow, so kernels that are in the cache are worth loading."""
    global _is_run
    _is_run = _seconds_left < _RUN_BEGINS


class Kernels:
    """Stands for a module of kernels, so that a short job runs them without importing numba.

    They must give the same results on Python's integers, where nothing wraps but a cast to `np.uint64`.
    They take and return numbers, and fill their arrays in place.
    """

    def __init__(self, module: str) -> None:
        self._module = module

    def __getattr__(self, name: str) -> Any:
        if name.startswith("_"):  # tools that probe a module's globals must not set off the import
            raise AttributeError(name)
        value = getattr(import_module(self._module), name)
        if isinstance(value, Kernel):
            if run := runner.get():
                return partial(run, value)
            if _seconds_left > 0 or not has_compiler():
                return partial(_interpret_if_quick, value)
            value = value.compiled
        setattr(self, name, value)  # so that later calls come straight to it
        return value


def _interpret_if_quick(kernel: Kernel, *arguments: Any) -> Any:
    global _seconds_left
    if _is_run and has_compiler():
        with suppress(Uncached):
            result = call_cached(kernel.compiled, arguments)
            compile_from_now_on()
            return result
    began = perf_counter()
    try:
        return interpret(kernel, arguments, began + _seconds_left)
    except TooSlow:
        pass
    finally:
        _seconds_left -= perf_counter() - began
    return kernel.compiled(*arguments) if has_compiler() else interpret(kernel, arguments, math.inf)
