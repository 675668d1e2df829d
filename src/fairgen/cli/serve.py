"""`fairgen serve`."""

from click import IntRange, command, option

from fairgen import web
from fairgen.cli import console


@command()
@option("--host", default="127.0.0.1", help="The address to listen on.")
@option("--port", type=IntRange(0, 65535), default=8000, help="0 picks a free one.")
def serve(host: str, port: int) -> None:
    """Play in the browser, and serve the JSON API."""
    web.serve(host, port, ready=lambda url: console.notice(f"Ready at {url} (Ctrl-C stops it)"))
