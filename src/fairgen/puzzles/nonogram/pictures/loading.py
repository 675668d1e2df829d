"""Whatever is offered as a picture: an image, a text grid or a nonogram file."""

import os
import re
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

from fairgen import InputError, Puzzle, Source, parse
from fairgen.kit import solved
from fairgen.puzzles.nonogram.pictures.cells import Greys
from fairgen.puzzles.nonogram.sampler import Nonogram

MAX_BYTES = 256 * 2**20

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


@contextmanager
def naming(source: Source) -> Iterator[None]:
    """Put the input's name before any InputError."""
    try:
        yield
    except InputError as error:
        raise source.error(error) from None


def load(source: Source) -> tuple[Greys, Puzzle | None]:
    """The picture's greys, and the puzzle that they come from if it is not an image."""
    if _SIGNATURE.match(source.data):
        from fairgen.puzzles.nonogram.pictures.images import decode

        with naming(source):
            return decode(source.data), None
    puzzle = _only_puzzle(source)
    assert puzzle.board is not None
    return 1.0 - puzzle.board.solution, puzzle


def _only_puzzle(source: Source) -> Puzzle:
    try:
        puzzles = parse(source.data, Nonogram, name=source.name)
    except InputError:
        if source.data and (source.extension in _IMAGE_EXTENSIONS or "\0" in source.text):
            raise source.error(
                "not a PNG, JPEG, GIF, PBM, BMP or WebP image: save it as one of those"
            ) from None
        raise
    if len(puzzles) > 1:
        raise source.error(f"holds {len(puzzles):,} puzzles, and a picture is made from one")
    if not isinstance(puzzles[0].sampler, Nonogram):
        raise source.error(f"holds a {puzzles[0].sampler.name} board, not a nonogram")
    with naming(source):
        return solved(puzzles[0])
