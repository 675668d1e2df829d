"""`fairgen serve`."""

from typing import Annotated

from fairgen import web
from fairgen.cli import console
from fairgen.cli.flags import flag

_ORIGIN = flag("URL", "A site whose pages may call the API, or * for any.")


def serve(
    host: Annotated[str, flag("ADDRESS", "The address to listen on.")] = "127.0.0.1",
    port: Annotated[int, flag("N", "0 picks a free one.", min=0, max=65535)] = 8000,
    allow_origin: Annotated[list[str] | None, _ORIGIN] = None,
) -> None:
    """Play in the browser, and serve the JSON API."""
    ready = "Ready at {} (Ctrl-C stops it)"
    web.serve(host, port, lambda url: console.notice(ready.format(url)), allow_origin=allow_origin)
