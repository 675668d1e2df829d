"""The threads that do a request's work. AnyIO's are left to the page's files and to a host application."""

import asyncio
from collections.abc import Callable, Coroutine
from concurrent.futures import Executor, ThreadPoolExecutor
from contextvars import copy_context
from functools import partial, wraps
from typing import Any

SEARCHES = ThreadPoolExecutor(40, "fairgen-search")  # enough that an easy request seldom waits for hard ones
UPLOADS = ThreadPoolExecutor(1, "fairgen-upload")  # an image takes far more memory than its file


def on_threads(pool: Executor, route: Callable[..., Any]) -> Callable[..., Coroutine[Any, Any, Any]]:
    @wraps(route)
    async def waiting(**arguments: Any) -> Any:
        return await asyncio.wrap_future(pool.submit(copy_context().run, partial(route, **arguments)))

    return waiting
