"""Flags that several commands share, and the parsing of their text."""

import os
from collections.abc import Callable, Sequence
from contextlib import AbstractContextManager, nullcontext
from pathlib import Path
from typing import Annotated, Any, Literal, TypeVar

from typer import Argument, Option

from fairgen.cli.cluster import cluster
from fairgen.core.board import Cell
from fairgen.core.errors import InputError
from fairgen.generating.methods import describe_methods
from fairgen.generating.request import Band
from fairgen.generating.workers.team import MOST_JOBS

T = TypeVar("T")


def parse_out(text: str) -> Path | None:
    if not text:
        raise InputError("--out is empty: name a file or a folder")
    if text.endswith(("/", os.sep)) and not Path(text).is_dir():
        raise InputError(f"there is no folder {text}: make it first")
    return None if text == "-" else Path(text)


def flag(metavar: str, help: str, *names: str, **more: Any) -> Any:
    """A flag that takes a value. It is spelled like its parameter, unless it has `names`."""
    return Option(*names, metavar=metavar, help=help, **more)


def switch(name: str, help: str) -> Any:
    return Option(name, help=help)


_INPUT = "A file, - for standard input, an ID or a puzzle URL."
_JUDGING = "Judge at this level. By default a record's own, or else any but the slowest."
_BANDS = "Only boards with a metric, or a rule's forced uses, in this range; an end may be left open."
_KINDS = "The kind of puzzle, where the input leaves it open. Repeat it for inputs of several kinds."

Seed = Annotated[str | None, flag("TEXT", "The same seed gives the same boards.")]
Level = Annotated[str | None, flag("LEVEL", "The rules that may be used; see `fairgen list`.", "--level")]
Grade = Annotated[str | None, flag("WORD", "easy, medium, hard or expert: that much logic and no more.")]
JudgingLevel = Annotated[str | None, flag("LEVEL", _JUDGING, "--level")]
MinLevel = Annotated[str | None, flag("LEVEL", "Only boards that the level below cannot clear.")]
Bands = Annotated[list[str] | None, flag("NAME=LOW:HIGH", _BANDS, "--band")]
Method = Annotated[str | None, flag("NAME", describe_methods())]
Attempts = Annotated[int | None, flag("N", "The budget for each board.")]
Jobs = Annotated[int | None, flag("N", "How many cores to use.", min=1, max=MOST_JOBS)]
Scheduler = Annotated[str | None, flag("ADDRESS", "Run on the Dask cluster at this address.")]
Report = Annotated[Literal["text", "json"], flag("text|json", "json prints one object a line.")]
FormatName = Annotated[str | None, flag("NAME", "text, json, id, task, svg, png or a file format.")]
Out = Annotated[Path | None, flag("PATH", "A file, or a folder for one file to a puzzle.", parser=parse_out)]
Force = Annotated[bool, switch("--force", "Overwrite a file that exists.")]
Resume = Annotated[bool, switch("--resume", "Carry on the pack at --out.")]
KeepOrder = Annotated[bool, switch("--keep-order", "Leave them as they come, not in chapters by stars.")]
Solution = Annotated[bool, switch("--solution", "Show the answer.")]
Strict = Annotated[bool, switch("--strict", "Stop, with no board, instead of falling back.")]

Input = Annotated[str, Argument(metavar="INPUT", help=_INPUT)]
Inputs = Annotated[list[str], Argument(metavar="INPUT", help=_INPUT)]
Kinds = Annotated[list[str] | None, flag("NAME", _KINDS, "--puzzle")]
Filled = Annotated[str | None, flag("SYMBOL", "A filled cell or a mine, where a grid leaves it open.")]
Rows = Annotated[str | None, flag("KEY", "The JSON list of the rows' clues, where its key leaves it open.")]
Mines = Annotated[int | None, flag("N", "The board's count, for a typed Minesweeper position.")]
Start = Annotated[str | None, flag("ROW,COL", "The first click, counted from 0.")]


def workers(jobs: int | None, scheduler: str | None) -> AbstractContextManager[dict[str, Any]]:
    """The `jobs` and `executor` to hand to the library."""
    return nullcontext({"jobs": jobs}) if scheduler is None else cluster(scheduler, jobs)


def parse_bands(texts: Sequence[str] | None) -> dict[str, Band]:
    form = "METRIC=LOW:HIGH or RULE=LOW:HIGH, such as 3bv=150:180 or pair=10:"
    return _parse_spans("--band", form, texts or (), lambda end: float(end) if end else None)


def parse_ramps(texts: Sequence[str] | None) -> dict[str, tuple[int, int]]:
    return _parse_spans("--ramp", "NAME=FROM:TO in whole numbers, such as subset=1:25", texts or (), int)


def _parse_spans(
    spelling: str, form: str, texts: Sequence[str], parse: Callable[[str], T]
) -> dict[str, tuple[T, T]]:
    spans = {}
    for text in texts:
        name, _, span = text.partition("=")
        if name in spans:
            raise InputError(f"{spelling} names {name} twice")
        try:
            first, last = map(parse, span.split(":"))
        except ValueError:
            raise InputError(f"{spelling} takes {form}; got {text!r}") from None
        spans[name] = first, last
    return spans


def parse_cell(text: str) -> Cell:
    try:
        row, column = map(int, text.split(","))
    except ValueError:
        raise InputError(f"--start takes ROW,COL, such as 0,0; got {text!r}") from None
    return row, column
