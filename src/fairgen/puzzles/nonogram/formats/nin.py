"""The width and the height, then a line for each row's clue, then one for each column's."""

import re
from collections.abc import Iterator

from fairgen import InputError, Puzzle, Source
from fairgen.core.puzzle import Notice
from fairgen.kit import first_line, join_lines
from fairgen.puzzles.nonogram.formats import mk
from fairgen.puzzles.nonogram.formats.building import (
    TWO_SIDES,
    Kind,
    every_line,
    from_lines,
    margins_of,
    noted,
    parse_sides,
)
from fairgen.puzzles.nonogram.lines import spell
from fairgen.storage.shapes.labels import clues_among

_TURN = "take out the size, and put Columns: and Rows: above the clues"


def detect(source: Source) -> bool:
    is_a_grid = re.search(r"(?m)^[^\s\d]{2}|\d[ \t,;]++0\b|\b0[ \t,;]++\d", source.text)  # no clue is such
    return bool(TWO_SIDES.fullmatch(first_line(source))) and not (mk.detect(source) or is_a_grid)


def read(kind: Kind, source: Source) -> Iterator[Puzzle]:
    width, height = parse_sides(source, "the width", "the height")
    header = source.lines[0][0]
    clues = clues_among([each for each in every_line(source) if each[0] > header], height + width)
    if len(clues) != height + width:
        cause = f"{width}x{height} takes {height + width} clues, with 0 for an empty line; got {len(clues)}"
        raise source.error(cause, source.lines[-1][0])
    try:
        puzzle = from_lines(kind, source, clues[:height], clues[height:])
    except InputError as error:
        try:
            from_lines(kind, source, clues[width:], clues[:width])
        except InputError:
            raise error from None
        cause = "the clues would fit with columns first, but nin has rows first"
        raise source.error(f"{cause}: {_TURN}") from None
    notice = Notice(f"bare numbers were read as nin, with rows first. If columns come first, {_TURN}")
    yield puzzle if source.extension == ".nin" else noted(puzzle, notice)


def write(puzzle: Puzzle) -> bytes:
    margins = margins_of(puzzle)
    sides = f"{len(margins.columns)} {len(margins.rows)}"
    return join_lines(sides, *map(spell, margins.rows + margins.columns))
