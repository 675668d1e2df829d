"""Where the cells of a scene lie, on each lattice. Lengths are in squares, from the board's top left."""

from dataclasses import dataclass
from functools import cached_property
from math import sqrt

from fairgen.core.board import Cell
from fairgen.core.scene import TidyScene

Point = tuple[float, float]

_TIP = 1 / sqrt(3)  # from the centre of a hexagon to a corner
_CORNERS = (0, -_TIP), (0.5, -_TIP / 2), (0.5, _TIP / 2), (0, _TIP), (-0.5, _TIP / 2), (-0.5, -_TIP / 2)


@dataclass(frozen=True)
class Geometry:
    scene: TidyScene

    @cached_property
    def rim(self) -> float:
        """The room outside the squares, for what stands on their outer edges."""
        if self.scene.lattice != "edges":
            return 0
        is_wide = any(
            each.text or each.look == "circle" for at, each in self.scene.cells() if self.is_small(at)
        )
        return 3 / 8 if is_wide else 1 / 8

    @cached_property
    def extent(self) -> Point:
        rows, columns = self.scene.size
        if self.scene.lattice == "hexagons":
            return columns + 0.5 * (rows > 1), _TIP * (1.5 * rows + 0.5)
        return columns + 2 * self.rim, rows + 2 * self.rim

    def is_small(self, cell: Cell) -> bool:
        """Whether it is an edge or a corner, and no square."""
        return self.scene.lattice == "edges" and not (cell[0] % 2 and cell[1] % 2)

    def centre(self, cell: Cell) -> Point:
        row, column = cell
        if self.scene.lattice == "edges":
            return self.rim + column / 2, self.rim + row / 2
        if self.scene.lattice == "hexagons":
            return column + 0.5 + row % 2 / 2, _TIP * (1.5 * row + 1)
        return column + 0.5, row + 0.5

    def middle(self, row: int, column: int) -> Point:
        """Of a square, as a player counts them."""
        return self.centre((2 * row + 1, 2 * column + 1) if self.scene.lattice == "edges" else (row, column))

    def bounds(self, cell: Cell) -> tuple[float, float, float, float]:
        """The left, top, width and height of a box around it. A line's stops short of its ends."""
        (x, y), ends = self.centre(cell), self.scene.squares[cell[0]][cell[1]].ends
        if not ends:
            half = 0.2 if self.is_small(cell) else 0.5
            return x - half, y - half, 2 * half, 2 * half
        (left, top), (right, bottom) = map(self.centre, ends)
        along = 0.1 if self.is_small(ends[0]) else 0.38
        across, down = (-along, 0.2) if top == bottom else (0.2, -along)
        return left - across, top - down, right - left + 2 * across, bottom - top + 2 * down


def hexagon(x: float, y: float, width: float) -> tuple[Point, ...]:
    """The corners of one that has its centre there."""
    return tuple((x + across * width, y + down * width) for across, down in _CORNERS)
