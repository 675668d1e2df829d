"""Regions as the walls between their cells, which is how puzz.link and Keen spell them."""

import re
from itertools import groupby
from string import ascii_lowercase, digits

import numpy as np
from numpy.typing import ArrayLike

from fairgen.core.board import Grid, Mask
from fairgen.core.errors import InputError
from fairgen.core.formats import excerpt
from fairgen.storage.peers.codecs import filling

_BASE_32 = (digits + ascii_lowercase)[:32]
_GAPS = "_" + ascii_lowercase[:25]  # each is that many open edges and then a wall, but the last has no wall


def regions_of(labels: ArrayLike) -> Grid:
    """Each connected run of one label as a region, numbered in the order of their first cells."""
    return _enclosed(*_walls(labels))


def parse_link_regions(text: str, shape: tuple[int, int]) -> Grid:
    """A bit for the wall right of each cell, and then for the wall below. Each list is padded to fives."""
    if stranger := text.lstrip(_BASE_32):
        raise InputError(f"the borders cannot be read from {excerpt(stranger)} on")
    (height, width), numbers = shape, map(_BASE_32.index, text)
    upright, level = height * (width - 1), (height - 1) * width
    groups = filling(numbers, -(-upright // 5) - (-level // 5), "groups of borders", shape)
    bits = (np.array(groups, int)[:, None] >> np.arange(5)[::-1] & 1).ravel() > 0
    return _enclosed(
        bits[:upright].reshape(height, width - 1),
        bits[upright + -upright % 5 :][:level].reshape(height - 1, width),
    )


def spell_link_regions(regions: ArrayLike) -> str:
    if regions_of(regions).max() != np.max(regions):
        raise InputError("a link holds only regions that are each in one piece")
    padded = (np.pad(walls.ravel(), (0, -walls.size % 5)) for walls in _walls(regions))
    return "".join(_BASE_32[number] for bits in padded for number in bits.reshape(-1, 5) @ (16, 8, 4, 2, 1))


def parse_id_regions(text: str, size: int) -> Grid:
    """Keen's walls, between columns and then between rows. A number repeats the symbol before it."""
    if stranger := re.sub(r"^(?:[_a-y]\d{0,3})*", "", text):
        raise InputError(f"the cages cannot be read from {excerpt(stranger)} on")
    gaps = (_GAPS.index(gap) for gap, times in re.findall(r"(\D)(\d*)", text) for _ in range(int(times or 1)))
    edges = (edge for gap in gaps for edge in [0] * gap + [1] * (gap < len(_GAPS) - 1))
    *walls, _ = filling(edges, 2 * size * (size - 1) + 1, "edges", (size, size))
    right, below = np.reshape(walls, (2, size, size - 1)) > 0
    return _enclosed(right, below.T)


def spell_id_regions(regions: ArrayLike) -> str:
    (right, below), longest = _walls(regions), len(_GAPS) - 1
    gaps = np.diff(np.flatnonzero([True, *right.ravel(), *below.T.ravel(), True])) - 1
    symbols = "".join(_GAPS[-1] * (gap // longest) + _GAPS[gap % longest] for gap in gaps)
    runs = ((symbol, len([*run])) for symbol, run in groupby(symbols))
    return "".join(f"{symbol}{times}" if times > 2 else symbol * times for symbol, times in runs)


def _walls(labels: ArrayLike) -> tuple[Mask, Mask]:
    """Right of each cell but the last of its row, and below each but the last of its column."""
    grid = np.asarray(labels)
    return grid[:, 1:] != grid[:, :-1], grid[1:] != grid[:-1]


def _enclosed(right: Mask, below: Mask) -> Grid:
    """Each cell takes the least index that it can reach, one step at a time."""
    least, before = np.arange(len(right) * below.shape[1]).reshape(len(right), -1), -1
    while before != (before := least.sum()):
        for one, other, walls in (least[:, 1:], least[:, :-1], right), (least[1:], least[:-1], below):
            np.minimum(one, other, out=one, where=~walls)
            np.minimum(one, other, out=other, where=~walls)
    firsts, regions = np.unique(least, return_inverse=True)
    if len(firsts) > 128:
        raise InputError(f"a board has at most 128 regions; got {len(firsts)}")
    return regions.reshape(least.shape).astype(np.int8)
