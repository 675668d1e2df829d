"""Checking the scene that a plugin returns, and putting it in plain lists and text."""

from collections.abc import Hashable, Iterable, Mapping, Sequence
from dataclasses import replace
from numbers import Integral
from typing import Any, TypeVar, get_args

from fairgen.core.board import Cell
from fairgen.core.cells import is_cell
from fairgen.core.errors import PluginError
from fairgen.core.scene import HEX_COLOUR, SIDES, Lattice, Look, Scene, Square, TidyScene, size_on

T = TypeVar("T")

_LOOKS = get_args(Look)
_LINE_LOOKS = "blank", "plain", "solid", "double"


def tidy(scene: object) -> TidyScene:
    """What a plugin's `scene` returned, or a PluginError that names the slip."""
    if not isinstance(scene, Scene):
        raise PluginError(f"scene must return a fairgen.Scene; got {type(scene).__name__}")
    squares = [list(map(_square, row)) for row in _rows("squares", scene.squares)]
    shape = len(squares), max(map(len, squares), default=0)
    if not shape[1]:
        raise PluginError("scene must have at least one square")
    height, width = size_on(shape, scene.lattice)
    left, top, right, bottom = (
        _padded([list(map(_clue, clues)) for clues in margin], size, []) if margin else []
        for side, size in zip(SIDES, (height, width) * 2, strict=True)
        for margin in [_rows(side, getattr(scene, side))]
    )
    tidied = TidyScene(
        [_padded(row, shape[1], Square()) for row in squares],
        left,
        top,
        _box(scene.box),
        right=right,
        bottom=bottom,
        lattice=scene.lattice,
        grid=bool(scene.grid),
        regions=_regions(_rows("regions", scene.regions), shape),
        signs=_signs(scene.signs, shape),
        rules=" ".join(str(scene.rules or "").split()),
    )
    _require_lattice(tidied)
    return tidied


def _require_lattice(scene: TidyScene) -> None:
    """That it is one which has all that the scene puts on it."""
    if scene.lattice not in (lattices := get_args(Lattice)):
        raise PluginError(
            f"scene has the unknown lattice {scene.lattice!r}: choose from {', '.join(lattices)}"
        )
    if scene.lattice in ("hexagons", "edges") and (scene.box or scene.regions or scene.signs):
        raise PluginError(f"scene has {scene.lattice}, so it can have no box, regions or signs")
    if scene.lattice == "edges" and not all(side % 2 and side > 1 for side in scene.shape):
        raise PluginError(
            "scene has edges, so it needs twice as many rows and columns as squares, and one more"
        )
    for cell, square in scene.cells():
        is_on_edge = scene.lattice == "edges" and sum(cell) % 2
        if not (square.ends or square.look == "double" or (is_on_edge and square.look in ("solid", "blank"))):
            continue
        if scene.lattice != "edges":
            raise PluginError(f'scene has a line at {cell}, which needs lattice="edges"')
        if not _are_in_line(square.ends, scene.shape):
            fault = "two cells of one row or column, the upper or left one first"
            raise PluginError(f"scene has a line at {cell}, whose ends must be {fault}; got {square.ends!r}")
        if square.look not in _LINE_LOOKS:
            raise PluginError(
                f"scene has a line at {cell}, whose look must be one of {', '.join(_LINE_LOOKS)}"
            )


def _are_in_line(ends: Any, shape: tuple[int, int]) -> bool:
    are_cells = isinstance(ends, tuple) and len(ends) == 2 and all(is_cell(end, shape) for end in ends)
    return bool(are_cells and ends[0] < ends[1] and (ends[0][0] == ends[1][0] or ends[0][1] == ends[1][1]))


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
