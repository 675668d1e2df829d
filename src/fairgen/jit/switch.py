"""Interpreting kernels until that has cost as much as loading numba would, and compiling from then on."""

from collections.abc import Callable
from contextlib import suppress
from contextvars import ContextVar
from functools import partial
from importlib import import_module
from typing import Any

from fairgen.jit.interpreter import Ration, TooSlow, interpret
from fairgen.jit.misses import Uncached, call_cached
from fairgen.jit.policy import Kernel, has_compiler

_ration = Ration(0.5)
"""It only chooses the speed: the results are the same."""

_RUN_BEGINS = _ration.seconds - 0.1
_is_run = False
"""Whether another board has begun after that first tenth of a second. Then the cache is tried first."""

runner: ContextVar[Callable[..., Any] | None] = ContextVar("runner", default=None)
"""Set where kernels are run in some other way. It takes a kernel and its arguments."""


def compile_from_now_on() -> None:
    """For work that is known to be long."""
    if runner.get() is None:
        _ration.seconds = 0


def expect_more() -> None:
    """As a board begins. After a few, many may follow, so kernels that are in the cache are worth loading."""
    global _is_run
    _is_run = _ration.seconds < _RUN_BEGINS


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
            if _ration.seconds > 0 or not has_compiler():
                return partial(_interpret_if_quick, value)
            value = value.compiled
        setattr(self, name, value)  # so that later calls come straight to it
        return value


def _interpret_if_quick(kernel: Kernel, *arguments: Any) -> Any:
    if _is_run and has_compiler():
        with suppress(Uncached):
            result = call_cached(kernel.compiled, arguments)
            compile_from_now_on()
            return result
    with suppress(TooSlow):
        return _ration.interpret(kernel, arguments)
    return kernel.compiled(*arguments) if has_compiler() else interpret(kernel, arguments)
