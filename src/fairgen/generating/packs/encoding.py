"""Many results of one request as the lines of a pack, for less than their records would cost."""

import json
from collections.abc import Callable, Sequence
from functools import cache, lru_cache
from operator import attrgetter

import numpy as np

from fairgen.core.board import Board
from fairgen.core.cells import cells_of
from fairgen.core.parameters import plain
from fairgen.core.rows import grid_rows
from fairgen.core.sampler import Sampler
from fairgen.generating.result import Result
from fairgen.storage.writing import json_line

_SHARED = "format", "puzzle", "params", "level", "method", "request"


def record_lines(results: Sequence[Result]) -> list[bytes]:
    """`json_line(result.record())` for each, byte for byte.

    What results share is encoded once. The rest is worked out a key at a time, for all of them together,
    which keeps the code for that key in the processor's cache.
    """
    sampler, request = results[0].sampler, results[0]._request
    if request.rules or request.ramp:  # such boards take far longer than their records
        return [json_line(result.record()) for result in results]
    boards, encode = [result.board for result in results], cache(json.dumps)
    lowest, level = sampler.lowest_level, request.level
    columns = {
        "id": [f'"{result.id}"' for result in results],
        **{key: [*map(str, map(attrgetter(key), results))] for key in ("index", "undecided", "attempts")},
        **{key: [*map(encode, map(attrgetter(key), results))] for key in ("seed", "fair", "missed")},
        "needs": [encode(each.needs if each.undecided else lowest(each.board, level)) for each in results],
        "metrics": [_metrics(sampler, board, encode) for board in boards],
        "solution": _solutions(sampler.symbols, boards),
        "given": [_given(board.given.tobytes(), board.given.shape) for board in boards],
        "extras": [_extras_and_clues(sampler, board) for board in boards],
    }
    first = {key: value for key, value in results[0].record().items() if key != "clues"}
    shared = {key: json.dumps(first[key]).replace("%", "%%") for key in _SHARED}
    template = "{" + ", ".join(f'"{key}": {shared.get(key, "%s")}' for key in first) + "}\n"
    rows = zip(*(columns[key] for key in first if key not in shared), strict=True)
    return [(template % row).encode() for row in rows]


def _metrics(sampler: Sampler, board: Board, encode: Callable[[object], str]) -> str:
    metrics = sampler.measure(board).items()
    parts = [f"{encode(name)}: {n if type(n) is int else json.dumps(plain(n))}" for name, n in metrics]
    return "{" + ", ".join(parts) + "}"


def _solutions(symbols: str, boards: Sequence[Board]) -> list[str]:
    """Where each symbol stands for itself in JSON, one array holds the text of all the boards."""
    grids = [board.solution for board in boards]
    is_plain = json.dumps(symbols) == f'"{symbols}"' and len({grid.shape for grid in grids}) == 1
    table = symbols.encode(errors="replace").ljust(256, b"\0")[:256]
    cells = b"".join([grid.data for grid in grids]).translate(table)
    if not is_plain or 0 in cells:  # a value has no symbol
        return [json.dumps(grid_rows(grid, symbols)) for grid in grids]
    height, width = grids[0].shape
    text = np.empty((len(grids), height, width + 4), np.uint8)
    text[..., :width] = np.frombuffer(cells, np.uint8).reshape(-1, height, width)
    text[..., width:] = list(b'", "')
    return [f'["{rows.tobytes()[:-3].decode()}]' for rows in text]


@lru_cache(maxsize=8)  # the boards of a pack often share their given cells
def _given(mask: bytes, shape: tuple[int, ...]) -> str:
    return json.dumps(cells_of(np.frombuffer(mask, bool).reshape(shape)))


def _extras_and_clues(sampler: Sampler, board: Board) -> str:
    """The last key, and the one that may follow it."""
    extras = {name: grid.tolist() for name, grid in board.extras.items()}
    after = "" if (clues := sampler.printed_clues(board)) is None else f', "clues": {json.dumps(clues)}'
    return (json.dumps(extras) if extras else "{}") + after
