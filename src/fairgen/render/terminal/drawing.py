"""What every lattice shares in a terminal: its margins, its rulers, and the text of one cell."""

from abc import ABC, abstractmethod
from collections.abc import Collection, Iterator, Sequence
from functools import cached_property
from itertools import zip_longest
from string import ascii_letters

from rich.cells import cell_len
from rich.text import Text

from fairgen.core.board import Cell
from fairgen.core.scene import Square, TidyScene, tiers
from fairgen.core.words import printable
from fairgen.render.colours import ink_on, luminance

HIGHLIGHT = "bold black on yellow"

_LOOKS = {
    "plain": (" ", ""),
    "blank": ("·", "dim"),
    "solid": ("█", ""),
    "covered": ("■", "bright_black"),
    "start": ("@", "bold green"),
    "mine": ("*", "bold red"),
    "dot": ("•", ""),
    "circle": (" ", "bold"),
}
_SHADES = "░▒▓"


class Drawing(ABC):
    def __init__(self, scene: TidyScene, highlight: Collection[Cell], evidence: Collection[Cell]) -> None:
        self.scene, self.highlight, self.evidence = scene, highlight, evidence
        self.top, self.bottom = (
            [[_clue(text, clue) for clue in clues for text in tiers(clue)] for clues in margin]
            for margin in (scene.top, scene.bottom)
        )
        self.signs = {pair: printable(sign) for pair, sign in scene.signs.items()}
        self.pointer = "!" if {"<", ">"} & {*self.signs.values()} else ">"
        self.squares = {square for _, square in scene.cells()}
        labels = [clue.plain for clues in (*self.top, *self.bottom) for clue in clues]
        labels += self.signs.values()
        labels += [text for square in self.squares for text in (label_of(square), printable(square.corner))]
        self.widest = max(1, *map(cell_len, labels))

    @abstractmethod
    def board(self) -> Iterator[tuple[int | None, Text]]:
        """Its lines, each after the number of its row of squares, if it has one."""

    @abstractmethod
    def outside(self, labels: Sequence[Text]) -> Text:
        """A line that has a label for each column."""

    def lines(self, rulers: bool) -> Iterator[Text]:
        left, right = (
            {
                row: Text(" ").join(_clue(clue.text + clue.mark, clue) for clue in clues)
                for row, clues in enumerate(margin)
            }
            for margin in (self.scene.left, self.scene.right)
        )
        indent, beyond = (
            max((each.cell_len + 1 for each in side.values()), default=0) for side in (left, right)
        )
        depth, columns = max(map(len, self.top), default=0), self.scene.size[1]
        numbers = [str(column).rjust(len(str(columns - 1))) for column in range(columns if rulers else 0)]
        above = zip(*([Text()] * (depth - len(clues)) + clues for clues in self.top), strict=True)
        below = zip_longest(*self.bottom, fillvalue=Text())
        ruler = ([Text(each, "dim") for each in digits] for digits in zip(*numbers, strict=True))
        yield from (Text(" " * indent) + self.outside(tier) for tier in above)
        for row, middle in self.board():
            line = align(left[row] + " " if row in left else Text(), indent) + middle
            if row in right:
                line += Text(" ") + right[row] + " " * (beyond - 1 - right[row].cell_len)
            yield line.append(f" {row}" if rulers and row is not None else "", "dim")
        yield from (Text(" " * indent) + self.outside(tier) for tier in (*below, *ruler))

    def cell(self, square: Square, cell: Cell, size: int, after: int = 0) -> Text:
        """So many characters, of which some are spaces `after` its text."""
        symbol, style = _LOOKS[square.look]
        shade = printable(square.mark)[:1] if square.fill else ""
        shade = shade if cell_len(shade) == 1 else self._shades.get(square.fill or "", "")
        solid = (shade or symbol) * size
        shown = pad((label_of(square) or symbol) + " " * after, size)
        shown = solid if square.look == "solid" and not square.text else shown
        if cell in self.highlight:
            text = Text(self.pointer + shown[1:], HIGHLIGHT)
        else:
            own = f"bold {square.colour}" if square.colour and square.look != "start" else style
            if square.look == "circle" and shade and not square.text:
                shown, shade = shown.replace("( )", f"({shade})"), ""
            text = Text(shade + shown[len(shade) :], on(square.fill))
            text.stylize(own)
            if shade:
                text.stylize(f"not dim {square.fill}", 0, size if shown == solid else 1)
        if cell in self.evidence:
            text.stylize("underline")
        return text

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


def label_of(square: Square) -> str:
    return f"({printable(square.text) or ' '})" if square.look == "circle" else printable(square.text)


def align(text: Text, size: int) -> Text:
    return Text(" " * (size - text.cell_len)) + text


def on(fill: str | None) -> str:
    return f"{ink_on(fill)} on {fill}" if fill else ""


def pad(text: str, size: int) -> str:
    return " " * (size - cell_len(text)) + text


def _clue(text: str, clue: Square) -> Text:
    return Text.assemble((printable(text), on(clue.fill)))
