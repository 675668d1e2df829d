"""Image files as pixels, and the main colours among them. Only this module uses Pillow."""

import io
import math
import struct
import warnings

import numpy as np
from numpy.typing import NDArray

from fairgen import InputError
from fairgen.core.errors import needs_extra
from fairgen.puzzles.nonogram.pictures.pixels import Greys, Paint, Pixels

with needs_extra("print"):
    from PIL import Image, ImageOps

# Pillow would otherwise try every decoder that it has, and one of those runs Ghostscript.
_FORMATS = ("PNG", "JPEG", "GIF", "PPM", "BMP", "WEBP")
_WORKING_SIDE = 4096  # sixteen pixels to a cell on the largest board
_DAMAGE = (OSError, SyntaxError, ValueError, EOFError, struct.error)


def decode(data: bytes, most_pixels: int) -> Pixels:
    """The image, or the first frame of an animation, the way up that a viewer shows it."""
    limit = f"the limit is {most_pixels:,} pixels: save a smaller copy"
    try:
        # Pillow warns of large images, which are refused here, and of faults in metadata, which do no harm.
        with (
            warnings.catch_warnings(action="ignore"),
            Image.open(io.BytesIO(data), formats=_FORMATS) as image,
        ):
            if image.width * image.height <= most_pixels:
                ImageOps.exif_transpose(image, in_place=True)
                light, opacity = _layers(image)
                return Pixels.of(_flatten(light, opacity), _paint(image, light, opacity))
    except Image.DecompressionBombError:
        raise InputError(f"the image is too large, and {limit}") from None
    except _DAMAGE:
        raise InputError("the image is damaged or cut short: save or copy it again") from None
    raise InputError(f"the image is {image.width}x{image.height}, and {limit}")


def main_colours(colours: Paint, most: int) -> tuple[Paint, NDArray[np.intp]]:
    """Rows of channels that stand for all of these, and how many each stands for."""
    reduced = Image.fromarray(colours[None]).quantize(most, Image.Quantize.MAXCOVERAGE, kmeans=1)
    counts = np.bincount(np.asarray(reduced).ravel())
    return np.array(reduced.getpalette(), np.uint8).reshape(-1, 3)[counts.nonzero()], counts[counts > 0]


def _paint(image: Image.Image, light: Greys, opacity: Greys) -> Paint:
    if Image.getmodebase(image.mode) == "L" and image.mode != "P":
        layers = [
            Image.fromarray(np.rint(255 * each).astype(np.uint8)) for each in (1 - opacity + light, opacity)
        ]
        return np.asarray(Image.merge("RGBA", [layers[0]] * 3 + layers[1:]))
    if not image.has_transparency_data:
        return np.asarray(_reduced(image if image.mode == "RGB" else image.convert("RGB")).convert("RGBA"))
    clear = _reduced(image.convert("RGBA"))
    paint = Image.alpha_composite(Image.new("RGBA", clear.size, "white"), clear)
    paint.putalpha(clear.getchannel("A"))
    return np.asarray(paint)


def _layers(image: Image.Image) -> tuple[Greys, Greys]:
    """The light that each pixel gives, and its opacity."""
    if image.mode.startswith("I"):  # 16 bits, which a conversion to 8 would clip, not scale
        values = np.asarray(image, np.float32)
        opaque = values != image.info.get("transparency", -1)
        return _scaled(Image.fromarray(values * opaque), 65535), _scaled(Image.fromarray(opaque).convert("L"))
    if image.has_transparency_data:
        light, opacity = image.convert("RGBA").convert("LA").convert("La").split()
        return _scaled(light), _scaled(opacity)
    light_only = _scaled(image.convert("L"))
    return light_only, np.ones_like(light_only)


def _scaled(layer: Image.Image, white: int = 255) -> Greys:
    return np.asarray(_reduced(layer), np.float32) / white


def _reduced(image: Image.Image) -> Image.Image:
    return image.reduce(math.ceil(max(image.size) / _WORKING_SIDE))


def _flatten(light: Greys, opacity: Greys) -> Greys:
    """Lay the image on white, unless it would vanish there: then whatever is opaque is the drawing."""
    solid = opacity > opacity.max() / 2
    is_cut_out = not solid.all() and (light[solid] > opacity[solid] * 0.75).all()
    return 1 - opacity if is_cut_out else 1 - opacity + light
