"""All that a medium has to draw. Lengths are pixels or points, from the top left; colours are #rrggbb."""

from collections.abc import Iterable
from typing import Literal, NamedTuple, TypeAlias

Anchor: TypeAlias = Literal["start", "middle", "end"]

PAPER = "#ffffff"
INK = "#000000"  # a printer screens anything lighter, which blurs small type
MUTED = "#555555"
RULE = "#909090"
ALARM = "#b3121f"

THINNEST = 0.75
"""The lightest line of a book, in points. Amazon KDP takes none lighter."""


class Rect(NamedTuple):
    x: float
    y: float
    width: float
    height: float
    colour: str


class Disc(NamedTuple):
    x: float
    y: float
    radius: float
    colour: str


class Line(NamedTuple):
    x1: float
    y1: float
    x2: float
    y2: float
    width: float
    colour: str


class Polygon(NamedTuple):
    corners: tuple[tuple[float, float], ...]
    colour: str


class Label(NamedTuple):
    """One line of text, whose baseline is at `y` and whose `anchor` is at `x`."""

    x: float
    y: float
    text: str
    size: float
    colour: str = INK
    anchor: Anchor = "start"


Shape: TypeAlias = Rect | Disc | Line | Polygon | Label


class Sheet(NamedTuple):
    """A picture or a page. Its shapes come from back to front, and are made only as they are drawn."""

    width: float
    height: float
    shapes: Iterable[Shape]

    indent: float = 0
    """How far a page's shapes move to the right, away from the spine."""
