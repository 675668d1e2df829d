"""A picture as pixels, and which of them matter: those within its margins, or one for each dot."""

from typing import NamedTuple, Self, TypeAlias

import numpy as np
from numpy.typing import NDArray

from fairgen.kit import MAX_SIDE, Mask

Greys: TypeAlias = NDArray[np.floating]
"""From 0 for black to 1 for white."""

Paint: TypeAlias = NDArray[np.uint8]
"""Red, green and blue as they look on white paper, and opacity, along the last axis."""

Indices: TypeAlias = NDArray[np.intp]

_GRAIN = 16  # of 255: what compression or a scanner does to a flat colour
_EDGE = 24
_LINES_READ = 256  # across each way, in search of edges
_OVERSAMPLING = 64


class Pixels(NamedTuple):
    greys: Greys
    paint: Paint

    margin: Paint | None
    """The paint of the whole picture's corners, if three of them agree."""

    @classmethod
    def of(cls, greys: Greys, paint: Paint) -> Self:
        corners = paint[[0, 0, -1, -1], [0, -1, 0, -1]]
        agreed = (corner for corner in corners if _differ(corners, corner).sum() < 2)
        return cls(greys, paint, next(agreed, None))

    def take(self, rows: Indices | slice, columns: Indices | slice) -> Self:
        return self._replace(greys=self.greys[rows][:, columns], paint=self.paint[rows][:, columns])

    def subject(self) -> Mask:
        """Whatever is not like the margin."""
        if self.margin is None:
            return np.ones(self.greys.shape, bool)
        return _differ(self.paint, self.margin)

    def cropped(self) -> Self:
        subject = self.subject()
        if not subject.any():
            return self
        rows, columns = (np.flatnonzero(subject.any(axis)) for axis in (1, 0))
        return self.take(slice(rows[0], rows[-1] + 1), slice(columns[0], columns[-1] + 1))

    def sprite(self) -> Self | None:
        """The middle of each dot, if every edge lies on one square grid. The coarsest such grid wins."""
        edges = _edges(self.paint), _edges(self.paint.swapaxes(0, 1))
        longest = max(self.greys.shape)
        if min(map(np.count_nonzero, edges)) < 2:
            return None
        # Edges a pitch apart are in phase at its frequency, and their phase says where the grid begins.
        waves = [np.fft.rfft(each / each.sum(), _OVERSAMPLING * longest) for each in edges]
        strength = np.append(np.minimum(*map(np.abs, waves)), 0)
        is_peak = (strength[1:-1] > np.maximum(strength[:-2], 0.6)) & (strength[1:-1] >= strength[2:])
        for frequency in np.flatnonzero(is_peak[: _OVERSAMPLING * (MAX_SIDE + 1)]) + 1:
            pitch = _OVERSAMPLING * longest / frequency
            origins = [-np.angle(each[frequency]) / (2 * np.pi) * pitch for each in waves]
            if all(map(_lie_on, edges, origins, (pitch, pitch))):
                return self.take(*map(_middles, self.greys.shape, origins, (pitch, pitch)))
        return None


def _differ(paint: Paint, other: Paint) -> Mask:
    unlike = np.maximum(paint, other) - np.minimum(paint, other) > _GRAIN
    return np.ascontiguousarray(unlike).view(np.uint32)[..., 0] > 0  # far quicker than `any` along that axis


def _edges(paint: Paint) -> NDArray[np.floating]:
    """How much changes just above each row. An edge that is blurred counts where it is sharpest."""
    lines = paint[:, :: -(-paint.shape[1] // _LINES_READ)].astype(np.int16)
    steps = np.abs(np.diff(lines, axis=0, prepend=lines[:1], append=lines[-1:])).max(axis=-1)
    is_edge = (steps[:-1] > _EDGE) & (steps[:-1] >= steps[1:]) & (steps[:-1] >= np.roll(steps, 1, 0)[:-1])
    weights: NDArray[np.floating] = (steps[:-1] * is_edge).sum(axis=1, dtype=float)
    return weights


def _lie_on(edges: NDArray[np.floating], origin: float, pitch: float) -> bool:
    astray = np.abs((np.arange(len(edges)) - origin + pitch / 2) % pitch - pitch / 2)
    return bool(edges[astray > min(0.6 + pitch / 16, 2)].sum() < 0.02 * edges.sum())


def _middles(size: int, origin: float, pitch: float) -> Indices:
    """A dot that the picture's edge cuts counts if half of it is left."""
    return np.arange((origin + pitch / 2) % pitch, size, pitch).astype(np.intp)
