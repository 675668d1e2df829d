"""Shapes as the pages of a PDF."""

import io
from collections.abc import Iterable
from typing import TYPE_CHECKING

from fairgen.core.errors import needs_extra
from fairgen.render import fonts
from fairgen.render.colours import channels
from fairgen.render.shapes import THINNEST, Disc, Label, Line, Polygon, Rect, Shape, Sheet

if TYPE_CHECKING:
    from reportlab.pdfgen.canvas import Canvas

_LEAD_IN = {"start": 0, "middle": 0.5, "end": 1}
_RULE_WIDTH = 2  # viewers swell a thinner rectangle to whole pixels, but shade a line to its true weight


def bind(pages: Iterable[Sheet], title: str, author: str) -> bytes:
    """A PDF with its font embedded and no date, so that equal pages give equal bytes."""
    with needs_extra("print"):
        from reportlab.pdfgen.canvas import Canvas

    font, file = fonts.bundled(), io.BytesIO()
    # Left to choose its first font, reportlab names Helvetica on every page and does not embed it.
    # (Its type stubs take that font's name for a number.)
    canvas = Canvas(file, invariant=1, pageCompression=1, initialFontName=fonts.NAME)  # type: ignore[arg-type]
    canvas.setTitle(title)
    canvas.setCreator("fairgen")
    canvas.setAuthor(author)
    canvas.setSubject("")
    for page in pages:
        canvas.setPageSize((page.width, page.height))
        canvas.translate(page.indent, 0)
        for shape in page.shapes:
            _draw(canvas, shape, font, page.height)
        canvas.showPage()
    canvas.save()
    return file.getvalue()


def _draw(canvas: "Canvas", shape: Shape, font: fonts.Font, top: float) -> None:
    """A PDF measures upwards from the foot of the page, so every y is taken from `top`."""
    canvas.setFillColorRGB(*_rgb(shape.colour))
    match shape:
        case Rect(_, _, width, height) if min(width, height) < _RULE_WIDTH:
            _draw(canvas, _spine(shape), font, top)
        case Rect(x, y, width, height):
            canvas.rect(x, top - y - height, width, height, stroke=0, fill=1)
        case Disc(x, y, radius):
            canvas.circle(x, top - y, radius, stroke=0, fill=1)
        case Line(x1, y1, x2, y2, width, colour):
            canvas.setStrokeColorRGB(*_rgb(colour))
            canvas.setLineWidth(max(width, THINNEST))
            canvas.line(x1, top - y1, x2, top - y2)
        case Polygon(corners):
            path = canvas.beginPath()
            for at, (x, y) in enumerate(corners):
                (path.lineTo if at else path.moveTo)(x, top - y)
            canvas.drawPath(path, stroke=0, fill=1)
        case Label(x, y, text, size, _, anchor):
            canvas.setFont(fonts.NAME, size)
            canvas.drawString(x - _LEAD_IN[anchor] * font.width(text) * size, top - y, text)


def _rgb(colour: str) -> tuple[float, float, float]:
    """reportlab can read #rrggbb itself, but would spend half of a book's time on it."""
    red, green, blue = channels(colour)
    return red / 255, green / 255, blue / 255


def _spine(rect: Rect) -> Line:
    """The line that covers the same area."""
    x, y = rect.x + rect.width / 2, rect.y + rect.height / 2
    if rect.width < rect.height:
        return Line(x, rect.y, x, rect.y + rect.height, rect.width, rect.colour)
    return Line(rect.x, y, rect.x + rect.width, y, rect.height, rect.colour)
