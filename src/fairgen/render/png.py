"""Shapes as pixels."""

import io
from functools import cache
from math import sqrt
from typing import TYPE_CHECKING

from fairgen.core.errors import InputError, needs_extra
from fairgen.core.puzzle import HasPuzzle, Puzzle, as_puzzle
from fairgen.reasoning.checks import Report
from fairgen.render import fonts
from fairgen.render.colours import channels
from fairgen.render.picture import picture
from fairgen.render.shapes import Disc, Label, Line, Polygon, Rect, Sheet

if TYPE_CHECKING:
    from PIL.Image import Image

MAX_PIXELS = 40_000_000
"""At four bytes each. A 255x255 nonogram with the longest clues that it can have comes to 33 million."""

_ANCHORS = {"start": "ls", "middle": "ms", "end": "rs"}


def to_png(
    puzzle: Puzzle | HasPuzzle,
    *,
    solution: bool = False,
    level: str | None = None,
    report: Report | None = None,
) -> bytes:
    """The puzzle, its answer, or what a `report` on it found, as a PNG file.

    A banner says if it is not fair at `level`.
    """
    sheet = picture(as_puzzle(puzzle, level), fonts.bundled(), solution=solution, report=report)
    pixels = sheet.width * sheet.height
    if pixels > MAX_PIXELS:
        raise InputError(f"a PNG holds at most {MAX_PIXELS:,} pixels, and this needs {pixels:,}: use SVG")
    # Pillow does not smooth the edges of shapes, so draw larger, where memory allows, and then reduce.
    zoom = min(3, int(sqrt(MAX_PIXELS / pixels)))
    image = _paint(sheet, zoom)
    file = io.BytesIO()
    (image.reduce(zoom) if zoom > 1 else image).save(file, "PNG")
    return file.getvalue()


def _paint(sheet: Sheet, zoom: int) -> "Image":
    with needs_extra("print"):
        from PIL import Image, ImageDraw, ImageFont

    @cache
    def font(size: float) -> ImageFont.FreeTypeFont:
        # The basic engine is in every build of Pillow, and sets text as it was measured.
        return ImageFont.truetype(fonts.FILE, size * zoom, layout_engine=ImageFont.Layout.BASIC)

    image = Image.new("RGB", (round(sheet.width) * zoom, round(sheet.height) * zoom))
    draw = ImageDraw.Draw(image)
    for shape in sheet.shapes:
        match shape:
            case Rect(x, y, width, height, colour):
                left, top, right, bottom = (round(edge) * zoom for edge in (x, y, x + width, y + height))
                image.paste(colour, (left, top, right, bottom))
            case Disc(x, y, radius, colour):
                draw.circle((x * zoom, y * zoom), radius * zoom, colour)
            case Line(x1, y1, x2, y2, width, colour):
                draw.line([end * zoom for end in (x1, y1, x2, y2)], colour, round(width * zoom))
            case Polygon(corners, colour):
                draw.polygon([(x * zoom, y * zoom) for x, y in corners], colour)
            case Label(x, y, text, size, colour, anchor):
                draw.text((x * zoom, y * zoom), text, channels(colour), font(size), _ANCHORS[anchor])
    return image
