"""Compiled kernels on disk. It is only a cache, so whatever cannot be read or written is compiled again.

numba's own files are numbered in an index, which has no lock: two processes that compile at once can leave
it pointing at the wrong code. Here each signature has a file of its own, which holds a checksum and its key.
"""

import hashlib
import logging
import pickle
from collections.abc import Iterator
from contextlib import suppress
from functools import cache
from pathlib import Path
from typing import Any

import numba
from numba.core.caching import CompileResultCacheImpl, FunctionCache
from numba.core.runtime import rtsys
from numba.core.serialize import dumps

unsaved: dict[str, bytes] = {}
"""By name, the files that the disk would not take. A server's child hands them to the server."""

_LOCATORS = tuple(CompileResultCacheImpl._locator_classes)
# The first two are NUMBA_CACHE_DIR and the source's __pycache__. Here they need not be writable.
_UNCHECKED = tuple(
    type("Unchecked", (each,), {"ensure_cache_path": lambda _: None}) for each in _LOCATORS[:2]
)


class _ForWriting(CompileResultCacheImpl):  # type: ignore[misc]
    _locator_classes = _LOCATORS + _UNCHECKED


class _ForReading(CompileResultCacheImpl):  # type: ignore[misc]
    """numba passes over a folder that it cannot write to, though the build of an image may have filled it."""

    _locator_classes = _UNCHECKED + _LOCATORS


class KernelCache(FunctionCache):  # type: ignore[misc]
    """The function's name holds a digest of its sources. Their dates play no part, so they may be copied."""

    _impl_class = _ForWriting

    def __init__(self, function: Any) -> None:
        super().__init__(function)
        filled = _ForReading(function).locator.get_cache_path()
        self._cache_file = _Files(Path(self.cache_path), Path(filled), self._impl.filename_base)

    def load_overload(self, signature: Any, context: Any) -> Any:
        """numba's own would first import all that it needs to compile, which takes longer than the rest."""
        with suppress(Exception):  # a missing file, or whatever unpickling a foreign one raises
            rtsys.initialize(context)
            return self._load_overload(signature, context)
        return None

    def save_overload(self, signature: Any, code: Any) -> None:
        try:
            super().save_overload(signature, code)
        except OSError as error:
            _say_once(f"Compiled kernels cannot be kept, so each run compiles afresh: {error.strerror}.")


class _Files:
    """Stands for numba's index and its data files."""

    def __init__(self, folder: Path, filled: Path, stem: str) -> None:
        self._folder, self._filled, self._stem = folder, filled, stem

    def load(self, key: object) -> Any:
        for contents in self._copies(self._name(key)):
            checksum, _, data = contents.partition(b"\n")
            if checksum == _digest(data).encode():
                stamp, stored_key, code = pickle.loads(data)
                if (stamp, stored_key) == (numba.__version__, key):
                    return code
        return None

    def save(self, key: object, code: object) -> None:
        """A reader may meet it half written, or mixed with another writer's. Then its checksum is wrong."""
        name, data = self._name(key), dumps((numba.__version__, key, code))
        contents = f"{_digest(data)}\n".encode() + data
        try:
            (self._folder / name).write_bytes(contents)
        except OSError:
            unsaved[name] = contents
            raise

    def flush(self) -> None:
        for path in self._folder.iterdir():
            if path.name.startswith(f"{self._stem}."):
                path.unlink(missing_ok=True)

    def _copies(self, name: str) -> Iterator[bytes]:
        if name in unsaved:
            yield unsaved[name]
        for folder in self._filled, self._folder:
            with suppress(OSError):
                yield (folder / name).read_bytes()

    def _name(self, key: object) -> str:
        return f"{self._stem}.{_digest(repr((numba.__version__, key)).encode())}.nbc"


def _digest(data: bytes) -> str:
    return hashlib.sha256(data).hexdigest()[:16]


@cache
def _say_once(notice: str) -> None:
    logging.getLogger("fairgen").info(notice)
