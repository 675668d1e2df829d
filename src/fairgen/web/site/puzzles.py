"""One puzzle's file: all that the server would have been asked about it."""

from contextlib import suppress
from typing import Any

import numpy as np

from fairgen.core.board import UNKNOWN, Cell, Grid, undecided
from fairgen.core.cells import cells_of
from fairgen.core.errors import InputError
from fairgen.core.places import counting_from, first_for_players
from fairgen.core.puzzle import Puzzle, size_of
from fairgen.puzzles.minesweeper.variants import MINEFIELDS
from fairgen.reasoning.assessment import require_start
from fairgen.reasoning.marks import with_marks
from fairgen.reasoning.solving import board_of
from fairgen.reasoning.walkthrough import walkthrough
from fairgen.storage.writing import puzzle_record
from fairgen.web.setups import LONGEST_SIDE, scene_record, setup_of, traits_of

_Changes = dict[Cell, dict[str, Any]]


def require_playable(puzzle: Puzzle) -> None:
    require_start(puzzle)
    if puzzle.is_under_way:
        raise InputError("this position holds no layout, so it cannot be played on")
    if max(size_of(puzzle)) > LONGEST_SIDE:
        raise InputError(f"too large for the page, which plays sides up to {LONGEST_SIDE}")


def stored(puzzle: Puzzle, level: str) -> dict[str, Any]:
    """Of a puzzle that is fair at `level`. Its seed and its credits are left out."""
    kind = type(puzzle.sampler)
    puzzle = Puzzle(puzzle.sampler, board := board_of(puzzle), level=level)
    page: dict[str, Any] = {"offer": traits_of(kind)}
    if kind not in MINEFIELDS:
        setup = setup_of(puzzle)
        page |= {"setup": setup | {"redraws": False}, "effects": setup["redraws"] and _effects(puzzle, setup)}
    return {
        "record": puzzle_record(puzzle),
        "start": puzzle.first_view().known,
        "solution": board.solution,
        "builds_up": kind.builds_up,
        "hints": _hints(puzzle, level),
        "page": page,
    }


def _hints(puzzle: Puzzle, level: str) -> list[dict[str, Any]]:
    hints, known = [], puzzle.first_view().known
    with counting_from(first_for_players(puzzle.sampler.solver)):
        for hint, known in walkthrough(puzzle, level):  # noqa: B007
            hints.append({key: part for key, part in hint.record().items() if key != "mistake"})
    if not np.array_equal(known, board_of(puzzle).solution):
        raise InputError("its hints do not lead to its solution, since a rule fails when more is known")
    return hints


def _effects(puzzle: Puzzle, setup: dict[str, Any]) -> dict[str, Any]:
    """What each mark changes besides showing its face: the cells that a bulb lights, or a clue uncovered."""
    first, start, solution = setup["scene"], setup["known"], setup["solution"]
    faces = {key["value"]: key["face"] for key in setup["keys"]}

    def changes(marks: Grid) -> _Changes:
        found, squares = {}, scene_record(with_marks(puzzle, marks).scene())["squares"]
        for (row, column), mark in np.ndenumerate(marks):
            plain, square = first["squares"][row][column], squares[row][column]
            plain = plain if mark == start[row, column] else plain | faces[mark]
            if square != plain:
                parts = (part for part in plain | square if plain.get(part) != square.get(part))
                found[row, column] = {part: square.get(part, "") for part in parts}
        return found

    effects: dict[tuple[int, int, int], _Changes] = {}
    finished = changes(solution)
    for cell in cells_of(start == UNKNOWN) if finished else ():
        for value in faces:
            marks = start.copy()
            marks[cell] = value
            with suppress(Exception):  # a plugin need not be able to draw a wrong mark
                effects[*cell, value] = changes(marks)
    if undecided(puzzle.sampler.settle(puzzle.first_view(), str(puzzle.level))):  # clues appear during play
        added: _Changes = {}
        for cell in cells_of(start == UNKNOWN):
            for at, parts in effects.get((*cell, solution[cell]), {}).items():
                added[at] = added.get(at, {}) | parts
        last = scene_record(with_marks(puzzle, solution).scene())
        if added != finished or last | {"squares": None} != first | {"squares": None}:
            raise InputError("its clues appear during play, and not each in a square, for one mark alone")
    return {
        ",".join(map(str, mark)): [[*cell, parts] for cell, parts in changed.items()]
        for mark, changed in effects.items()
        if changed
    }
