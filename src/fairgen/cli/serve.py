"""`fairgen serve`."""

from typing import Annotated

from fairgen import web
from fairgen.cli import console
from fairgen.cli.flags import flag


def serve(
    host: Annotated[str, flag("ADDRESS", "The address to listen on.")] = "127.0.0.1",
    port: Annotated[int, flag("N", "0 picks a free one.", min=0, max=65535)] = 8000,
    allow_origin: Annotated[
        list[str] | None, flag("URL", "A site that may call the API, or * for any.")
    ] = None,
) -> None:
    """Play in the browser, and serve the JSON API."""
    web.serve(
        host, port, lambda url: console.notice(f"Ready at {url} (Ctrl-C stops it)"), allow_origin=allow_origin
    )
