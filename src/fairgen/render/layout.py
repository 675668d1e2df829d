"""A scene as plain shapes. `geometry` says where its cells lie, and `figures` how they look."""

from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass
from functools import cached_property

from fairgen.core.board import Cell
from fairgen.core.scene import Square, TidyScene, tiers
from fairgen.render import figures
from fairgen.render.borders import CAGE_INSET, borders
from fairgen.render.colours import ground_of, ink_on
from fairgen.render.fonts import Font
from fairgen.render.geometry import Geometry, Point
from fairgen.render.shapes import INK, PAPER, Label, Rect, Shape

_STRIPE = "#f0f0f0"

# In units of the type size.
_DIGIT_HEIGHT, _AXIS = 0.73, 0.31
_CLUE_GAP = 0.6  # wide enough that 1 1 never reads as 11
_TIER = 1.25
_SIGN, _CORNER = 0.72, 0.5
_BENEATH_CORNERS = 0.85, 0.2  # the size of a cell's text, and how far it drops

# In cells.
_WIDEST_TEXT = 0.9


@dataclass(frozen=True)
class Layout:
    """A scene measured in cells, so that it can be drawn at any scale. `type_size` is in cells too."""

    scene: TidyScene
    font: Font
    type_size: float = 0.58

    @cached_property
    def geometry(self) -> Geometry:
        return Geometry(self.scene)

    @cached_property
    def margins(self) -> list[float]:
        """The room for the clues at the left, the top, the right and the bottom."""
        return [
            max((sum(map(measure, clues)) + self._inset for clues in margin), default=0)
            for margin, measure in zip(self.scene.margins, (self._slot, self._depth) * 2, strict=True)
        ]

    @property
    def width(self) -> float:
        return self.geometry.extent[0] + sum(self.margins[::2])

    @property
    def height(self) -> float:
        return self.geometry.extent[1] + sum(self.margins[1::2])

    @cached_property
    def small_print(self) -> set[tuple[str, float]]:
        """The signs and corner texts, each with its share of the type size."""
        corners = {(square.corner, _CORNER) for row in self.scene.squares for square in row if square.corner}
        return corners | {(sign, _SIGN) for sign in self.scene.signs.values()}

    @cached_property
    def smallest_type(self) -> float | None:
        """The size of the most cramped text, or None if there is no text."""
        boxed = {square.text for row in self.scene.squares for square in row if square.text}
        boxed.update(
            text for clues in (*self.scene.top, *self.scene.bottom) for clue in clues for text in tiers(clue)
        )
        sizes = [self._size(self.font.spell(text)) for text in boxed]
        sizes += [self._size(self.font.spell(text), scale) for text, scale in self.small_print]
        return min(sizes, default=self.type_size if any((*self.scene.left, *self.scene.right)) else None)

    def shapes(self, x: float, y: float, cell: float, pen: float) -> Iterator[Shape]:
        """The board, with its top left at (x, y) and its clues around it. Light lines are `pen` wide."""
        scene, rim = self.scene, self.geometry.rim * cell

        def centre(at: Cell) -> Point:
            across, down = self.geometry.centre(at)
            return x + across * cell, y + down * cell

        yield from self._stripes(x, y, cell)
        for at, square in scene.cells():
            if scene.lattice == "hexagons":
                yield from figures.hexagon_ground(square, *centre(at), cell, pen * scene.grid)
            elif not (square.ends or self.geometry.is_small(at)):
                yield from figures.square_ground(square, *centre(at), cell)
        if scene.lattice != "hexagons":
            yield from borders(scene, x + rim, y + rim, cell, pen)
        for at, square in scene.cells():
            if square.ends:
                one, other = map(centre, square.ends)
                yield from figures.line(square, one, other, cell, pen)
                yield from figures.line_cross(one, other, cell, pen) if at in scene.crosses else ()
            elif at in scene.crosses:
                yield from figures.cross(*centre(at), cell / 6, pen, ink_on(ground_of(square)))
        for at, square in scene.cells():
            yield from self._face(square, *centre(at), cell * (0.8 if self.geometry.is_small(at) else 1), pen)
        for ((top, left), (bottom, right)), sign in scene.signs.items():
            across, down = (left + right + 1) * cell + pen, (top + bottom + 1) * cell + pen
            yield from self._sign(sign, x + across / 2, y + down / 2, cell)
        for at, square in scene.cells():
            if square.corner:
                yield from self._corner(square, centre(at)[0] - cell / 2, centre(at)[1] - cell / 2, cell)
        yield from self._clues(x, y, cell)

    def frames(self, cells: Iterable[Cell], x: float, y: float, cell: float) -> Iterator[Shape]:
        """A mark around each of these cells, which passes behind the text in its corner."""
        for at in sorted(cells):
            left, top, width, height = (length * cell for length in self.geometry.bounds(at))
            if self.scene.lattice == "hexagons":
                yield from figures.hexagon_frame(x + left + cell / 2, y + top + cell / 2, cell, cell / 8)
            else:
                yield from figures.square_frame(x + left, y + top, width, height, min(width, height) / 8)
            if (square := self.scene.squares[at[0]][at[1]]).corner:
                yield from self._corner(square, x + left, y + top, cell)

    def _stripes(self, x: float, y: float, cell: float) -> Iterator[Rect]:
        """Every other line of clues is tinted, to lead the eye to its cells, unless they are all around."""
        left, top, right, bottom = (room * cell for room in self.margins)
        if right or bottom or self.scene.lattice != "squares":
            return
        for row in range(0, len(self.scene.left), 2):
            yield Rect(x - left, y + row * cell, left, cell, _STRIPE)
        for column in range(0, len(self.scene.top), 2):
            yield Rect(x + column * cell, y - top, cell, top, _STRIPE)

    def _face(self, square: Square, x: float, y: float, cell: float, pen: float) -> Iterator[Shape]:
        yield from figures.emblem(square, x, y, cell, pen)
        if square.text:
            text = self.font.spell(square.text)
            scale, drop = _BENEATH_CORNERS if self._has_corners else (1, 0)
            size = self._size(text, scale) * cell
            yield _centred(text, x, y + drop * self.type_size * cell, size, _ink_of(square))

    def _corner(self, square: Square, x: float, y: float, cell: float) -> Iterator[Shape]:
        """It breaks the outline of a cage, as in print."""
        text, ground = self.font.spell(square.corner), ground_of(square)
        size, edge = self._size(text, _CORNER) * cell, cell * CAGE_INSET * 0.8
        if self.scene.regions and self.scene.box:
            yield Rect(x + edge, y + edge, (self.font.width(text) + 0.15) * size, 0.9 * size, ground)
        yield Label(x + edge, y + edge + size * _DIGIT_HEIGHT, text, size, ink_on(ground))

    def _sign(self, sign: str, x: float, y: float, cell: float) -> Iterator[Shape]:
        text = self.font.spell(sign)
        size = self._size(text, _SIGN) * cell
        width = max(self.font.width(text), 0.8) * size
        yield Rect(x - width / 2, y - 0.4 * size, width, 0.8 * size, PAPER)
        # A sign such as + or = is centred on the font's axis, which lies lower than the middle of a digit.
        yield Label(x, y + size * (_DIGIT_HEIGHT / 2 if text.isalnum() else _AXIS), text, size, INK, "middle")

    def _clues(self, x: float, y: float, cell: float) -> Iterator[Shape]:
        (width, height), middle, inset = self.geometry.extent, self.geometry.middle, self._inset
        for margin, is_before in (self.scene.left, True), (self.scene.right, False):
            for row, clues in enumerate(margin):
                start = -sum(map(self._slot, clues)) - inset if is_before else width + inset
                yield from self._row_clues(clues, x + start * cell, y + middle(row, 0)[1] * cell, cell)
        for margin, is_before in (self.scene.top, True), (self.scene.bottom, False):
            for column, clues in enumerate(margin):
                end = -inset if is_before else height + inset + sum(map(self._depth, clues))
                across = middle(0 if is_before else self.scene.size[0] - 1, column)[0]
                yield from self._column_clues(clues, x + across * cell, y + end * cell, cell)

    def _row_clues(self, clues: Sequence[Square], x: float, y: float, cell: float) -> Iterator[Shape]:
        """They begin at `x`."""
        for clue in clues:
            slot, text = self._slot(clue) * cell, self.font.spell(clue.text + clue.mark)
            yield from _chip(clue, x, y - cell / 2, slot, cell, cell)
            yield _centred(text, x + slot / 2, y, self.type_size * cell, _ink_of(clue))
            x += slot

    def _column_clues(self, clues: Sequence[Square], x: float, y: float, cell: float) -> Iterator[Shape]:
        """They end at `y`."""
        for clue in reversed(clues):
            depth, texts = self._depth(clue) * cell, [*map(self.font.spell, tiers(clue))]
            y -= depth
            yield from _chip(clue, x - cell / 2, y, cell, depth, cell)
            for tier, text in enumerate(texts):
                middle = y + depth / 2 + (tier - (len(texts) - 1) / 2) * self.type_size * cell
                yield _centred(text, x, middle, self._size(text) * cell, _ink_of(clue))

    @cached_property
    def _has_corners(self) -> bool:
        return any(square.corner for row in self.scene.squares for square in row)

    @property
    def _inset(self) -> float:
        """What keeps the nearest clue clear of the frame."""
        return self.type_size / 6

    def _slot(self, clue: Square) -> float:
        gap = _CLUE_GAP / 2 if clue.fill else _CLUE_GAP
        return (self.font.width(self.font.spell(clue.text + clue.mark)) + gap) * self.type_size

    def _depth(self, clue: Square) -> float:
        return (_TIER + len(tiers(clue)) - 1) * self.type_size

    def _size(self, text: str, scale: float = 1) -> float:
        """That much of the type size, less what it takes to keep `text` within one cell."""
        size = scale * self.type_size
        return size / max(1, self.font.width(text) * size / _WIDEST_TEXT)


def _chip(clue: Square, x: float, y: float, width: float, height: float, cell: float) -> Iterator[Rect]:
    """A clue's own colour, with a hair of paper around it."""
    hair = cell / 32
    if clue.fill or clue.look == "solid":
        yield Rect(x + hair, y + hair, width - 2 * hair, height - 2 * hair, ground_of(clue))


def _ink_of(square: Square) -> str:
    return square.colour or {"mine": PAPER, "start": INK}.get(square.look) or ink_on(ground_of(square))


def _centred(text: str, x: float, y: float, size: float, colour: str) -> Label:
    return Label(x, y + size * _DIGIT_HEIGHT / 2, text, size, colour, "middle")
