"""Noticing that a Dask cluster has died. Its futures never say so: they wait for new workers."""

from collections.abc import Callable
from concurrent.futures import BrokenExecutor, Executor
from time import monotonic
from typing import Any

_ANSWER_SECONDS = 5
_GRACE_SECONDS = 15  # time enough for a worker to be restarted


def watch_over(executor: Executor) -> Callable[[], None]:
    """A function to call now and then, which raises BrokenExecutor once the executor's cluster is dead."""
    is_dask = type(executor).__module__.startswith("distributed.")
    client = getattr(executor, "_client", None) if is_dask else None
    return _Watch(client).check if client else lambda: None


class _Watch:
    def __init__(self, client: Any) -> None:
        self._client = client
        # A cluster that grows on demand may take any time to find its first worker.
        self._had_workers = bool(self._workers())
        self._missing_since: float | None = None

    def check(self) -> None:
        workers = self._workers()
        self._had_workers |= bool(workers)
        if workers or (workers == 0 and not self._had_workers):
            self._missing_since = None
            return
        self._missing_since = self._missing_since or monotonic()
        if monotonic() > self._missing_since + _GRACE_SECONDS:
            lost = "scheduler has not answered" if workers is None else "cluster has had no workers"
            raise BrokenExecutor(f"the Dask {lost} for {_GRACE_SECONDS} seconds")

    def _workers(self) -> int | None:
        """How many there are, or None if the scheduler does not say."""
        if self._client.status != "running":
            return None
        try:
            return len(self._client.sync(self._client.scheduler.ncores, callback_timeout=_ANSWER_SECONDS))
        except (OSError, RuntimeError, AttributeError):  # the last two, from a client that is closing
            return None
