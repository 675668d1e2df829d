"""A square of regions as people type it: a row to a line, and a letter for each cell's region."""

import re
from collections.abc import Callable
from contextlib import suppress
from dataclasses import replace
from string import ascii_uppercase, digits

import numpy as np

from fairgen.core.board import Grid
from fairgen.core.errors import InputError
from fairgen.core.formats import Format, Source, join_lines, parse_cells
from fairgen.core.puzzle import Puzzle
from fairgen.storage.peers.borders import regions_of
from fairgen.storage.shapes.lines import Lines, credit_in, unquoted

_LARGEST = len(ascii_uppercase)
_ROW = re.compile(rf"[A-Z]{{4,{_LARGEST}}}")


def letter_format(
    name: str, make: Callable[[Grid, str], Puzzle], spell: Callable[[Puzzle], tuple[Grid, str]]
) -> Format:
    """The format "regions" of the kind with this `name`, which is also its extension.

    A puzzle is its labels, and the line of words above them, which may be empty.
    """

    def detect(source: Source) -> bool:
        """Other kinds have grids of letters too, so unless it is named the regions must be sound."""
        if source.extension == f".{name}":
            return True
        if not 1 < len(source.lines) <= _LARGEST + 1:
            return False
        _, rows = _parts(source)
        if source.puzzle == name:
            return all(_ROW.fullmatch(re.sub(r"\d", "A", row)) for _, row in rows[1:])
        with suppress(InputError):
            if all(_ROW.fullmatch(row) for _, row in rows):
                return bool(regions_of(labels := _labels(source, rows)).max() == labels.max())
        return False

    def read(source: Source) -> list[Puzzle]:
        heading, rows = _parts(source)
        puzzle = make(_labels(source, rows), heading)
        return [puzzle if heading == spell(puzzle)[1] else replace(puzzle, credits=credit_in(heading))]

    def write(puzzle: Puzzle) -> bytes:
        labels, heading = spell(puzzle)
        rows = ("".join(ascii_uppercase[label] for label in row) for row in labels)
        return join_lines(*filter(None, [heading, *rows]))

    return Format("regions", (f".{name}",), write, detect, read)


def _parts(source: Source) -> tuple[str, Lines]:
    """A first line is a heading if the rest are a square, and it is unlike them."""
    rows = [(number, re.sub(r'[\s,;"]', "", line).upper()) for number, line in source.lines]
    (_, first), size = rows[0], len(rows[-1][1])
    is_a_row = len(first) == size and (first.isalpha() or first.isdigit())
    return (unquoted(source.lines[0][1]), rows[1:]) if len(rows) == size + 1 and not is_a_row else ("", rows)


def _labels(source: Source, lines: Lines) -> Grid:
    rows = parse_cells(source, lines, ascii_uppercase + digits)
    letters, size = sorted({*"".join(rows)}), len(rows)
    if not size == len(rows[0]) == len(letters):
        found = f"got {len(rows[0])} columns and {len(letters)} regions"
        raise source.error(f"{size} rows need {size} columns and regions; {found}")
    return np.array([[*map(letters.index, row)] for row in rows], np.int8)
