"""Compiling with numba."""

import hashlib
import logging
import os
from collections.abc import Callable, Mapping
from contextlib import suppress
from functools import cache
from pathlib import Path
from types import ModuleType
from typing import Any

import numba

import fairgen.jit.llvm  # noqa: F401
from fairgen.core.stopping import clock
from fairgen.jit.misses import Uncached, may_compile

IS_ON = not numba.config.DISABLE_JIT


def dispatcher(function: Callable[..., Any], options: Mapping[str, object], lazy: type) -> Any:
    """`lazy` is the class that stands for a dispatcher among the function's globals."""
    options = {**options, "no_cfunc_wrapper": True}
    if options.get("cache"):
        # With no writable folder, no file for the function, or a numba whose insides have changed,
        # each run compiles afresh.
        with suppress(RuntimeError, OSError, AttributeError, ImportError):
            return _cached(function, options, lazy)
    return numba.njit(function, **{**options, "cache": False})


def _cached(function: Callable[..., Any], options: Mapping[str, object], lazy: type) -> Any:
    """numba notices an edit to a kernel's own file, but not to its callees'.

    It names the cache's files after the function, so a digest in that name retires them whenever any
    source changes. numba does not promise that, and a stale kernel could make wrong boards, so it is checked.
    """
    from numba.core.dispatcher import Dispatcher

    from fairgen.jit.cache import KernelCache

    digest = _digest(function, (lazy, Dispatcher))
    function.__qualname__ = f"{function.__qualname__.removesuffix(f'_{digest}')}_{digest}"
    cached, files = numba.njit(function, **{**options, "cache": False}), KernelCache(function)
    if digest not in files._impl.filename_base:
        raise RuntimeError("the cache ignores the digest")
    cached._cache = files
    return cached


def _digest(function: Callable[..., Any], kernel_types: tuple[type, ...]) -> str:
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
                waiting += [each.py_func for each in reachable if issubclass(type(each), kernel_types)]
    return hashlib.sha256(b"".join(sorted(map(_folder_digest, folders)))).hexdigest()[:12]


@cache
def _folder_digest(folder: Path) -> bytes:
    sources = (path for path in sorted(folder.glob("*.py")) if os.access(path, os.R_OK) and path.is_file())
    return hashlib.sha256(b"".join(path.read_bytes() for path in sources)).digest()


def _watch_compiling() -> None:
    from numba.core import event

    class Wait(event.Listener):  # type: ignore[misc]
        """The lock covers compiling, loading from the cache, and waiting while another thread does either."""

        def on_start(self, event: Any) -> None:
            clock.pause()

        def on_end(self, event: Any) -> None:
            clock.resume()

    class Miss(event.Listener):  # type: ignore[misc]
        """Compiling only begins when the cache has no answer. It is refused, or else logged once."""

        said = False

        def on_start(self, event: Any) -> None:
            if not may_compile.get():
                raise Uncached(event.data["args"])
            if not self.said:
                self.said = True
                logging.getLogger("fairgen").info(
                    "Compiling kernels. This takes some seconds, and is then cached."
                )

        def on_end(self, event: Any) -> None:
            pass

    event.register("numba:compiler_lock", Wait())
    event.register("numba:compile", Miss())


with suppress(ImportError, AttributeError):
    _watch_compiling()
