"""What a file format is, the one place where bytes become text, and the steps that readers share."""

import re
from collections.abc import Callable, Iterable, Iterator, Sequence
from contextlib import contextmanager
from dataclasses import dataclass, field
from functools import cached_property
from pathlib import PurePath

from fairgen.core.board import MAX_SIDE
from fairgen.core.display import brief
from fairgen.core.errors import InputError
from fairgen.core.puzzle import Puzzle
from fairgen.core.stopping import checkpoint


@dataclass(frozen=True)
class Source:
    """One input: a file's contents, or an ID or URL as typed."""

    name: str
    data: bytes

    puzzle: str | None = field(default=None, kw_only=True)
    """The name of the kind, if it was asked for."""

    filled: str | None = field(default=None, kw_only=True)
    """The symbol of a filled cell or a mine, if that was said."""

    rows: str | None = field(default=None, kw_only=True)
    """The key that holds the rows' clues, if that was said."""

    mines: int | None = field(default=None, kw_only=True)
    """How many the board of a position holds, if that was said."""

    def __repr__(self) -> str:
        return brief(self, self.name, f"{len(self.data):,} bytes")

    @property
    def extension(self) -> str:
        return PurePath(self.name).suffix.lower()

    @cached_property
    def text(self) -> str:
        """The contents however they were encoded, with no byte-order mark and with plain newlines."""
        return self._decode().replace("\r\n", "\n").replace("\r", "\n").rstrip("\x1a")

    def _decode(self) -> str:
        from bs4.dammit import EncodingDetector, UnicodeDammit  # too slow to import for every command

        if not EncodingDetector.strip_byte_order_mark(self.data)[0]:  # which it would take for a failure
            return ""
        declared = EncodingDetector.find_declared_encoding(self.data)  # by XML
        encodings = ["utf-8", declared or "utf-8", "windows-1252", "latin-1"]  # the last takes any bytes
        return UnicodeDammit(self.data, user_encodings=encodings).unicode_markup or ""

    @cached_property
    def lines(self) -> list[tuple[int, str]]:
        """Each line that is not blank, stripped, after its number."""
        # Files that were joined end to end keep a byte-order mark at each joint.
        numbered = enumerate((line.lstrip("\ufeff").strip() for line in self.text.split("\n")), 1)
        return [(number, line) for number, line in numbered if line]

    def error(self, cause: object, line: int | None = None) -> InputError:
        """An error to raise, naming this input and the line."""
        return InputError(f"{self.name}{'' if line is None else f', line {line}'}: {cause}")


@dataclass(frozen=True)
class Format:
    """One of a kind's file formats."""

    name: str

    extensions: tuple[str, ...]
    """With their dots; the first is used for writing. They only settle what the contents leave open."""

    write: Callable[[Puzzle], bytes]

    detect: Callable[[Source], bool | str] = lambda _: False
    """Whether the contents look like this format, even if they are broken. Text says what they look like."""

    read: Callable[[Source], Iterable[Puzzle]] = lambda _: ()

    holds: frozenset[str] = frozenset()
    """What survives writing, among "given", "marks" and the keys of `Puzzle.credits`."""

    one_line: bool = False
    """Whether a puzzle takes one line, so that a file can hold many."""

    def __repr__(self) -> str:
        return brief(self, self.name, *self.extensions)


@contextmanager
def located(source: Source, line: int | None = None) -> Iterator[None]:
    """Put the input's name and the line on an error that gives only the cause."""
    try:
        yield
    except InputError as error:
        raise source.error(error, line) from None


def line_among_many(source: Source, line: int) -> int | None:
    """The line to name in an error, which is none for a lone ID, URL or record."""
    return line if len(source.lines) > 1 else None


def each_line(reader: Callable[[str], Puzzle], source: Source) -> Iterator[Puzzle]:
    """The puzzles of a format that has one to a line."""
    for number, line in source.lines:
        checkpoint()
        with located(source, line_among_many(source, number)):
            puzzle = reader(line)
        yield puzzle


def first_line(source: Source) -> str:
    """The first line that is not blank, stripped."""
    return source.lines[0][1] if source.lines else ""


def is_binary(source: Source) -> bool:
    """Whether the contents begin with control characters that text has no use for."""
    return bool(re.search(r"[\x00-\x08\x0e-\x1f]", source.text[:256]))


def excerpt(text: str) -> str:
    """Part of an input, quoted and short enough for a message."""
    return repr(text if len(text) <= 24 else f"{text[:21]}...")


def parse_number(name: str, text: str, low: int = 1, high: int = MAX_SIDE) -> int:
    """A number in plain digits, by default a side. `int` alone takes "1_0", and chokes on a long one."""
    if not (re.fullmatch(r"[0-9]{1,9}", text) and low <= int(text) <= high):
        raise InputError(f"{name} must be a whole number from {low} to {high}; got {excerpt(text)}")
    return int(text)


def parse_cells(
    source: Source, lines: Sequence[tuple[int, str]], symbols: str, width: int | None = None
) -> list[str]:
    """Numbered lines as rows of `symbols`, all of one width. Spaces between cells are dropped."""
    if not lines:
        raise source.error("holds no rows")
    if len(lines) > MAX_SIDE:
        raise source.error(f"a grid has at most {MAX_SIDE} rows; got {len(lines)}", lines[MAX_SIDE][0])
    rows = ["".join(line.split()) for _, line in lines]
    width = width or len(rows[0])
    for (number, _), row in zip(lines, rows, strict=True):
        if stranger := row.lstrip(symbols)[:1]:
            raise source.error(f"a cell is one of {symbols!r}; got {stranger!r}", number)
        if len(row) > MAX_SIDE:
            raise source.error(f"a grid has at most {MAX_SIDE} columns; got {len(row)}", number)
        if len(row) != width:
            raise source.error(f"this row has {len(row)} cells, but the grid is {width} wide", number)
    return rows


def join_lines(*lines: str) -> bytes:
    """The contents of a text file."""
    return "".join(f"{line}\n" for line in lines).encode(errors="replace")
