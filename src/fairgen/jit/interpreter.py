"""Running a kernel's own source on Python integers.

A kernel's code runs as a plain function, in a copy of its module where the other kernels are plain too,
NumPy's integers are Python's, and arrays hold Python's. So nothing wraps but a cast to `np.uint64`.
"""

import math
import threading
from collections.abc import Callable
from dataclasses import dataclass
from time import perf_counter
from types import FunctionType, SimpleNamespace
from typing import Any

import numpy as np

from fairgen.core.stopping import checkpoint
from fairgen.jit.policy import Kernel

_WORD = 2**64 - 1
_NUMPY = SimpleNamespace(
    **dict.fromkeys(["int8", "uint8", "int32", "uint32", "int64"], int),
    bool_=bool,
    uint64=lambda number: number & _WORD,
    **dict.fromkeys(["empty", "zeros"], lambda shape, dtype: np.zeros(shape, object)),
    full=lambda shape, value: np.full(shape, value, object),
    arange=lambda count: np.arange(count).astype(object),
)

_namespaces: dict[str, dict[str, Any]] = {}
_copying = threading.Lock()
_call = threading.local()


class TooSlow(Exception):
    """The call passed its deadline. Its arguments are as they were."""


@dataclass
class Ration:
    """The seconds of interpreting that are left, over all calls."""

    seconds: float

    def interpret(self, kernel: Kernel, arguments: tuple[Any, ...]) -> Any:
        began = perf_counter()
        try:
            return interpret(kernel, arguments, began + self.seconds)
        finally:
            self.seconds -= perf_counter() - began


def interpret(kernel: Kernel, arguments: tuple[Any, ...], deadline: float = math.inf) -> Any:
    """Run a kernel's source on copies of its arrays, and copy them back. `deadline` is by `perf_counter`."""
    with _copying:
        function = _as_function(kernel)
    copies = [_in_python(argument) for argument in arguments]
    _call.deadline = deadline
    result = function(*copies)
    for argument, copy in zip(arguments, copies, strict=True):
        if isinstance(argument, np.ndarray) and argument.size and argument.flags.writeable:
            argument[...] = copy
    return result


def _as_function(kernel: Kernel) -> Callable[..., Any]:
    source = kernel.py_func
    function = FunctionType(source.__code__, _namespace(source.__globals__), argdefs=source.__defaults__)
    if kernel.options.get("forceinline"):  # too small, and called too often, to look at the clock
        return function

    def timed(*arguments: Any) -> Any:
        checkpoint()
        if perf_counter() > _call.deadline:
            raise TooSlow
        return function(*arguments)

    return timed


def _namespace(module: dict[str, Any]) -> dict[str, Any]:
    name = module["__name__"]
    if name not in _namespaces:
        _namespaces[name] = copy = dict(module)
        copy.update({key: _in_python(value) for key, value in module.items()})
    return _namespaces[name]


def _in_python(value: Any) -> Any:
    if value is np:
        return _NUMPY
    if value is np.int64:
        return int
    if isinstance(value, Kernel):
        return _as_function(value)
    if isinstance(value, np.ndarray):
        return value.astype(object)
    if isinstance(value, tuple) and hasattr(value, "_fields"):  # of arrays that are only read
        return type(value)(*map(_in_python, value))
    return value.item() if isinstance(value, np.generic) else value
