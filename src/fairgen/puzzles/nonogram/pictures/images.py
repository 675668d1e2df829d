"""Image files as greys, from 0 for black to 1 for white. Only this module uses Pillow."""

import io
import math
import struct
import warnings

import numpy as np

from fairgen import InputError
from fairgen.kit import needs_extra
from fairgen.puzzles.nonogram.pictures.cells import Greys

with needs_extra("print"):
    from PIL import Image, ImageOps

MAX_PIXELS = 64_000_000

# Pillow would otherwise try every decoder that it has, and one of those runs Ghostscript.
_FORMATS = ("PNG", "JPEG", "GIF", "PPM", "BMP", "WEBP")
_WORKING_SIDE = 4096  # sixteen pixels to a cell on the largest board
_DAMAGE = (OSError, SyntaxError, ValueError, EOFError, struct.error)


def decode(data: bytes) -> Greys:
    """The image, or the first frame of an animation, the way up that a viewer shows it."""
    limit = f"the limit is {MAX_PIXELS:,} pixels: save a smaller copy"
    try:
        # Pillow warns of large images, which are refused here, and of faults in metadata, which do no harm.
        with (
            warnings.catch_warnings(action="ignore"),
            Image.open(io.BytesIO(data), formats=_FORMATS) as image,
        ):
            if image.width * image.height <= MAX_PIXELS:
                ImageOps.exif_transpose(image, in_place=True)
                return _flatten(*_layers(image))
    except Image.DecompressionBombError:
        raise InputError(f"the image is too large, and {limit}") from None
    except _DAMAGE:
        raise InputError("the image is damaged or cut short: save or copy it again") from None
    raise InputError(f"the image is {image.width}x{image.height}, and {limit}")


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
    return np.asarray(layer.reduce(math.ceil(max(layer.size) / _WORKING_SIDE)), np.float32) / white


def _flatten(light: Greys, opacity: Greys) -> Greys:
    """Lay the image on white, unless it would vanish there: then whatever is opaque is the drawing."""
    solid = opacity > opacity.max() / 2
    is_cut_out = not solid.all() and (light[solid] > opacity[solid] * 0.75).all()
    return 1 - opacity if is_cut_out else 1 - opacity + light
