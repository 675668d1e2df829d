"""The shapes that stand for each look. Each is drawn about a centre, in a square of side `cell`."""

from collections.abc import Iterator
from itertools import pairwise

from fairgen.core.scene import Square
from fairgen.render.colours import ground_of
from fairgen.render.geometry import Point, hexagon
from fairgen.render.shapes import INK, MUTED, PAPER, RULE, Disc, Line, Polygon, Rect, Shape

_TILE, _TILE_LIGHT, _TILE_SHADE = "#c5ced8", "#edf1f5", "#9aa6b2"
_START, _START_TINT = "#1b7f37", "#d3f5dc"
_TINTS = {"covered": _TILE, "mine": "#ffdcd9", "start": _START_TINT}
_STRANDS: dict[str, tuple[float, ...]] = {"solid": (0,), "double": (-1.1, 1.1)}
_MARK = "#f07800"  # as light as a middle grey, so it shows on both ink and paper


def square_ground(square: Square, x: float, y: float, cell: float) -> Iterator[Rect]:
    left, top, colour = x - cell / 2, y - cell / 2, _colour_of(square)
    if square.look == "covered":
        bevel = cell / 14
        inside = left + 1.5 * bevel, top + 1.5 * bevel
        yield Rect(left, top, cell, cell, _TILE_LIGHT)
        yield Rect(*inside, cell - 1.5 * bevel, cell - 1.5 * bevel, _TILE_SHADE)
        yield Rect(*inside, cell - 2.5 * bevel, cell - 2.5 * bevel, colour)
    elif square.look != "circle" and (square.fill or colour != PAPER):
        yield Rect(left, top, cell, cell, colour)


def hexagon_ground(square: Square, x: float, y: float, cell: float, pen: float) -> Iterator[Polygon]:
    """With an outline that is `pen` wide."""
    if pen:
        yield Polygon(hexagon(x, y, cell + pen), RULE)
    yield Polygon(hexagon(x, y, cell - pen), PAPER if square.look == "circle" else _colour_of(square))


def emblem(square: Square, x: float, y: float, cell: float, pen: float) -> Iterator[Shape]:
    """What stands between the ground and the text."""
    match square.look:
        case "mine":
            for across, down in ((0.36, 0), (0, 0.36), (0.25, 0.25), (0.25, -0.25)):
                yield Line(
                    x - across * cell, y - down * cell, x + across * cell, y + down * cell, cell / 14, INK
                )
            yield Disc(x, y, 0.24 * cell, INK)
            yield Disc(x - 0.08 * cell, y - 0.08 * cell, 0.06 * cell, PAPER)
        case "start":
            yield Disc(x, y, 0.43 * cell, _START)
            yield Disc(x, y, 0.36 * cell, PAPER)
            if not square.text:
                yield Disc(x, y, 0.17 * cell, _START)
        case "circle":
            yield Disc(x, y, 0.44 * cell, INK)
            yield Disc(x, y, 0.44 * cell - 1.5 * pen, ground_of(square))
        case "dot":
            yield Disc(x, y, max(cell / 12, 1.5 * pen), square.colour or INK)


def line(square: Square, one: Point, other: Point, cell: float, pen: float) -> Iterator[Rect]:
    """Single or double, from left to right or from top to bottom."""
    (left, top), (right, bottom), weight = one, other, max(cell / 12, 2 * pen)
    for shift in _STRANDS.get(square.look, ()):
        x, y = (left, top + shift * weight) if top == bottom else (left + shift * weight, top)
        yield Rect(
            x - weight / 2, y - weight / 2, right - left + weight, bottom - top + weight, square.fill or INK
        )


def cross(x: float, y: float, arm: float, pen: float, colour: str = MUTED) -> Iterator[Line]:
    for down in arm, -arm:
        yield Line(x - arm, y - down, x + arm, y + down, 1.25 * pen, colour)


def line_cross(one: Point, other: Point, cell: float, pen: float) -> Iterator[Line]:
    """Halfway along a line, or near the start of a long one, where no other can pass."""
    x, y = (start + min((end - start) / 2, 0.67 * cell) for start, end in zip(one, other, strict=True))
    return cross(x, y, cell / 10, pen)


def square_frame(left: float, top: float, width: float, height: float, pen: float) -> Iterator[Rect]:
    for across, down in (0, 0), (width - pen, height - pen):
        yield Rect(left, top + down, width, pen, _MARK)
        yield Rect(left + across, top, pen, height, _MARK)


def hexagon_frame(x: float, y: float, cell: float, pen: float) -> Iterator[Polygon]:
    outer, inner = ([*each, each[0]] for each in (hexagon(x, y, cell), hexagon(x, y, cell - 2 * pen)))
    for far, near in zip(pairwise(outer), pairwise(inner), strict=True):
        yield Polygon((*far, *near[::-1]), _MARK)


def _colour_of(square: Square) -> str:
    return square.fill or _TINTS.get(square.look) or ground_of(square)
