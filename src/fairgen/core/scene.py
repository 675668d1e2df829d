"""How a board looks, apart from any medium. One scene feeds the terminal, SVG, PNG and PDF."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import Literal


@dataclass(frozen=True)
class Square:
    """One cell of a scene.

    Its `look` is "plain" (paper), "blank" (paper that the player has yet to fill in), "solid" (ink),
    "covered" (a tile to open), "start" (where to begin) or "mine". `colour` is the text's, as #rrggbb.
    """

    text: str = ""
    look: Literal["plain", "blank", "solid", "covered", "start", "mine"] = "plain"
    colour: str | None = None


@dataclass(frozen=True)
class Scene:
    """Rows of squares, the clues to the left of each row and above each column, and heavy lines.

    `box` is the height and width, in cells, of the boxes that heavy lines enclose.
    """

    squares: Sequence[Sequence[Square]]
    left: Sequence[Sequence[int | str]] = ()
    top: Sequence[Sequence[int | str]] = ()
    box: tuple[int, int] | None = None
