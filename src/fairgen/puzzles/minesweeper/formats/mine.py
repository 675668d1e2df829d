"""JSMinesweeper's position: `WxHxMINES`, then rows of digits (open), H (covered), F (flag) and M (mine)."""

import re
import warnings
from collections.abc import Iterator

import numpy as np

from fairgen import UNKNOWN, DroppedWarning, InputError, Puzzle, Source
from fairgen.kit import excerpt, first_line, join_lines, located, parse_cells, parse_number
from fairgen.puzzles.minesweeper.formats.building import (
    Kind,
    check_numbers,
    flagged,
    from_layout,
    from_view,
    numbers_in,
)
from fairgen.puzzles.minesweeper.layout import MINE
from fairgen.puzzles.minesweeper.solver import View
from fairgen.reasoning.marks import with_marks

_HEADER = re.compile(r"(\d+)\s*x\s*(\d+)\s*x\s*(\d+)", re.IGNORECASE)


def detect(source: Source) -> bool:
    return bool(_HEADER.fullmatch(first_line(source)))


def read(kind: Kind, source: Source) -> Iterator[Puzzle]:
    (top, header), *lines = ((number, line.upper()) for number, line in source.lines)
    with located(source, top):
        width, height, count = _parse_header(header)
    if len(lines) != height:
        raise source.error(f"the height is {height}, but {len(lines)} rows follow", source.lines[-1][0])
    cells = np.array([*map(list, parse_cells(source, lines, "012345678HFM?", width))])
    numbers, mines, flags = numbers_in(cells), np.isin(cells, ["M", "?"]), cells == "F"
    if mines.sum() > count:
        raise source.error(f"the header gives {count} mines, but the rows hold {mines.sum()}", top)
    if mines.sum() == count:
        check_numbers(lambda cause, row: source.error(cause, lines[row][0]), numbers, mines)
        puzzle = from_layout(kind, mines, numbers != UNKNOWN)
    else:  # A flag may be wrong, so it never makes up for a missing mine.
        puzzle = from_view(kind, View(numbers, count))
    yield flagged(puzzle, flags)


def write(puzzle: Puzzle) -> bytes:
    _, position, claims = with_marks(puzzle, puzzle.marks)
    view, truth = position.clues, puzzle.board.solution if puzzle.board else position.known
    cells = np.select(
        [view.numbers != UNKNOWN, claims == MINE, truth == MINE], [view.numbers.astype(str), "F", "M"], "H"
    )
    if puzzle.board and ((cells == "F") & (truth == MINE)).any():
        message = "mine cannot hold a mine under a flag, so this file is a position with no layout"
        warnings.warn(message, DroppedWarning, stacklevel=1)
    height, width = cells.shape
    return join_lines(f"{width}x{height}x{view.mines}", *map("".join, cells.tolist()))


def _parse_header(line: str) -> tuple[int, int, int]:
    if not (match := _HEADER.fullmatch(line)):
        raise InputError(f"a position begins with WIDTHxHEIGHTxMINES, such as 5x4x3; got {excerpt(line)}")
    width, height = parse_number("the width", match[1]), parse_number("the height", match[2])
    return width, height, parse_number("the mine count", match[3], 0, width * height)
