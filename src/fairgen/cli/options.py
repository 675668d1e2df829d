"""Options that several commands share, and the parsing of their text."""

import os
from collections.abc import Sequence
from pathlib import Path

from click import Choice, Context, IntRange, Parameter, argument, option

from fairgen.core.board import Cell
from fairgen.core.errors import InputError
from fairgen.generating.request import Band
from fairgen.generating.workers import MOST_JOBS


def _out_path(context: Context, parameter: Parameter, text: str | None) -> Path | None:
    if text is None:
        return None
    if text.endswith(("/", os.sep)) and not Path(text).is_dir():
        raise InputError(f"there is no folder {text}: make it first")
    return Path(text)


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
    metavar="METRIC=LOW:HIGH",
    help="Only boards in this range; an end may be left open.",
)
jobs = option("--jobs", type=IntRange(1, MOST_JOBS), metavar="N", help="How many cores to use.")
scheduler = option("--scheduler", metavar="ADDRESS", help="Run on the Dask cluster at this address.")
report = option(
    "--format", type=Choice(["text", "json"]), default="text", help="json prints one object a line."
)
format = option("--format", metavar="NAME", help="text, json, id, svg, png or a file format.")
out = option(
    "--out", metavar="PATH", callback=_out_path, help="A file, or a folder for one file to a puzzle."
)
force = option("--force", is_flag=True, help="Overwrite a file that exists.")
solution = option("--solution", is_flag=True, help="Show the answer.")
strict = option("--strict", is_flag=True, help="Stop, with no board, instead of falling back.")

ABOUT_INPUT = "INPUT is a file, - for standard input, an ID or a puzzle URL."
input = argument("input")
inputs = argument("inputs", metavar="INPUT...", nargs=-1, required=True)
kind = option("--puzzle", "kind", metavar="NAME", help="The kind of puzzle, where the input leaves it open.")
start = option("--start", metavar="ROW,COL", help="The first click, counted from 0.")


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
