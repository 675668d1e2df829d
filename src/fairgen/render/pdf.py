"""Shapes as the pages of a PDF."""

import io
from collections.abc import Iterable
from typing import TYPE_CHECKING

from fairgen.errors import needs_extra
from fairgen.render import fonts
from fairgen.render.shapes import Disc, Label, Line, Rect, Shape, Sheet

if TYPE_CHECKING:
    from reportlab.pdfgen.canvas import Canvas

_LEAD_IN = {"start": 0, "middle": 0.5, "end": 1}


def bind(pages: Iterable[Sheet], title: str) -> bytes:
    """A PDF with its font embedded and no date, so that equal pages give equal bytes."""
    with needs_extra("print"):
        from reportlab.pdfgen.canvas import Canvas

    font, file = fonts.bundled(), io.BytesIO()
    # Left to choose its first font, reportlab names Helvetica on every page and does not embed it.
    # (Its type stubs take that font's name for a number.)
    canvas = Canvas(file, invariant=1, pageCompression=1, initialFontName=fonts.NAME)  # type: ignore[arg-type]
    canvas.setTitle(title)
    canvas.setCreator("fairgen")
    canvas.setAuthor("")
    canvas.setSubject("")
    for page in pages:
        canvas.setPageSize((page.width, page.height))
        for shape in page.shapes:
            _draw(canvas, shape, font, page.height)
        canvas.showPage()
    canvas.save()
    return file.getvalue()


def _draw(canvas: "Canvas", shape: Shape, font: fonts.Font, top: float) -> None:
    """A PDF measures upwards from the foot of the page, so every y is taken from `top`."""
    canvas.setFillColor(shape.colour)
    match shape:
        case Rect(x, y, width, height):
            canvas.rect(x, top - y - height, width, height, stroke=0, fill=1)
        case Disc(x, y, radius):
            canvas.circle(x, top - y, radius, stroke=0, fill=1)
        case Line(x1, y1, x2, y2, width, colour):
            canvas.setStrokeColor(colour)
            canvas.setLineWidth(width)
            canvas.line(x1, top - y1, x2, top - y2)
        case Label(x, y, text, size, _, anchor):
            canvas.setFont(fonts.NAME, size)
            canvas.drawString(x - _LEAD_IN[anchor] * font.width(text) * size, top - y, text)
