"""A contact sheet: each original beside the puzzle that was made of it."""

import io
from collections.abc import Iterable
from itertools import islice
from math import ceil, sqrt

from fairgen import InputError
from fairgen.core.errors import needs_extra
from fairgen.core.words import printable
from fairgen.puzzles.nonogram.palettes import inks_of
from fairgen.puzzles.nonogram.pictures import FONT_FILE
from fairgen.puzzles.nonogram.pictures.pixels import BACKDROP
from fairgen.puzzles.nonogram.pictures.result import Picture, summary_of

MOST_PICTURES = 1000

_SIDE, _GAP, _LINE = 140, 10, 16  # pixels
_ACROSS, _DOWN = 2 * _SIDE + 4 * _GAP, _SIDE + 2 * _LINE + 2 * _GAP


def contact_sheet(pictures: Iterable[Picture]) -> bytes:
    """A PNG of up to 1,000 pictures, each as it was and as its puzzle's answer, with its size and stars."""
    with needs_extra("print"):
        from PIL import Image, ImageDraw, ImageFont

    taken = [*islice(pictures, MOST_PICTURES + 1)] if isinstance(pictures, Iterable) else [pictures]
    if not 0 < len(taken) <= MOST_PICTURES or not all(isinstance(each, Picture) for each in taken):
        raise InputError(f"a contact sheet takes from 1 to {MOST_PICTURES:,} results of picture()")
    columns = min(len(taken), max(4, round(sqrt(len(taken) / 3))))
    sheet = Image.new("RGB", (columns * _ACROSS, ceil(len(taken) / columns) * _DOWN), BACKDROP)
    font = ImageFont.truetype(FONT_FILE, 12)
    for place, made in enumerate(taken):
        tile = Image.new("RGB", (_ACROSS - 2 * _GAP, _DOWN - _GAP), BACKDROP)  # which cuts a long name short
        answer = inks_of(made.puzzle)[made.board.solution]
        for left, rgb in (0, made._original), (_SIDE + _GAP, answer):
            scale = _SIDE / max(rgb.shape[:2])
            height, width = (max(1, round(side * scale)) for side in rgb.shape[:2])
            method = Image.Resampling.NEAREST if scale > 1 else Image.Resampling.BOX
            image = Image.fromarray(rgb).resize((width, height), method)
            tile.paste(image, (left + (_SIDE - width) // 2, (_SIDE - height) // 2))
        name = made.puzzle.credits.get("title") or made._name
        for line, text in enumerate((printable(name)[:100], summary_of(made))):
            colour = "#000000" if made.fair else "#b3121f"
            ImageDraw.Draw(tile).text((0, _SIDE + 4 + line * _LINE), text, colour, font)
        sheet.paste(tile, (place % columns * _ACROSS + _GAP, place // columns * _DOWN + _GAP))
    file = io.BytesIO()
    sheet.save(file, "PNG")
    return file.getvalue()
