"""A picture as pixels, and those of them that lie within its margins."""

from typing import NamedTuple, Self, TypeAlias

import numpy as np
from numpy.typing import NDArray

from fairgen.kit import Mask

Greys: TypeAlias = NDArray[np.floating]
"""From 0 for black to 1 for white."""

Paint: TypeAlias = NDArray[np.uint8]
"""Red, green and blue as they look on white paper, and opacity, along the last axis."""

Indices: TypeAlias = NDArray[np.intp]

BACKDROP = 222, 226, 234

_THUMBNAIL = 256  # pixels
_GRAIN = 16  # of 255: what compression or a scanner does to a flat colour


class Pixels(NamedTuple):
    greys: Greys
    paint: Paint

    margin: Paint | None
    """The paint of the whole picture's corners, if three of them agree."""

    scale: int
    """How many pixels of its file each one stands for, along a side."""

    beyond: float = 1.0
    """The grey of what lies outside it: white paper, or the margin that was cropped."""

    @classmethod
    def of(cls, greys: Greys, paint: Paint, scale: int = 1) -> Self:
        corners = paint[[0, 0, -1, -1], [0, -1, 0, -1]]
        agreed = (corner for corner in corners if _differ(corners, corner).sum() < 2)
        return cls(greys, paint, next(agreed, None), scale)

    def take(self, rows: Indices | slice, columns: Indices | slice) -> Self:
        return self._replace(greys=self.greys[rows][:, columns], paint=self.paint[rows][:, columns])

    def subject(self) -> Mask:
        """Whatever is not like the margin."""
        if self.margin is None:
            return np.ones(self.greys.shape, bool)
        return _differ(self.paint, self.margin)

    def cropped(self) -> Self:
        """Unless one colour would be left: then the margin is part of the picture, as a frame is."""
        subject = self.subject()
        if not subject.any():
            return self
        rows, columns = (np.flatnonzero(subject.any(axis)) for axis in (1, 0))
        inside = self.take(slice(rows[0], rows[-1] + 1), slice(columns[0], columns[-1] + 1))
        if not _differ(inside.paint, inside.paint[0, 0]).any():
            return self
        return inside._replace(beyond=self.beyond if self.margin is None else self.margin[:3].mean() / 255)

    def thumbnail(self) -> Paint:
        """Red, green and blue, on a tint that shows where the picture is clear."""
        step = -(-max(self.greys.shape) // _THUMBNAIL)
        paint = self.paint[::step, ::step]
        shade = (1 - paint[..., 3:] / 255) * (255 - np.array(BACKDROP))
        small: Paint = np.clip(paint[..., :3] - shade, 0, 255).astype(np.uint8)
        return small


def _differ(paint: Paint, other: Paint) -> Mask:
    unlike = np.maximum(paint, other) - np.minimum(paint, other) > _GRAIN
    return np.ascontiguousarray(unlike).view(np.uint32)[..., 0] > 0  # far quicker than `any` along that axis
