"""The picture itself: rows of `#` for a filled cell and `.` for an empty one."""

import re
from collections.abc import Iterator

from fairgen.checking import solved
from fairgen.formats import Format, Source, first_line, join_lines, parse_cells
from fairgen.puzzle import Puzzle
from fairgen.puzzles.nonogram.formats.building import from_picture, picture_rows
from fairgen.puzzles.nonogram.sampler import Nonogram
from fairgen.record import parse_rows


def detect(source: Source) -> bool:
    return bool(re.fullmatch(r"[.#\s]+", first_line(source)))


def read(source: Source) -> Iterator[Puzzle]:
    yield from_picture(parse_rows(parse_cells(source, source.lines, Nonogram.symbols), Nonogram.symbols))


def write(puzzle: Puzzle) -> bytes:
    board = solved(puzzle).board
    assert board is not None
    return join_lines(*picture_rows(board.solution, Nonogram.symbols))


FORMAT = Format("grid", (".grid",), write, detect, read)
