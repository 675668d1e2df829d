"""Scenes as styled text. Every look has its own characters, so nothing is lost without colour."""

from collections.abc import Collection

from rich.text import Text

from fairgen.core.board import Cell
from fairgen.core.scene import TidyScene
from fairgen.render.terminal.edges import EdgesDrawing
from fairgen.render.terminal.squares import SquaresDrawing

_IN_ASCII = dict(zip("·•█■│─║═┌┐└┘┬┴├┤┼┊┈░▒▓→µ×", ".+##|-H=+++++++++:.'\"%>ux", strict=True))  # noqa: RUF001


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
    drawing = EdgesDrawing if scene.lattice == "edges" else SquaresDrawing
    lines = list(drawing(scene, highlight, evidence).lines(rulers))
    for each in lines:
        each.rstrip()
    return Text("\n").join(lines)
