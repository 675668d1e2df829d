"""Results go to stdout; notices and progress to stderr. All of it is text, never markup."""

import errno
import io
import logging
import os
import re
import sys
import warnings
from collections.abc import Iterable, Iterator, Sequence
from contextlib import contextmanager, suppress
from time import monotonic
from typing import Any, BinaryIO, TextIO

from rich.text import Text

from fairgen.core.errors import InputError
from fairgen.core.puzzle import Puzzle
from fairgen.core.words import counted, printable
from fairgen.generating.fallback import FallbackWarning
from fairgen.generating.workers.chunks import Progress
from fairgen.reasoning.assessment import Verdict
from fairgen.render.terminal import in_ascii_unless_shown
from fairgen.storage.writing import json_line

BAD_INPUT, MISSED = 2, 3

_FORCING_COLOUR = {"FORCE_COLOR", "TTY_COMPATIBLE"}
_FIRST_DRAW_SECONDS, _REDRAW_SECONDS = 0.5, 0.1

_bars: list[Any] = []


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
    _hide_bars()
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


def say_written(out: object, puzzles: Iterable[Puzzle]) -> int:
    """Of a book or a site, whose puzzles have been judged afresh. Returns the exit code."""
    missed = sum(bool({*each.missed} - {"fair"}) for each in puzzles)
    notice(f"Wrote {out}." + f" {counted(missed, 'puzzle')} in it missed a demand." * bool(missed))
    return MISSED if missed else 0


def in_flags(advice: object) -> str:
    """The library's advice, with method='walk' spelled as --method walk."""
    return re.sub(r"\b([a-z]+)='([^']*)'", r"--\1 \2", str(advice))


@contextmanager
def notices() -> Iterator[None]:
    """Show the library's log and warnings as plain lines."""

    class Handler(logging.Handler):
        def emit(self, record: logging.LogRecord) -> None:
            notice(in_flags(record.getMessage()), "dim")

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
def bar(what: str) -> Iterator[Progress | None]:
    """It appears only on a terminal, once the work has gone on long enough to need it."""
    if sys.stderr is None or not sys.stderr.isatty():
        yield None
        return
    from rich import console, progress

    # With no thread of its own, so that workers can be forked under it.
    options: dict[str, Any] = dict.fromkeys(["auto_refresh", "redirect_stdout", "redirect_stderr"], False)
    columns = *progress.Progress.get_default_columns(), progress.MofNCompleteColumn()
    shown = progress.Progress(*columns, console=console.Console(stderr=True), transient=True, **options)
    task, due = shown.add_task(what), monotonic() + _FIRST_DRAW_SECONDS

    def update(done: int, total: int) -> None:
        nonlocal due
        if monotonic() >= due:
            _hide_bars(but=shown)
            due, _bars[:] = monotonic() + _REDRAW_SECONDS, [shown]
            shown.update(task, completed=done, total=total, refresh=True)
            shown.start()

    try:
        yield update
    finally:
        _hide_bars()


def _hide_bars(but: object = None) -> None:
    """Make room for something to be printed. The next update brings the bar back."""
    while _bars and _bars != [but]:
        _bars.pop().stop()


def _print(text: Text, stream: TextIO) -> None:
    _hide_bars()
    text = in_ascii_unless_shown(text, stream.encoding or "utf-8")
    if stream.isatty() or _FORCING_COLOUR & os.environ.keys():
        from rich.console import Console  # slow to import, for output that has no styles

        console = Console(stderr=stream is sys.stderr, soft_wrap=True)
        if console.is_terminal:
            console.print(text)
            return
    stream.write(f"{text.plain}\n")
