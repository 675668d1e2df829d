"""`--scheduler`: connecting to a Dask cluster."""

import logging
from collections.abc import Iterator
from concurrent.futures import BrokenExecutor
from contextlib import contextmanager
from typing import Any

from fairgen.core.errors import InputError, needs_extra
from fairgen.generating.workers.team import MOST_JOBS

_CONNECT_SECONDS = 5


@contextmanager
def cluster(address: str, jobs: int | None) -> Iterator[dict[str, Any]]:
    with needs_extra("dask"):
        from distributed import Client

    for name in list(logging.root.manager.loggerDict):  # they log a traceback for each lost connection
        if name.startswith(("distributed", "tornado", "asyncio")):
            logging.getLogger(name).setLevel(logging.CRITICAL)
    try:
        client = Client(address, timeout=_CONNECT_SECONDS, set_as_default=False)
    except (OSError, ValueError, TypeError, AssertionError):
        raise InputError(f"no Dask scheduler answers at {address}: start one with `dask scheduler`") from None
    with client:
        try:
            client.wait_for_workers(1, timeout=2 * _CONNECT_SECONDS)
        except TimeoutError:
            raise InputError(f"the cluster has no workers: start some with `dask worker {address}`") from None
        threads = sum(client.nthreads().values())
        try:
            yield {
                "jobs": jobs or min(max(threads, 2), MOST_JOBS),
                "executor": client.get_executor(pure=False),
            }
        except Exception as error:
            if client.status == "running" or isinstance(error, BrokenExecutor):
                raise
            raise BrokenExecutor("the Dask scheduler has gone") from None
