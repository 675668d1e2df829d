"""`fairgen serve`."""

from typing import Annotated

from fairgen import web
from fairgen.cli import console
from fairgen.cli.flags import flag
from fairgen.cli.kinds import find_kind

_ORIGIN = flag("URL", "A site whose pages may call the API, or * for any.")
_PUZZLE = flag("NAME", "A kind to serve, or module:Class. By default, all that are installed.")


def serve(
    host: Annotated[str, flag("ADDRESS", "The address to listen on.")] = "127.0.0.1",
    port: Annotated[int, flag("N", "0 picks a free one.", min=0, max=65535)] = 8000,
    allow_origin: Annotated[list[str] | None, _ORIGIN] = None,
    puzzle: Annotated[list[str] | None, _PUZZLE] = None,
) -> None:
    """Play in the browser, and serve the JSON API."""
    kinds = [*map(find_kind, puzzle)] if puzzle else None
    web.serve(host, port, _say_ready, allow_origin=allow_origin, puzzles=kinds)


def _say_ready(url: str) -> None:
    console.notice(f"Ready at {url} (Ctrl-C stops it)")
