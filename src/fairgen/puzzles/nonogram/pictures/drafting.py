"""From pixels to a draft of the size that was asked for."""

from contextlib import suppress
from math import ceil
from typing import NamedTuple

import numpy as np

from fairgen import Grid, InputError
from fairgen.kit import MAX_SIDE, Mask
from fairgen.puzzles.nonogram.palettes import Palette
from fairgen.puzzles.nonogram.pictures.cells import Draft, fit, in_black_and_white
from fairgen.puzzles.nonogram.pictures.colours import in_colour
from fairgen.puzzles.nonogram.pictures.pixels import Pixels

_MOST_CUTS, _MOST_GROWTH = 8, 1.25


class Drafter(NamedTuple):
    """The arguments of `picture` that shape a draft."""

    width: int | None = None
    height: int | None = None
    colours: int | None = None
    palette: Palette = ()
    threshold: float | None = None
    invert: bool = False

    def draft(self, pixels: Pixels) -> Draft:
        shape = fit(pixels.greys.shape, self.width, self.height)
        if self.colours or self.palette:
            return in_colour(pixels, shape, self.colours or len(self.palette), self.palette)
        return in_black_and_white(pixels.greys, shape, self.threshold, self.invert, pixels.beyond)

    def to_the_edges(self, pixels: Pixels, draft: Draft) -> Draft:
        """A tip or a shadow may fill no cell. It is cut off, and the rest drafted again at the full size.

        Where much is cut from one side, the other may grow only a little, so the puzzle comes out narrower.
        """
        rows, columns = (min(ceil(side * _MOST_GROWTH), MAX_SIDE) for side in draft.cells.shape)
        capped = self._replace(
            width=min(self.width or columns, columns), height=min(self.height or rows, rows)
        )
        drafter = capped if self.width or self.height else self
        with suppress(InputError):  # only one colour would be left
            for _ in range(_MOST_CUTS):
                if all(edge.any() for edge in _edges(draft.cells)):
                    break
                height, width = pixels.greys.shape
                pixels = pixels.take(_span(draft.cells, height), _span(draft.cells.T, width))
                draft = drafter.draft(pixels)
        return draft


def anchors(cells: Grid) -> Mask:
    """A filled cell on each edge. Mending that leaves these alone cannot empty one."""
    held = np.zeros(cells.shape, bool)
    for edge, marks in zip(_edges(cells), _edges(held), strict=True):
        filled = np.flatnonzero(edge)
        marks[filled[len(filled) // 2 :][:1]] = True
    return held


def _edges(cells: Grid | Mask) -> tuple[Grid | Mask, ...]:
    return cells[0], cells[-1], cells[:, 0], cells[:, -1]


def _span(lines: Grid, pixels: int) -> slice:
    """The pixels from the first line that has a filled cell to the last."""
    first, last = np.flatnonzero(lines.any(axis=1))[[0, -1]]
    start = min(round(first * pixels / len(lines)), pixels - 1)
    return slice(start, max(round((last + 1) * pixels / len(lines)), start + 1))
