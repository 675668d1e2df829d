"""How much mending it takes to make letters and thin line drawings fair."""

import io
import math
import statistics
import string
import time
from collections.abc import Callable
from typing import NamedTuple

from PIL import Image, ImageDraw, ImageFont

from fairgen.puzzles.nonogram import picture

SIDES = (10, 20, 30, 40)

Path = list[tuple[float, float]]


def _curve(point: Callable[[float], tuple[float, float]], steps: int = 120) -> Path:
    return [point(math.tau * step / steps) for step in range(steps + 1)]


def _circle(x: float, y: float, radius: float) -> Path:
    return _curve(lambda turn: (x + radius * math.cos(turn), y + radius * math.sin(turn)))


# Each drawing is a list of pen strokes across the unit square.
OUTLINES: dict[str, list[Path]] = {
    "boat": [
        [(0, 0.75), (1, 0.75), (0.8, 1), (0.2, 1), (0, 0.75)],
        [(0.5, 0.75), (0.5, 0), (0.9, 0.6), (0.5, 0.6)],
    ],
    "circle": [_circle(0.5, 0.5, 0.5)],
    "cross": [[(0, 0), (1, 1)], [(1, 0), (0, 1)]],
    "diamond": [[(0.5, 0), (1, 0.5), (0.5, 1), (0, 0.5), (0.5, 0)]],
    "envelope": [[(0, 0.2), (1, 0.2), (1, 0.8), (0, 0.8), (0, 0.2), (0.5, 0.55), (1, 0.2)]],
    "face": [
        _circle(0.5, 0.5, 0.5),
        _circle(0.33, 0.36, 0.05),
        _circle(0.67, 0.36, 0.05),
        _circle(0.5, 0.5, 0.3)[10:51],
    ],
    "house": [
        [(0, 0.45), (0.5, 0), (1, 0.45), (0, 0.45)],
        [(0.12, 0.45), (0.12, 1), (0.88, 1), (0.88, 0.45)],
        [(0.4, 1), (0.4, 0.7), (0.6, 0.7), (0.6, 1)],
    ],
    "spiral": [_curve(lambda t: (0.5 + t * math.cos(2 * t) / 13, 0.5 + t * math.sin(2 * t) / 13))],
    "star": [_curve(lambda turn: (0.5 + math.sin(2 * turn) / 2, 0.5 - math.cos(2 * turn) / 2), steps=5)],
    "wave": [_curve(lambda turn: (turn / math.tau, 0.5 + 0.4 * math.sin(turn)))],
}


def letter(character: str, side: int) -> bytes:
    """A letter in Pillow's own font, with soft edges."""
    image = Image.new("L", (side, side), "white")
    font = ImageFont.load_default(side * 1.1)
    ImageDraw.Draw(image).text((side / 2, side * 0.9), character, "black", font, anchor="ms")
    return _png(image)


def outline(name: str, side: int) -> bytes:
    """A drawing in lines one pixel wide."""
    image = Image.new("L", (side, side), "white")
    for path in OUTLINES[name]:
        ImageDraw.Draw(image).line([(round(x * (side - 1)), round(y * (side - 1))) for x, y in path], "black")
    return _png(image)


def _png(image: Image.Image) -> bytes:
    file = io.BytesIO()
    image.save(file, "PNG")
    return file.getvalue()


class Outcome(NamedTuple):
    fair: bool
    changes: int
    seconds: float


def _mend(images: list[bytes]) -> list[Outcome]:
    """What became of those that needed a guess."""
    outcomes = []
    for image in images:
        start = time.process_time()
        result = picture(image)
        if result.changes or not result.fair:
            outcomes.append(Outcome(result.fair, len(result.changes), time.process_time() - start))
    return outcomes


def _rows(kind: str, drawn: int, outcomes: list[Outcome]) -> list[tuple[str, str]]:
    fair, changes, seconds = zip(*outcomes, strict=True)
    return [
        (f"{kind}: needed a guess", f"{len(outcomes)} of {drawn}"),
        (f"{kind}: came out fair", f"{sum(fair)} of {len(outcomes)}"),
        (f"{kind}: cells changed", f"median {statistics.median(changes):g}, most {max(changes)}"),
        (f"{kind}: slowest CPU time", f"{max(seconds):.2f} s"),
    ]


def measure() -> list[tuple[str, str]]:
    """Letters and outlines together, then apart, since lines one cell wide take far more mending."""
    letters = [letter(character, side) for side in SIDES for character in string.ascii_uppercase]
    outlines = [outline(name, side) for side in SIDES for name in OUTLINES]
    picture(letters[0])  # loads the kernels
    of_letters, of_outlines = _mend(letters), _mend(outlines)
    return [
        *_rows("All drawings", len(letters) + len(outlines), of_letters + of_outlines),
        *_rows("Letters", len(letters), of_letters),
        *_rows("Outlines", len(outlines), of_outlines),
    ]
