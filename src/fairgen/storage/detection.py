"""Telling which format an input is in, and reading it as that."""

import re
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import replace

from fairgen.core.errors import InputError
from fairgen.core.formats import Format, Source, each_line, first_line, is_binary, line_among_many, located
from fairgen.core.puzzle import Puzzle, Stored, amended, as_puzzle, reading_of
from fairgen.core.registry import load_all
from fairgen.core.sampler import Kind
from fairgen.core.stopping import checkpoint
from fairgen.core.words import alternatives
from fairgen.reasoning.solving import board_of
from fairgen.storage.documents import documents
from fairgen.storage.guesses import guess_format
from fairgen.storage.ids import ID, decode_id
from fairgen.storage.record import read_record

_RECORD = re.compile(r'\s*+\[?\s*\{\s*("|$)')
_KEYS_OF_RECORD = r'"format"\s*+:\s*+\d', r'"puzzle"\s*+:\s*+"', r'"params"\s*+:\s*+\{'
# Each key of a task, with how its text begins.
_KEYS_OF_TASK = {"id": f'{ID.pattern}"', "question": "", "answer": "", "needs": ""}
_NEXT_RECORD = r"[^\s\ufeff\[,\]]"
_MARKDOWN = re.compile(r"\[[^\]]{0,200}\](?=\()")  # the words of a link
_URL = re.compile(rf"\s*(?:{_MARKDOWN.pattern})?[(<\[\"']?(\w++://|[\w-]++\.[\w.-]++/[^?#\s]*+[?#])")
_AROUND_URL = "()<>[]\"'.,;:!?"
# An ID as people paste it: with the label that the command prints, or in a link to the page.
_PASTED_ID = re.compile(rf"(?:id\s++|\w++://[^#\s]*+#)({ID.pattern})")
_GAME_ID = re.compile(r"\s*\d++(?:[xX]\d\w*+[:#]|(?:d[a-z])?m?(?::[_a-z]|#\d))")
# Where a last dot may be a cell: in a Sudoku within a link, and in puzz.link's clues.
_DOTTED = re.compile(r"(?<![\w.])[\d.]{81}|\?\w++/\d++/\d++/[\w.-]++")
_LINE_OF_DIGITS = re.compile(r"\s*+(?:[\d._xX*-]{16,}+|[\dA-Pa-p._xX*-]{144,}+)(?:\s|$)")


def is_id(text: str) -> bool:
    """Whether it looks like one of fairgen's IDs, or of Simon Tatham's."""
    return bool(ID.fullmatch(text.strip()) or _GAME_ID.match(text))


def is_puzzle(text: str) -> bool:
    """Whether it looks like an ID, JSON, a URL or a Sudoku's line."""
    patterns = _PASTED_ID, _RECORD, _URL, _LINE_OF_DIGITS
    return is_id(text) or text.startswith("[[") or any(each.match(text) for each in patterns)


def puzzles_in(source: Source, kinds: Sequence[Kind], one_line: bool = False) -> list[Puzzle]:
    """With `one_line`, only formats that take a line for a puzzle are tried."""
    source = replace(source, puzzle=kinds[0].name) if len(kinds) == 1 else source
    if _URL.match(source.text):  # as it comes from a sentence
        lines = map(_bare_url, source.text.split("\n"))
        source = replace(source, data="\n".join(lines).encode(errors="replace"))
    if is_task(source.text):
        return _named("task", _read_tasks(source, kinds))
    if _RECORD.match(source.text) and (one_line or is_record(source.text)) and not is_binary(source):
        return _named("json", _read_records(source, kinds))
    if len(source.lines) == 1 and (pasted := _PASTED_ID.fullmatch(first_line(source))):
        return _named("id", [decode_id(pasted[1], *kinds)])
    if ID.fullmatch(first_line(source)):
        return _named("id", each_line(lambda line: decode_id(line, *kinds), source))
    return _read_as_any(source, _candidates(source, kinds, one_line))


def is_record(text: str) -> bool:
    """Whether JSON is meant as fairgen's own, by its keys. Any one of them is common elsewhere."""
    has_format, has_puzzle, has_params = (bool(re.search(key, text)) for key in _KEYS_OF_RECORD)
    return has_format or has_puzzle if has_params else has_format and has_puzzle and '"row' not in text


def is_task(text: str) -> bool:
    """People rename and drop a task's keys. Its answer must not then be read as somebody's picture."""
    if not _RECORD.match(text):
        return False
    keys = {key for key, value in _KEYS_OF_TASK.items() if re.search(rf'"{key}"\s*+:\s*+"{value}', text)}
    is_akin = "answer" in keys and not keys.isdisjoint({"id", "needs"}) and not is_record(text)
    return is_akin or keys >= {"id", "question"}


def _bare_url(line: str) -> str:
    line = _MARKDOWN.sub("", line).strip().lstrip(_AROUND_URL)
    kept = clues.end() if (clues := _DOTTED.search(line)) else 0
    return line[:kept] + line[kept:].rstrip(_AROUND_URL)


def _named(format: str, puzzles: Iterable[Puzzle]) -> list[Puzzle]:
    return [amended(each, format=format) for each in puzzles]


def _read_records(source: Source, kinds: Sequence[Kind]) -> Iterator[Puzzle]:
    """They may be one to a line, indented or in an array."""
    for line, text, _ in documents(source, "record", opening=_NEXT_RECORD):
        checkpoint()
        with located(source, line_among_many(source, line)):
            record = read_record(text, *kinds)
        yield record


def _read_tasks(source: Source, kinds: Sequence[Kind]) -> Iterator[Puzzle]:
    """Each is its ID, which is fair at the level that it needs."""
    for line, _, task in documents(source, "task", opening=_NEXT_RECORD, may_hold_tabs=True):
        checkpoint()
        with located(source, line_among_many(source, line)):
            if not (isinstance(task, dict) and ID.fullmatch(str(task.get("id")))):
                raise InputError('this task lacks its "id"')
            puzzle = as_puzzle(decode_id(task["id"], *kinds), task.get("needs"))
            missed = task.get("missed", [])
            if not (isinstance(missed, list) and all(isinstance(each, str) for each in missed)):
                raise InputError('a task\'s "missed" is a list of words')
        origin = {
            key: task[key] for key, sort in (("seed", str), ("index", int)) if type(task.get(key)) is sort
        }
        yield amended(puzzle, missed=tuple(missed), _stored=Stored(origin, board_of(puzzle), is_a_task=True))


def _candidates(source: Source, kinds: Sequence[Kind], one_line: bool) -> list[tuple[Format, bool | str]]:
    """The formats that the contents look like, with what each says of them. The extension narrows them."""
    kinds = kinds or [*load_all()[0].values()]
    formats: list[Format] = [
        format for each in kinds for format in each.formats() if format.one_line or not one_line
    ]
    verdicts = [(format, format.detect(source)) for format in formats]
    likely = [each for each in verdicts if each[1]]
    named = [each for each in likely or verdicts if source.extension in each[0].extensions]
    if likely:
        return named or sorted(likely, key=lambda each: isinstance(each[1], str))  # the surest first
    name, known = source.puzzle or "puzzle", {"json", "id", *(format.name for format in formats)}
    if _URL.match(source.text):
        raise source.error(f"this URL holds no {name}, and no page is fetched")
    what = guess_format(source, known)
    if named and not (what and is_binary(source)):
        return named
    guess = f"; it looks like {what}" if what else ""
    raise source.error(f"not in a {name} format that fairgen reads ({', '.join(sorted(known))}){guess}")


def _read_as_any(source: Source, candidates: list[tuple[Format, bool | str]]) -> list[Puzzle]:
    """What the formats make of the input, provided that those which accept it agree."""
    readings, errors = dict[str, list[Puzzle]](), []
    for format, likeness in candidates:
        what = likeness if isinstance(likeness, str) else f"format {format.name}"
        try:
            if puzzles := _named(what.removeprefix("format ").removeprefix("a "), format.read(source)):
                readings.setdefault(f"{puzzles[0].sampler.name} {puzzles[0].shape}", puzzles)
        except InputError as error:
            errors.append(error if format.one_line else InputError(f"{error} (read as {what})"))
    if len(names := sorted({puzzles[0].sampler.name for puzzles in readings.values()})) > 1:
        raise source.error(f"this could be a {' or a '.join(names)}: say which with --puzzle")
    if len(readings) > 1:
        choices = alternatives([f"a {reading_of(puzzles[0])}" for puzzles in readings.values()])
        raise source.error(f"this could be {choices}: give the file the extension of its format")
    if errors and not readings:
        raise errors[0]
    return next(iter(readings.values()), [])
