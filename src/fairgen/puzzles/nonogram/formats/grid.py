"""The picture itself: rows of `#` for a filled cell and `.` for an empty one.

It is also read with other symbols, from a spreadsheet, and from JSON, which may hold clues or colour instead.
"""

import re
from collections.abc import Iterator
from dataclasses import replace

import numpy as np

from fairgen import InputError, Puzzle, Source
from fairgen.core.rows import spell_rows
from fairgen.kit import MAX_SIDE, join_lines
from fairgen.puzzles.nonogram.formats.building import from_clues, parse_clue, with_goal
from fairgen.puzzles.nonogram.formats.inks import Kinds
from fairgen.puzzles.nonogram.formats.painting import from_table, is_painted
from fairgen.puzzles.nonogram.lines import Clue
from fairgen.puzzles.nonogram.solver import SYMBOLS, Margins
from fairgen.reasoning.solving import solution_of
from fairgen.storage.shapes import detect_shapes, shapes_in
from fairgen.storage.shapes.objects import is_json
from fairgen.storage.shapes.tables import ClueLists, Table


def detect(source: Source) -> bool | str:
    return detect_shapes(source)


def detect_colour(source: Source) -> bool | str:
    return "JSON" * bool(is_json(source) and re.search(r'(?i)colou?r|palette|"#[0-9a-f]{3}', source.text))


def read(kinds: Kinds, source: Source) -> Iterator[Puzzle]:
    """Unless a nonogram was asked for, it passes over what is plainly a layout of mines."""
    shapes = shapes_in(source)
    symbols = [each.symbols for each in shapes if isinstance(each, Table) and not is_painted(each)]
    is_mines = any({"*", "💣"}.intersection(each[:2]) for each in symbols) or symbols == [["0"]]
    for shape in shapes if source.puzzle or not (is_mines or source.mines is not None) else ():
        if isinstance(shape, ClueLists):
            puzzle = _from_lists(kinds, shape)
        elif isinstance(shape, Table):
            puzzle = from_table(kinds, shape)
        yield replace(puzzle, credits=shape.credits, notes=shape.notes + puzzle.notes)


def _from_lists(kinds: Kinds, lists: ClueLists) -> Puzzle:
    for table in lists.rows, lists.columns:
        if len(table.rows) > MAX_SIDE:
            raise table.error(f"a side has at most {MAX_SIDE} clues; got {len(table.rows)}")
    margins = Margins(
        _margin(lists.rows, len(lists.columns.rows)), _margin(lists.columns, len(lists.rows.rows))
    )
    puzzle = from_clues(kinds.plain, margins)
    if lists.answer is None:
        return puzzle
    # The clues themselves say which symbol is filled, if any is.
    goals = ((lists.answer.cells() == symbol).astype(np.int8) for symbol in lists.answer.symbols[:3])
    goal = next((each for each in goals if Margins.of(each) == margins), None)
    return with_goal(puzzle, lists.answer.filled().astype(np.int8) if goal is None else goal)


def _margin(table: Table, size: int) -> tuple[Clue, ...]:
    """Zeros that only pad a clue are dropped."""
    clues = []
    for place, words in enumerate(table.rows):
        try:
            if re.search(r"[1-9]\S* (0 )+[1-9]", " ".join(words[: 2 * MAX_SIDE])):
                raise InputError("a 0 stands between two blocks, as it would in a picture")
            clues.append(parse_clue([word for word in words if word != "0"], size))
        except InputError as error:
            raise table.error(str(error), place) from None
    return tuple(clues)


def write(puzzle: Puzzle) -> bytes:
    return join_lines(*spell_rows(solution_of(puzzle), SYMBOLS))
