"""Strips of text and pictures that run on from page to page."""

from collections.abc import Callable, Iterable, Iterator, Sequence
from dataclasses import dataclass
from functools import partial
from itertools import chain

from fairgen.render.book.paper import MARGIN, SECTION_HEADING, Paper
from fairgen.render.fonts import bundled
from fairgen.render.shapes import RULE, THINNEST, Label, Rect, Shape
from fairgen.render.text import Paragraph

_OVERHANG = 0.6  # of a letter such as J, which must not reach into the margin

Page = Iterable[Shape]


@dataclass(frozen=True)
class Band:
    """A strip across the page that no page break may split. `shapes` draws it from a given y."""

    height: float
    gap: float
    shapes: Callable[[float], Iterable[Shape]]


def lines(text: str, size: float, gap: float, paper: Paper) -> Iterator[Band]:
    """A band is one line, so text of any length can flow."""
    wrapped = Paragraph.wrap(text, bundled(), size, paper.text_width - 2 * _OVERHANG).lines
    for place, line in enumerate(wrapped, 1):
        one = Paragraph([line], size)
        yield Band(one.height, gap if place == len(wrapped) else 0, partial(one.labels, MARGIN + _OVERHANG))


def height_of(bands: Iterable[Band]) -> float:
    return sum(band.height + band.gap for band in bands)


def together(bands: Sequence[Band], paper: Paper) -> Sequence[Band]:
    """As one band, if a page can hold it."""

    def shapes(y: float) -> Iterator[Shape]:
        for band in bands:
            yield from band.shapes(y)
            y += band.height + band.gap

    whole = Band(height_of(bands) - bands[-1].gap, bands[-1].gap, shapes)
    return [whole] if whole.height <= paper.section_height else bands


def flow(heading: str, bands: Iterable[Band], paper: Paper) -> Iterator[Page]:
    """As many pages as the bands fill, each under the heading."""
    pages: list[list[Iterable[Shape]]] = []
    y = foot = MARGIN + paper.text_height
    for band in bands:
        if y + band.height > foot:
            rule = Rect(MARGIN, MARGIN + 22, paper.text_width, THINNEST, RULE)
            size = min(16, paper.text_width / bundled().width(heading))
            pages.append([[Label(MARGIN, MARGIN + 16, heading, size), rule]])
            y = MARGIN + SECTION_HEADING
        pages[-1].append(band.shapes(y))
        y += band.height + band.gap
    return map(chain.from_iterable, pages)
