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

_GRAIN = 16  # of 255: what compression or a scanner does to a flat colour


class Pixels(NamedTuple):
    greys: Greys
    paint: Paint

    margin: Paint | None
    """The paint of the whole picture's corners, if three of them agree."""

    scale: int
    """How many pixels of its file each one stands for, along a side."""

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
        return inside if _differ(inside.paint, inside.paint[0, 0]).any() else self


def _differ(paint: Paint, other: Paint) -> Mask:
    unlike = np.maximum(paint, other) - np.minimum(paint, other) > _GRAIN
    return np.ascontiguousarray(unlike).view(np.uint32)[..., 0] > 0  # far quicker than `any` along that axis
