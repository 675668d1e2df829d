"""A grid as rows of symbols, and the way back."""

from collections.abc import Sequence

import numpy as np

from fairgen.core.board import MAX_SIDE, UNKNOWN, Grid, all_below
from fairgen.core.errors import InputError


def grid_rows(grid: Grid, symbols: str) -> list[str] | list[list[int]]:
    """Rows of symbols, or rows of numbers if some value has no symbol."""
    return spell_rows(grid, symbols) if all_below(grid, len(symbols)) else grid.tolist()


def spell_rows(grid: Grid, symbols: str) -> list[str]:
    text, width = grid.tobytes().decode().translate(symbols), grid.shape[1]
    return [text[start : start + width] for start in range(0, len(text), width)]


def parse_rows(rows: Sequence[str | Sequence[int]], symbols: str, unknown: str = "") -> Grid:
    """A grid from rows of `symbols`, or of numbers. A character of `unknown` stands for UNKNOWN."""
    values = dict.fromkeys(unknown, UNKNOWN) | {symbol: value for value, symbol in enumerate(symbols)}
    if not 0 < len(rows) <= MAX_SIDE or not 0 < len(rows[0]) <= MAX_SIDE:
        raise InputError(f"a grid's sides run from 1 to {MAX_SIDE}")
    grid = np.empty((len(rows), len(rows[0])), np.int8)
    for number, row in enumerate(rows):
        if len(row) != grid.shape[1]:
            raise InputError(f"row {number} has {len(row)} cells, but row 0 has {grid.shape[1]}")
        if isinstance(row, str) and (strangers := [symbol for symbol in row if symbol not in values]):
            raise InputError(f"row {number} holds {strangers[0]!r}; a cell is one of {''.join(values)!r}")
        if not isinstance(row, str) and not all(-128 <= value <= 127 for value in row):
            raise InputError(f"row {number} holds a value outside -128 to 127")
        grid[number] = [values[symbol] for symbol in row] if isinstance(row, str) else row
    return grid
