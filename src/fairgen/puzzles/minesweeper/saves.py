"""A game as JSON: its moves, and the record of its board or the settings from which that will be made.

Its "given" has every open cell, and "began" has those that were given before the first move.
"""

import json
from collections.abc import Iterable, Mapping
from typing import Any, NamedTuple

from fairgen import Cell, InputError, Puzzle, parse
from fairgen.core.parameters import sampler_from
from fairgen.generating.settings import Settings
from fairgen.puzzles.minesweeper.field import Minefield
from fairgen.puzzles.minesweeper.sampler import Minesweeper
from fairgen.storage.record import make_record

_SETTINGS = {"seed", "index", "daily", "strict", *Settings.__annotations__}


class Save(NamedTuple):
    board: Minefield | Puzzle
    settings: Mapping[str, Any]
    moves: list[Any]


def write_save(save: Save, opened: Iterable[Cell]) -> str:
    board = save.board
    if isinstance(board, Puzzle):
        data = make_record(board.sampler, board.board) | ({"credits": board.credits} if board.credits else {})
        data |= {"level": board.level, "missed": board.missed, "began": data["given"]}
        data["given"] = sorted({*map(tuple, data["given"]), *opened})
        del data["id"]  # which holds the board as it began
    else:
        settings = {name: value for name, value in save.settings.items() if name in _SETTINGS}
        data = make_record(board, None, settings=settings)
    return json.dumps(data | {"moves": save.moves}, default=_plain)


def read_save(text: str | bytes, kind: type[Minefield] | None) -> Save:
    from fairgen.puzzles.minesweeper.variants import MINEFIELDS

    try:
        data = json.loads(text.removeprefix("\ufeff") if isinstance(text, str) else text)
    except (ValueError, TypeError, RecursionError) as error:
        raise InputError(f"a saved game is JSON, and this is not: {error}") from None
    moves = data.get("moves") if isinstance(data, dict) else None
    if not (isinstance(moves, list) and all(isinstance(move, list) and len(move) == 2 for move in moves)):
        raise InputError('a saved game is a JSON object whose "moves" are each [action, [row, column]]')
    kind = kind or next((each for each in MINEFIELDS if each.name == data.get("puzzle")), Minesweeper)
    if "settings" not in data:
        if "began" not in data:
            raise InputError('a saved game has "began", or else "settings" if it has not begun')
        board = {key: value for key, value in data.items() if key not in ("began", "moves")}
        return Save(parse(board | {"given": data["began"]}, kind)[0], {}, moves)
    if (data.get("format"), data.get("puzzle")) != (1, kind.name):
        raise InputError(
            f"expected format 1 of {kind.name}; got {data.get('format')!r} of {data.get('puzzle')!r}"
        )
    params, settings = data.get("params"), data["settings"]
    if not (isinstance(params, dict) and isinstance(settings, dict) and settings.keys() <= _SETTINGS):
        raise InputError(
            f'a game that has not begun has "params", and "settings" from {", ".join(sorted(_SETTINGS))}'
        )
    return Save(sampler_from(kind, params), settings, moves)


def _plain(value: Any) -> Any:
    """For a date, one of NumPy's numbers, or a mapping that is no dict."""
    if isinstance(value, Mapping):
        return dict(value)
    return value.item() if hasattr(value, "item") else f"{value:%Y-%m-%d}"
