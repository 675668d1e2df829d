"""The JSON record: writing its parts, and reading one back. `schema.py` describes its shape."""

from collections.abc import Sequence
from typing import Any

import numpy as np

from fairgen.core.board import MAX_SIDE, UNKNOWN, Board, Grid, cells_of, grid_rows, mask_of
from fairgen.core.errors import InputError, one_of
from fairgen.core.options import sampler_from
from fairgen.core.puzzle import CREDITS, Puzzle
from fairgen.core.registry import resolve
from fairgen.core.sampler import Kind, Sampler
from fairgen.storage.ids import decode_id, encode_id

FORMAT = 1


def board_fields(sampler: Sampler, board: Board) -> dict[str, Any]:
    """The part of a record that holds the board."""
    data = {
        "solution": grid_rows(board.solution, sampler.symbols),
        "given": [list(cell) for cell in cells_of(board.given)],
        "extras": {name: grid.tolist() for name, grid in board.extras.items()},
    }
    if (clues := sampler.printed_clues(board)) is not None:
        data["clues"] = clues
    return data


def heading(sampler: Sampler, board: Board) -> dict[str, Any]:
    return {"format": FORMAT, "puzzle": sampler.name, "id": encode_id(sampler, board)}


def parse_rows(rows: Sequence[str | Sequence[int]], symbols: str, unknown: str = "") -> Grid:
    """A grid from rows of `symbols`, or of numbers. A character of `unknown` stands for UNKNOWN."""
    values = dict.fromkeys(unknown, UNKNOWN) | {symbol: value for value, symbol in enumerate(symbols)}
    if not 0 < len(rows) <= MAX_SIDE or not 0 < len(rows[0]) <= MAX_SIDE:
        raise InputError(f"a grid's sides run from 1 to {MAX_SIDE}")
    grid = np.empty((len(rows), len(rows[0])), np.int8)
    for number, row in enumerate(rows):
        if len(row) != grid.shape[1]:
            raise InputError(f"row {number} has {len(row)} cells, but row 0 has {grid.shape[1]}")
        if isinstance(row, str) and (strangers := [symbol for symbol in row if symbol not in values]):
            raise InputError(f"row {number} holds {strangers[0]!r}; a cell is one of {''.join(values)!r}")
        if not isinstance(row, str) and not all(-128 <= value <= 127 for value in row):
            raise InputError(f"row {number} holds a value outside -128 to 127")
        grid[number] = [values[symbol] for symbol in row] if isinstance(row, str) else row
    return grid


def read_record(text: str, kind: Kind | None = None) -> Puzzle:
    """The puzzle in one JSON record, whose ID and clues must agree with its solution."""
    from fairgen.storage.schema import parse_record

    record = parse_record(text)
    kind = resolve(record.puzzle, kind)
    sampler = sampler_from(kind, record.params)
    solution = parse_rows(record.solution, sampler.symbols)
    given = mask_of("the given cell", record.given, solution.shape)
    board = Board(solution, given, {name: parse_rows(rows, "") for name, rows in record.extras.items()})
    sampler.validate(board)
    if record.id is not None and decode_id(record.id, kind).board != board:
        raise InputError("the record's id holds another board than its solution: remove the id after an edit")
    if record.clues is not None and record.clues != sampler.printed_clues(board):
        raise InputError("the record's clues disagree with its solution")
    level = record.level and one_of("level", record.level, sampler.solver.levels)
    missed = dict.fromkeys(["fair", *record.missed] if record.fair is False else record.missed)
    credits = {name: text for name, text in record.credits.items() if text and name in CREDITS}
    return Puzzle(sampler, board, credits=credits, level=level, missed=tuple(missed))
