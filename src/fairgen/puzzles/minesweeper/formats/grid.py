"""Rows of `*` for a mine and `.` for a safe cell, which may show its number instead.

It is also read with other symbols, from a spreadsheet and from JSON, and as a position with covered cells.
"""

import re
from collections.abc import Iterator
from dataclasses import replace

import numpy as np

from fairgen import UNKNOWN, Puzzle, Source
from fairgen.kit import Mask, excerpt, join_lines, whole_number
from fairgen.puzzles.minesweeper.formats.building import (
    Kind,
    check_numbers,
    flagged,
    from_layout,
    from_view,
    layout_of,
    numbers_in,
)
from fairgen.puzzles.minesweeper.layout import SQUARE
from fairgen.puzzles.minesweeper.solver import View
from fairgen.storage.shapes import detect_shapes, shapes_in
from fairgen.storage.shapes.tables import BLANKS, MINES, Table

_NUMBERS, _FLAGS = set("012345678"), {"f", "🚩"}


def detect(source: Source) -> bool | str:
    return detect_shapes(source) or bool("*" in source.text and re.fullmatch(r"[.*0-8\s]++", source.text))


def read(kind: Kind, source: Source) -> Iterator[Puzzle]:
    """Unless Minesweeper was asked for, it passes over what could only be a drawing."""
    shapes, is_asked = shapes_in(source), source.puzzle or source.mines is not None
    tables = [each for each in shapes if isinstance(each, Table) and not each.palette]
    if is_asked and len(tables) < len(shapes):
        raise source.error("this holds a nonogram's clues or colours, and no layout of mines")
    if is_asked or (len(tables) == len(shapes) and all(map(_may_be_mines, tables))):
        for table in tables:
            puzzle = _position(kind, table) or from_layout(kind, _mines(table))
            yield replace(puzzle, credits=table.credits, notes=table.notes)


def _may_be_mines(table: Table) -> bool:
    """A number is no greater than the other cells around it. Beside other marks, a few may be slips."""
    symbols = set(table.symbols)
    if symbols & {"*", "💣", "-1"}:
        return True
    if _is_a_drawing(table):
        has_mines = len(symbols) < 4 and not symbols.isdisjoint(MINES)
        return has_mines or symbols <= {".", "0"} or symbols <= {"", "0", "1"}
    numbers = numbers_in(table.cells())
    fit = np.mean((numbers <= SQUARE.count(numbers == UNKNOWN))[numbers > 0])
    return bool(fit >= (1 if symbols <= _NUMBERS | BLANKS else 0.75))


def _is_a_drawing(table: Table) -> bool:
    """It has no numbers, or only a 1 that is its ink."""
    numbers = set(table.symbols) & _NUMBERS - {"0"}
    return not numbers or (len(table.symbols) <= 2 and set(table.symbols) <= BLANKS | numbers)


def _position(kind: Kind, table: Table) -> Puzzle | None:
    """Numbers, flags and a symbol for covered cells, unless that symbol is what the numbers count."""
    cells, said = table.cells(), table.source.mines
    numbers, others = numbers_in(cells), set(table.symbols) - _NUMBERS
    covers = (others - BLANKS - _FLAGS) or (others - _FLAGS)
    if len(covers) != 1 or others & {*MINES} or not (numbers > 0).any():
        return None
    (cover,) = covers
    is_layout = (numbers == SQUARE.count(np.isin(cells, [*others - BLANKS])))[numbers >= 0].all()
    if said is None and (_is_a_drawing(table) or (is_layout and cover not in ("?", "h"))):
        return None
    if said is None:
        reading = f"this looks like a Minesweeper position in which {excerpt(cover)} is a covered cell"
        raise table.error(f"{reading}: give the board's count of mines with --mines{table.or_another_kind}")
    covered = np.isin(cells, [cover, *_FLAGS])
    mines = whole_number("mines", said, 0, int(covered.sum()))
    view = View(np.where(covered, np.int8(UNKNOWN), numbers.clip(0)), mines)
    return flagged(from_view(kind, view), np.isin(cells, [*_FLAGS]))


def _mines(table: Table) -> Mask:
    """Of two symbols, the one that is no blank. Among numbers, the one that is no number."""
    cells, others = table.cells(), [each for each in table.symbols if each not in _NUMBERS | BLANKS]
    usual = [each for each in MINES if each in others] or [each for each in others if len(each) == 1]
    mine = usual[0] if usual else None
    is_pair = _is_a_drawing(table) and mine != "*"  # beside *, even 0 is a number
    if len(table.symbols) <= 2 and (is_pair or table.source.filled):
        return table.filled()
    if mine is None:
        raise table.error("a layout of numbers marks each mine, as with * or -1, and this has no such cell")
    table.refuse_all_but({mine, *_NUMBERS, *BLANKS})
    mines: Mask = cells == mine
    check_numbers(table.error, numbers_in(cells), mines)
    return mines


def write(puzzle: Puzzle) -> bytes:
    return join_lines(*map("".join, np.where(layout_of(puzzle), "*", ".").tolist()))
