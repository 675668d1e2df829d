"""Options that several commands share, and the parsing of their text."""

import os
from collections.abc import Callable, Sequence
from pathlib import Path
from typing import TypeVar

from click import Choice, Context, IntRange, Parameter, argument, option

from fairgen.core.board import Cell
from fairgen.core.errors import InputError
from fairgen.generating.methods import describe_methods
from fairgen.generating.request import Band
from fairgen.generating.workers import MOST_JOBS

T = TypeVar("T")


def out_path(context: Context, parameter: Parameter, text: str | None) -> Path | None:
    if text is None or text == "-":
        return None
    if text.endswith(("/", os.sep)) and not Path(text).is_dir():
        raise InputError(f"there is no folder {text}: make it first")
    return Path(text)


seed = option("--seed", metavar="TEXT", help="The same seed gives the same boards.")
level = option("--level", metavar="LEVEL", help="The rules that may be used; see `fairgen list`.")
judging_level = option(
    "--level",
    metavar="LEVEL",
    help="Judge at this level. By default a record's own, or else any but the dearest.",
)
min_level = option("--min-level", metavar="LEVEL", help="Only boards that the level below cannot clear.")
bands = option(
    "--band",
    "bands",
    multiple=True,
    metavar="NAME=LOW:HIGH",
    help="Only boards with a metric, or a rule's forced uses, in this range; an end may be left open.",
)
method = option("--method", metavar="NAME", help=describe_methods())
attempts = option("--attempts", type=int, metavar="N", help="The budget for each board.")
jobs = option("--jobs", type=IntRange(1, MOST_JOBS), metavar="N", help="How many cores to use.")
scheduler = option("--scheduler", metavar="ADDRESS", help="Run on the Dask cluster at this address.")
report = option(
    "--format", type=Choice(["text", "json"]), default="text", help="json prints one object a line."
)
format = option("--format", metavar="NAME", help="text, json, id, svg, png or a file format.")
out = option("--out", metavar="PATH", callback=out_path, help="A file, or a folder for one file to a puzzle.")
force = option("--force", is_flag=True, help="Overwrite a file that exists.")
solution = option("--solution", is_flag=True, help="Show the answer.")
strict = option("--strict", is_flag=True, help="Stop, with no board, instead of falling back.")

ABOUT_INPUT = "INPUT is a file, - for standard input, an ID or a puzzle URL."
input = argument("input")
inputs = argument("inputs", metavar="INPUT...", nargs=-1, required=True)
kinds = option(
    "--puzzle",
    "kinds",
    multiple=True,
    metavar="NAME",
    help="The kind of puzzle, where the input leaves it open. Repeat it for inputs of several kinds.",
)
filled = option("--filled", metavar="SYMBOL", help="A filled cell or a mine, where a grid leaves it open.")
rows = option("--rows", metavar="KEY", help="The JSON list of the rows' clues, where its key leaves it open.")
mines = option("--mines", type=int, metavar="N", help="The board's count, for a typed Minesweeper position.")
start = option("--start", metavar="ROW,COL", help="The first click, counted from 0.")


def parse_bands(texts: Sequence[str] | None) -> dict[str, Band]:
    form = "METRIC=LOW:HIGH or RULE=LOW:HIGH, such as 3bv=150:180 or pair=10:"
    return _parse_spans("--band", form, texts or (), lambda end: float(end) if end else None)


def parse_ramps(texts: Sequence[str]) -> dict[str, tuple[int, int]]:
    return _parse_spans("--ramp", "NAME=FROM:TO in whole numbers, such as subset=1:25", texts, int)


def _parse_spans(
    flag: str, form: str, texts: Sequence[str], parse: Callable[[str], T]
) -> dict[str, tuple[T, T]]:
    spans = {}
    for text in texts:
        name, _, span = text.partition("=")
        if name in spans:
            raise InputError(f"{flag} names {name} twice")
        try:
            first, last = map(parse, span.split(":"))
        except ValueError:
            raise InputError(f"{flag} takes {form}; got {text!r}") from None
        spans[name] = first, last
    return spans


def parse_cell(text: str) -> Cell:
    try:
        row, column = map(int, text.split(","))
    except ValueError:
        raise InputError(f"--start takes ROW,COL, such as 0,0; got {text!r}") from None
    return row, column
