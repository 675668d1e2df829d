"""Image files as pixels, and the main colours among them."""

import io
import math
import struct
import warnings
from collections.abc import Iterator
from contextlib import closing, contextmanager

import numpy as np
from numpy.typing import NDArray

from fairgen import InputError
from fairgen.core.errors import needs_extra
from fairgen.puzzles.nonogram.pictures.pixels import Greys, Paint, Pixels

with needs_extra("print"):
    from PIL import Image, ImageOps
    from PIL.ExifTags import Base

# Pillow would otherwise try every decoder that it has, and one of those runs Ghostscript.
_FORMATS = ("PNG", "JPEG", "GIF", "PPM", "BMP", "WEBP")
_DAMAGE = (OSError, SyntaxError, ValueError, EOFError, struct.error)
_LONGEST = 65_535
_STRIP = 64  # rows that are worked on at a time, so that no step needs a copy of the whole image


@contextmanager
def opened(data: bytes, most_pixels: int) -> Iterator[Image.Image]:
    """The image, of which only the header has been read."""
    limit = f"the limit is {most_pixels:,} pixels: save a smaller copy"
    try:
        # Pillow warns of large images, which are refused here, and of faults in metadata, which do no harm.
        with (
            warnings.catch_warnings(action="ignore"),
            closing(Image.open(io.BytesIO(data), formats=_FORMATS)) as image,
        ):
            if max(image.size) > _LONGEST:
                limit = f"the limit is {_LONGEST:,} pixels a side: save a smaller copy"
            elif image.width * image.height <= most_pixels:
                yield image
                return
    except Image.DecompressionBombError:
        raise InputError(f"the image is too large, and {limit}") from None
    except _DAMAGE:
        raise InputError("the image is damaged or cut short: save or copy it again") from None
    raise InputError(f"the image is {image.width}x{image.height}, and {limit}")


def decode(data: bytes, most_pixels: int, side: int) -> Pixels:
    """The image, or the first frame of an animation, the way up that a viewer shows it, within that side."""
    with opened(data, most_pixels) as image:
        longest = max(image.size)
        steps = math.ceil(longest / side)  # a JPEG can take some of them as it is decoded
        image.draft(None, (max(image.width // steps, 1), max(image.height // steps, 1)))
        drafted, scale = round(longest / max(image.size)), math.ceil(max(image.size) / side)
        clear = Image.new("RGBA", (math.ceil(image.width / scale), math.ceil(image.height / scale)))
        for rows, strip in _strips(image, math.ceil(_STRIP / scale) * scale):
            clear.paste(_in_rgba(strip).reduce(scale), (0, rows.start // scale))
        clear.getexif()[Base.Orientation] = image.getexif().get(Base.Orientation, 1)
    ImageOps.exif_transpose(clear, in_place=True)
    return Pixels.of(_greys(clear), _paint(clear), drafted * scale)


def main_colours(colours: Paint, most: int) -> tuple[Paint, NDArray[np.intp]]:
    """Rows of channels that stand for all of these, and how many each stands for."""
    reduced = Image.fromarray(colours[None]).quantize(most, Image.Quantize.MAXCOVERAGE, kmeans=1)
    counts = np.bincount(np.asarray(reduced).ravel())
    return np.array(reduced.getpalette(), np.uint8).reshape(-1, 3)[counts.nonzero()], counts[counts > 0]


def _in_rgba(image: Image.Image) -> Image.Image:
    if not image.mode.startswith("I"):
        return image.convert("RGBA")
    values = np.asarray(image)  # 16 bits, which a conversion to 8 would clip, not scale
    layers = np.rint(values / 257), 255 * (values != image.info.get("transparency", -1))
    return Image.merge("LA", [Image.fromarray(each.astype(np.uint8)) for each in layers]).convert("RGBA")


def _paint(clear: Image.Image) -> Paint:
    paint = np.empty((clear.height, clear.width, 4), np.uint8)
    for rows, strip in _strips(clear):
        paint[rows] = np.asarray(Image.alpha_composite(Image.new("RGBA", strip.size, "white"), strip))
        paint[rows, :, 3] = np.asarray(strip)[..., 3]
    return paint


def _greys(clear: Image.Image) -> Greys:
    """Lay the image on white, unless it would vanish there: then whatever is opaque is the drawing."""
    light, opacity = np.empty((2, clear.height, clear.width), np.uint8)
    for rows, strip in _strips(clear):
        light[rows], opacity[rows] = map(np.asarray, strip.convert("LA").convert("La").split())
    solid = opacity > opacity.max() // 2
    is_cut_out = not solid.all() and bool((light > opacity - opacity // 4)[solid].all())
    return np.divide(255 - opacity if is_cut_out else 255 - opacity + light, 255, dtype=np.float32)


def _strips(image: Image.Image, height: int = _STRIP) -> Iterator[tuple[slice, Image.Image]]:
    for top in range(0, image.height, height):
        bottom = min(top + height, image.height)
        yield slice(top, bottom), image.crop((0, top, image.width, bottom))
