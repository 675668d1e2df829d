"""How a board looks, apart from any medium. One scene feeds the terminal, SVG, PNG and PDF."""

import re
from collections.abc import Hashable, Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass, field
from functools import cached_property
from typing import Literal, TypeAlias

from fairgen.core.board import Cell
from fairgen.core.display import brief
from fairgen.core.frozen import FrozenDict

Look: TypeAlias = Literal["plain", "blank", "solid", "covered", "start", "mine", "dot", "circle", "double"]
Lattice: TypeAlias = Literal["squares", "wrapping", "hexagons", "edges"]

HEX_COLOUR = re.compile(r"#[0-9a-fA-F]{6}")

SIDES = "left", "top", "right", "bottom"

_NO_SIGNS: Mapping[tuple[Cell, Cell], str] = FrozenDict()


@dataclass(frozen=True)
class Square:
    """One cell of a scene.

    Its `look` is "plain" (paper), "blank" (paper that the player has yet to fill in), "solid" (ink),
    "covered" (a tile to open), "start" (where to begin), "mine", "dot" or "circle" (around its text).
    `colour` is the text's, as #rrggbb.
    """

    text: str = ""
    look: Look = "plain"
    colour: str | None = None

    fill: str | None = field(default=None, kw_only=True)
    """The colour of the paper, or of a solid cell's ink, as #rrggbb."""

    corner: str = field(default="", kw_only=True)
    """Small text at the top left, such as a cage's sum."""

    mark: str = field(default="", kw_only=True)
    """A letter that stands for its fill. It follows a clue, and shows in a terminal that has no colour."""

    ends: tuple[Cell, Cell] | None = field(default=None, kw_only=True)
    """With these, it is a line between two cells: "blank" until it is decided, "plain" if it is not drawn,
    "solid" or "double"."""


@dataclass(frozen=True)
class Scene:
    """Rows of squares, the clues on any side of each row and column, and heavy lines.

    `box` is the height and width, in cells, of the boxes that heavy lines enclose. A clue that is a
    Square is printed on its fill.
    """

    squares: Sequence[Sequence[Square]]
    left: Sequence[Sequence[int | str | Square]] = ()
    top: Sequence[Sequence[int | str | Square]] = ()
    box: tuple[int, int] | None = None

    right: Sequence[Sequence[int | str | Square]] = field(default=(), kw_only=True)
    bottom: Sequence[Sequence[int | str | Square]] = field(default=(), kw_only=True)

    lattice: Lattice = field(default="squares", kw_only=True)
    """How the cells lie: as "squares", as those "wrapping" around, as "hexagons" with odd rows half a cell to
    the right, or doubled so that there are cells for the "edges" and corners."""

    grid: bool = field(default=True, kw_only=True)
    """Whether to rule the cells and frame the board."""

    regions: Iterable[Iterable[Hashable]] = field(default=(), kw_only=True)
    """Rows of labels. A border runs wherever two cells differ. Beside a `box`, regions are drawn as cages."""

    signs: Mapping[tuple[Cell, Cell], str] = field(default=_NO_SIGNS, kw_only=True)
    """What stands on the edge between a cell and the one to its right, or the one below."""

    rules: str = field(default="", kw_only=True)
    """How to play, in a sentence or two."""

    def __repr__(self) -> str:
        return brief(self, f"{len(self.squares):,} rows of {self.lattice}")


@dataclass(frozen=True, repr=False)
class TidyScene(Scene):
    """A scene that has been checked, in plain lists and text. Two that look alike are equal."""

    left: Sequence[Sequence[Square]] = ()
    top: Sequence[Sequence[Square]] = ()
    right: Sequence[Sequence[Square]] = field(default=(), kw_only=True)
    bottom: Sequence[Sequence[Square]] = field(default=(), kw_only=True)
    regions: Sequence[Sequence[int]] = field(default=(), kw_only=True)

    @property
    def shape(self) -> tuple[int, int]:
        return len(self.squares), len(self.squares[0])

    @property
    def size(self) -> tuple[int, int]:
        """The rows and columns that a player counts."""
        return size_on(self.shape, self.lattice)

    @property
    def margins(self) -> tuple[Sequence[Sequence[Square]], ...]:
        return self.left, self.top, self.right, self.bottom

    @property
    def has_label(self) -> bool:
        """Whether its margins hold just one word, and no clue. That is about the whole board."""
        texts = [clue.text for margin in self.margins for clues in margin for clue in clues]
        return len(texts) == 1 and len(texts[0]) > 1 and not texts[0].isdigit()

    @cached_property
    def crosses(self) -> set[Cell]:
        """The cells that are known to be bare, which on paper would look like those that are not known.

        Where there are lines, only those are marked. A finished board needs none.
        """
        lines = {cell: square for cell, square in self.cells() if square.ends}
        squares = lines if lines or self.lattice == "edges" else dict(self.cells())
        is_finished = all(square.look != "blank" for square in squares.values())
        bare = (cell for cell, square in squares.items() if square.look == "plain" and not square.text)
        return set() if is_finished else {*bare}

    def cells(self) -> Iterator[tuple[Cell, Square]]:
        for row, squares in enumerate(self.squares):
            yield from (((row, column), square) for column, square in enumerate(squares))

    def is_border(self, one: Cell, other: Cell) -> bool:
        """Whether two cells lie in different regions. All that is off the board is one more."""
        return self._region(*one) != self._region(*other)

    def _region(self, row: int, column: int) -> int | None:
        height, width = self.shape
        if not (0 <= row < height and 0 <= column < width):
            return None
        return self.regions[row][column] if self.regions else 0


def tiers(clue: Square) -> list[str]:
    """The lines that a column's clue takes. Its mark goes beneath, if it would make the column wider."""
    return [clue.text, clue.mark] if clue.mark and len(clue.text) > 1 else [clue.text + clue.mark]


def size_on(shape: tuple[int, int], lattice: Lattice) -> tuple[int, int]:
    return (shape[0] // 2, shape[1] // 2) if lattice == "edges" else shape
