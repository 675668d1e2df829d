"""Options that several commands share, and the parsing of their text."""

import logging
import os
from collections.abc import Iterator, Sequence
from concurrent.futures import BrokenExecutor, Executor
from contextlib import contextmanager
from pathlib import Path
from typing import Annotated, Literal

from typer import Argument, Option

from fairgen.core.board import Cell
from fairgen.core.errors import InputError, needs_extra
from fairgen.generating.methods import describe_methods
from fairgen.generating.request import Band
from fairgen.generating.workers import MOST_JOBS


def _out_path(text: str) -> Path:
    if text.endswith(("/", os.sep)) and not Path(text).is_dir():
        raise InputError(f"there is no folder {text}: make it first")
    return Path(text)


Level = Annotated[str | None, Option(metavar="LEVEL", help="The rules that may be used; see `fairgen list`.")]
JudgingLevel = Annotated[
    str | None, Option(metavar="LEVEL", help="Judge at this level. By default a record's own, or else any.")
]
MinLevel = Annotated[
    str | None, Option(metavar="LEVEL", help="Only boards that the level below cannot clear.")
]
Bands = Annotated[
    list[str] | None,
    Option("--band", metavar="METRIC=LOW:HIGH", help="Only boards in this range; an end may be left open."),
]
Method = Annotated[str, Option(metavar="NAME", help=describe_methods())]
Jobs = Annotated[int | None, Option(min=1, max=MOST_JOBS, metavar="N", help="How many cores to use.")]
Scheduler = Annotated[str | None, Option(metavar="ADDRESS", help="Run on the Dask cluster at this address.")]
Report = Annotated[Literal["text", "json"], Option("--format", help="json prints one object a line.")]
Format = Annotated[str | None, Option(metavar="NAME", help="text, json, id, svg, png or a file format.")]
Out = Annotated[
    Path | None,
    Option(metavar="PATH", parser=_out_path, help="A file, or a folder for one file to a puzzle."),
]
Force = Annotated[bool, Option("--force", help="Overwrite a file that exists.")]
Solution = Annotated[bool, Option("--solution", help="Show the answer.")]
Strict = Annotated[bool, Option("--strict", help="Stop, with no board, instead of falling back.")]

_INPUT = "A file, - for standard input, an ID or a puzzle URL."
Input = Annotated[str, Argument(metavar="INPUT", help=_INPUT)]
Inputs = Annotated[list[str], Argument(metavar="INPUT...", help=_INPUT)]
KindName = Annotated[
    str | None, Option("--puzzle", metavar="NAME", help="The kind of puzzle, where the input leaves it open.")
]
Start = Annotated[str | None, Option(metavar="ROW,COL", help="The first click, counted from 0.")]

_CONNECT_SECONDS = 5


def parse_bands(texts: Sequence[str] | None) -> dict[str, Band]:
    bands: dict[str, Band] = {}
    for text in texts or ():
        name, _, span = text.partition("=")
        try:
            low, high = (float(end) if end else None for end in span.split(":"))
        except ValueError:
            raise InputError(
                f"--band takes METRIC=LOW:HIGH, such as 3bv=150:180 or sweeps=10:; got {text!r}"
            ) from None
        if name in bands:
            raise InputError(f"--band names {name} twice")
        bands[name] = low, high
    return bands


def parse_cell(text: str) -> Cell:
    try:
        row, column = map(int, text.split(","))
    except ValueError:
        raise InputError(f"--start takes ROW,COL, such as 0,0; got {text!r}") from None
    return row, column


@contextmanager
def cluster(address: str | None, jobs: int | None) -> Iterator[tuple[int | None, Executor | None]]:
    """The `jobs` and `executor` to hand to the library."""
    if address is None:
        yield jobs, None
        return
    with needs_extra("dask"):
        from distributed import Client
        from distributed.client import ClosedClientError

    for name in list(logging.root.manager.loggerDict):  # they log a traceback for each lost connection
        if name.startswith(("distributed", "tornado", "asyncio")):
            logging.getLogger(name).setLevel(logging.CRITICAL)
    try:
        client = Client(address, timeout=_CONNECT_SECONDS, set_as_default=False)
    except (OSError, ValueError, TypeError, AssertionError):
        raise InputError(f"no Dask scheduler answers at {address}: start one with `dask scheduler`") from None
    with client:
        try:
            client.wait_for_workers(1, timeout=2 * _CONNECT_SECONDS)
        except TimeoutError:
            raise InputError(f"the cluster has no workers: start some with `dask worker {address}`") from None
        threads = sum(client.nthreads().values())
        try:
            yield jobs or min(max(threads, 2), MOST_JOBS), client.get_executor(pure=False)
        except ClosedClientError:
            raise BrokenExecutor("the Dask scheduler has gone") from None
