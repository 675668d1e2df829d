"""Finding the grid of an enlarged sprite, and saying how far its edges bear that out."""

from collections.abc import Iterator
from typing import NamedTuple, TypeAlias

import numpy as np
from numpy.typing import NDArray

from fairgen import InputError
from fairgen.kit import MAX_SIDE
from fairgen.puzzles.nonogram.pictures.pixels import Indices, Paint, Pixels

Edges: TypeAlias = NDArray[np.floating]
"""How much changes just before each row, or each column."""

_EDGE = 24  # of 255
_LINES_READ = 256  # across each way, in search of edges
_OVERSAMPLING = 64

# The few edges of a simple shape lie on some grid by chance. A sprite shows itself by edges one dot apart.
_MANY_DOTS, _FEW_DOTS = 10, 3
_LARGE_DOT = 8  # pixels. Small dots are more easily seen by chance


class Sprite(NamedTuple):
    pixels: Pixels
    """The middle of each dot."""

    dot: float
    """The side of a dot, in pixels of the image's file."""

    is_certain: bool

    def __str__(self) -> str:
        height, width = self.pixels.greys.shape
        return f"a sprite of {width}x{height}, with {self.dot:.3g} pixels to a dot"


def find_sprite(pixels: Pixels) -> Sprite | None:
    """On the coarsest square grid that has every edge. With few of them, it must also fit the whole image."""
    edges = _edges_of(pixels)
    for pitch in _pitches(edges):
        origins = [_origin(each, pitch) for each in edges]
        if not all(map(_lie_on, edges, origins, (pitch, pitch))):
            continue
        dots = sum(map(_single_dots, edges, origins, (pitch, pitch)))
        ends = [np.array([0, len(each)]) for each in edges]
        is_whole = not any(_astray(*side, pitch).any() for side in zip(ends, origins, strict=True))
        is_certain = dots >= (_FEW_DOTS if is_whole and pitch >= _LARGE_DOT else _MANY_DOTS)
        if is_whole or is_certain:
            return Sprite(_dots(pixels, origins, pitch), pitch * pixels.scale, is_certain)
    return None


def given_sprite(pixels: Pixels, dot: float) -> Sprite:
    """The grid begins at the top left, unless the edges plainly say otherwise."""
    most = min(pixels.greys.shape) * pixels.scale
    if not (hasattr(dot, "__float__") and 1 <= dot <= most):
        raise InputError(f"the dot size must be from 1 to {most} pixels, for this image; got {dot!r}")
    edges, pitch = _edges_of(pixels), dot / pixels.scale
    origins = [origin if _lie_on(each, origin := _origin(each, pitch), pitch) else 0 for each in edges]
    return Sprite(_dots(pixels, origins, pitch), dot, is_certain=True)


def _edges_of(pixels: Pixels) -> tuple[Edges, Edges]:
    return _edges(pixels.paint), _edges(pixels.paint.swapaxes(0, 1))


def _edges(paint: Paint) -> Edges:
    """An edge that is blurred counts where it is sharpest."""
    lines = paint[:, :: -(-paint.shape[1] // _LINES_READ)].astype(np.int16)
    steps = np.abs(np.diff(lines, axis=0, prepend=lines[:1], append=lines[-1:])).max(axis=-1)
    is_edge = (steps[:-1] > _EDGE) & (steps[:-1] >= steps[1:]) & (steps[:-1] >= np.roll(steps, 1, 0)[:-1])
    weights: Edges = (steps[:-1] * is_edge).sum(axis=1, dtype=float)
    return weights


def _pitches(edges: tuple[Edges, Edges]) -> Iterator[float]:
    """Coarsest first. Edges a pitch apart are in phase at its frequency."""
    if min(map(np.count_nonzero, edges)) < 2:
        return
    length = _OVERSAMPLING * max(map(len, edges))
    strength = np.append(np.minimum(*(np.abs(np.fft.rfft(each / each.sum(), length)) for each in edges)), 0)
    is_peak = (strength[1:-1] > np.maximum(strength[:-2], 0.6)) & (strength[1:-1] >= strength[2:])
    for frequency in np.flatnonzero(is_peak[: _OVERSAMPLING * (MAX_SIDE + 1)]) + 1:
        yield length / int(frequency)


def _origin(edges: Edges, pitch: float) -> float:
    """Where the grid begins, from their phase."""
    return float(np.angle(edges @ np.exp(2j * np.pi * np.arange(len(edges)) / pitch)) / (2 * np.pi) * pitch)


def _astray(places: Indices, origin: float, pitch: float) -> NDArray[np.bool_]:
    return np.abs((places - origin + pitch / 2) % pitch - pitch / 2) > min(0.6 + pitch / 16, 2)


def _lie_on(edges: Edges, origin: float, pitch: float) -> bool:
    return bool(edges[_astray(np.arange(len(edges)), origin, pitch)].sum() < 0.02 * edges.sum())


def _single_dots(edges: Edges, origin: float, pitch: float) -> int:
    lines = np.unique(np.rint((np.flatnonzero(edges > edges.max() / 50) - origin) / pitch))
    return int(np.count_nonzero(np.diff(lines) == 1))


def _dots(pixels: Pixels, origins: list[float], pitch: float) -> Pixels:
    """One that the picture's edge cuts counts if about half of it is left, at either end alike."""
    spare = pitch / 16
    rows, columns = (
        np.arange((origin + pitch / 2 + spare) % pitch - spare, size + spare, pitch).clip(0, size - 1)
        for size, origin in zip(pixels.greys.shape, origins, strict=True)
    )
    return pixels.take(rows.astype(np.intp), columns.astype(np.intp))
