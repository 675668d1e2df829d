"""Running the application: bind, say so, and warm the kernels meanwhile."""

import asyncio
import socket
from collections.abc import Callable, Iterable, Sequence
from typing import Any

import uvicorn
from starlette.types import ASGIApp, Message

from fairgen.core.errors import InputError, whole_number
from fairgen.core.sampler import Kind
from fairgen.web.app import assemble
from fairgen.web.caps import CAPS, Watch
from fairgen.web.catalogue import usable_kinds
from fairgen.web.warming import Warming

_LAST_SECONDS = CAPS.seconds + 1  # for the requests under way, once the server is told to stop


def run(
    host: str,
    port: int,
    ready: Callable[[str], None],
    origins: Sequence[str],
    puzzles: str | Iterable[str | Kind] | None,
) -> None:
    with _listen(host, whole_number("port", port, 0, 65535)) as listener:
        app = assemble(kinds := usable_kinds(puzzles), origins)
        app.state.warming = warming = Warming(kinds)
        name = f"[{host}]" if ":" in host else host

        def begin() -> None:
            warming.start()
            ready(f"http://{name}:{listener.getsockname()[1]}")

        config = uvicorn.Config(app, log_level="warning", access_log=False, lifespan="off", ws="none")
        try:
            _Server(config, begin).run([listener])
        finally:
            warming.call_off()


class _Server(uvicorn.Server):
    def __init__(self, config: uvicorn.Config, ready: Callable[[], None]) -> None:
        super().__init__(config)
        self._ready = ready

    async def startup(self, sockets: list[socket.socket] | None = None) -> None:
        await _rehearse(self.config.loaded_app)
        await super().startup(sockets)
        self._ready()

    async def shutdown(self, sockets: list[socket.socket] | None = None) -> None:
        """uvicorn would wait for ever, for a client to finish sending a request or reading its answer."""
        self._hang_up(lambda connection: getattr(connection.cycle, "more_body", False))
        asyncio.get_running_loop().call_later(_LAST_SECONDS, self._hang_up, lambda _: True)
        Watch.is_closing = True
        try:
            await super().shutdown(sockets)
        finally:
            Watch.is_closing = False

    def _hang_up(self, picks: Callable[[Any], bool]) -> None:
        for connection in filter(picks, list(self.server_state.connections)):
            connection.transport.abort()


async def _rehearse(app: ASGIApp) -> None:
    """One request with no client, since FastAPI leaves its routes and its threads to the first."""

    async def receive() -> Message:
        return {"type": "http.request"}

    async def send(message: Message) -> None:
        pass

    scope = {"type": "http", "method": "GET", "path": "/api/puzzles", "query_string": b"", "headers": []}
    await app(scope, receive, send)


def _listen(host: str, port: int) -> socket.socket:
    if not host:
        raise InputError("host is empty: give an address, such as 127.0.0.1")
    family = socket.AF_INET6 if ":" in host else socket.AF_INET
    try:
        listener = socket.create_server((host, port), family=family)
    except (OSError, TypeError, ValueError) as error:
        cause = (getattr(error, "strerror", None) or str(error)).partition(" (while")[0]
        raise InputError(
            f"cannot listen on {host!r}, port {port}: {cause}; try another host or port"
        ) from None
    # asyncio only turns off Nagle's algorithm on a socket that names TCP as its protocol. With it on,
    # a response's body waits some 40 ms for the client to acknowledge the headers.
    return socket.socket(family, socket.SOCK_STREAM, socket.IPPROTO_TCP, listener.detach())
