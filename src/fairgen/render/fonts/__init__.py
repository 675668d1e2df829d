"""How wide text is, and what to set in place of a character that cannot be shown.

PNG and PDF use the font in this folder, DejaVu Sans Condensed 2.37, under the LICENSE beside it. It covers
Latin, Greek and Cyrillic, and its narrow digits let two fit over a small cell.
"""

import unicodedata
from collections.abc import Callable
from dataclasses import dataclass
from functools import cache
from pathlib import Path

from fairgen.core.errors import needs_extra
from fairgen.core.words import one_line

NAME = "DejaVuSansCondensed"
FILE = Path(__file__).with_name(f"{NAME}.ttf")


@dataclass(frozen=True)
class Font:
    """Which characters a medium can show, and how far each advances at size 1."""

    shows: Callable[[str], bool]
    advance: Callable[[str], float]

    def spell(self, text: object) -> str:
        """Somebody's text on one line, with a code point in place of each character that would be lost."""
        return "".join(char if self.shows(char) else f"[U+{ord(char):04X}]" for char in _line(text))

    def lacks(self, text: object) -> set[str]:
        return {char for char in _line(text) if not self.shows(char)}

    def width(self, text: str) -> float:
        return sum(map(self.advance, text))


def _line(text: object) -> str:
    return unicodedata.normalize("NFC", one_line(text))


def _generous_advance(char: str) -> float:
    if not char.isascii() or char in "MWmw@%#&+<=>^~":
        return 1.1
    return 0.8 if char.isupper() else 0.64


VIEWERS = Font(lambda char: char not in "\ufffe\uffff", _generous_advance)
"""Whichever font shows an SVG. Its widths are unknown, so these err on the wide side. XML bans the two."""


@cache
def bundled() -> Font:
    """The font in this folder, which from now on reportlab knows by NAME."""
    with needs_extra("print"):
        from reportlab.pdfbase.pdfmetrics import registerFont
        from reportlab.pdfbase.ttfonts import TTFont

    font = TTFont(NAME, FILE)
    registerFont(font)
    widths = {chr(code): width / 1000 for code, width in font.face.charWidths.items()}

    def shows(char: str) -> bool:
        # Text is set from left to right, which would print Hebrew and Arabic backwards, and reportlab
        # records a character beyond U+FFFF as a different one.
        return char in widths and char <= "\uffff" and unicodedata.bidirectional(char) not in ("R", "AL")

    return Font(shows, widths.__getitem__)
