"""Reading the lines of a pack that an earlier run has left, of which the last may be torn."""

import codecs
import json
from collections.abc import Iterator
from typing import Any, BinaryIO, NamedTuple

from fairgen.core.errors import InputError
from fairgen.storage.lines import MAX_BYTES, lines_of

LONGEST_TASK = 64 * 2**20  # bytes


class Line(NamedTuple):
    place: str
    text: bytes
    data: Any
    """The JSON object that it holds, or None."""

    newline: bytes

    end: int
    """The bytes of the file up to there."""

    @property
    def is_torn(self) -> bool:
        return self.data is None or not self.newline

    def refusal(self, fault: str) -> InputError:
        return InputError(f"{self.place} {fault}")


def lines_in(file: BinaryIO, longest: int = MAX_BYTES) -> Iterator[Line]:
    """Those that are not blank. Only the last may be torn."""
    end, last = 0, None
    file.seek(0)
    for number, line in enumerate(lines_of(file, most=longest), 1):
        end += len(line)
        # A crash may leave zeros where the last write should be.
        text = line.removeprefix(codecs.BOM_UTF8).strip().rstrip(b"\0")
        if not text and len(line) <= longest:
            continue
        if last and last.is_torn:
            raise last.refusal("is damaged: it is cut short")
        data, newline = load(text), line[len(line.rstrip(b"\r\n")) :]
        place = f"{file.name} cannot be resumed: line {number:,}"
        yield (last := Line(place, text, data if isinstance(data, dict) else None, newline, end))


def load(text: bytes) -> Any:
    try:
        return json.loads(text.decode())
    except (ValueError, RecursionError):
        return None
