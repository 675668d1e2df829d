"""From greys to cells: the board's size, the threshold, and shrinking that spares thin lines."""

from typing import NamedTuple, TypeAlias

import numpy as np

from fairgen import Grid, InputError
from fairgen.kit import MAX_SIDE, Mask
from fairgen.puzzles.nonogram.palettes import Palette
from fairgen.puzzles.nonogram.pictures.pixels import Greys

Shape: TypeAlias = tuple[int, ...]

_FAINTEST = 0.02  # below this contrast, an automatic threshold would only find the grain of the paper


class Draft(NamedTuple):
    """A picture in cells, before any mending."""

    cells: Grid
    others: Grid
    """What each cell would best be instead."""
    certainty: Greys
    """From 0 where that is as good, to 1."""
    threshold: float
    palette: Palette = ()


def in_black_and_white(
    greys: Greys, shape: Shape, threshold: float | None, invert: bool, beyond: float = 1
) -> Draft:
    threshold = best_threshold(greys) if threshold is None else threshold
    cells = dark_cells(greys, shape, threshold, beyond) ^ bool(invert)
    if cells.all() or not cells.any():
        darkest, lightest = greys.min(), greys.max()
        if darkest == lightest:
            raise InputError("the picture is blank: it is all one colour")
        remedy = (
            "a larger size"
            if darkest < threshold <= lightest
            else f"a threshold between {darkest:.2f} and {lightest:.2f}"
        )
        raise InputError(
            f"the picture is blank at {shape[1]}x{shape[0]} with threshold {threshold:g}, "
            f"since every cell is {'filled' if cells.any() else 'empty'}: try {remedy}"
        )
    means = shrink(greys, shape)
    ends = [min(means.min(), threshold), threshold, max(means.max(), threshold)]
    return Draft(
        cells.astype(np.int8), (~cells).astype(np.int8), np.interp(means, ends, [1, 0, 1]), threshold
    )


def fit(shape: Shape, width: int | None, height: int | None) -> Shape:
    """The largest shape of the same proportions within the sides that are set."""
    rows, columns = shape
    scales = [side / pixels for side, pixels in ((height, rows), (width, columns)) if side]
    rows, columns = (max(1, round(pixels * min(scales, default=1))) for pixels in shape)
    if max(rows, columns) > MAX_SIDE:
        raise InputError(
            f"in proportion the board would be {columns}x{rows}, and sides run up to {MAX_SIDE}: "
            f"set the {'height' if rows > columns else 'width'} instead"
        )
    return rows, columns


def best_threshold(greys: Greys) -> float:
    """Otsu's threshold: the one that leaves the least variance within the darks and within the lights."""
    if np.ptp(greys) < _FAINTEST:
        raise InputError(f"the picture is blank: its greys differ by less than {_FAINTEST:.0%} of white")
    counts = np.sum([np.bincount(np.rint(row * 255).astype(int), minlength=256) for row in greys], axis=0)
    levels = counts.nonzero()[0]
    pixels, light = np.cumsum(counts[levels]), np.cumsum(counts[levels] * levels)
    darks, lights = pixels[:-1], pixels[-1] - pixels[:-1]
    gaps = (light[-1] - light[:-1]) / lights - light[:-1] / darks
    split = np.argmax(gaps * gaps * darks * lights)
    return round(float(levels[split] + levels[split + 1]) / 2 / 255, 4)


def shrink(greys: Greys | Mask, shape: Shape) -> Greys:
    """Each cell's mean grey."""
    return _mean(_mean(greys, shape[0]).T, shape[1]).T


def dark_cells(greys: Greys, shape: Shape, threshold: float, beyond: float = 1) -> Mask:
    """The cells that are dark on the whole, corrected for lines too thin to sway a cell's mean.

    A sliver at the edge is no line if it is like the grey `beyond` it: it is what is left of the margin.
    """
    pixels, cells = greys < threshold, shrink(greys, shape) < threshold
    if pixels.mean() <= 0.5:  # lines are drawn in the rarer colour
        return _with_lines(cells, pixels, beyond < threshold)
    return ~_with_lines(~cells, ~pixels, beyond >= threshold)


def _with_lines(cells: Mask, ink: Mask, is_ink_beyond: bool) -> Mask:
    return cells | _level_lines(cells, ink, is_ink_beyond) | _level_lines(cells.T, ink.T, is_ink_beyond).T


def _level_lines(cells: Mask, ink: Mask, is_ink_beyond: bool) -> Mask:
    """The cells that a line crosses from side to side, unless the cell above or below shows it better."""
    height, width = cells.shape
    strips = _mean(ink, height).T
    share, span = _mean(strips, width).T, _mean(strips > 0, width).T
    padded = np.pad(np.where(cells, 1, share), ((1, 1), (0, 0)), constant_values=is_ink_beyond)
    above, below = padded[:-2], padded[2:]
    # A line has clear paper on one side at least, which tells it from texture.
    is_ridge: Mask = (share > above) & (share >= below) & (np.minimum(above, below) < share / 8)
    return is_ridge & (span >= 0.5)


def _mean(values: Greys | Mask, parts: int) -> Greys:
    """The mean of each of `parts` runs of rows. With too few rows to go round, they repeat."""
    rows = len(values)
    if parts > rows:
        return values[(2 * np.arange(parts) + 1) * rows // (2 * parts)].astype(float)
    edges = (2 * np.arange(parts + 1) * rows + parts) // (2 * parts)
    return np.stack([run.mean(axis=0, dtype=float) for run in np.split(values, edges[1:-1])])
