"""The HTTP API and the page, which need the `web` extra, and a site of plain files, which does not."""

from collections.abc import Callable, Iterable
from contextlib import suppress
from typing import TYPE_CHECKING

from fairgen.core.errors import needs_extra
from fairgen.core.sampler import Kind
from fairgen.web.origins import parse_origins
from fairgen.web.site.folder import write_site

if TYPE_CHECKING:
    from fastapi import FastAPI

__all__ = ["create_app", "serve", "write_site"]


def create_app(
    *, allow_origin: str | Iterable[str] | None = None, puzzles: str | Iterable[str | Kind] | None = None
) -> "FastAPI":
    """The API and the page as an ASGI application, to run or to mount in your own.

    `allow_origin` names the sites, such as "https://example.com", whose pages may call the API.
    `puzzles` has the kinds to serve, or their names. By default, it serves all that are installed.
    """
    with needs_extra("web"):
        from fairgen.web.app import assemble
        from fairgen.web.catalogue import usable_kinds
    origins = parse_origins(allow_origin)
    return assemble(usable_kinds(puzzles), origins)


def serve(
    host: str = "127.0.0.1",
    port: int = 8000,
    ready: Callable[[str], None] = print,
    *,
    allow_origin: str | Iterable[str] | None = None,
    puzzles: str | Iterable[str | Kind] | None = None,
) -> None:
    """Serve until Ctrl-C. Port 0 picks a free one. `ready` gets the URL as soon as the server answers."""
    with suppress(KeyboardInterrupt):
        with needs_extra("web"):
            from fairgen.web.server import run
        run(host, port, ready, parse_origins(allow_origin), puzzles)
