"""Many results of one request as the lines of a pack, for less than their records would cost."""

import json
from collections.abc import Callable, Sequence
from functools import cache
from typing import Any

import numpy as np

from fairgen.core.board import Board, cells_of, grid_rows
from fairgen.core.params import plain
from fairgen.core.sampler import Sampler
from fairgen.generating.result import Result
from fairgen.storage.record import FORMAT
from fairgen.storage.writing import json_line


def record_lines(results: Sequence[Result]) -> list[bytes]:
    """`json_line(result.record())` for each, byte for byte.

    What results share is encoded once. The rest is worked out a key at a time, for all of them together,
    which keeps the code for that key in the processor's cache.
    """
    sampler, shared = results[0].sampler, results[0]._request
    if shared.rules or shared.ramp:  # such boards take far longer than their records
        return [json_line(result.record()) for result in results]
    asked = shared.record("", 0)
    heading, params = _keys(format=FORMAT, puzzle=sampler.name), _keys(params=asked["params"])
    request = _keys(level=asked["level"], method=asked["method"], request=asked["request"])
    encode = cache(json.dumps)
    boards = [result.board for result in results]
    columns = zip(
        results,
        [result.id for result in results],
        [result.needs for result in results],
        [_metrics(sampler, board, encode) for board in boards],
        _solutions(sampler.symbols, boards),
        _given_and_extras(boards),
        [_clues(sampler, board) for board in boards],
        strict=True,
    )
    return [
        (
            f'{{{heading}, "id": "{id}", {params}, "seed": {encode(result.seed)}, "index": {result.index}, '
            f'{request}, "fair": {encode(result.fair)}, "undecided": {result.undecided}, '
            f'"missed": {encode(result.missed)}, "attempts": {result.attempts}, "needs": {encode(needs)}, '
            f'"metrics": {{{metrics}}}, "solution": {solution}, {given_and_extras}{clues}}}\n'
        ).encode()
        for result, id, needs, metrics, solution, given_and_extras, clues in columns
    ]


def _keys(**values: Any) -> str:
    """Part of a JSON object."""
    return json.dumps(values)[1:-1]


def _metrics(sampler: Sampler, board: Board, encode: Callable[[object], str]) -> str:
    metrics = sampler.measure(board).items()
    return ", ".join(
        [f"{encode(name)}: {n if type(n) is int else json.dumps(plain(n))}" for name, n in metrics]
    )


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


def _given_and_extras(boards: Sequence[Board]) -> list[str]:
    """Boards with no extras often share the very same mask."""
    texts: list[str] = []
    for before, board in zip([None, *boards], boards, strict=False):
        if before and before.given is board.given and not (before.extras or board.extras):
            texts.append(texts[-1])
        else:
            extras = {name: grid.tolist() for name, grid in board.extras.items()}
            texts.append(_keys(given=cells_of(board.given), extras=extras))
    return texts


def _clues(sampler: Sampler, board: Board) -> str:
    clues = sampler.printed_clues(board)
    return "" if clues is None else f", {_keys(clues=clues)}"
