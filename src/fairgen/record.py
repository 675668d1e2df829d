"""The JSON record: writing its parts, and reading one back. `fairgen.schema` describes its shape."""

from collections.abc import Sequence
from typing import Any

import numpy as np

from fairgen.board import MAX_SIDE, UNKNOWN, Board, Grid, cells_of, on_board
from fairgen.errors import InputError, one_of
from fairgen.ids import decode_id, encode_id
from fairgen.params import build, parse_options
from fairgen.puzzle import CREDITS, Puzzle
from fairgen.registry import resolve
from fairgen.request import Request
from fairgen.sampler import Sampler

FORMAT = 1


def request_fields(request: Request, seed: str, index: int) -> dict[str, Any]:
    """The part of a record that says what was asked for."""
    return {
        "params": request.sampler.params,
        "seed": seed,
        "index": index,
        "level": request.level,
        "method": request.method,
        "request": {
            "min_level": request.min_level,
            "bands": {name: list(band) for name, band in request.bands.items()},
            "max_attempts": request.attempts,
            "mix": request.mix,
        },
    }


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


def grid_rows(grid: Grid, symbols: str) -> list[str] | list[list[int]]:
    """Rows of symbols, or rows of numbers if some value has no symbol."""
    values, width = grid.tobytes(), grid.shape[1]
    if values.translate(None, bytes(range(len(symbols)))):
        return grid.tolist()  # type: ignore[no-any-return]
    text = values.decode().translate(symbols)
    return [text[start : start + width] for start in range(0, len(text), width)]


def parse_rows(rows: Sequence[str | Sequence[int]], symbols: str, unknown: str = "") -> Grid:
    """The inverse of `grid_rows`. A character of `unknown` stands for UNKNOWN."""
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


def read_record(text: str, puzzle: type[Sampler] | None = None) -> Puzzle:
    """The puzzle in one JSON record, whose ID and clues must agree with its solution."""
    from fairgen.schema import parse_record

    record = parse_record(text)
    puzzle = resolve(record.puzzle, puzzle)
    sampler = build(puzzle, parse_options(puzzle, record.params))
    solution = parse_rows(record.solution, sampler.symbols)
    given = np.zeros(solution.shape, bool)
    for cell in record.given:
        given[on_board("the given cell", cell, solution.shape)] = True
    board = Board(solution, given, {name: parse_rows(rows, "") for name, rows in record.extras.items()})
    sampler.validate(board)
    if record.id is not None and decode_id(record.id, puzzle).board != board:
        raise InputError("the record's id holds another board than its solution: remove the id after an edit")
    if record.clues is not None and record.clues != sampler.printed_clues(board):
        raise InputError("the record's clues disagree with its solution")
    level = record.level and one_of("level", record.level, sampler.solver.levels)
    missed = dict.fromkeys(["fair"] * (record.fair is False) + record.missed)
    credits = {name: text for name, text in record.credits.items() if text and name in CREDITS}
    return Puzzle(sampler, board, credits=credits, level=level, missed=tuple(missed))
