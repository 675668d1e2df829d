"""The lines of a board: its grid, its boxes and its regions.

Lines are rectangles that start on a cell's edge, so that whole pixels stay sharp. Light ones are `pen` wide.
"""

from collections.abc import Iterator
from itertools import product

from fairgen.core.board import Cell
from fairgen.core.scene import TidyScene
from fairgen.render.colours import ground_of, ink_on
from fairgen.render.shapes import INK, PAPER, RULE, Rect

CAGE_INSET = 0.09  # in cells

_FAINT = "#d4d4d4"


def borders(scene: TidyScene, x: float, y: float, cell: float, pen: float) -> Iterator[Rect]:
    rows, columns = scene.size
    width, height = columns * cell, rows * cell
    if scene.lattice == "edges":  # nothing may look like a line that a player has drawn
        yield from (
            Rect(x, y + row * cell, width + pen, pen, _FAINT) for row in range(rows + 1) if scene.grid
        )
        yield from (Rect(x + at * cell, y, pen, height, _FAINT) for at in range(columns + 1) if scene.grid)
        return
    if scene.grid:
        for row in range(1, rows):
            yield Rect(x, y + row * cell, width, pen, RULE)
        for column in range(1, columns):
            yield Rect(x + column * cell, y, pen, height, RULE)
    if scene.regions:
        yield from (_cages if scene.box else _walls)(scene, x, y, cell, pen)
    if not (scene.grid or scene.box):
        return
    box_height, box_width = scene.box or scene.size
    for row in (*range(0, rows, box_height), rows):
        for start, length in _dashes(columns, scene.lattice == "wrapping" and row in (0, rows)):
            yield Rect(x + start * cell - pen, y + row * cell - pen, length * cell + 2 * pen, 2 * pen, INK)
    for column in (*range(0, columns, box_width), columns):
        for start, length in _dashes(rows, scene.lattice == "wrapping" and column in (0, columns)):
            yield Rect(x + column * cell - pen, y + start * cell - pen, 2 * pen, length * cell + 2 * pen, INK)


def _dashes(cells: int, is_open: bool) -> list[tuple[float, float]]:
    """The start and length of each part of a heavy line. An edge that touches its opposite is broken up."""
    return [((half + 0.3) / 2, 0.2) for half in range(2 * cells)] if is_open else [(0, cells)]


def _walls(scene: TidyScene, x: float, y: float, cell: float, pen: float) -> Iterator[Rect]:
    """Three times as heavy as the grid, and edged with paper where a dark cell would swallow them."""
    rows, columns = scene.shape
    edges = [
        (here, other)
        for here in product(range(rows + 1), range(columns + 1))
        for other in ((here[0] - 1, here[1]), (here[0], here[1] - 1))
        if scene.is_border(here, other)
    ]

    def line(here: Cell, other: Cell, spread: float, colour: str) -> Rect:
        (row, column), thickness = here, pen + 2 * spread
        width, height = (thickness + cell, thickness) if other[0] < row else (thickness, thickness + cell)
        return Rect(x + column * cell - spread, y + row * cell - spread, width, height, colour)

    dark = {
        (row, column)
        for row, squares in enumerate(scene.squares)
        for column, square in enumerate(squares)
        if ink_on(ground_of(square)) == PAPER
    }
    yield from (line(*edge, 2 * pen, PAPER) for edge in edges if not dark.isdisjoint(edge))
    yield from (line(*edge, pen, INK) for edge in edges)


def _cages(scene: TidyScene, x: float, y: float, cell: float, pen: float) -> Iterator[Rect]:
    """A light outline just inside each region, which leaves the heavy lines to the boxes."""
    inset = CAGE_INSET * cell
    for (row, column), (down, across) in product(
        product(*map(range, scene.shape)), ((-1, 0), (1, 0), (0, -1), (0, 1))
    ):
        here, square = (row, column), scene.squares[row][column]
        if not scene.is_border(here, (row + down, column + across)):
            continue
        ends = []
        for way in -1, 1:  # each end turns inward, runs on into the next cell, or turns outward there
            beside = row + way * abs(across), column + way * abs(down)
            reach = 0 if scene.is_border(here, (beside[0] + down, beside[1] + across)) else inset
            ends.append(cell / 2 + way * (cell / 2 + (-inset if scene.is_border(here, beside) else reach)))
        offset, length = inset if down + across < 0 else cell - inset, ends[1] - ends[0] + pen
        left, top = x + column * cell, y + row * cell
        colour = ink_on(ground_of(square))
        if down:
            yield Rect(left + ends[0], top + offset, length, pen, colour)
        else:
            yield Rect(left + offset, top + ends[0], pen, length, colour)
