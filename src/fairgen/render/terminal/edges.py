"""A doubled lattice in a terminal. Its squares are wide, and its upright edges and corners narrow."""

from collections.abc import Iterator, Sequence
from functools import cached_property

from rich.cells import cell_len
from rich.text import Text

from fairgen.core.board import Cell
from fairgen.core.scene import Square
from fairgen.render.terminal.drawing import HIGHLIGHT, Drawing, align, label_of

_STROKES = {"solid": "─│", "double": "═║"}
_CROSS = "\N{MULTIPLICATION SIGN}"


class EdgesDrawing(Drawing):
    def board(self) -> Iterator[tuple[int | None, Text]]:
        for row, squares in enumerate(self.scene.squares):
            cells = (self._draw(square, (row, column)) for column, square in enumerate(squares))
            yield row // 2 if row % 2 else None, Text().join(cells)

    def outside(self, labels: Sequence[Text]) -> Text:
        narrow, wide = self._widths
        return Text().join(align(label + " ", narrow + wide) for label in labels)

    def _draw(self, square: Square, cell: Cell) -> Text:
        (row, column), size = cell, self._widths[cell[1] % 2]
        is_empty = square.ends or (square.look == "plain" and not (square.text or square.fill))
        if not is_empty and (column % 2 or square.look == "dot" or square.fill):
            return self.cell(square, cell, size, (size - max(1, cell_len(label_of(square)))) // 2)
        stroke, style = self._strokes.get(cell, ""), ""
        if not is_empty:
            stroke, style = label_of(square) or " ", "bold"
        elif not stroke and cell in self.scene.crosses:
            stroke, style = _CROSS, "dim"
        elif not stroke and self.scene.grid and row % 2 and column % 2:
            stroke, style = "·", "dim"
        shown = stroke * size if stroke in ("─", "═") else stroke.center(size)
        if cell in self.highlight:
            shown, style = self.pointer.center(size, shown[0]), HIGHLIGHT
        return Text(shown, f"{style} underline" if cell in self.evidence else style)

    @cached_property
    def _widths(self) -> tuple[int, int]:
        """Of the even columns, and of the odd."""
        between = (label_of(square) for (_, column), square in self.scene.cells() if not column % 2)
        has_room = any(square.look == "circle" for square in self.squares)  # in its brackets
        return max(1, *map(cell_len, between)), self.widest + 2 * (not has_room)

    @cached_property
    def _strokes(self) -> dict[Cell, str]:
        """For each cell that a line passes."""
        strokes: dict[Cell, str] = {}
        for _, square in self.scene.cells():
            if square.ends and square.look in _STROKES:
                (top, left), (bottom, right) = square.ends
                for row in range(top, bottom + 1):
                    strokes |= {
                        (row, column): _STROKES[square.look][top < bottom]
                        for column in range(left, right + 1)
                    }
        return strokes
