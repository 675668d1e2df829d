"""Loading puzzles from files, IDs, URLs and records."""

import codecs
import io
import json
import os
import re
from collections.abc import Callable, Iterator
from dataclasses import replace
from functools import partial
from itertools import chain
from pathlib import Path
from typing import BinaryIO

from fairgen.errors import InputError
from fairgen.formats import Format, Source
from fairgen.ids import ID, decode_id
from fairgen.puzzle import Puzzle
from fairgen.record import read_record
from fairgen.registry import load_all
from fairgen.sampler import Sampler

MAX_BYTES = 4 * 2**20
"""The most that one file, or one record of a pack, may take."""


def read(source: str | os.PathLike[str], puzzle: type[Sampler] | None = None) -> Iterator[Puzzle]:
    """Every puzzle in a file or pack, or in an ID or URL given as text. A URL is never fetched.

    `puzzle` settles an input that fits several types, and supplies a type that is not installed.
    """
    if isinstance(source, str) and _is_inline(source):
        yield from parse(source, puzzle, name=source if len(source) <= 48 else f"{source[:45]}...")
        return
    try:
        with Path(source).open("rb") as file:
            yield from read_stream(file, os.fspath(source), puzzle)
    except OSError as error:
        raise InputError(f"{source}: {error.strerror}") from None


def parse(data: str | bytes, puzzle: type[Sampler] | None = None, *, name: str = "input") -> list[Puzzle]:
    """Every puzzle in the contents of a file, or in an ID or URL. It never touches the disk."""
    source = Source(name, data.encode(errors="replace") if isinstance(data, str) else data)
    if len(source.data) > MAX_BYTES:
        raise source.error(f"larger than the limit of {MAX_BYTES // 2**20} MiB")
    if not source.data.strip():
        raise source.error("empty")
    try:
        puzzles = _parse(source, puzzle)
    except InputError as error:
        raise error if str(error).startswith((f"{name}:", f"{name},")) else source.error(error) from None
    if not puzzles:
        raise source.error("holds no puzzle")
    several = len(puzzles) > 1
    return [replace(each, source=f"{name} #{n}" if several else name) for n, each in enumerate(puzzles, 1)]


def read_stream(file: BinaryIO, name: str, puzzle: type[Sampler] | None = None) -> Iterator[Puzzle]:
    """Like `parse`, except that a pack too large to hold is read a line at a time."""
    head = file.read(MAX_BYTES + 1)
    if len(head) <= MAX_BYTES or not head.removeprefix(codecs.BOM_UTF8).startswith(b'{"'):
        yield from parse(head, puzzle, name=name)
        return
    lines = chain(io.BytesIO(head + file.readline(MAX_BYTES)), iter(partial(file.readline, MAX_BYTES), b""))
    for number, line in enumerate(lines, 1):
        if line.strip():
            for each in parse(line, puzzle, name=f"{name}, line {number}"):
                yield replace(each, source=f"{name} #{number}")


def _is_inline(text: str) -> bool:
    """Whether an argument is itself a puzzle, not the name of a file."""
    if os.path.lexists(text):
        return False
    return bool(ID.fullmatch(text) or re.match(r"\s*(\{|\w+://|\d+x\d+\w*[:#])", text))


def _parse(source: Source, puzzle: type[Sampler] | None) -> list[Puzzle]:
    first = source.lines[0][1] if source.lines else ""
    if re.match(r'\{\s*("|$)', first):
        return [_on_line(source, number, read_record, text, puzzle) for number, text in _records(source)]
    if ID.fullmatch(first):
        return [_on_line(source, number, decode_id, text, puzzle) for number, text in source.lines]
    return list(_detect(source, puzzle).read(source))


def _on_line(
    source: Source, line: int, reader: Callable[..., Puzzle], text: str, puzzle: type[Sampler] | None
) -> Puzzle:
    try:
        return reader(text, puzzle)
    except InputError as error:
        raise source.error(error, line if len(source.lines) > 1 else None) from None


def _records(source: Source) -> Iterator[tuple[int, str]]:
    """Each JSON object after the number of its first line, whether they come one to a line or indented."""
    text, decoder = source.text, json.JSONDecoder()
    line, end = 1, 0
    while found := re.compile(r"\S").search(text, end):
        line += text.count("\n", end, found.start())
        try:
            _, end = decoder.raw_decode(text, found.start())
        except (ValueError, RecursionError) as error:
            raise source.error(
                f"the record is cut short or damaged: {getattr(error, 'msg', error)}", line
            ) from None
        yield line, text[found.start() : end]
        line += text.count("\n", found.start(), end)


def _detect(source: Source, puzzle: type[Sampler] | None) -> Format:
    """The format that the contents look like. The extension breaks a tie, or stands in if none fits."""
    types = [puzzle] if puzzle else load_all()[0].values()
    formats = [(each.name, format) for each in types for format in each.formats()]
    likely = [(name, format) for name, format in formats if format.detect(source)]
    named = [(name, format) for name, format in likely or formats if source.extension in format.extensions]
    choices = named if (likely and named) or len(named) == 1 else likely
    if not choices:
        known = ", ".join(sorted({"json", "id", *(format.name for _, format in formats)}))
        raise source.error(f"not in a format that fairgen reads ({known})")
    if len(names := sorted({name for name, _ in choices})) > 1:
        raise source.error(f"this could be a {' or a '.join(names)}: say which with --puzzle")
    return choices[0][1]
