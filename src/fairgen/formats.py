"""What a file format is, and the one place where bytes become text."""

import codecs
from collections.abc import Callable, Iterable
from dataclasses import dataclass
from functools import cached_property
from pathlib import PurePath

from fairgen.errors import InputError
from fairgen.puzzle import Puzzle

_BYTE_ORDER_MARKS = [
    (codecs.BOM_UTF32_LE, "utf-32"),
    (codecs.BOM_UTF32_BE, "utf-32"),
    (codecs.BOM_UTF16_LE, "utf-16"),
    (codecs.BOM_UTF16_BE, "utf-16"),
]


@dataclass(frozen=True)
class Source:
    """One input: a file's contents, or an ID or URL as typed."""

    name: str
    data: bytes

    @property
    def extension(self) -> str:
        return PurePath(self.name).suffix.lower()

    @cached_property
    def text(self) -> str:
        """The contents however they were encoded, with no byte-order mark and with plain newlines."""
        return _decode(self.data).lstrip("\ufeff").replace("\r\n", "\n").replace("\r", "\n").rstrip("\x1a")

    @cached_property
    def lines(self) -> list[tuple[int, str]]:
        """Each line that is not blank, stripped, after its number."""
        numbered = enumerate(map(str.strip, self.text.split("\n")), 1)
        return [(number, line) for number, line in numbered if line]

    def error(self, cause: object, line: int | None = None) -> InputError:
        """An error to raise, naming this input and the line."""
        return InputError(f"{self.name}{'' if line is None else f', line {line}'}: {cause}")


@dataclass(frozen=True)
class Format:
    """One of a puzzle's file formats."""

    name: str

    extensions: tuple[str, ...]
    """With their dots; the first is used for writing. They only settle what the contents leave open."""

    write: Callable[[Puzzle], bytes]

    detect: Callable[[Source], bool] = lambda _: False
    """Whether the contents look like this format, even if they are broken."""

    read: Callable[[Source], Iterable[Puzzle]] = lambda _: ()

    holds: frozenset[str] = frozenset()
    """What survives writing, among "given", "marks", "title", "author", "copyright" and "license"."""

    one_line: bool = False
    """Whether a puzzle takes one line, so that a file can hold many."""


def _decode(data: bytes) -> str:
    for mark, encoding in _BYTE_ORDER_MARKS:
        if data.startswith(mark):
            return data.decode(encoding, "replace")
    # With no mark, UTF-16 shows in the zero byte beside each of the first ASCII characters.
    even, odd = data[:8:2], data[1:8:2]
    if len(data) >= 8 and len(data) % 2 == 0:
        if not any(odd) and all(even):
            return data.decode("utf-16-le", "replace")
        if not any(even) and all(odd):
            return data.decode("utf-16-be", "replace")
    try:
        return data.decode()
    except UnicodeDecodeError:
        return data.decode("cp1252", "replace")  # Latin-1, with the punctuation that Windows adds
