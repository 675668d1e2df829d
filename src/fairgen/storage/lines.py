"""The lines of a file that may be too large to hold."""

from collections.abc import Iterator
from typing import BinaryIO

MAX_BYTES = 4 * 2**20
"""The most that one file, or one record of a pack, may take."""


def lines_of(file: BinaryIO, head: bytes = b"", most: int = MAX_BYTES) -> Iterator[bytes]:
    """Each line of `head` and the rest of the file, with its LF, CRLF or CR.

    A line over `most` bytes comes in parts, the first of them over that too.
    """
    pending = head
    while chunk := file.read(2**18):
        *whole, pending = (pending + chunk).splitlines(keepends=True)
        yield from whole
        if len(pending) > most:
            yield pending
            pending = b""
    yield from pending.splitlines(keepends=True)
