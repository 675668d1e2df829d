"""Rows of `*` for a mine and `.` for a safe cell. A safe cell may show its number instead."""

import re
from collections.abc import Iterator

import numpy as np

from fairgen import Puzzle, Source
from fairgen.kit import first_line, join_lines, parse_cells
from fairgen.puzzles.minesweeper.formats.building import (
    Kind,
    characters,
    check_numbers,
    from_layout,
    layout_of,
    numbers_in,
)


def detect(source: Source) -> bool:
    if "*" in source.text:
        return bool(re.fullmatch(r"[.*0-9\s]+", first_line(source)))
    return bool(re.fullmatch(r"[.0\s]+", source.text))


def read(kind: Kind, source: Source) -> Iterator[Puzzle]:
    cells = characters(parse_cells(source, source.lines, ".*012345678"))
    check_numbers(source, source.lines, numbers_in(cells), cells == "*")
    yield from_layout(kind, cells == "*")


def write(puzzle: Puzzle) -> bytes:
    return join_lines(*map("".join, np.where(layout_of(puzzle), "*", ".").tolist()))
