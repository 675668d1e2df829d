"""The decorators, and the one place for numba's options. numba is not imported until something compiles."""

import logging
import os
import sys
from collections.abc import Callable
from functools import cache, cached_property, update_wrapper
from importlib.util import find_spec
from typing import Any, TypeVar, cast

import numpy as np

F = TypeVar("F", bound=Callable[..., Any])

# Unless `_nrt` is stated, numba takes it from the first caller: a helper would forbid a kernel to allocate.
_KERNEL = {"cache": True, "_nrt": True}
_HELPER = {"no_cpython_wrapper": True, "_nrt": False, "error_model": "numpy"}


def kernel(function: F) -> F:
    """Compile a function on first use, keep the result on disk, and release the GIL while it runs."""
    return cast(F, Kernel(function, **_KERNEL, nogil=True))


def brief_kernel(function: F) -> F:
    """A kernel that keeps the GIL, because it is over sooner than the GIL could change hands."""
    return cast(F, Kernel(function, **_KERNEL))


def helper(function: F) -> F:
    """A function that only kernels call and that allocates nothing.

    With no wrapper for Python and no reference counts it compiles several times sooner.
    """
    return cast(F, Kernel(function, **_HELPER))


def inline(function: F) -> F:
    """A helper that is always merged into its caller."""
    return cast(F, Kernel(function, **_HELPER, forceinline=True))


def paste(function: F) -> F:
    """A function that is pasted into its caller before compiling, and may allocate if the caller may.

    numba optimises a function again with each caller above it, so a deep chain is slow to compile.
    """
    return cast(F, Kernel(function, **_HELPER, inline="always"))


@cache
def has_compiler() -> bool:
    """Whether numba imports and is turned on. If it does not import, the log says so, once."""
    if sys.platform == "emscripten":  # where numba is no dependency
        return False
    try:
        from fairgen.jit import compiler
    except Exception as error:  # a numba that does not suit its NumPy or its LLVM fails in many ways
        cause = f"{type(error).__name__}: {error}".partition("\n")[0]
        logging.getLogger("fairgen").warning("numba does not import, so long jobs will be slow (%s).", cause)
        return False
    return compiler.IS_ON


def lacks_compiler() -> bool:
    """Whether numba is known to be of no use, as far as that can be told without importing it."""
    if "numba" in sys.modules or has_compiler.cache_info().currsize:
        return not has_compiler()
    return os.environ.get("NUMBA_DISABLE_JIT", "0") != "0" or find_spec("numba") is None


class Kernel:
    """Stands for numba's dispatcher, in Python and in compiled code, and makes it when it is first needed."""

    def __init__(self, function: Callable[..., Any], **options: object) -> None:
        update_wrapper(self, function)
        self.py_func, self.options = function, options

    @cached_property
    def compiled(self) -> Any:
        from fairgen.jit import compiler

        return compiler.dispatcher(self.py_func, self.options, Kernel)

    def __call__(self, *arguments: Any, **keywords: Any) -> Any:
        if has_compiler():
            return self.compiled(*arguments, **keywords)
        with np.errstate(over="ignore"):  # a machine word is meant to wrap
            return self.py_func(*arguments, **keywords)

    @property
    def _numba_type_(self) -> Any:
        from numba import typeof

        return typeof(self.compiled)

    def __getattr__(self, name: str) -> Any:
        if name.startswith("_") or name == "compiled" or not has_compiler():
            raise AttributeError(name)
        return getattr(self.compiled, name)

    def __reduce__(self) -> Any:
        return self.compiled.__reduce__() if has_compiler() else self.py_func.__qualname__
