"""Putting off an import. numba takes half a second to load, which help and conversion should not pay."""

from importlib import import_module
from typing import Any


class LazyModule:
    """Stands for a module, and imports it when one of its names is first used."""

    def __init__(self, name: str) -> None:
        self._name = name

    def __getattr__(self, name: str) -> Any:
        if name.startswith("_"):  # tools that probe a module's globals must not set off the import
            raise AttributeError(name)
        value = vars(self)[name] = getattr(import_module(self._name), name)
        return value
