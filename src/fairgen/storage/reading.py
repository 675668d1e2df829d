"""Loading puzzles from files, IDs, URLs and records."""

import codecs
import io
import json
import os
import re
from collections.abc import Iterator
from dataclasses import replace
from functools import partial
from itertools import chain
from pathlib import Path
from typing import BinaryIO

from fairgen.core.errors import InputError
from fairgen.core.formats import Format, Source, each_line, first_line, is_binary, line_among_many, located
from fairgen.core.puzzle import Puzzle
from fairgen.core.registry import load_all
from fairgen.core.sampler import Kind
from fairgen.storage.ids import ID, decode_id
from fairgen.storage.record import read_record

MAX_BYTES = 4 * 2**20
"""The most that one file, or one record of a pack, may take."""

_RECORD = re.compile(r'\s*+\[?\s*\{\s*("|$)')
_NEXT_RECORD = re.compile(r"[^\s\ufeff\[,\]]")
_URL = re.compile(r"\s*(\w++://|[\w-]++\.[\w.-]++/[^?\s]*+\?)")
# An ID as people paste it: with the label that the command prints, or in a link to the page.
_PASTED_ID = re.compile(rf"(?:id\s++|\w++://[^#\s]*+#)({ID.pattern})")
_GAME_ID = re.compile(r"\s*\d++[xX]\d\w*+[:#]")


def read(source: str | os.PathLike[str], puzzle: Kind | None = None) -> Iterator[Puzzle]:
    """Every puzzle in a file or pack, or in an ID or URL given as text. A URL is never fetched.

    `puzzle` settles an input that fits several kinds, and supplies a kind that is not installed.
    """
    if isinstance(source, str) and _is_inline(source):
        yield from _read_inline(source.strip(), puzzle)
        return
    name = os.fspath(source)
    if not name or "\0" in name:
        raise InputError(f"{name!r} is not the name of a file")
    try:
        with Path(source).open("rb") as file:
            yield from read_stream(file, name, puzzle)
    except IsADirectoryError:
        raise InputError(f"{name}: a folder; name the files in it, as with {Path(name, '*')}") from None
    except OSError as error:
        raise InputError(f"{name}: {error.strerror}") from None


def parse(data: str | bytes, puzzle: Kind | None = None, *, name: str = "input") -> list[Puzzle]:
    """Every puzzle in the contents of a file, or in an ID or URL. It never touches the disk."""
    source = Source(name, data.encode(errors="replace") if isinstance(data, str) else data)
    if len(source.data) > MAX_BYTES:
        raise source.error(f"larger than the limit of {MAX_BYTES // 2**20} MiB")
    if not source.lines:
        raise source.error("empty")
    try:
        puzzles = _parse(source, puzzle)
    except InputError as error:
        raise error if str(error).startswith((f"{name}:", f"{name},")) else source.error(error) from None
    if not puzzles:
        raise source.error("holds no puzzle")
    several = len(puzzles) > 1
    return [replace(each, source=f"{name} #{n}" if several else name) for n, each in enumerate(puzzles, 1)]


def read_stream(file: BinaryIO, name: str, kind: Kind | None = None) -> Iterator[Puzzle]:
    """Like `parse`, except that a pack too large to hold is read a line at a time."""
    head = file.read(MAX_BYTES + 1)
    if len(head) <= MAX_BYTES or not _is_pack(head):
        yield from parse(head, kind, name=name)
        return
    lines = chain(io.BytesIO(head + file.readline(MAX_BYTES)), iter(partial(file.readline, MAX_BYTES), b""))
    for number, line in enumerate(lines, 1):
        if line.strip():
            for each in parse(line, kind, name=f"{name}, line {number}"):
                yield replace(each, source=f"{name} #{number}")


def _is_pack(head: bytes) -> bool:
    """Whether a file opens with a record on one line, or with an ID."""
    line = head.removeprefix(codecs.BOM_UTF8).lstrip().partition(b"\n")[0].strip()
    return line.startswith(b'{"') or bool(ID.fullmatch(line.decode("latin-1")))


def _is_inline(text: str) -> bool:
    """Whether an argument is itself a puzzle, not the name of a file."""
    if os.path.lexists(text):
        return False
    return bool(
        ID.fullmatch(text.strip())
        or _PASTED_ID.match(text)
        or _RECORD.match(text)
        or _URL.match(text)
        or _GAME_ID.match(text)
    )


def _read_inline(text: str, kind: Kind | None) -> list[Puzzle]:
    name = " ".join((text if len(text) <= 48 else f"{text[:45]}...").split())
    try:
        return parse(text, kind, name=name)
    except InputError as error:
        if ID.fullmatch(text) or _GAME_ID.match(text):  # either could be a slip in a file's name
            cause = str(error).removeprefix(f"{name}: ")
            raise InputError(f"{name}: no such file, and not a usable ID: {cause}") from None
        raise


def _parse(source: Source, kind: Kind | None) -> list[Puzzle]:
    if _RECORD.match(source.text) and not is_binary(source):  # a binary format may well begin with "{"
        return list(_read_records(source, kind))
    if len(source.lines) == 1 and (pasted := _PASTED_ID.fullmatch(first_line(source))):
        return [decode_id(pasted[1], kind)]
    if ID.fullmatch(first_line(source)):
        return list(each_line(partial(decode_id, kind=kind), source))
    return _read_as_any(source, _candidates(source, kind))


def _read_records(source: Source, kind: Kind | None) -> Iterator[Puzzle]:
    for line, text in _records(source):
        with located(source, line_among_many(source, line)):
            record = read_record(text, kind)
        yield record


def _records(source: Source) -> Iterator[tuple[int, str]]:
    """Each JSON object after the number of its first line, be they one to a line, indented or in an array."""
    text, decoder = source.text, json.JSONDecoder()
    line, end = 1, 0
    while found := _NEXT_RECORD.search(text, end):
        line += text.count("\n", end, found.start())
        try:
            _, end = decoder.raw_decode(text, found.start())
        except (ValueError, RecursionError) as error:
            cause = getattr(error, "msg", "it nests too deeply, or a number is too long").removesuffix(" at")
            raise source.error(
                f"the record is cut short or damaged: {cause}", line_among_many(source, line)
            ) from None
        yield line, text[found.start() : end]
        line += text.count("\n", found.start(), end)


def _candidates(source: Source, kind: Kind | None) -> list[Format]:
    """The formats that the contents look like. The extension narrows them, or stands in if none fits."""
    kinds = [kind] if kind else load_all()[0].values()
    formats: list[Format] = [format for each in kinds for format in each.formats()]
    likely = [format for format in formats if format.detect(source)]
    name = kind.name if kind else "puzzle"
    if not likely and _URL.match(source.text):
        raise source.error(f"this URL holds no {name}, and no page is fetched")
    named = [format for format in likely or formats if source.extension in format.extensions]
    if named or likely:
        return named or likely
    known = ", ".join(sorted({"json", "id", *(format.name for format in formats)}))
    raise source.error(f"not in a {name} format that fairgen reads ({known})")


def _read_as_any(source: Source, formats: list[Format]) -> list[Puzzle]:
    """What the formats make of the input, provided that those which accept it agree on the kind."""
    readings: list[list[Puzzle]] = []
    errors = []
    for format in formats:
        try:
            if puzzles := list(format.read(source)):
                readings.append(puzzles)
        except InputError as error:
            errors.append(error)
    if len(names := sorted({puzzles[0].sampler.name for puzzles in readings})) > 1:
        raise source.error(f"this could be a {' or a '.join(names)}: say which with --puzzle")
    if errors and not readings:
        raise errors[0]
    return readings[0] if readings else []
