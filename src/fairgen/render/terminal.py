"""Scenes as styled text. Every look has its own characters, so nothing is lost without colour."""

import unicodedata
from collections.abc import Collection, Sequence

from rich.cells import cell_len
from rich.text import Text

from fairgen.core.board import Cell
from fairgen.core.scene import Scene, Square

_LOOKS = {
    "plain": (" ", ""),
    "blank": ("·", "dim"),
    "solid": ("█", ""),
    "covered": ("■", "bright_black"),
    "start": ("@", "bold green"),
    "mine": ("*", "bold red"),
}
_IN_ASCII = dict(zip("·█■│─┌┐└┘┬┴├┤┼→µ", ".##|-+++++++++>u", strict=True))
_HIDDEN = {"Cc", "Cs", "Zl", "Zp"}
_REORDERING = {"LRE", "RLE", "LRO", "RLO", "PDF", "LRI", "RLI", "FSI", "PDI"}


def printable(text: object) -> str:
    """Somebody's text on one line, with anything that a terminal would obey spelled out."""
    return "".join(
        char.encode("unicode_escape").decode()
        if unicodedata.category(char) in _HIDDEN or unicodedata.bidirectional(char) in _REORDERING
        else char
        for char in str(text)
    )


def in_ascii_unless_shown(text: Text, encoding: str) -> Text:
    """With ASCII for the characters that fairgen draws with, if the encoding lacks any that it uses."""
    try:
        "".join(char for char in _IN_ASCII if char in text.plain).encode(encoding)
    except UnicodeEncodeError:
        text = text.copy()
        text.plain = text.plain.translate(str.maketrans(_IN_ASCII))
    return text


def draw(
    scene: Scene, highlight: Collection[Cell] = (), evidence: Collection[Cell] = (), *, rulers: bool = False
) -> Text:
    """The scene with its margins. A highlighted cell follows a `>`, and evidence is underlined."""
    height, width = len(scene.squares), len(scene.squares[0])
    top = [[printable(clue) for clue in clues] for clues in scene.top]
    left = [" ".join(map(printable, clues)) for clues in scene.left] or [""] * height
    labels = [clue for clues in top for clue in clues] + [s.text for row in scene.squares for s in row]
    size = 1 + max(1, *(cell_len(printable(label)) for label in labels))
    indent = max(map(cell_len, left)) + bool(scene.left)
    box_height, box_width = scene.box or (height, width)

    def line(margin: str, cells: Sequence[Text], joint: str = " │", ends: str = "││") -> Text:
        boxes = [Text().join(cells[at : at + box_width]) for at in range(0, width, box_width)]
        middle = Text(joint, "dim").join(boxes)
        return Text.assemble(_pad(margin, indent), (ends[0], "dim"), middle, (joint[0] + ends[1], "dim"))

    def outside(labels: Sequence[str], style: str = "") -> Text:
        return line("", [Text(_pad(label, size), style) for label in labels], "  ", "  ")

    def rule(ends: str, joint: str) -> Text:
        return line("", [Text("─" * size, "dim")] * width, f"─{joint}", ends)

    depth = max(map(len, top), default=0)
    lines = [outside(tier) for tier in zip(*([""] * (depth - len(c)) + c for c in top), strict=True)]
    lines.append(rule("┌┐", "┬"))
    for row, squares in enumerate(scene.squares):
        if row and row % box_height == 0:
            lines.append(rule("├┤", "┼"))
        cells = [_cell(square, size, (row, column) in highlight) for column, square in enumerate(squares)]
        for column in (column for column in range(width) if (row, column) in evidence):
            cells[column].stylize("underline")
        lines.append(line(left[row] and f"{left[row]} ", cells).append(f" {row}" if rulers else "", "dim"))
    lines.append(rule("└┘", "┴"))
    if rulers:
        numbers = [str(column).rjust(len(str(width - 1))) for column in range(width)]
        lines += [outside(digits, "dim") for digits in zip(*numbers, strict=True)]
    for each in lines:
        each.rstrip()
    return Text("\n").join(lines)


def _cell(square: Square, size: int, highlighted: bool) -> Text:
    symbol, style = _LOOKS[square.look]
    label = printable(square.text) or (symbol * size if square.look == "solid" else symbol)
    shown = _pad(label, size)
    if highlighted:
        return Text(f">{shown[1:]}", "bold black on yellow")
    return Text(shown, f"bold {square.colour}" if square.colour and square.look != "start" else style)


def _pad(text: str, size: int) -> str:
    return " " * (size - cell_len(text)) + text
