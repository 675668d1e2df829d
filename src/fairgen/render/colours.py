"""What shows on a colour. Colours are #rrggbb."""

from functools import lru_cache

from fairgen.core.errors import PluginError
from fairgen.core.scene import HEX_COLOUR, Square
from fairgen.render.shapes import INK, PAPER


@lru_cache(maxsize=256)
def luminance(colour: str) -> float:
    """From 0 for black to 1 for white, as WCAG defines it."""
    parts = [part / 255 for part in channels(colour)]
    red, green, blue = (
        part / 12.92 if part <= 0.04045 else ((part + 0.055) / 1.055) ** 2.4 for part in parts
    )
    return 0.2126 * red + 0.7152 * green + 0.0722 * blue


@lru_cache(maxsize=256)
def channels(colour: str) -> tuple[int, int, int]:
    """Red, green and blue. A plugin's text may have any colour that Pillow can name."""
    if HEX_COLOUR.fullmatch(str(colour)):
        red, green, blue = bytes.fromhex(colour[1:])
        return red, green, blue
    from PIL.ImageColor import getrgb

    try:
        return getrgb(str(colour))[:3]
    except ValueError:
        raise PluginError(f"scene has the colour {colour!r}: write it as #rrggbb") from None


def ground_of(square: Square) -> str:
    """The colour behind its text."""
    return square.fill or (INK if square.look == "solid" else PAPER)


def ink_on(colour: str) -> str:
    """Black or white, whichever has more contrast. That is never less than 4.5 to 1."""
    return INK if (luminance(colour) + 0.05) ** 2 >= 0.05 * 1.05 else PAPER
