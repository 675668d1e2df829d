"""Rows of `*` for a mine and `.` for a safe cell, which may show its number instead.

It is also read with other symbols, from a spreadsheet and from JSON.
"""

import re
from collections.abc import Iterator
from dataclasses import replace

import numpy as np

from fairgen import Puzzle, Source
from fairgen.kit import Mask, first_line, join_lines
from fairgen.puzzles.minesweeper.formats.building import (
    Kind,
    check_numbers,
    from_layout,
    layout_of,
    numbers_in,
)
from fairgen.storage.shapes import detect_shapes, read_shapes
from fairgen.storage.tables import BLANKS, MINES, Table

_NUMBERS = set("012345678")


def detect(source: Source) -> bool | str:
    is_plain = re.fullmatch(r"[.*0-9\s]+", first_line(source)) if "*" in source.text else None
    return detect_shapes(source) or bool(is_plain or re.fullmatch(r"[.0\s]+", source.text))


def read(kind: Kind, source: Source) -> Iterator[Puzzle]:
    """Unless Minesweeper was asked for, it passes over what could only be a drawing."""
    shapes = read_shapes(source)
    tables = [each for each in shapes if isinstance(each, Table)]
    if source.puzzle and len(tables) < len(shapes):
        raise source.error("these are clues for rows and columns, and no layout of mines")
    if source.puzzle or (len(tables) == len(shapes) and all(map(_may_be_mines, tables))):
        for table in tables:
            yield replace(from_layout(kind, _mines(table)), credits=table.credits)


def _may_be_mines(table: Table) -> bool:
    symbols = set(table.symbols)
    return (
        table.has_numbers
        or not symbols.isdisjoint(MINES)
        or symbols <= {".", "0"}
        or symbols <= {"", "0", "1"}
    )


def _mines(table: Table) -> Mask:
    """Of two symbols, the one that is no blank. Among numbers, the one that is no number."""
    cells, others = table.cells(), [each for each in table.symbols if each not in _NUMBERS | BLANKS]
    mine = next((each for each in MINES if each in others), others[0] if others else None)
    if table.source.filled is None and BLANKS.issuperset(table.symbols):
        return np.zeros(cells.shape, bool)
    is_pair = (
        len(table.symbols) <= 2 and not table.has_numbers and mine != "*"
    )  # beside *, even 0 is a number
    if is_pair or (table.source.filled and len(table.symbols) <= 2):
        return table.filled()
    if mine is None:
        raise table.error("a layout of numbers marks each mine, as with * or -1, and this has no such cell")
    table.refuse_all_but({mine, *_NUMBERS, *BLANKS})
    mines: Mask = cells == mine
    check_numbers(table.error, numbers_in(np.where(mines, "", cells)), mines)
    return mines


def write(puzzle: Puzzle) -> bytes:
    return join_lines(*map("".join, np.where(layout_of(puzzle), "*", ".").tolist()))
