"""Results go to stdout; notices and progress to stderr. All of it is text, never markup."""

import errno
import io
import logging
import os
import re
import sys
import warnings
from collections.abc import Callable, Iterable, Iterator, Sequence
from contextlib import contextmanager, suppress
from time import monotonic
from typing import Any, BinaryIO, TextIO

from rich.console import Console
from rich.text import Text

from fairgen.core.errors import InputError
from fairgen.generating.fallback import FallbackWarning
from fairgen.reasoning.verdicts import Verdict
from fairgen.render.terminal import in_ascii_unless_shown, printable
from fairgen.storage.writing import json_line

BAD_INPUT, MISSED = 2, 3

_REDRAW_SECONDS = 0.1


def standard_input() -> BinaryIO:
    if sys.stdin is None:
        raise InputError("standard input is closed, so - has nothing to read")
    return sys.stdin.buffer


def standard_output() -> TextIO:
    if sys.stdout is None:
        raise OSError(errno.EBADF, "standard output is closed")
    return sys.stdout


def flush() -> None:
    if sys.stdout is not None:
        sys.stdout.flush()


def abandon_output() -> None:
    """If standard output cannot be written, drop what is waiting, or Python complains as it exits."""
    try:
        flush()
    except OSError:
        os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())


def say(text: str | Text = "", style: str = "") -> None:
    """A line or a drawing. A Text has been made safe already."""
    _print(text if isinstance(text, Text) else Text(printable(text), style), standard_output())


def say_json(data: object) -> None:
    say_bytes(json_line(data))


def say_bytes(data: bytes) -> None:
    standard_output().flush()
    standard_output().buffer.write(data)


def say_table(headings: Sequence[str], rows: Iterable[Sequence[object]]) -> None:
    """Columns set to the right. No figure is ever cut to fit a narrow terminal."""
    lines = [list(headings), *([printable(cell) for cell in row] for row in rows)]
    widths = [max(map(len, column)) for column in zip(*lines, strict=True)]
    for line in lines:
        say("  ".join(map(str.rjust, line, widths)), "bold" if line is lines[0] else "")


def notice(text: object, style: str = "") -> None:
    with suppress(OSError):  # whoever next writes a result hears of it
        flush()
    if sys.stderr is not None:
        with suppress(OSError):
            _print(Text(printable(text), style), sys.stderr)


def fail(error: object, code: int = BAD_INPUT) -> int:
    notice(f"error: {error}", "red")
    return code


def warn(text: object) -> None:
    notice(f"warning: {text}", "yellow")


def say_verdict(source: str, verdict: Verdict) -> None:
    if verdict.warning:
        warn(f"{source}: {verdict.warning}")
    elif verdict.caveat:
        notice(f"{source}: {verdict.caveat}")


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
        sys.stdout.reconfigure(errors="backslashreplace")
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
    if sys.stderr is None or not sys.stderr.isatty():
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


def _print(text: Text, stream: TextIO) -> None:
    text = in_ascii_unless_shown(text, stream.encoding or "utf-8")
    console = Console(stderr=stream is sys.stderr, soft_wrap=True)
    # Under a progress bar, the bar's own stream makes room.
    if console.is_terminal and console.file is stream:
        console.print(text)
    else:
        stream.write(f"{text.plain}\n")
