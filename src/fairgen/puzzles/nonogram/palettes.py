"""The colours of a colour nonogram: the usual ones, reading others, and how far apart two of them look."""

import re
from collections.abc import Iterable
from itertools import combinations
from typing import TypeAlias

import numpy as np
from numpy.typing import ArrayLike, NDArray

from fairgen import InputError, Puzzle
from fairgen.kit import excerpt

Palette: TypeAlias = tuple[str, ...]

PAPER = "#ffffff"

# The first five differ in lightness as well as in hue. They enter the key of a seed, so they cannot change.
USUAL = (
    *("#d03020", "#2050c0", "#f0c020", "#202020", "#60c0f0"),
    *("#108060", "#f090c0", "#f08020", "#8030a0", "#804820"),
    *("#90d040", "#909090", "#203868", "#40e0c0", "#b01060"),
)
MOST_COLOURS = len(USUAL)

ALIKE = 10  # a distance, as the eye sees it
_HEX = re.compile(r"#?([0-9a-f]{3}|[0-9a-f]{6})")
# White is 1 in each row.
_TO_XYZ = np.array([[0.4339, 0.3762, 0.1899], [0.2126, 0.7152, 0.0722], [0.0178, 0.1095, 0.8727]])
_TO_LAB = np.array([[0, 116, 0], [500, -500, 0], [0, 200, -200]])


def parse_colour(text: object) -> str:
    """As #rrggbb, from three or six hex digits."""
    if not (isinstance(text, str) and (match := _HEX.fullmatch(text.strip().lower()))):
        raise InputError(f"a colour is three or six hex digits, such as #d03020; got {excerpt(str(text))}")
    return "#" + "".join(digit * (6 // len(match[1])) for digit in match[1])


def palette_of(puzzle: Puzzle) -> Palette:
    """Empty for black and white."""
    return tuple(puzzle.sampler.params.get("palette", ()))


def channels(palette: Iterable[str]) -> NDArray[np.uint8]:
    """A row of red, green and blue for each colour."""
    return np.array([list(bytes.fromhex(colour[1:])) for colour in palette], np.uint8).reshape(-1, 3)


def as_seen(rgb: ArrayLike) -> NDArray[np.floating]:
    """Colours in CIELAB, where distance is how unlike they look. Black is 100 from white."""
    parts = np.asarray(rgb) / 255
    xyz = np.where(parts <= 0.04045, parts / 12.92, ((parts + 0.055) / 1.055) ** 2.4) @ _TO_XYZ.T
    lab: NDArray[np.floating] = np.where(xyz > 0.008856, np.cbrt(xyz), 7.787 * xyz + 4 / 29) @ _TO_LAB.T
    return lab


def distances(some: ArrayLike, others: ArrayLike) -> NDArray[np.floating]:
    """How unlike each of some colours looks to each of the others. Both are rows of channels."""
    apart: NDArray[np.floating] = np.linalg.norm(as_seen(some)[:, None] - as_seen(others), axis=-1)
    return apart


def look_alikes(palette: Palette) -> list[tuple[int, int]]:
    """The pairs of values that are hard to tell apart. The paper is 0."""
    apart = distances(*[channels([PAPER, *palette])] * 2)
    return [pair for pair in combinations(range(len(apart)), 2) if apart[pair] < ALIKE]


def inks_of(puzzle: Puzzle) -> NDArray[np.uint8]:
    """The red, green and blue of each value, from the paper on. With no palette, the one ink is black."""
    return channels([PAPER, *(palette_of(puzzle) or ["#000000"])])
