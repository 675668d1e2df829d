"""IDs: a puzzle's name, parameters and whole board in URL-safe text. docs/records.md gives the layout."""

import base64
import io
import json
import re
import struct
import zlib

import numpy as np

from fairgen.board import Board, Grid, Mask
from fairgen.errors import InputError
from fairgen.params import build, defaults_of, parse_options
from fairgen.puzzle import Puzzle
from fairgen.registry import resolve
from fairgen.sampler import NAME, Sampler

VERSION = 1
ID = re.compile(rf"({NAME.pattern})\.([A-Za-z0-9_-]{{12,}})")


def encode_id(sampler: Sampler, board: Board) -> str:
    parts = [bytes([VERSION]), _text(sampler._values)]
    parts += [_grid(board.solution), _given(board.given)]
    for name, grid in board.extras.items():
        parts += [_text(name), _grid(grid)]
    body = b"".join(parts)
    data = base64.urlsafe_b64encode(body + _checksum(sampler.name, body))
    return f"{sampler.name}.{data.rstrip(b'=').decode()}"


def decode_id(text: str, puzzle: type[Sampler] | None = None) -> Puzzle:
    match = ID.fullmatch(text)
    if not match:
        raise InputError("an ID is a puzzle's name, a dot, then letters, digits, - and _")
    name, digits = match.groups()
    puzzle = resolve(name, puzzle)
    data = base64.urlsafe_b64decode(digits + "==") if len(digits) % 4 != 1 else b""
    body = data[:-4]
    if not body or data[-4:] != _checksum(name, body):
        raise InputError("this ID is damaged or cut short: its checksum does not match")
    if body[0] != VERSION:
        raise InputError(
            f"this ID is of version {body[0]}, and this fairgen reads version {VERSION}: upgrade it"
        )
    try:
        values, board = _unpack(body)
        # An ID made before a parameter was added holds fewer values, and the rest take their defaults.
        names = list(defaults_of(puzzle))[: len(values)]
        params = dict(zip(names, values, strict=True))
    except (ValueError, TypeError, RecursionError, struct.error) as error:
        raise InputError(f"this ID does not hold a {name} board: {error}") from None
    return Puzzle(build(puzzle, parse_options(puzzle, params)), board)


def _checksum(name: str, body: bytes) -> bytes:
    return zlib.crc32(name.encode() + body).to_bytes(4)


def _text(text: str) -> bytes:
    data = text.encode()
    return len(data).to_bytes(2) + data


def _grid(grid: Grid) -> bytes:
    depth = max(b"\1" + grid.tobytes().translate(None, b"\0\1")).bit_length()
    bits = grid if depth == 1 else np.unpackbits(grid.view(np.uint8).reshape(-1, 1), axis=1)[:, -depth:]
    return bytes([*grid.shape, depth]) + np.packbits(bits).tobytes()


def _is_sparse(count: int, cells: int) -> bool:
    return 16 * count < cells


def _given(given: Mask) -> bytes:
    indices = given.ravel().nonzero()[0]
    data = indices.astype(">u2") if _is_sparse(len(indices), given.size) else np.packbits(given)
    return len(indices).to_bytes(2) + data.tobytes()


def _unpack(body: bytes) -> tuple[list[object], Board]:
    stream = io.BytesIO(body[1:])

    def take(layout: str) -> tuple[int, ...]:
        return struct.unpack(layout, stream.read(struct.calcsize(layout)))

    def text() -> str:
        return stream.read(*take(">H")).decode()

    def bits(*shape: int) -> np.ndarray:
        count = int(np.prod(shape))
        return np.unpackbits(np.frombuffer(stream.read(-(-count // 8)), np.uint8))[:count].reshape(shape)

    def grid() -> Grid:
        height, width, depth = take("BBB")
        if not 1 <= depth <= 8:
            raise ValueError(f"a cell cannot take {depth} bits")
        return (np.packbits(bits(height, width, depth), axis=2)[..., 0] >> (8 - depth)).astype(np.int8)

    values, solution = list(json.loads(text())), grid()
    (count,) = take(">H")
    if _is_sparse(count, solution.size):
        given = np.isin(np.arange(solution.size), take(f">{count}H")).reshape(solution.shape)
    else:
        given = bits(*solution.shape)
    extras = {}
    while stream.tell() < len(body) - 1:
        name = text()
        extras[name] = grid()
    return values, Board(solution, given, extras)
