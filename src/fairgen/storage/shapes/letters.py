"""A square of regions as people type it: a row to a line, and a letter for each cell's region."""

import re
from collections.abc import Callable
from string import ascii_uppercase, digits

import numpy as np

from fairgen.core.board import Grid
from fairgen.core.errors import InputError
from fairgen.core.formats import Format, Source, join_lines, parse_cells
from fairgen.core.puzzle import Puzzle
from fairgen.storage.borders import regions_of

_ROW = re.compile(r"(?:[A-Za-z][\s,;]*+){4,26}+")


def letter_format(name: str, make: Callable[[Grid], Puzzle], labels_of: Callable[[Puzzle], Grid]) -> Format:
    """The format "regions" of the kind with this `name`, which is also its extension."""

    def detect(source: Source) -> bool:
        """Other kinds have grids of letters too, so unless it is named the regions must be sound."""
        if source.extension == f".{name}":
            return True
        if not (0 < len(source.lines) <= 26 and all(_ROW.fullmatch(line) for _, line in source.lines)):
            return False
        try:
            return source.puzzle == name or regions_of(labels := _labels(source)).max() == labels.max()
        except InputError:
            return False

    def write(puzzle: Puzzle) -> bytes:
        return join_lines(*("".join(ascii_uppercase[label] for label in row) for row in labels_of(puzzle)))

    return Format("regions", (f".{name}",), write, detect, lambda source: [make(_labels(source))])


def _labels(source: Source) -> Grid:
    lines = [(number, re.sub("[,;]", "", line).upper()) for number, line in source.lines]
    rows = parse_cells(source, lines, ascii_uppercase + digits)
    letters, size = sorted({*"".join(rows)}), len(rows)
    if not size == len(rows[0]) == len(letters):
        raise source.error(
            f"{size} rows need {size} columns and regions; got {len(rows[0])} and {len(letters)}"
        )
    return np.array([[*map(letters.index, row)] for row in rows], np.int8)
