"""The JSON record: writing its parts, and reading one back. `schema.py` describes its shape."""

import json
from typing import Any

from fairgen.core.board import Board
from fairgen.core.cells import cells_of, mask_of
from fairgen.core.errors import InputError, one_of
from fairgen.core.parameters import sampler_from
from fairgen.core.puzzle import CREDITS, Puzzle, Stored, amended
from fairgen.core.registry import resolve
from fairgen.core.rows import grid_rows, parse_rows
from fairgen.core.sampler import Kind, Sampler
from fairgen.core.shortcuts import has
from fairgen.storage.ids import encode_id, unpack_id

FORMAT = 1


def make_record(sampler: Sampler, board: Board | None, /, **facts: Any) -> dict[str, Any]:
    """What every record has, around the `facts` that this one states."""
    name = {"format": FORMAT, "puzzle": sampler.name}
    if board is None:
        return {**name, "params": sampler.params, **facts}
    clues = sampler.printed_clues(board)
    return {
        **name,
        "id": encode_id(sampler, board),
        "params": sampler.params,
        **facts,
        "solution": grid_rows(board.solution, sampler.symbols),
        "given": [list(cell) for cell in cells_of(board.given)],
        "extras": {name: grid.tolist() for name, grid in board.extras.items()},
        **({} if clues is None else {"clues": clues}),
    }


def read_record(text: str, *kinds: Kind) -> Puzzle:
    """The puzzle in one JSON record, whose ID and clues must agree with its solution.

    A saved game is its board as play began, with what the player has done since as marks.
    """
    from fairgen.storage.schema import Record, Save, parse_json

    keys = json.loads(text)
    if isinstance(keys, dict) and keys.keys() & {"settings", "moves", "solution"} == {"settings", "moves"}:
        raise InputError("this saved game has no board yet: it gets one at its first click")
    record = parse_json(Record, text)
    kind = resolve(record.puzzle, kinds)
    sampler = sampler_from(kind, record.params)
    solution = parse_rows(record.solution, sampler.symbols)
    save = parse_json(Save, text) if "began" in keys and has(kind, "_marks_after") else None
    given = mask_of("the given cell", save.began if save else record.given, solution.shape)
    board = Board(solution, given, {name: parse_rows(rows, "") for name, rows in record.extras.items()})
    puzzle = Puzzle(sampler, board)
    if record.id is not None and (unpack_id(record.id)[1], record.id.split(".")[0]) != (board, kind.name):
        raise InputError("the record's id holds another board than its solution: remove the id after an edit")
    if record.clues is not None and record.clues != sampler.printed_clues(board):
        raise InputError("the record's clues disagree with its solution")
    level = record.level and one_of("level", record.level, sampler.solver.levels)
    missed = dict.fromkeys(["fair", *record.missed] if record.fair is False else record.missed)
    credits = {name: text for name, text in record.credits.items() if text and name in CREDITS}
    marks = sampler._marks_after(board, save.moves) if save else None
    stored = Stored(keys, board, is_a_save=bool(save))
    return amended(puzzle, marks=marks, credits=credits, level=level, missed=tuple(missed), _stored=stored)
