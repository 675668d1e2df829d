"""How fairgen compiles and caches: the one place for numba options."""

import hashlib
import logging
import os
from collections.abc import Callable
from functools import cache
from pathlib import Path
from types import ModuleType
from typing import Any, TypeVar, cast

from numba import njit
from numba.core import event
from numba.core.dispatcher import Dispatcher

F = TypeVar("F", bound=Callable[..., Any])


def kernel(function: F) -> F:
    """Compile a function on first use, keep the result on disk, and release the GIL while it runs."""
    return _cached(function, nogil=True)


def brief_kernel(function: F) -> F:
    """A kernel that keeps the GIL, because it is over sooner than the GIL could change hands."""
    return _cached(function)


def helper(function: F) -> F:
    """A function that only kernels call and that allocates nothing.

    With no wrapper for Python and no reference counts it compiles several times sooner.
    """
    return cast(F, njit(function, **_HELPER))


def inline(function: F) -> F:
    """A helper that is always merged into its caller."""
    return cast(F, njit(function, **_HELPER, forceinline=True))


def paste(function: F) -> F:
    """A function that is pasted into its caller before compiling, and may allocate if the caller may.

    numba optimises a function again with each caller above it, so a deep chain is slow to compile.
    """
    return cast(F, njit(function, **_HELPER, inline="always"))


_HELPER = {"no_cpython_wrapper": True, "no_cfunc_wrapper": True, "_nrt": False, "error_model": "numpy"}


def _cached(function: F, **options: bool) -> F:
    # numba notices an edit to a kernel's own file, but not to its callees'. It names the cache file
    # after the function, so a digest in that name retires the file whenever any source changes.
    function.__qualname__ += f"_{_digest(function)}"
    try:
        return cast(F, njit(function, cache=True, no_cfunc_wrapper=True, **options))
    except RuntimeError:  # no folder is writable, or the function has no file
        return cast(F, njit(function, no_cfunc_wrapper=True, **options))


def _digest(function: Callable[..., Any]) -> str:
    """Of this package, and of the folders that hold the function and the kernels within its reach."""
    folders, seen = {Path(__file__).parent}, set()
    waiting = [function]
    while waiting:
        current = waiting.pop()
        if (source := current.__code__.co_filename) not in seen:
            seen.add(source)
            folders.add(Path(source).parent)
            for value in list(current.__globals__.values()):
                reachable = list(vars(value).values()) if type(value) is ModuleType else [value]
                waiting += [each.py_func for each in reachable if issubclass(type(each), Dispatcher)]
    return hashlib.sha256(b"".join(sorted(map(_folder_digest, folders)))).hexdigest()[:12]


@cache
def _folder_digest(folder: Path) -> bytes:
    sources = (path for path in sorted(folder.glob("*.py")) if os.access(path, os.R_OK) and path.is_file())
    return hashlib.sha256(b"".join(path.read_bytes() for path in sources)).digest()


class _CompileNotice(event.Listener):  # type: ignore[misc]
    """Logs once that compiling has begun, which only happens when the cache has no answer."""

    said = False

    def on_start(self, event: Any) -> None:
        if not self.said:
            self.said = True
            logging.getLogger("fairgen").info(
                "Compiling kernels. This takes some seconds, and is then cached."
            )

    def on_end(self, event: Any) -> None:
        pass


event.register("numba:compile", _CompileNotice())
