"""`fairgen serve`."""

from click import IntRange, command, option

from fairgen import web
from fairgen.cli import console


@command()
@option("--host", default="127.0.0.1", help="The address to listen on.")
@option("--port", type=IntRange(0, 65535), default=8000, help="0 picks a free one.")
@option(
    "--allow-origin", multiple=True, metavar="URL", help="A site whose pages may call the API, or * for any."
)
def serve(host: str, port: int, allow_origin: tuple[str, ...]) -> None:
    """Play in the browser, and serve the JSON API."""
    web.serve(
        host,
        port,
        ready=lambda url: console.notice(f"Ready at {url} (Ctrl-C stops it)"),
        allow_origin=allow_origin,
    )
