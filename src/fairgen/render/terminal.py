"""Scenes as styled text. Every look has its own characters, so nothing is lost without colour."""

from collections.abc import Collection, Iterator, Sequence
from functools import cached_property
from string import ascii_letters

from rich.cells import cell_len
from rich.text import Text

from fairgen.core.board import Cell
from fairgen.core.scene import Square, TidyScene, tiers
from fairgen.core.words import printable
from fairgen.render.colours import ink_on, luminance

_LOOKS = {
    "plain": (" ", ""),
    "blank": ("·", "dim"),
    "solid": ("█", ""),
    "covered": ("■", "bright_black"),
    "start": ("@", "bold green"),
    "mine": ("*", "bold red"),
}
_JOINTS = " │││─┘┐┤─└┌├─┴┬┼"  # by their arms: 1 up, 2 down, 4 left and 8 right
_SHADES = "░▒▓"
_IN_ASCII = dict(zip("·█■│─┌┐└┘┬┴├┤┼┊┈░▒▓→µ×", ".##|-+++++++++:.'\"%>ux", strict=True))  # noqa: RUF001


def in_ascii_unless_shown(text: Text, encoding: str) -> Text:
    """With ASCII for the characters that fairgen draws with, if the encoding lacks any that it uses."""
    try:
        "".join(char for char in _IN_ASCII if char in text.plain).encode(encoding)
    except UnicodeEncodeError:
        text = text.copy()
        text.plain = text.plain.translate(str.maketrans(_IN_ASCII))
    return text


def draw(
    scene: TidyScene,
    highlight: Collection[Cell] = (),
    evidence: Collection[Cell] = (),
    *,
    rulers: bool = False,
) -> Text:
    """The scene with its margins. A highlighted cell follows a pointer, and evidence is underlined."""
    lines = list(_Drawing(scene, highlight, evidence, rulers).lines())
    for each in lines:
        each.rstrip()
    return Text("\n").join(lines)


class _Drawing:
    """Cells, and seams between them for lines and signs. A seam has the number of the cell after it."""

    def __init__(
        self, scene: TidyScene, highlight: Collection[Cell], evidence: Collection[Cell], rulers: bool
    ) -> None:
        self.scene, self.highlight, self.evidence, self.rulers = scene, highlight, evidence, rulers
        self.height, self.width = scene.shape
        self.top = [[_clue(text, clue) for clue in clues for text in tiers(clue)] for clues in scene.top]
        self.left = [
            Text(" ").join(_clue(clue.text + clue.mark, clue) for clue in clues)
            for clues in scene.left or [()] * self.height
        ]
        self.signs = {pair: printable(sign) for pair, sign in scene.signs.items()}
        self.pointer = "!" if {"<", ">"} & {*self.signs.values()} else ">"
        self.squares = {square for row in scene.squares for square in row}
        labels = [clue.plain for clues in self.top for clue in clues] + [*self.signs.values()]
        labels += [printable(text) for square in self.squares for text in (square.text, square.corner)]
        self.size = 1 + max(1, *map(cell_len, labels))
        self.indent = max(clues.cell_len for clues in self.left) + bool(scene.left)
        self.seam = max(map(cell_len, ["|", *self.signs.values()]))
        self.box = scene.box or scene.shape
        self.pitch = (1, 1) if scene.regions or scene.signs else self.box

    def lines(self) -> Iterator[Text]:
        depth = max(map(len, self.top), default=0)
        for tier in zip(*([Text()] * (depth - len(clues)) + clues for clues in self.top), strict=True):
            yield self._outside(tier)
        for row, squares in enumerate(self.scene.squares):
            if row % self.pitch[0] == 0:
                yield self._rule(row)
            if any(square.corner for square in self.squares):
                yield self._row(row, Text(), [self._corner(square) for square in squares], {})
            cells = [self._cell(square, (row, column)) for column, square in enumerate(squares)]
            line = self._row(row, self.left[row] and self.left[row] + " ", cells, self.signs)
            yield line.append(f" {row}" if self.rulers else "", "dim")
        yield self._rule(self.height)
        if self.rulers:
            numbers = [str(column).rjust(len(str(self.width - 1))) for column in range(self.width)]
            yield from (
                self._outside([Text(each, "dim") for each in digits]) for digits in zip(*numbers, strict=True)
            )

    @cached_property
    def _seams(self) -> list[int]:
        return [*range(0, self.width, self.pitch[1]), self.width]

    def _join(self, margin: Text, cells: Sequence[Text], seams: Sequence[Text]) -> Text:
        """The first seam is the frame, which needs no space before it."""
        parts = [_align(margin, self.indent), seams[0][-1:]]
        for first, seam in zip(self._seams, seams[1:], strict=False):
            parts += [*cells[first : first + self.pitch[1]], seam]
        return Text().join(parts)

    def _outside(self, labels: Sequence[Text]) -> Text:
        cells = [_align(label, self.size) for label in labels]
        return self._join(Text(), cells, [Text(" " * (1 + self.seam))] * len(self._seams))

    def _row(
        self, row: int, margin: Text, cells: Sequence[Text], signs: dict[tuple[Cell, Cell], str]
    ) -> Text:
        seams = []
        for column in self._seams:
            pair = (row, column - 1), (row, column)
            sign, fill = signs.get(pair), self._fill(pair[0])
            mark = Text(_pad(sign or self._line(*pair, "│┊"), self.seam), "bold" if sign else self._weight)
            if not (sign or self._is_wall(*pair)) and fill == self._fill(pair[1]):
                mark.stylize(_on(fill))
            seams.append(Text.assemble((" ", _on(fill)), mark))
        return self._join(margin, cells, seams)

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
            if joint == " ":
                joint = self._line(*arms[0], "│┊").strip() or strokes[column]
            lead = Text(strokes[column - 1] * self.seam, styles[column - 1])
            seams.append(lead + Text(joint, self._paper(above_left, above, below_left, below)))
        return self._join(Text(), cells, seams)

    def _line(self, one: Cell, other: Cell, strokes: str) -> str:
        """A wall, or beside regions a dotted line for a box, or else a space."""
        return (
            strokes[0] if self._is_wall(one, other) else strokes[1] if self._parts_boxes(one, other) else " "
        )

    def _is_wall(self, one: Cell, other: Cell) -> bool:
        return self.scene.is_border(one, other) or (not self.scene.regions and self._parts_boxes(one, other))

    def _parts_boxes(self, one: Cell, other: Cell) -> bool:
        is_inside = self._square(one) and self._square(other)
        return bool(is_inside) and any(
            a // side != b // side for a, b, side in zip(one, other, self.box, strict=True)
        )

    def _square(self, cell: Cell) -> Square | None:
        row, column = cell
        return (
            self.scene.squares[row][column] if 0 <= row < self.height and 0 <= column < self.width else None
        )

    def _fill(self, cell: Cell) -> str | None:
        square = self._square(cell)
        return square.fill if square and square.look != "solid" else None

    def _paper(self, first: Cell, *others: Cell) -> str:
        """The style of a seam between these cells: their fill if they share it and no wall parts them."""
        is_open = all(
            self._fill(each) == self._fill(first) and not self._is_wall(first, each) for each in others
        )
        return (is_open and _on(self._fill(first))) or self._weight

    @property
    def _weight(self) -> str:
        return "" if self.scene.regions else "dim"

    @cached_property
    def _shades(self) -> dict[str, str]:
        """A mark for each fill, which shows only without colour. Fills that just tint regions need none."""
        fills = sorted(
            {square.fill for square in self.squares if square.fill}, key=lambda c: (-luminance(c), c)
        )
        rows = zip(self.scene.regions, self.scene.squares, strict=False)
        tints = {(label, square.fill) for row in rows for label, square in zip(*row, strict=True)}
        if tints and len(tints) == len(dict(tints)) and all(fill for _, fill in tints):
            return {}
        return dict(zip(fills, _SHADES if len(fills) <= len(_SHADES) else ascii_letters, strict=False))

    def _corner(self, square: Square) -> Text:
        text = printable(square.corner)
        return Text(text + " " * (self.size - cell_len(text)), f"italic {_on(square.fill)}")

    def _cell(self, square: Square, cell: Cell) -> Text:
        symbol, style = _LOOKS[square.look]
        shade = printable(square.mark)[:1] if square.fill else ""
        shade = shade if cell_len(shade) == 1 else self._shades.get(square.fill or "", "")
        solid = (shade or symbol) * self.size
        shown = _pad(printable(square.text) or (solid if square.look == "solid" else symbol), self.size)
        if cell in self.highlight:
            text = Text(self.pointer + shown[1:], "bold black on yellow")
        else:
            own = f"bold {square.colour}" if square.colour and square.look != "start" else style
            text = Text(shade + shown[len(shade) :], _on(square.fill))
            text.stylize(own)
            if shade:
                text.stylize(f"not dim {square.fill}", 0, self.size if shown == solid else 1)
        if cell in self.evidence:
            text.stylize("underline")
        return text


def _clue(text: str, clue: Square) -> Text:
    return Text.assemble((printable(text), _on(clue.fill)))


def _align(text: Text, size: int) -> Text:
    return Text(" " * (size - text.cell_len)) + text


def _on(fill: str | None) -> str:
    return f"{ink_on(fill)} on {fill}" if fill else ""


def _pad(text: str, size: int) -> str:
    return " " * (size - cell_len(text)) + text
