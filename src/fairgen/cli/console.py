"""Results go to stdout; notices and progress to stderr. All of it is text, never markup."""

import io
import logging
import re
import sys
import warnings
from collections.abc import Callable, Iterable, Iterator, Sequence
from contextlib import contextmanager
from time import monotonic
from typing import Any

from rich.console import Console
from rich.text import Text

from fairgen.generating.fallback import FallbackWarning
from fairgen.render.terminal import printable
from fairgen.storage.writing import json_line

BAD_INPUT, MISSED = 2, 3

_REDRAW_SECONDS = 0.1


def say(text: str | Text = "", style: str = "") -> None:
    """A line or a drawing. A Text has been made safe already."""
    _print(text if isinstance(text, Text) else Text(printable(text), style), stderr=False)


def say_json(data: object) -> None:
    say_bytes(json_line(data))


def say_bytes(data: bytes) -> None:
    sys.stdout.flush()
    sys.stdout.buffer.write(data)


def say_table(headings: Sequence[str], rows: Iterable[Sequence[object]]) -> None:
    """Columns set to the right. No figure is ever cut to fit a narrow terminal."""
    lines = [list(headings), *([printable(cell) for cell in row] for row in rows)]
    widths = [max(map(len, column)) for column in zip(*lines, strict=True)]
    for line in lines:
        say("  ".join(map(str.rjust, line, widths)), "bold" if line is lines[0] else "")


def notice(text: object, style: str = "") -> None:
    sys.stdout.flush()
    _print(Text(printable(text), style), stderr=True)


def fail(error: object, code: int = BAD_INPUT) -> int:
    notice(f"error: {error}", "red")
    return code


def warn(text: object) -> None:
    notice(f"warning: {text}", "yellow")


def in_flags(advice: object) -> str:
    """The library's advice, with method='walk' spelled as --method walk."""
    return re.sub(r"\b([a-z]+)='([^']*)'", r"--\1 \2", str(advice))


def settings(values: dict[str, Any]) -> str:
    """Such as "width 9, start 4,4"."""
    return ", ".join(f"{name} {spell(value)}" for name, value in values.items())


def spell(value: object) -> str:
    """A value as it is typed on the command line."""
    return ",".join(map(spell, value)) or "none" if isinstance(value, list | tuple) else str(value)


@contextmanager
def notices() -> Iterator[None]:
    """Show the library's log and warnings as plain lines."""

    class Handler(logging.Handler):
        def emit(self, record: logging.LogRecord) -> None:
            notice(record.getMessage(), "dim")

    if isinstance(sys.stdout, io.TextIOWrapper):
        sys.stdout.reconfigure(errors="replace")
    log, handler = logging.getLogger("fairgen"), Handler()
    log.setLevel(logging.INFO)
    log.addHandler(handler)
    try:
        with warnings.catch_warnings():
            warnings.simplefilter("always", FallbackWarning)
            warnings.showwarning = lambda message, *_, **__: warn(in_flags(message))
            yield
    finally:
        log.removeHandler(handler)


@contextmanager
def progress(what: str) -> Iterator[Callable[[int, int], None]]:
    """A bar, if stderr is a terminal. It has no thread of its own, so workers can be forked under it."""
    if not sys.stderr.isatty():
        yield lambda done, total: None
        return
    from rich.progress import MofNCompleteColumn, Progress

    columns = *Progress.get_default_columns(), MofNCompleteColumn()
    console = Console(stderr=True)
    with Progress(
        *columns, console=console, transient=True, auto_refresh=False, redirect_stdout=False
    ) as bar:
        task, drawn = bar.add_task(what, total=None), 0.0

        def update(done: int, total: int) -> None:
            nonlocal drawn
            if monotonic() > drawn + _REDRAW_SECONDS:
                bar.update(task, completed=done, total=total, refresh=True)
                drawn = monotonic()

        yield update


def _print(text: Text, *, stderr: bool) -> None:
    stream, console = sys.stderr if stderr else sys.stdout, Console(stderr=stderr, soft_wrap=True)
    if (
        console.is_terminal and console.file is stream
    ):  # under a progress bar, the bar's own stream makes room
        console.print(text)
    else:
        stream.write(f"{text.plain}\n")
