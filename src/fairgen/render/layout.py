"""A scene as plain shapes. The geometry of a board is here and in `borders`, and nowhere else."""

from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass
from functools import cached_property

from fairgen.core.board import Cell
from fairgen.core.scene import Square, TidyScene, tiers
from fairgen.render.borders import CAGE_INSET, borders
from fairgen.render.colours import ground_of, ink_on
from fairgen.render.fonts import Font
from fairgen.render.shapes import INK, PAPER, Disc, Label, Line, Rect, Shape

_STRIPE = "#f0f0f0"
_TILE, _TILE_LIGHT, _TILE_SHADE = "#c5ced8", "#edf1f5", "#9aa6b2"
_START, _START_TINT = "#1b7f37", "#d3f5dc"
_MINE_TINT = "#ffdcd9"
_MARK = "#f07800"  # as light as a middle grey, so it shows on both ink and paper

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

    @property
    def rows(self) -> int:
        return len(self.scene.squares)

    @property
    def columns(self) -> int:
        return len(self.scene.squares[0])

    @cached_property
    def left(self) -> float:
        """The width of the margin that holds the rows' clues."""
        return max((sum(map(self._slot, clues)) + self._inset for clues in self.scene.left), default=0)

    @cached_property
    def top(self) -> float:
        """The height of the margin that holds the columns' clues."""
        return max((sum(map(self._depth, clues)) + self._inset for clues in self.scene.top), default=0)

    @property
    def width(self) -> float:
        return self.left + self.columns

    @property
    def height(self) -> float:
        return self.top + self.rows

    @cached_property
    def small_print(self) -> set[tuple[str, float]]:
        """The signs and corner texts, each with its share of the type size."""
        corners = {(square.corner, _CORNER) for row in self.scene.squares for square in row if square.corner}
        return corners | {(sign, _SIGN) for sign in self.scene.signs.values()}

    @cached_property
    def smallest_type(self) -> float | None:
        """The size of the most cramped text, or None if there is no text."""
        boxed = {square.text for row in self.scene.squares for square in row if square.text}
        boxed.update(text for clues in self.scene.top for clue in clues for text in tiers(clue))
        sizes = [self._size(self.font.spell(text)) for text in boxed]
        sizes += [self._size(self.font.spell(text), scale) for text, scale in self.small_print]
        return min(sizes, default=self.type_size if any(self.scene.left) else None)

    def shapes(self, x: float, y: float, cell: float, pen: float) -> Iterator[Shape]:
        """The board, with the corner of its first cell at (x, y). Light lines are `pen` wide."""
        yield from self._stripes(x, y, cell)
        for row, squares in enumerate(self.scene.squares):
            for column, square in enumerate(squares):
                yield from self._square(square, x + column * cell, y + row * cell, cell)
        yield from borders(self.scene, x, y, cell, pen)
        for ((top, left), (bottom, right)), sign in self.scene.signs.items():
            across, down = (left + right + 1) * cell + pen, (top + bottom + 1) * cell + pen
            yield from self._sign(sign, x + across / 2, y + down / 2, cell)
        for row, squares in enumerate(self.scene.squares):
            for column in (column for column, square in enumerate(squares) if square.corner):
                yield from self._corner(squares[column], x + column * cell, y + row * cell, cell)
        for row, clues in enumerate(self.scene.left):
            yield from self._row_clues(clues, x, y + (row + 0.5) * cell, cell)
        for column, clues in enumerate(self.scene.top):
            yield from self._column_clues(clues, x + (column + 0.5) * cell, y, cell)

    def _stripes(self, x: float, y: float, cell: float) -> Iterator[Rect]:
        """Every other line of clues is tinted, to lead the eye to its cells."""
        left, top = self.left * cell, self.top * cell
        for row in range(0, len(self.scene.left), 2):
            yield Rect(x - left, y + row * cell, left, cell, _STRIPE)
        for column in range(0, len(self.scene.top), 2):
            yield Rect(x + column * cell, y - top, cell, top, _STRIPE)

    def _square(self, square: Square, x: float, y: float, cell: float) -> Iterator[Shape]:
        middle = x + cell / 2, y + cell / 2
        if square.fill or square.look == "solid":
            yield Rect(x, y, cell, cell, ground_of(square))
        match square.look:
            case "covered":
                yield from _tile(x, y, cell, square.fill or _TILE)
            case "mine":
                yield Rect(x, y, cell, cell, square.fill or _MINE_TINT)
                yield from _mine(*middle, cell)
            case "start":
                yield Rect(x, y, cell, cell, square.fill or _START_TINT)
                yield Disc(*middle, 0.43 * cell, _START)
                yield Disc(*middle, 0.36 * cell, PAPER)
                if not square.text:
                    yield Disc(*middle, 0.17 * cell, _START)
        if square.text:
            text = self.font.spell(square.text)
            scale, drop = _BENEATH_CORNERS if self._has_corners else (1, 0)
            size = self._size(text, scale) * cell
            yield _centred(text, middle[0], middle[1] + drop * self.type_size * cell, size, _ink_of(square))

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

    def _row_clues(self, clues: Sequence[Square], x: float, y: float, cell: float) -> Iterator[Shape]:
        x -= (sum(map(self._slot, clues)) + self._inset) * cell
        for clue in clues:
            slot, text = self._slot(clue) * cell, self.font.spell(clue.text + clue.mark)
            yield from _chip(clue, x, y - cell / 2, slot, cell, cell)
            yield _centred(text, x + slot / 2, y, self.type_size * cell, _ink_of(clue))
            x += slot

    def _column_clues(self, clues: Sequence[Square], x: float, y: float, cell: float) -> Iterator[Shape]:
        y -= self._inset * cell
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


def frames(cells: Iterable[Cell], x: float, y: float, cell: float) -> Iterator[Rect]:
    """A mark around each of these cells, on a board whose first cell has its corner at (x, y)."""
    pen = cell / 8
    for row, column in sorted(cells):
        left, top = x + column * cell, y + row * cell
        for inset in 0, cell - pen:
            yield Rect(left, top + inset, cell, pen, _MARK)
            yield Rect(left + inset, top, pen, cell, _MARK)


def _chip(clue: Square, x: float, y: float, width: float, height: float, cell: float) -> Iterator[Rect]:
    """A clue's own colour, with a hair of paper around it."""
    hair = cell / 32
    if clue.fill or clue.look == "solid":
        yield Rect(x + hair, y + hair, width - 2 * hair, height - 2 * hair, ground_of(clue))


def _ink_of(square: Square) -> str:
    return square.colour or {"mine": PAPER, "start": INK}.get(square.look) or ink_on(ground_of(square))


def _centred(text: str, x: float, y: float, size: float, colour: str) -> Label:
    return Label(x, y + size * _DIGIT_HEIGHT / 2, text, size, colour, "middle")


def _tile(x: float, y: float, cell: float, face: str) -> Iterator[Rect]:
    bevel = cell / 14
    yield Rect(x, y, cell, cell, _TILE_LIGHT)
    yield Rect(x + 1.5 * bevel, y + 1.5 * bevel, cell - 1.5 * bevel, cell - 1.5 * bevel, _TILE_SHADE)
    yield Rect(x + 1.5 * bevel, y + 1.5 * bevel, cell - 2.5 * bevel, cell - 2.5 * bevel, face)


def _mine(x: float, y: float, cell: float) -> Iterator[Shape]:
    for across, down in ((0.36, 0), (0, 0.36), (0.25, 0.25), (0.25, -0.25)):
        yield Line(x - across * cell, y - down * cell, x + across * cell, y + down * cell, cell / 14, INK)
    yield Disc(x, y, 0.24 * cell, INK)
    yield Disc(x - 0.08 * cell, y - 0.08 * cell, 0.06 * cell, PAPER)
