"""Compiled kernels on disk. It is only a cache, so whatever cannot be read or written is compiled again.

numba's own files are numbered in an index, which has no lock: two processes that compile at once can leave
it pointing at the wrong code. Here each signature has a file of its own, which holds a checksum and its key.
"""

import hashlib
import logging
import pickle
from contextlib import suppress
from functools import cache
from pathlib import Path
from typing import Any

import numba
from numba.core.caching import CompileResultCacheImpl, FunctionCache
from numba.core.runtime import rtsys
from numba.core.serialize import dumps


class _Filled(CompileResultCacheImpl._locator_classes[0]):  # type: ignore[misc]
    """NUMBA_CACHE_DIR. numba passes over one that it cannot write to, though an image may have filled it."""

    def ensure_cache_path(self) -> None:
        if not Path(self.get_cache_path()).is_dir():
            super().ensure_cache_path()


class _Format(CompileResultCacheImpl):  # type: ignore[misc]
    _locator_classes = (_Filled, *CompileResultCacheImpl._locator_classes)


class KernelCache(FunctionCache):  # type: ignore[misc]
    """The function's name holds a digest of its sources. Their dates play no part, so they may be copied."""

    _impl_class = _Format

    def __init__(self, function: Any) -> None:
        super().__init__(function)
        self._cache_file = _Files(Path(self.cache_path, self._impl.filename_base), numba.__version__)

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

    def __init__(self, stem: Path, stamp: object) -> None:
        self._stem, self._stamp = stem, stamp

    def load(self, key: object) -> Any:
        checksum, _, data = self._path(key).read_bytes().partition(b"\n")
        if checksum != _digest(data).encode():
            return None
        stamp, stored_key, code = pickle.loads(data)
        return code if (stamp, stored_key) == (self._stamp, key) else None

    def save(self, key: object, code: object) -> None:
        """A reader may meet it half written, or mixed with another writer's. Then its checksum is wrong."""
        data = dumps((self._stamp, key, code))
        self._path(key).write_bytes(f"{_digest(data)}\n".encode() + data)

    def flush(self) -> None:
        for path in self._stem.parent.iterdir():
            if path.name.startswith(f"{self._stem.name}."):
                path.unlink(missing_ok=True)

    def _path(self, key: object) -> Path:
        return Path(f"{self._stem}.{_digest(repr((numba.__version__, key)).encode())}.nbc")


def _digest(data: bytes) -> str:
    return hashlib.sha256(data).hexdigest()[:16]


@cache
def _say_once(notice: str) -> None:
    logging.getLogger("fairgen").info(notice)
