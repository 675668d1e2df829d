"""Whatever is offered as a picture: an image, a text grid or a nonogram file."""

import os
import re
from pathlib import Path

import numpy as np

from fairgen import InputError, Puzzle, Source, parse
from fairgen.kit import located, solved
from fairgen.puzzles.nonogram.colour_sampler import ColourNonogram
from fairgen.puzzles.nonogram.palettes import inks_of
from fairgen.puzzles.nonogram.pictures.pixels import Pixels
from fairgen.puzzles.nonogram.sampler import Nonogram

MAX_BYTES = 256 * 2**20
MAX_PIXELS = 64_000_000
_WORKING_SIDE = 4096  # sixteen pixels to a cell on the largest board

_SIGNATURE = re.compile(rb"\x89PNG|\xff\xd8\xff|GIF8[79]a|P[1-6][\s#]|BM.{4}\0{4}|RIFF.{4}WEBP", re.DOTALL)
_IMAGE_EXTENSIONS = (".png", ".jpg", ".jpeg", ".gif", ".pbm", ".pgm", ".ppm", ".bmp", ".webp", ".svg", ".eps")


def open_source(image: str | os.PathLike[str] | bytes) -> Source:
    if isinstance(image, bytes):
        return Source("picture", image)
    if not isinstance(image, str | os.PathLike):
        raise InputError(f"a picture is a file's path or its bytes; got {type(image).__name__}")
    try:
        with Path(image).open("rb") as file:
            source = Source(os.fspath(image), file.read(MAX_BYTES + 1))
    except OSError as error:
        raise InputError(f"{image}: {error.strerror}") from None
    if len(source.data) > MAX_BYTES:
        raise source.error(f"larger than the limit of {MAX_BYTES // 2**20} MiB: save a smaller copy")
    return source


def load(
    source: Source, most_pixels: int = MAX_PIXELS, side: int = _WORKING_SIDE
) -> tuple[Pixels, Puzzle | None]:
    """The picture, and the puzzle that it comes from if it is not an image. It is reduced to `side`."""
    if is_bitmap(source) or is_svg(source):
        from fairgen.puzzles.nonogram.pictures import images

        with located(source):
            data = source.data if is_bitmap(source) else _rasterise(source)
            return images.decode(data, most_pixels, side), None
    puzzle = only_puzzle(source)
    with located(source):
        puzzle = solved(puzzle)
    assert puzzle.board is not None
    inks = inks_of(puzzle)
    paint = np.column_stack([inks, np.uint8(255) * (np.arange(len(inks)) > 0)])[puzzle.board.solution]
    return Pixels.of(1.0 - (puzzle.board.solution > 0), paint), puzzle


def _rasterise(source: Source) -> bytes:
    from fairgen.puzzles.nonogram.pictures.svg import rasterise

    return rasterise(source)


def is_bitmap(source: Source) -> bool:
    return bool(_SIGNATURE.match(source.data))


def is_svg(source: Source) -> bool:
    return source.text.lstrip().startswith("<") and bool(re.search(r"<(\w++:)?svg[\s>]", source.text))


def _kind_of(source: Source) -> type[Nonogram | ColourNonogram]:
    """A record or an ID names its kind."""
    is_named = re.search(rf'{ColourNonogram.name}[".]', source.text)
    may_have_colour = is_named or any(format.detect(source) for format in ColourNonogram.formats())
    return ColourNonogram if may_have_colour else Nonogram


def only_puzzle(source: Source) -> Puzzle:
    """The nonogram, of either kind, in a file that is no image."""
    try:
        puzzles = parse(
            source.data, _kind_of(source), name=source.name, filled=source.filled, rows=source.rows
        )
    except InputError:
        if source.data and (source.extension in _IMAGE_EXTENSIONS or "\0" in source.text):
            raise source.error(
                "not a PNG, JPEG, GIF, PBM, BMP, WebP or SVG image: save it as one of those"
            ) from None
        raise
    if len(puzzles) > 1:
        raise source.error(f"holds {len(puzzles):,} puzzles, and a picture is made from one")
    if not isinstance(puzzles[0].sampler, Nonogram | ColourNonogram):
        raise source.error(f"holds a {puzzles[0].sampler.name} board, not a nonogram")
    return puzzles[0]
