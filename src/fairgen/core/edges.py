"""Boards that are played on the edges of their squares.

Such a board is a doubled lattice, on which square (r, c) is the cell (2r + 1, 2c + 1). A cell with two even
indices is a dot, and any other is an edge.
"""

from collections.abc import Sequence

import numpy as np

from fairgen.core.board import UNKNOWN, Cell, Grid, Mask
from fairgen.core.cells import beside
from fairgen.core.places import Places, place
from fairgen.core.words import alternatives

_SIDES = "above", "left of", "right of", "below"  # in the order of `beside`


class Edges(Places):
    """It calls an edge or a dot by a square that it touches, as in "the edge above (2, 3)"."""

    noun = "edge"

    def shape(self, height: int, width: int) -> tuple[int, int]:
        """Of the board that has that many squares."""
        return 2 * height + 1, 2 * width + 1

    def size(self, shape: tuple[int, ...]) -> tuple[int, ...]:
        return tuple(side // 2 for side in shape)

    def mask(self, shape: tuple[int, ...]) -> Mask:
        """Which cells are edges."""
        rows, columns = np.indices(shape)
        return np.asarray((rows + columns) % 2 == 1)

    def around(self, squares: Grid) -> Grid:
        """A board that has these numbers in its squares, and UNKNOWN in its other cells."""
        board = np.full(self.shape(*squares.shape), UNKNOWN, np.int8)
        board[1::2, 1::2] = squares
        return board

    def dots(self, edge: Cell) -> tuple[Cell, Cell]:
        (row, column), (down, across) = edge, (edge[0] % 2, edge[1] % 2)
        return (row - down, column - across), (row + down, column + across)

    def squares(self, edge: Cell, shape: tuple[int, ...]) -> list[Cell]:
        """Those on either side of it, or at the border just one."""
        return [cell for cell in beside(edge, shape) if cell[0] % 2 and cell[1] % 2]

    def name(self, cells: Sequence[Cell], shape: tuple[int, ...], in_full: bool = False) -> str:
        edges = [cell for cell in cells if sum(cell) % 2]
        names = [self._point(cell, shape, in_full) for cell in cells if not sum(cell) % 2]
        if edges:
            names.append(f"the {self.noun}{'s' * (len(edges) > 1)} {self._sides(edges, shape, in_full)}")
        return alternatives(names, "and")

    def _point(self, cell: Cell, shape: tuple[int, ...], in_full: bool) -> str:
        row, column = min(cell[0] | 1, shape[0] - 2), min(cell[1] | 1, shape[1] - 2)
        square = place((row // 2, column // 2), in_full=in_full)
        corner = f"{'bottom' if cell[0] > row else 'top'} {'right' if cell[1] > column else 'left'}"
        return square if cell == (row, column) else f"the {corner} corner of {square}"

    def _sides(self, edges: list[Cell], shape: tuple[int, ...], in_full: bool) -> str:
        """By as few squares as it readily can: "above and left of (2, 3), and below (4, 3)"."""
        phrases = []
        while edges:
            around = [beside(square, shape) for square in reversed(self.squares(edges[0], shape))]
            sides = max(around, key=lambda each: len({*each}.intersection(edges)))
            ways = [way for way, side in zip(_SIDES, sides, strict=True) if side in edges]
            square = sides[1][0], sides[0][1]
            phrases.append(f"{alternatives(ways, 'and')} {self._point(square, shape, in_full)}")
            edges = [edge for edge in edges if edge not in sides]
        return alternatives(phrases, "and")
