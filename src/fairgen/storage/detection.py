"""Telling which format an input is in, and reading it as that."""

import json
import re
from collections.abc import Iterator
from functools import partial

from fairgen.core.errors import InputError
from fairgen.core.formats import Format, Source, each_line, first_line, is_binary, line_among_many, located
from fairgen.core.puzzle import Puzzle
from fairgen.core.registry import load_all
from fairgen.core.sampler import Kind
from fairgen.core.stopping import checkpoint
from fairgen.storage.ids import ID, decode_id
from fairgen.storage.record import read_record

_RECORD = re.compile(r'\s*+\[?\s*\{\s*("|$)')
_NEXT_RECORD = re.compile(r"[^\s\ufeff\[,\]]")
_URL = re.compile(r"\s*(\w++://|[\w-]++\.[\w.-]++/[^?\s]*+\?)")
# An ID as people paste it: with the label that the command prints, or in a link to the page.
_PASTED_ID = re.compile(rf"(?:id\s++|\w++://[^#\s]*+#)({ID.pattern})")
_GAME_ID = re.compile(r"\s*\d++[xX]\d\w*+[:#]")


def is_id(text: str) -> bool:
    """Whether it looks like one of fairgen's IDs, or of Simon Tatham's."""
    return bool(ID.fullmatch(text.strip()) or _GAME_ID.match(text))


def is_puzzle(text: str) -> bool:
    """Whether it looks like an ID, a record or a URL."""
    return bool(is_id(text) or _PASTED_ID.match(text) or _RECORD.match(text) or _URL.match(text))


def puzzles_in(source: Source, kind: Kind | None, one_line: bool = False) -> list[Puzzle]:
    """With `one_line`, only formats that take a line for a puzzle are tried."""
    if _RECORD.match(source.text) and not is_binary(source):  # a binary format may well begin with "{"
        return list(_read_records(source, kind))
    if len(source.lines) == 1 and (pasted := _PASTED_ID.fullmatch(first_line(source))):
        return [decode_id(pasted[1], kind)]
    if ID.fullmatch(first_line(source)):
        return list(each_line(partial(decode_id, kind=kind), source))
    return _read_as_any(source, _candidates(source, kind, one_line))


def _read_records(source: Source, kind: Kind | None) -> Iterator[Puzzle]:
    for line, text in _records(source):
        checkpoint()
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


def _candidates(source: Source, kind: Kind | None, one_line: bool) -> list[Format]:
    """The formats that the contents look like. The extension narrows them, or stands in if none fits."""
    kinds = [kind] if kind else load_all()[0].values()
    formats: list[Format] = [
        format for each in kinds for format in each.formats() if format.one_line or not one_line
    ]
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
