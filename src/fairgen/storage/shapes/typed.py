"""A grid of small numbers as people type it: a row to a line, with a dot for a blank."""

from collections.abc import Callable, Iterator
from dataclasses import replace

import numpy as np

from fairgen.core.board import UNKNOWN, Grid
from fairgen.core.errors import InputError
from fairgen.core.formats import Format, Source, join_lines
from fairgen.core.puzzle import Puzzle
from fairgen.storage.shapes.grids import grids_in, is_grid
from fairgen.storage.shapes.tables import BLANKS, Table

_WALLS = "#xb*■█"


def typed_format(
    name: str, symbols: dict[str, int], make: Callable[[Grid], Puzzle], numbers_of: Callable[[Puzzle], Grid]
) -> Format:
    """The format "grid". Such a grid could be of several kinds, so it takes the kind's name or extension.

    `symbols` has the value of each digit, and of "#" if a clue may have no number.
    """
    walls = dict.fromkeys(_WALLS, symbols["#"]) if "#" in symbols else {}
    values = dict.fromkeys(BLANKS, UNKNOWN) | walls | symbols
    spellings = {value: symbol for symbol, value in symbols.items()}

    def detect(source: Source) -> str:
        is_named = source.puzzle == name or source.extension == f".{name}"
        return "a grid" * (is_named and is_grid(source, symbols))

    def read(source: Source) -> Iterator[Puzzle]:
        for table in grids_in(source, symbols):
            yield replace(puzzle_of(table), credits=table.credits, notes=table.notes)

    def puzzle_of(table: Table) -> Puzzle:
        rows = table.cells().tolist()
        table.refuse_all_but(values, f"{''.join(symbols)!r}, or a dot for a blank")
        try:
            return make(np.array([[values[symbol] for symbol in row] for row in rows], np.int8))
        except InputError as error:
            raise table.error(str(error), 0) from None

    def write(puzzle: Puzzle) -> bytes:
        return join_lines(
            *("".join(spellings.get(n, ".") for n in row) for row in numbers_of(puzzle).tolist())
        )

    return Format("grid", (f".{name}",), write, detect, read, frozenset({"given"}))
