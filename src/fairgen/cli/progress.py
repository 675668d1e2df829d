"""A progress bar on stderr. It has no thread of its own, so workers can be forked under it."""

import sys
from collections.abc import Iterator
from contextlib import contextmanager
from time import monotonic
from typing import Any

from fairgen.generating.workers import Progress

_FIRST_DRAW_SECONDS, _REDRAW_SECONDS = 0.5, 0.1

_shown: dict[str, Any] = {}


@contextmanager
def bar(what: str) -> Iterator[Progress | None]:
    """It appears only if stderr is a terminal, and the work goes on long enough to need it."""
    due = monotonic() + _FIRST_DRAW_SECONDS

    def update(done: int, total: int) -> None:
        nonlocal due
        if monotonic() >= due:
            _draw(what, done, total)
            due = monotonic() + _REDRAW_SECONDS

    try:
        yield update if sys.stderr is not None and sys.stderr.isatty() else None
    finally:
        clear()


def clear() -> None:
    """Make room for something to be printed. The next update brings the bar back."""
    while _shown:
        _shown.popitem()[1].stop()


def _draw(what: str, done: int, total: int) -> None:
    from rich import console, progress

    if what not in _shown:
        clear()
        _shown[what] = progress.Progress(
            *progress.Progress.get_default_columns(),
            progress.MofNCompleteColumn(),
            console=console.Console(stderr=True),
            transient=True,
            auto_refresh=False,
            redirect_stdout=False,
            redirect_stderr=False,
        )
        _shown[what].add_task(what, completed=done, total=total)
        _shown[what].start()
    _shown[what].update(_shown[what].task_ids[0], completed=done, total=total, refresh=True)
