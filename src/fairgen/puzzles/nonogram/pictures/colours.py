"""From paint to coloured cells: choosing the palette, and shrinking that spares small details."""

import numpy as np
from numpy.typing import NDArray

from fairgen import InputError
from fairgen.kit import Mask
from fairgen.puzzles.nonogram.palettes import ALIKE, PAPER, Palette, channels, distances
from fairgen.puzzles.nonogram.pictures.cells import Draft, Shape, shrink
from fairgen.puzzles.nonogram.pictures.pixels import Paint, Pixels

# Distances, as the eye sees them.
_SAME, _OFF_WHITE = 4, 15

_SAMPLES = 12  # to a side of a cell
_CANDIDATES = 48
_RARITY = 0.2  # how far a rare colour is favoured in a cell that it shares, as an eye is in a face


def in_colour(pixels: Pixels, shape: Shape, colours: int, palette: Palette = ()) -> Draft:
    """In the picture's main colours, unless a `palette` is given. One that wins no cell is dropped."""
    paint, paper = pixels.take(*map(_spread, pixels.greys.shape, shape)).paint, _paper(pixels)
    rgb, is_paper = paint[..., :3], paint[..., 3] <= paint[..., 3].max() // 2
    if not palette:
        is_paper = _with_white(is_paper, distances(rgb.reshape(-1, 3), [paper]).reshape(is_paper.shape))
        if is_paper.all():
            raise InputError("the picture is blank: it is all one colour")
        is_ink = ~is_paper
        papers = [paper] if paint[..., 3].min() > 127 else []  # a cut-out may be white
        palette = _choose(rgb[is_ink & _is_flat(rgb, shape)], rgb[is_ink], colours, papers)
    apart = distances(rgb.reshape(-1, 3), [paper, *channels(palette)])
    apart[paint[..., 3].ravel() > 127, 0] += 1000 * (paint[..., 3].min() < 128)  # a cut-out keeps its shape
    values = np.where(is_paper, 0, apart.argmin(axis=1).reshape(is_paper.shape))
    shares = np.array([shrink(values == value, shape) for value in range(len(palette) + 1)])
    cells = _winners(shares)
    used = np.union1d(0, cells)
    if cells.min() == cells.max():
        raise InputError(f"the picture is blank at {shape[1]}x{shape[0]}, all one colour: try a larger size")
    cells, shares = np.searchsorted(used, cells), shares[used]
    others, certainty = _runners_up(cells, shares)
    kept = tuple(palette[value - 1] for value in used[1:])
    return Draft(cells.astype(np.int8), others.astype(np.int8), certainty, 1.0, kept)


def _spread(pixels: int, cells: int) -> NDArray[np.intp]:
    """Evenly spaced pixels, enough to fill the cells."""
    count = min(pixels, cells * _SAMPLES, max(1024 // cells, 1) * cells)
    return (2 * np.arange(count) + 1) * pixels // (2 * count)


def _paper(pixels: Pixels) -> Paint:
    """White, or the tint of a scanned page."""
    margin, white = pixels.margin, channels([PAPER])
    return margin[:3] if margin is not None and distances([margin[:3]], white) < _OFF_WHITE else white[0]


def _with_white(is_clear: Mask, tint: NDArray[np.floating]) -> Mask:
    """White is paper too, unless the picture is cut out and mostly white. `tint` is the distance from it."""
    is_white, is_pale = tint < _SAME, tint < _OFF_WHITE
    if is_clear.any():
        return is_clear | is_white if 2 * (is_white & ~is_clear).sum() < (~is_clear).sum() else is_clear
    is_halo = 10 * (is_pale & ~is_white).sum() < (~is_white).sum()  # such as a JPEG leaves around a shape
    return is_pale if is_halo else is_white


def _is_flat(rgb: Paint, shape: Shape) -> Mask:
    """Pixels that are no blend at an edge. With a pixel to a cell, none is."""
    if len(rgb) < 3 * shape[0]:
        return np.ones(rgb.shape[:2], bool)
    steps = [
        np.abs(np.gradient(rgb.astype(float), axis=axis)).max(axis=-1)
        for axis in (0, 1)
        if rgb.shape[axis] > 1
    ]
    is_flat: Mask = np.max(steps, axis=0) < 8
    return is_flat


def _choose(flat: Paint, every: Paint, most: int, papers: list[Paint]) -> Palette:
    """From many colours, drop the one that is least missed, again and again. So none is a muddy mean.

    Among the countless shades of a photograph or a JPEG, those that look alike were never meant to differ.
    """
    from fairgen.puzzles.nonogram.pictures.images import main_colours

    colours, counts = main_colours(flat if len(flat) > len(every) / 4 else every, _CANDIDATES)
    is_grainy = len(np.unique(every @ np.array([1 << 16, 1 << 8, 1]))) > _CANDIDATES
    same = ALIKE if is_grainy else _SAME
    if is_grainy and papers and (is_clear := distances(colours, papers)[:, 0] >= same).any():
        colours, counts = colours[is_clear], counts[is_clear]
    apart = distances(colours, colours) + np.diag(np.full(len(colours), np.inf))
    while np.count_nonzero(counts) > most or apart.min() < same:
        within = np.inf if np.count_nonzero(counts) > most else same
        losses = np.where(apart < within, apart, np.inf) * np.sqrt(counts + 1)[:, None]
        lost, heir = np.unravel_index(losses.argmin(), losses.shape)
        counts[heir] += counts[lost]
        counts[lost] = 0
        apart[lost] = apart[:, lost] = np.inf
    return tuple(f"#{colours[at].tobytes().hex()}" for at in np.argsort(-counts, kind="stable") if counts[at])


def _winners(shares: NDArray[np.floating]) -> NDArray[np.intp]:
    """Paper where it has more than half of a cell, and elsewhere the colour that has most."""
    totals = shares[1:].sum(axis=(1, 2), keepdims=True) + 1
    return np.where(shares[0] > 0.55, 0, 1 + (shares[1:] / totals**_RARITY).argmax(axis=0))


def _runners_up(
    cells: NDArray[np.intp], shares: NDArray[np.floating]
) -> tuple[NDArray[np.intp], NDArray[np.floating]]:
    """Each cell's next best value, by its own pixels and then its neighbours', and how far behind it is."""
    padded = np.pad(shares, ((0, 0), (1, 1), (1, 1)))
    around = np.lib.stride_tricks.sliding_window_view(padded, (3, 3), axis=(1, 2)).mean(axis=(3, 4))
    is_own = np.arange(len(shares))[:, None, None] == cells
    others = np.where(is_own, -1, shares + around / 4).argmax(axis=0)
    lead = (shares * is_own).sum(axis=0) - np.take_along_axis(shares, others[None], axis=0)[0]
    return others, lead.clip(0, 1)
