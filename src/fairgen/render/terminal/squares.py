"""Squares and hexagons in a terminal."""

from collections.abc import Collection, Iterator, Sequence
from functools import cached_property

from rich.cells import cell_len
from rich.text import Text

from fairgen.core.board import Cell
from fairgen.core.scene import Square, TidyScene
from fairgen.core.words import printable
from fairgen.render.terminal.drawing import Drawing, align, on, pad

_JOINTS = " │││─┘┐┤─└┌├─┴┬┼"  # by their arms: 1 up, 2 down, 4 left and 8 right


class SquaresDrawing(Drawing):
    """Cells, and seams between them for lines and signs. A seam has the number of the cell after it."""

    def __init__(self, scene: TidyScene, highlight: Collection[Cell], evidence: Collection[Cell]) -> None:
        super().__init__(scene, highlight, evidence)
        self.height, self.width = scene.shape
        self.size = 1 + self.widest
        self.shift = (self.size + 1) // 2 if scene.lattice == "hexagons" else 0  # of the odd rows
        self.size = max(self.size, 2 * self.shift)
        self.seam = max(map(cell_len, ["|", *self.signs.values()]))
        self.box = scene.box or scene.shape
        self.pitch = (1, 1) if scene.regions or scene.signs else self.box
        self.is_framed = bool(scene.grid or scene.box or scene.regions) and not self.shift

    def board(self) -> Iterator[tuple[int | None, Text]]:
        for row, squares in enumerate(self.scene.squares):
            if row % self.pitch[0] == 0 and (row or self.is_framed):
                yield None, self._rule(row)
            if any(square.corner for square in self.squares):
                yield None, self._row(row, [self._corner(square) for square in squares], {})
            cells = [self.cell(square, (row, column), self.size) for column, square in enumerate(squares)]
            yield row, self._row(row, cells, self.signs)
        if self.is_framed:
            yield None, self._rule(self.height)

    def outside(self, labels: Sequence[Text]) -> Text:
        cells = [align(label, self.size) for label in labels]
        return self._join(cells, [Text(" " * (1 + self.seam))] * len(self._seams))

    @cached_property
    def _seams(self) -> list[int]:
        return [*range(0, self.width, self.pitch[1]), self.width]

    def _join(self, cells: Sequence[Text], seams: Sequence[Text]) -> Text:
        """The first seam is the frame, which needs no space before it."""
        parts = [seams[0][-1:]]
        for first, seam in zip(self._seams, seams[1:], strict=False):
            parts += [*cells[first : first + self.pitch[1]], seam]
        return Text().join(parts)

    def _row(self, row: int, cells: Sequence[Text], signs: dict[tuple[Cell, Cell], str]) -> Text:
        seams = []
        for column in self._seams:
            pair = (row, column - 1), (row, column)
            sign, fill = signs.get(pair), self._fill(pair[0])
            mark = Text(pad(sign or self._line(*pair, "│┊"), self.seam), "bold" if sign else self._weight)
            if not (sign or self._is_wall(*pair)) and fill == self._fill(pair[1]):
                mark.stylize(on(fill))
            seams.append(Text.assemble((" ", on(fill)), mark))
        before = row % 2 * self.shift
        return Text(" " * before) + self._join(cells, seams) + " " * (self.shift - before)

    def _rule(self, row: int) -> Text:
        """The seam above a row."""
        pairs = {column: ((row - 1, column), (row, column)) for column in range(-1, self.width + 1)}
        strokes = {column: self._line(*pair, "─┈") for column, pair in pairs.items()}
        styles = {column: self._paper(*pair) for column, pair in pairs.items()}
        cells = []
        for column in range(self.width):
            sign = self.signs.get(pairs[column], "")
            stroke = strokes[column] * (self.size - cell_len(sign))
            cells.append(Text.assemble(stroke, (sign, "bold not dim"), style=styles[column]))
        seams = []
        for column in self._seams:
            (above, below), (above_left, below_left) = pairs[column], pairs[column - 1]
            arms = (above_left, above), (below_left, below), (above_left, below_left), (above, below)
            joint = _JOINTS[sum(self._is_wall(*arm) << place for place, arm in enumerate(arms))]
            is_corner = row in (0, self.height) and column in (0, self.width)
            if joint == " " and not (is_corner and self.scene.lattice == "wrapping"):
                joint = self._line(*arms[0], "│┊").strip() or strokes[column]
            lead = Text(strokes[column - 1] * self.seam, styles[column - 1])
            seams.append(lead + Text(joint, self._paper(above_left, above, below_left, below)))
        return self._join(cells, seams)

    def _line(self, one: Cell, other: Cell, strokes: str) -> str:
        """A wall or a space. It is dotted for a box beside regions, and for an edge that wraps."""
        if self._is_wall(one, other):
            return strokes[0]
        return strokes[1] if self._parts_boxes(one, other) else " "

    def _is_wall(self, one: Cell, other: Cell) -> bool:
        if not (self._square(one) and self._square(other)):
            return self.is_framed and self.scene.lattice != "wrapping" and self.scene.is_border(one, other)
        return self.scene.is_border(one, other) or (not self.scene.regions and self._parts_boxes(one, other))

    def _parts_boxes(self, one: Cell, other: Cell) -> bool:
        if not (self._square(one) and self._square(other)):
            return self.scene.lattice == "wrapping" and self.scene.is_border(one, other)
        return any(a // side != b // side for a, b, side in zip(one, other, self.box, strict=True))

    def _square(self, cell: Cell) -> Square | None:
        is_on_board = 0 <= cell[0] < self.height and 0 <= cell[1] < self.width
        return self.scene.squares[cell[0]][cell[1]] if is_on_board else None

    def _fill(self, cell: Cell) -> str | None:
        square = self._square(cell)
        return square.fill if square and square.look != "solid" else None

    def _paper(self, first: Cell, *others: Cell) -> str:
        """The style of a seam between these cells: their fill if they share it and no wall parts them."""
        is_open = all(
            self._fill(each) == self._fill(first) and not self._is_wall(first, each) for each in others
        )
        return (is_open and on(self._fill(first))) or self._weight

    @property
    def _weight(self) -> str:
        return "" if self.scene.regions else "dim"

    def _corner(self, square: Square) -> Text:
        text = printable(square.corner)
        return Text(text + " " * (self.size - cell_len(text)), f"italic {on(square.fill)}")
