"""Loading puzzles from files, IDs, URLs and records."""

import json
import os
import re
from collections.abc import Callable, Iterator, Mapping, Sequence
from itertools import chain, islice
from pathlib import Path
from typing import Any, BinaryIO, TypeAlias

from fairgen.core.errors import InputError
from fairgen.core.formats import Source
from fairgen.core.puzzle import Puzzle, amended
from fairgen.core.registry import load
from fairgen.core.sampler import Kind
from fairgen.storage.detection import is_id, is_puzzle, is_record, is_task, puzzles_in
from fairgen.storage.ids import ID
from fairgen.storage.lines import MAX_BYTES, lines_of

OnError: TypeAlias = Callable[[InputError], object]

Kinds: TypeAlias = Kind | str | Sequence[Kind | str]

_Item: TypeAlias = Puzzle | InputError

_LONGEST_NAME = 48
_MOST_LINES = 1_000_000
_MOST_BAD_LINES = 100  # a file that opens with more is no list of puzzles
_OPENS_RECORD = re.compile(r"\[?\s*\{")


def read(
    source: str | os.PathLike[str],
    puzzle: Kinds | None = None,
    *,
    on_error: OnError | None = None,
    filled: str | None = None,
    rows: str | None = None,
    mines: int | None = None,
) -> Iterator[Puzzle]:
    """Every puzzle in a file or pack, or in an ID or URL given as text. A URL is never fetched.

    `puzzle` settles an input that fits several kinds, and supplies a kind that is not installed. It is a
    name, a class or a list of them. In a file of records, IDs or URLs, a bad line raises, unless there is an
    `on_error` to hand its error to.

    Where a file leaves it open, `filled` is the symbol of a filled cell or a mine, `rows` is the key of the
    JSON list that holds the rows' clues, and `mines` is the count on the board of a Minesweeper position.
    """
    kinds, said = listed_kinds(puzzle), {"filled": filled, "rows": rows, "mines": mines}
    if isinstance(source, str) and is_inline(source):
        yield from _read_inline(source.strip(), kinds, on_error, **said)
        return
    name = os.fspath(source)
    if not name or "\0" in name:
        raise InputError(f"{name!r} is not the name of a file")
    try:
        with Path(source).open("rb") as file:
            yield from read_stream(file, name, kinds, on_error, **said)
    except IsADirectoryError:
        raise InputError(f"{name}: a folder; name the files in it, as with {Path(name, '*')}") from None
    except OSError as error:
        raise InputError(f"{name}: {error.strerror}") from None


def parse(
    data: str | bytes | Mapping[str, Any],
    puzzle: Kinds | None = None,
    *,
    name: str = "input",
    filled: str | None = None,
    rows: str | None = None,
    mines: int | None = None,
) -> list[Puzzle]:
    """Every puzzle in the contents of a file, or in a record, an ID or a URL. It never touches the disk."""
    if isinstance(data, Mapping):
        data = json.dumps(dict(data))
    if not isinstance(data, str | bytes | bytearray):
        raise InputError(f"parse takes text, bytes or a record; got {type(data).__name__}")
    puzzles = _parse(_source(name, data, filled=filled, rows=rows, mines=mines), listed_kinds(puzzle))
    several = len(puzzles) > 1
    return [amended(each, source=f"{name} #{n}" if several else name) for n, each in enumerate(puzzles, 1)]


def read_stream(
    file: BinaryIO, name: str, kinds: Sequence[Kind] = (), on_error: OnError | None = None, **said: Any
) -> Iterator[Puzzle]:
    """Like `parse`, except that a pack too large to hold is read a line at a time."""
    head = file.read(MAX_BYTES + 1)
    if len(head) > MAX_BYTES and _is_pack(head):
        return _good(_each_alone(_lines_of_pack(file, head), name, kinds), on_error)
    return _read_whole(head, name, kinds, on_error, **said)


def is_inline(text: str) -> bool:
    """Whether an argument is itself a puzzle, not the name of a file."""
    return not os.path.lexists(text) and is_puzzle(text)


def short_name(text: str) -> str:
    """What messages call an input that is typed in full."""
    return " ".join((text if len(text) <= _LONGEST_NAME else f"{text[: _LONGEST_NAME - 3]}...").split())


def listed_kinds(puzzle: Kinds | None) -> list[Kind]:
    given: Sequence[Any] = [] if puzzle is None else puzzle if isinstance(puzzle, list | tuple) else [puzzle]
    kinds: dict[str, Kind] = {}
    for kind in (load(each) if isinstance(each, str) else each for each in given):
        if not hasattr(kind, "formats"):
            raise InputError(f'puzzle must be a name, such as "nonogram", or a class; got {kind!r}')
        if kinds.setdefault(kind.name, kind) is not kind:
            raise InputError(f"two of the puzzles that were named are called {kind.name!r}: name one")
    return list(kinds.values())


def _read_inline(text: str, kinds: Sequence[Kind], on_error: OnError | None, **said: Any) -> Iterator[Puzzle]:
    name = short_name(text)
    try:
        return _read_whole(text, name, kinds, on_error, **said)
    except InputError as error:
        if is_id(text):  # it could be a slip in a file's name
            cause = str(error).removeprefix(f"{name}: ")
            raise InputError(f"{name}: no such file, and not a usable ID: {cause}") from None
        raise


def _read_whole(
    data: str | bytes, name: str, kinds: Sequence[Kind], on_error: OnError | None, **said: Any
) -> Iterator[Puzzle]:
    try:
        return iter(parse(data, kinds, name=name, **said))
    except InputError:
        if on_error is None or len(data) > MAX_BYTES:
            raise
        items = _each_alone(_entries(_source(name, data)), name, kinds)
        first = list(islice(items, _MOST_BAD_LINES))
        if not any(isinstance(item, Puzzle) for item in first):
            raise
        return _good(chain(first, items), on_error)


class _Text(Source):
    """An input that came as text, so its encoding is known."""

    def _decode(self) -> str:
        return self.data.decode("utf-8-sig")


def _source(name: str, data: str | bytes | bytearray, **said: Any) -> Source:
    if isinstance(data, str):
        return _Text(name, data.encode(errors="replace"), **said)
    return Source(name, bytes(data), **said)


def _parse(source: Source, kinds: Sequence[Kind], one_line: bool = False) -> list[Puzzle]:
    if len(source.data) > MAX_BYTES:
        raise source.error(f"larger than the limit of {MAX_BYTES // 2**20} MiB")
    if source.text.count("\n") > _MOST_LINES:
        raise source.error(f"longer than the limit of {_MOST_LINES:,} lines")
    if not source.lines:
        raise source.error("empty")
    try:
        puzzles = puzzles_in(source, kinds, one_line)
    except InputError as error:
        is_located = str(error).startswith((f"{source.name}:", f"{source.name},"))
        raise error if is_located else source.error(error) from None
    if not puzzles:
        raise source.error("holds no puzzle")
    return puzzles


# A list of puzzles, an entry at a time. Each entry comes after its line's number and its own.


def _is_pack(head: bytes) -> bool:
    """Whether a file opens with a record on one line, or with an ID, give or take some bad lines."""
    for data in head.lstrip().splitlines()[:_MOST_BAD_LINES]:
        line = data.decode("utf-8-sig", "replace").strip()
        if ID.fullmatch(line) or (line.startswith('{"') and (is_record(line) or is_task(line))):
            return True
    return False


def _lines_of_pack(file: BinaryIO, head: bytes) -> Iterator[tuple[int, int, bytes]]:
    number, begins_line = 0, True
    for part in lines_of(file, head):
        number += begins_line
        if begins_line and part.strip():
            yield number, number, part
        begins_line = part.endswith((b"\n", b"\r"))


def _entries(source: Source) -> Iterator[tuple[int, int, bytes]]:
    """Each line, except that an indented record keeps the lines that are indented under it."""
    entries: list[tuple[int, list[str]]] = []
    depth = None  # the indent of a record that is still open
    for number, line in enumerate(source.text.split("\n"), 1):
        text, indent = line.strip(), len(line) - len(line.lstrip())
        is_inside = depth is not None and (indent > depth or text.startswith("}"))
        if text and is_inside and not text.startswith('{"format"'):
            entries[-1][1].append(line)
        elif text.strip("[]"):
            entries.append((number, [line]))
            depth = indent if _OPENS_RECORD.fullmatch(text) else None
    return ((number, place, "\n".join(lines).encode()) for place, (number, lines) in enumerate(entries, 1))


def _each_alone(
    entries: Iterator[tuple[int, int, bytes]], name: str, kinds: Sequence[Kind]
) -> Iterator[_Item]:
    for number, place, data in entries:
        # On one line, so that an error gives no second line number.
        entry = Source(f"{name}, line {number}", data.replace(b"\n", b" "))
        try:
            puzzles = _parse(entry, kinds, one_line=True)
        except InputError as error:
            yield error
        else:
            yield from (amended(each, source=f"{name} #{place}") for each in puzzles)


def _good(items: Iterator[_Item], on_error: OnError | None) -> Iterator[Puzzle]:
    for item in items:
        if isinstance(item, Puzzle):
            yield item
        elif on_error is None:
            raise item
        else:
            on_error(item)
