"""The picture itself: rows of `#` for a filled cell and `.` for an empty one."""

import re
from collections.abc import Iterator

from fairgen import Puzzle, Source
from fairgen.kit import first_line, join_lines, parse_cells, parse_rows, solved
from fairgen.puzzles.nonogram.formats.building import Kind, from_picture, picture_rows
from fairgen.puzzles.nonogram.solver import SYMBOLS


def detect(source: Source) -> bool:
    return bool(re.fullmatch(r"[.#\s]+", first_line(source)))


def read(kind: Kind, source: Source) -> Iterator[Puzzle]:
    yield from_picture(kind, parse_rows(parse_cells(source, source.lines, SYMBOLS), SYMBOLS))


def write(puzzle: Puzzle) -> bytes:
    board = solved(puzzle).board
    assert board is not None
    return join_lines(*picture_rows(board.solution, SYMBOLS))
