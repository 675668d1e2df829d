"""Loading a server's kernels in the background, so that soon no request has to."""

import threading
from collections.abc import Mapping

from fairgen.core.sampler import Kind
from fairgen.core.stopping import watcher
from fairgen.generating.warming import warm_kind
from fairgen.jit.background import patience
from fairgen.jit.policy import has_compiler
from fairgen.web.faults import contained

_FIRST = "minesweeper", "nonogram"  # the page opens with these, and they compile soonest


class Warming(threading.Thread):
    def __init__(self, kinds: Mapping[str, Kind]) -> None:
        super().__init__(name="fairgen-warming")
        self._kinds, self._is_called_off = kinds, False

    def run(self) -> None:
        watcher.set(self._watch)
        for name in sorted(self._kinds, key=lambda name: name not in _FIRST) if has_compiler() else ():
            with contained(f"Plugin {name!r} was not warmed"), patience(0):
                warm_kind(self._kinds[name])

    def call_off(self) -> None:
        self._is_called_off = True

    def _watch(self) -> None:
        if self._is_called_off:
            raise SystemExit  # which ends a thread quietly
