"""IDs: a kind's name, parameters and whole board in URL-safe text. docs/records.md gives the layout."""

import base64
import binascii
import io
import json
import math
import re
import struct
import zlib
from functools import lru_cache

import numpy as np
from numpy.typing import NDArray

from fairgen.core.board import Board, Grid, Mask
from fairgen.core.errors import InputError
from fairgen.core.parameters import defaults_of, sampler_from
from fairgen.core.puzzle import Puzzle
from fairgen.core.registry import resolve
from fairgen.core.sampler import NAME, Kind, Sampler

VERSION = 1
ID = re.compile(rf"({NAME.pattern})\.([A-Za-z0-9_-]{{12,}})")


def encode_id(sampler: Sampler, board: Board) -> str:
    solution = _bits(board.solution) if board._is_two_valued else _grid(board.solution)
    body = _opening(sampler._values) + solution + _given(board.given.tobytes())
    for name, grid in board.extras.items():
        body += _text(name) + _grid(grid)
    data = base64.urlsafe_b64encode(body + _checksum(sampler.name, body))
    return f"{sampler.name}.{data.rstrip(b'=').decode()}"


def decode_id(text: str, *kinds: Kind) -> Puzzle:
    kind = resolve(_split(text)[0], kinds)
    values, board = unpack_id(text)
    names = list(defaults_of(kind))
    if len(values) > len(names):
        raise InputError(f"this ID does not hold a {kind.name} board: it has {len(values)} parameters")
    # An ID made before a parameter was added holds fewer values, and the rest take their defaults.
    return Puzzle(sampler_from(kind, dict(zip(names, values, strict=False))), board)


def unpack_id(text: str) -> tuple[list[object], Board]:
    """The values of the parameters, and the board."""
    name, digits = _split(text)
    data = _from_base64(digits)
    body, checksum = data[:-4], data[-4:]
    if not body or checksum != _checksum(name, body):
        raise InputError("this ID is damaged or cut short: its checksum does not match")
    if body[0] != VERSION:
        raise InputError(
            f"this ID is of version {body[0]}, and this fairgen reads version {VERSION}: upgrade it"
        )
    try:
        return _unpack(body[1:])
    except (ValueError, TypeError, RecursionError, struct.error) as error:
        cause = error if isinstance(error, InputError) else "its contents are not laid out as one"
        raise InputError(f"this ID does not hold a {name} board: {cause}") from None


def _split(text: str) -> tuple[str, str]:
    match = ID.fullmatch(text)
    if not match:
        raise InputError("an ID is a puzzle's name, a dot, then letters, digits, - and _")
    return match[1], match[2]


def _from_base64(digits: str) -> bytes:
    """Nothing, if no bytes take that many digits."""
    try:
        return base64.urlsafe_b64decode(f"{digits}==")
    except binascii.Error:
        return b""


def _checksum(name: str, body: bytes) -> bytes:
    return zlib.crc32(name.encode() + body).to_bytes(4)


def _text(text: str) -> bytes:
    data = text.encode()
    return len(data).to_bytes(2) + data


@lru_cache(maxsize=8)
def _opening(values: str) -> bytes:
    return bytes([VERSION]) + _text(values)


def _bits(grid: Grid) -> bytes:
    """`_grid`, for zeros and ones."""
    return bytes([*grid.shape, 1]) + np.packbits(grid).tobytes()


def _grid(grid: Grid) -> bytes:
    cells = grid.view(np.uint8).reshape(-1, 1)
    depth = max(int(cells.max()).bit_length(), 1)
    return bytes([*grid.shape, depth]) + np.packbits(np.unpackbits(cells, axis=1)[:, -depth:]).tobytes()


def _is_sparse(count: int, cells: int) -> bool:
    return 16 * count < cells


@lru_cache(maxsize=8)  # the boards of a pack often share their given cells
def _given(mask: bytes) -> bytes:
    given = np.frombuffer(mask, bool)
    indices = given.nonzero()[0]
    data = indices.astype(">u2") if _is_sparse(len(indices), given.size) else np.packbits(given)
    return len(indices).to_bytes(2) + data.tobytes()


def _unpack(data: bytes) -> tuple[list[object], Board]:
    reader = _Reader(data)
    values, solution = list(json.loads(reader.text())), reader.grid()
    given = reader.given(*solution.shape)
    extras = {}
    while reader.tell() < len(data):
        name = reader.text()
        extras[name] = reader.grid()
    return values, Board(solution, given, extras)


class _Reader(io.BytesIO):
    """Takes back what `_text`, `_grid` and `_given` wrote."""

    def text(self) -> str:
        (length,) = self.numbers(">H")
        return self.read(length).decode()

    def grid(self) -> Grid:
        height, width, depth = self.numbers("BBB")
        if not 1 <= depth <= 8:
            raise InputError(f"a cell cannot take {depth} bits")
        in_high_bits = np.packbits(self.bits(height, width, depth), axis=2)[..., 0]
        return (in_high_bits >> (8 - depth)).astype(np.int8)

    def given(self, height: int, width: int) -> Mask:
        (count,) = self.numbers(">H")
        if _is_sparse(count, height * width):
            return np.isin(np.arange(height * width), self.numbers(f">{count}H")).reshape(height, width)
        return self.bits(height, width).astype(bool)

    def numbers(self, layout: str) -> tuple[int, ...]:
        return struct.unpack(layout, self.read(struct.calcsize(layout)))

    def bits(self, *shape: int) -> NDArray[np.uint8]:
        count = math.prod(shape)
        data = np.frombuffer(self.read(math.ceil(count / 8)), np.uint8)
        return np.unpackbits(data)[:count].reshape(shape)
