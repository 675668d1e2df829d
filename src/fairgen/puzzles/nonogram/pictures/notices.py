"""What the maker of a picture should know: what went amiss, and which option would have helped."""

from collections.abc import Iterator

import numpy as np
from numpy.typing import NDArray

from fairgen import Grid
from fairgen.kit import Mask, counted
from fairgen.puzzles.nonogram.lines import LETTERS
from fairgen.puzzles.nonogram.palettes import Palette, look_alikes
from fairgen.puzzles.nonogram.pictures.cells import Shape, shrink
from fairgen.puzzles.nonogram.pictures.edits import ring
from fairgen.puzzles.nonogram.pictures.pixels import Pixels
from fairgen.puzzles.nonogram.pictures.sprites import find_sprite

_BLOB = 0.72  # of its box. A disc fills 0.79, and a heart 0.69
_VIVID = 64  # of 255, between a colour's channels


def lost_subject(pixels: Pixels, cells: Grid, threshold: float) -> str | None:
    """A warning, if most of a light subject's outline has no filled cell on it or beside it.

    With no plain margin there is no telling where the subject is, so it goes by how little is filled.
    """
    filled = np.count_nonzero(cells)
    if pixels.margin is None:
        advice = "if the subject is light, try a higher --threshold or --colours 4"
        is_sparse = 20 * filled < cells.size
        return f"only {filled:,} of {cells.size:,} cells are filled: {advice}" if is_sparse else None
    if (paper := float(pixels.margin[:3].mean()) / 255) < threshold:
        return None
    subject = pixels.subject()
    light = pixels.greys[subject & (pixels.greys >= threshold)]
    body = shrink(subject, cells.shape) > 0.5
    outline = body & ~ring(body).all(axis=0)
    shown = outline & ((cells > 0) | ring(cells).any(axis=0))
    if not light.size or 2 * shown.sum() >= outline.sum():
        return None
    grey = float(np.quantile(light, 0.75))
    remedy = f"--threshold {(grey + paper) / 2:.2f} or " * (paper - grey > 0.03)
    return (
        f"most of the subject is too light to be filled, which leaves {filled:,} of its "
        f"{body.sum():,} cells: try {remedy}--colours 4"
    )


def on_blob(cells: Grid, dark: Mask) -> Iterator[str]:
    """Hardly a line has two blocks, and it fills most of its box or has lost the `dark` pixels' detail."""
    rows, columns = (np.flatnonzero(cells.any(axis)) for axis in (1, 0))
    inside = cells[rows[0] : rows[-1] + 1, columns[0] : columns[-1] + 1]
    if min(inside.shape) > 3 and np.mean(_changes(inside) <= 2) >= 0.85:
        is_lost = _changes(dark).mean() > 1.25 * _changes(cells).mean()
        if is_lost or np.mean(inside > 0) >= _BLOB:
            remedy = "a larger size" if is_lost else "a lower --threshold or more --colours, if it has detail"
            yield f"it comes out as a solid blob: try {remedy}"


def _changes(cells: Grid | Mask) -> NDArray[np.intp]:
    """How often the colour changes along each row and each column."""
    padded = np.pad(cells, 1)
    return np.concatenate([(each[1:-1, 1:] != each[1:-1, :-1]).sum(axis=1) for each in (padded, padded.T)])


def on_margins(pixels: Pixels) -> Iterator[str]:
    spare = 1 - max(np.divide(pixels.cropped().greys.shape, pixels.greys.shape))
    if spare >= 0.2:
        yield f"margins take {spare:.0%} of each side or more: --crop trims them"


def on_enlargement(pixels: Pixels, shape: Shape) -> Iterator[str]:
    sprite = find_sprite(pixels)
    dots = sprite.pixels.greys.shape if sprite and sprite.is_certain else shape
    if min(dots) >= 8 and dots != shape:
        yield "this looks like a sprite of {1}x{0}, enlarged: --pixel-art finds its grid".format(*dots)


def on_lack_of_colour(pixels: Pixels) -> Iterator[str]:
    step = max(pixels.greys.shape) // 128 + 1
    rgb = pixels.paint[::step, ::step, :3][pixels.subject()[::step, ::step]]
    is_vivid = np.ptp(rgb, axis=-1) > _VIVID
    if 5 * is_vivid.sum() > len(rgb):
        yield "the picture is in colour: --colours 4 keeps that"


def on_palette(palette: Palette) -> Iterator[str]:
    for one, other in look_alikes(palette):
        fault = f"colour {LETTERS[other]} ({palette[other - 1]}) is hard to tell from"
        if one:
            yield f"{fault} {LETTERS[one]} ({palette[one - 1]}): try --colours {len(palette) - 1}"
        else:
            yield f"{fault} the paper: darken it, in the image or the palette"


def on_specks(before: Grid, after: Grid) -> Iterator[str]:
    """Cells that mending has filled, with no path of their own colour to the drawing."""
    afloat, alike = (after != before) & (after > 0), ring(after) == after
    while (moored := afloat & (alike & ~ring(afloat)).any(axis=0)).any():
        afloat &= ~moored
    if afloat.any():
        yield f"mending left {counted(int(afloat.sum()), 'speck')} afloat: --keep gives cells instead"
