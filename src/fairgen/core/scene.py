"""How a board looks, apart from any medium. One scene feeds the terminal, SVG, PNG and PDF."""

import re
from collections.abc import Hashable, Iterable, Mapping, Sequence
from dataclasses import dataclass, field, replace
from numbers import Integral
from typing import Any, Literal, TypeAlias, TypeVar, get_args

from fairgen.core.board import Cell, is_cell
from fairgen.core.errors import PluginError
from fairgen.core.frozen import FrozenDict

T = TypeVar("T")

Look: TypeAlias = Literal["plain", "blank", "solid", "covered", "start", "mine"]

HEX_COLOUR = re.compile(r"#[0-9a-fA-F]{6}")

_LOOKS = get_args(Look)
_NO_SIGNS: Mapping[tuple[Cell, Cell], str] = FrozenDict()


@dataclass(frozen=True)
class Square:
    """One cell of a scene.

    Its `look` is "plain" (paper), "blank" (paper that the player has yet to fill in), "solid" (ink),
    "covered" (a tile to open), "start" (where to begin) or "mine". `colour` is the text's, as #rrggbb.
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


@dataclass(frozen=True)
class Scene:
    """Rows of squares, the clues to the left of each row and above each column, and heavy lines.

    `box` is the height and width, in cells, of the boxes that heavy lines enclose. A clue that is a
    Square is printed on its fill.
    """

    squares: Sequence[Sequence[Square]]
    left: Sequence[Sequence[int | str | Square]] = ()
    top: Sequence[Sequence[int | str | Square]] = ()
    box: tuple[int, int] | None = None

    regions: Iterable[Iterable[Hashable]] = field(default=(), kw_only=True)
    """Rows of labels. A border runs wherever two cells differ. Beside a `box`, regions are drawn as cages."""

    signs: Mapping[tuple[Cell, Cell], str] = field(default=_NO_SIGNS, kw_only=True)
    """What stands on the edge between a cell and the one to its right, or the one below."""

    rules: str = field(default="", kw_only=True)
    """How to play, in a sentence or two."""


@dataclass(frozen=True)
class TidyScene(Scene):
    """A scene that has been checked, in plain lists and text. Two that look alike are equal."""

    left: Sequence[Sequence[Square]] = ()
    top: Sequence[Sequence[Square]] = ()
    regions: Sequence[Sequence[int]] = field(default=(), kw_only=True)

    @property
    def shape(self) -> tuple[int, int]:
        return len(self.squares), len(self.squares[0])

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


def tidy(scene: object) -> TidyScene:
    """What a plugin's `scene` returned, or a PluginError that names the slip."""
    if not isinstance(scene, Scene):
        raise PluginError(f"scene must return a fairgen.Scene; got {type(scene).__name__}")
    squares = [list(map(_square, row)) for row in _rows("squares", scene.squares)]
    shape = height, width = len(squares), max(map(len, squares), default=0)
    if not width:
        raise PluginError("scene must have at least one square")
    squares = [_padded(row, width, Square()) for row in squares]
    left, top = (
        _padded([list(map(_clue, clues)) for clues in margin], size, []) if margin else []
        for margin, size in ((_rows("left", scene.left), height), (_rows("top", scene.top), width))
    )
    return TidyScene(
        squares,
        left,
        top,
        _box(scene.box),
        regions=_regions(_rows("regions", scene.regions), shape),
        signs=_signs(scene.signs, shape),
        rules=" ".join(str(scene.rules or "").split()),
    )


def _rows(name: str, rows: Any) -> list[list[Any]]:
    try:
        return [] if rows is None else [list(row) for row in rows]
    except TypeError:
        raise PluginError(f"scene must have a list of lists for {name}; got {rows!r:.60}") from None


def _padded(items: list[T], size: int, filler: T) -> list[T]:
    return (items + [filler] * (size - len(items)))[:size]


def _square(square: object) -> Square:
    if not isinstance(square, Square):
        raise PluginError(f"scene must have a fairgen.Square for each cell; got {square!r:.60}")
    if square.look not in _LOOKS:
        raise PluginError(f"scene has the unknown look {square.look!r}: choose from {', '.join(_LOOKS)}")
    if not (square.fill is None or HEX_COLOUR.fullmatch(str(square.fill))):
        raise PluginError(f"scene has the fill {square.fill!r}: write a colour as #rrggbb")
    if isinstance(square.colour, tuple | list):
        square = replace(square, colour=f"rgb{tuple(square.colour)}".replace(" ", ""))
    if type(square.text) is type(square.corner) is type(square.mark) is str:
        return square
    text, corner, mark = (
        "" if each is None else str(each) for each in (square.text, square.corner, square.mark)
    )
    return replace(square, text=text, corner=corner, mark=mark)


def _clue(clue: object) -> Square:
    return _square(clue) if isinstance(clue, Square) else Square(str(clue))


def _box(box: Any) -> tuple[int, int] | None:
    if box is None or (isinstance(box, Sequence) and not box):
        return None
    sides = tuple(box) if isinstance(box, Iterable) else ()
    if not (len(sides) == 2 and all(isinstance(side, Integral) and int(side) > 0 for side in sides)):
        raise PluginError(f"scene must have a height and a width for box, each 1 or more; got {box!r}")
    return int(sides[0]), int(sides[1])


def _regions(rows: list[list[Any]], shape: tuple[int, int]) -> list[list[int]]:
    """Numbered in the order in which they appear."""
    height, width = shape
    if rows and [len(row) for row in rows] != [width] * height:
        raise PluginError(f"scene must have a region for each square, {height} rows of {width}, or none")
    numbers: dict[Hashable, int] = {}
    try:
        return [[numbers.setdefault(label, len(numbers)) for label in row] for row in rows]
    except TypeError as error:
        raise PluginError(f"scene must label each region with a number or text; got an {error}") from None


def _signs(signs: object, shape: tuple[int, int]) -> Mapping[tuple[Cell, Cell], str]:
    if not isinstance(signs, Mapping):
        raise PluginError('scene must have a dict for signs, such as {((0, 0), (0, 1)): "="}')
    for pair in signs:
        are_cells = isinstance(pair, tuple) and len(pair) == 2 and all(is_cell(each, shape) for each in pair)
        if not (are_cells and sum(abs(one - other) for one, other in zip(*pair, strict=True)) == 1):
            raise PluginError(f"scene has a sign at {pair!r}, which is not two cells that share an edge")
        if pair[0] > pair[1]:
            raise PluginError(
                f"scene has a sign at {pair!r}: put the upper or left cell first, as it is read"
            )
    return {pair: str(sign) for pair, sign in signs.items() if sign not in (None, "")}
