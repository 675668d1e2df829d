"""What a Dask cluster needs beyond an executor: a check before the run, a way to stop, and a watch."""

import hashlib
import inspect
import pickle
import sys
from collections.abc import Callable
from concurrent.futures import BrokenExecutor, CancelledError, Executor, Future
from contextlib import suppress
from functools import cache
from importlib.metadata import version
from time import monotonic
from typing import Any, NamedTuple

from fairgen.core.errors import FairgenError
from fairgen.core.sampler import Sampler
from fairgen.core.stopping import watcher

_ANSWER_SECONDS = 5
_GRACE_SECONDS = 15  # time enough for a worker to be restarted


class Cluster(Executor):
    """A Dask executor whose tasks run only on the same code as here, and stop when they are cancelled."""

    def __init__(self, executor: Any, sampler: Sampler) -> None:
        from cloudpickle import dumps

        client = executor._client
        self._executor, self._dumps, self.check = executor, dumps, _Watch(client).check
        self._code = _Code(_own_version(), sampler.name, dumps(sampler), _digest(type(sampler).__module__))
        _require_version(client)
        for fault in filter(None, client.run(_fault, self._code).values()):
            raise FairgenError(fault)

    def submit(self, function: Callable[..., Any], /, *arguments: Any) -> Future[Any]:  # type: ignore[override]
        """The task travels as bytes, so the scheduler needs no plugin, and a worker that joins is checked."""
        future: Future[Any] = self._executor.submit(_run, self._code, self._dumps((function, arguments)))
        return future


def is_dask(executor: Executor) -> bool:
    return type(executor).__module__.startswith("distributed.") and hasattr(executor, "_client")


class _Code(NamedTuple):
    """What a worker must have to make the same boards."""

    version: str
    name: str
    sampler: bytes
    digest: str | None


@cache
def _digest(module: str) -> str | None:
    """Of the module that defines a kind, unless that is a script, whose classes travel whole."""
    if module != "__main__":
        with suppress(KeyError, OSError, TypeError):
            return hashlib.sha256(inspect.getsource(sys.modules[module]).encode()).hexdigest()
    return None


def _require_version(client: Any) -> None:
    """With nothing but Python's own library, since a scheduler or a worker may lack fairgen."""
    try:
        found = {"the Dask scheduler": client.run_on_scheduler(version, "fairgen")}
    except ImportError as error:
        found = {"the Dask scheduler": error}
    workers = client.run(version, "fairgen", on_error="return")
    found |= {f"the Dask worker at {address}": theirs for address, theirs in workers.items()}
    for who, theirs in found.items():
        if isinstance(theirs, str | ImportError) and theirs != _own_version():
            raise FairgenError(_other_version(who, theirs, _own_version()))


def _other_version(who: str, theirs: object, ours: str) -> str:
    has = f"fairgen {theirs}" if isinstance(theirs, str) else "no fairgen"
    return f"{who} has {has}: install fairgen {ours} there, and start it again"


class _Watch:
    """Notices that a cluster has died. Its futures never say so: they wait for new workers."""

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


# These run on a worker.


def _fault(code: _Code, dask_worker: Any) -> str | None:
    who = f"the Dask worker at {dask_worker.address}"
    if code.version != _own_version():
        return _other_version(who, _own_version(), code.version)
    try:
        digest = _digest(type(pickle.loads(code.sampler)).__module__)
    except Exception as error:
        return f"{who} cannot load the plugin {code.name!r}: {error}. Install it there"
    if code.digest and digest and code.digest != digest:
        return f"{who} has another version of {code.name!r}: install this one there, and start it again"
    return None


@cache
def _own_version() -> str:
    return version("fairgen")


def _run(code: _Code, call: bytes) -> Any:
    from distributed import get_worker

    worker = get_worker()
    if fault := _fault(code, worker):
        raise FairgenError(fault)
    task = worker.state.tasks[worker.get_current_task()]

    def give_up_if_cancelled() -> None:
        if task.state == "cancelled":  # Dask only marks a task that is running, also if its client has gone
            raise CancelledError

    function, arguments = pickle.loads(call)
    token = watcher.set(give_up_if_cancelled)
    try:
        return function(*arguments)
    finally:
        watcher.reset(token)
