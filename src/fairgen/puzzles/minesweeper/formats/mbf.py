"""MBF: the width, the height, the mine count in two bytes, then each mine's x and y. Raw, or as hex."""

import re
import struct
from collections.abc import Iterator

import numpy as np

from fairgen import InputError, Puzzle, Source
from fairgen.kit import excerpt, first_line, is_binary, join_lines, located, whole_number
from fairgen.puzzles.minesweeper.formats.building import Kind, cell_at, from_layout, layout_of

_HEADER = struct.Struct(">BBH")


def detect_raw(source: Source) -> bool:
    """MBF has no signature, so the header must fit the length or, if that is wrong, fit the mines."""
    if len(source.data) < _HEADER.size:
        return False
    width, height, count = _HEADER.unpack_from(source.data)
    places = source.data[_HEADER.size :]
    if not (width and height and count <= width * height):
        return False
    return len(places) == 2 * count or (
        is_binary(source) and max(places[::2], default=0) < width and max(places[1::2], default=0) < height
    )


def detect_hex(source: Source) -> bool | str:
    """A header's worth of bytes, which are not a grid's row of zeros or the sides in an ID."""
    line = first_line(source)
    is_hex = bool(re.match(r"(?!00|.*:)([0-9a-fA-F]{2}\s*){4}", line))
    return "format mbf-hex" if is_hex and line.isdigit() else is_hex  # as text it yields to a Sudoku's line


def read_raw(kind: Kind, source: Source) -> Iterator[Puzzle]:
    with located(source):
        puzzle = _decode(kind, source.data)
    yield puzzle


def read_hex(kind: Kind, source: Source) -> Iterator[Puzzle]:
    data = bytearray()
    for number, line in source.lines:
        for word in line.split():
            try:
                data += bytes.fromhex(word)
            except ValueError:
                raise source.error(f"a byte takes two hex digits; got {excerpt(word)}", number) from None
    with located(source, source.lines[0][0] if len(source.lines) == 1 else None):
        puzzle = _decode(kind, bytes(data))
    yield puzzle


def write_raw(puzzle: Puzzle) -> bytes:
    mines = layout_of(puzzle)
    height, width = mines.shape
    places = np.argwhere(mines)[:, ::-1].astype(np.uint8)
    return _HEADER.pack(width, height, len(places)) + places.tobytes()


def write_hex(puzzle: Puzzle) -> bytes:
    return join_lines(write_raw(puzzle).hex(" "))


def _decode(kind: Kind, data: bytes) -> Puzzle:
    if len(data) < _HEADER.size:
        raise InputError(f"cut short: an MBF header takes {_HEADER.size} bytes; got {len(data)}")
    width, height, count = _HEADER.unpack_from(data)
    if len(data) != (length := _HEADER.size + 2 * count):
        fault = "cut short" if len(data) < length else "too long"
        raise InputError(f"{fault}: an MBF with {count} mines takes {length} bytes; got {len(data)}")
    mines = np.zeros((whole_number("the height", height, 1), whole_number("the width", width, 1)), bool)
    for x, y in struct.iter_unpack("BB", data[_HEADER.size :]):
        cell = cell_at("the mine", x, y, mines.shape)
        if mines[cell]:
            raise InputError(f"the mine at x={x}, y={y} is listed twice")
        mines[cell] = True
    return from_layout(kind, mines)
