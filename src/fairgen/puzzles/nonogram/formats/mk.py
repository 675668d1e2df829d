"""The height and the width, then a line for each row's clue, a `#`, and a line for each column's."""

from collections.abc import Iterator

from fairgen import Puzzle, Source
from fairgen.kit import first_line, join_lines
from fairgen.puzzles.nonogram.formats.building import (
    TWO_SIDES,
    Kind,
    every_line,
    from_lines,
    margins_of,
    parse_sides,
)
from fairgen.puzzles.nonogram.lines import spell
from fairgen.storage.shapes.labels import clues_among


def detect(source: Source) -> bool:
    """One that has lost its `#` could pass for nin with its sides swapped, so its name counts too."""
    is_marked = source.extension == ".mk" or _divider(source) is not None
    return bool(TWO_SIDES.fullmatch(first_line(source))) and is_marked


def read(kind: Kind, source: Source) -> Iterator[Puzzle]:
    height, width = parse_sides(source, "the height", "the width")
    lines, divider = source.lines, _divider(source)
    if divider is None:
        raise source.error("the file ends with no # between the rows and the columns", lines[-1][0])
    top, middle, every = lines[0][0], lines[divider][0], every_line(source)
    rows, columns = clues_among(every[top : middle - 1], height), clues_among(every[middle:], width)
    if len(rows) != height:
        cause = f"the height, which comes first, is {height}, but {len(rows)} clues come before the #"
        raise source.error(cause, lines[divider][0])
    if len(columns) != width:
        raise source.error(f"the width is {width}, but {len(columns)} clues follow the #", lines[-1][0])
    yield from_lines(kind, source, rows, columns)


def write(puzzle: Puzzle) -> bytes:
    margins = margins_of(puzzle)
    sides = f"{len(margins.rows)} {len(margins.columns)}"
    return join_lines(sides, *map(spell, margins.rows), "#", *map(spell, margins.columns))


def _divider(source: Source) -> int | None:
    return next((index for index, (_, line) in enumerate(source.lines) if line == "#"), None)
