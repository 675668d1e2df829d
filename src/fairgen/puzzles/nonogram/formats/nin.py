"""The width and the height, then a line for each row's clue, then one for each column's."""

from collections.abc import Iterator

from fairgen import Puzzle, Source
from fairgen.kit import first_line, join_lines
from fairgen.puzzles.nonogram.formats import mk
from fairgen.puzzles.nonogram.formats.building import (
    TWO_SIDES,
    Kind,
    clues_among,
    every_line,
    from_lines,
    margins_of,
    parse_sides,
)
from fairgen.puzzles.nonogram.lines import spell


def detect(source: Source) -> bool:
    """An mk file that has lost its `#` could pass for this with its sides swapped, so its name counts."""
    is_mk = mk.detect(source) or source.extension == ".mk"
    return bool(TWO_SIDES.fullmatch(first_line(source))) and not is_mk


def read(kind: Kind, source: Source) -> Iterator[Puzzle]:
    width, height = parse_sides(source, "the width", "the height")
    header = source.lines[0][0]
    clues = clues_among([each for each in every_line(source) if each[0] > header], height + width)
    if len(clues) != height + width:
        cause = f"{width}x{height} takes {height + width} clues, with 0 for an empty line; got {len(clues)}"
        raise source.error(cause, source.lines[-1][0])
    yield from_lines(kind, source, clues[:height], clues[height:])


def write(puzzle: Puzzle) -> bytes:
    margins = margins_of(puzzle)
    sides = f"{len(margins.columns)} {len(margins.rows)}"
    return join_lines(sides, *map(spell, margins.rows + margins.columns))
