"""Shapes as SVG."""

from html import escape

from fairgen.core.puzzle import HasPuzzle, Puzzle, as_puzzle
from fairgen.reasoning.checks import Report
from fairgen.render.fonts import VIEWERS
from fairgen.render.picture import picture
from fairgen.render.shapes import Disc, Label, Line, Polygon, Rect, Shape, Sheet

_FAMILIES = "DejaVu Sans Condensed, Helvetica, Arial, sans-serif"


def to_svg(
    puzzle: Puzzle | HasPuzzle,
    *,
    solution: bool = False,
    level: str | None = None,
    report: Report | None = None,
) -> str:
    """The puzzle, its answer, or what a `report` on it found, as an SVG document.

    A banner says if it is not fair at `level`.
    """
    return svg_of(picture(as_puzzle(puzzle, level), VIEWERS, solution=solution, report=report))


def svg_of(sheet: Sheet) -> str:
    size = _attributes(width=sheet.width, height=sheet.height, viewBox=f"0 0 {sheet.width} {sheet.height}")
    opening = f'<svg xmlns="http://www.w3.org/2000/svg" {size} font-family="{_FAMILIES}">'
    return "\n".join([opening, *map(_element, sheet.shapes), "</svg>\n"])


def _element(shape: Shape) -> str:
    match shape:
        case Rect(x, y, width, height, colour):
            return f"<rect {_attributes(x=x, y=y, width=width, height=height, fill=colour)}/>"
        case Disc(x, y, radius, colour):
            return f"<circle {_attributes(cx=x, cy=y, r=radius, fill=colour)}/>"
        case Line(x1, y1, x2, y2, width, colour):
            return f"<line {_attributes(x1=x1, y1=y1, x2=x2, y2=y2, stroke=colour, stroke_width=width)}/>"
        case Polygon(corners, colour):
            points = " ".join(f"{round(x, 2)},{round(y, 2)}" for x, y in corners)
            return f"<polygon {_attributes(points=points, fill=colour)}/>"
        case Label(x, y, text, size, colour, anchor):
            attributes = _attributes(x=x, y=y, font_size=size, fill=colour, text_anchor=anchor)
            return f"<text {attributes}>{escape(text)}</text>"


def _attributes(**values: float | str) -> str:
    return " ".join(
        f'{name.replace("_", "-")}="{escape(value) if isinstance(value, str) else round(value, 2)}"'
        for name, value in values.items()
    )
