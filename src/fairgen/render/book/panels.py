"""One puzzle, or one answer, made to fit a space on a page."""

from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass, replace
from functools import partial
from itertools import chain
from math import floor, sqrt

from fairgen.core.board import Cell
from fairgen.core.scene import TidyScene
from fairgen.render.fonts import bundled
from fairgen.render.layout import Layout
from fairgen.render.shapes import ALARM, MUTED, RULE, THINNEST, Label, Rect, Shape
from fairgen.render.text import Paragraph

MM = 72 / 25.4
SMALLEST_TYPE = 7
SMALLEST_CELL = 3 * MM

_EXAMPLE_CELL = 6 * MM
_EASY_TO_SHADE, _EASY_TO_WRITE_IN = 5 * MM, 8.5 * MM
_SMALLEST_ANSWER_CELL, _LARGEST_ANSWER_CELL = 2 * MM, 4.5 * MM
_TYPE_SIZES = (0.58, 0.63, 0.68, 0.73, 0.78)  # in cells: type crowds a cell only to stay legible
_HEAVIEST_PEN = 1
_NUMBER_SIZE, _NUMBER_ROOM = 16, 42  # four digits and a gap
_BELOW_HEADING, _BELOW_CAPTION = 10, 3


@dataclass(frozen=True)
class Entry:
    """All that a book prints of one puzzle."""

    question: TidyScene
    answer: TidyScene
    description: str
    warning: str
    title: str
    credit: str


@dataclass(frozen=True)
class Fit:
    """A layout at one scale."""

    layout: Layout
    cell: float

    @property
    def width(self) -> float:
        return self.layout.width * self.cell + 2 * _rim(self.layout)

    @property
    def height(self) -> float:
        return self.layout.height * self.cell + 2 * _rim(self.layout)

    def shapes(self, x: float, y: float, marked: Iterable[Cell] = ()) -> Iterator[Shape]:
        layout, cell = self.layout, self.cell
        pen = min(max(THINNEST, sqrt(cell) / 7), _HEAVIEST_PEN)
        corner = x + _rim(layout) + layout.margins[0] * cell, y + _rim(layout) + layout.margins[1] * cell
        return chain(layout.shapes(*corner, cell, pen), layout.frames(marked, *corner, cell))


@dataclass(frozen=True)
class Question:
    """A puzzle under a ruled heading, in a space `width` wide."""

    fit: Fit
    description: Paragraph
    warning: Paragraph
    width: float
    comfortable: bool

    def shapes(self, number: int, x: float, y: float) -> Iterator[Shape]:
        yield Label(x, y + _NUMBER_SIZE, str(number), _NUMBER_SIZE)
        words = y + _NUMBER_SIZE - self.description.size  # on the number's baseline
        yield from self.description.labels(x + self.width, words, MUTED, "end")
        yield from self.warning.labels(x + self.width, words + self.description.height, ALARM, "end")
        rule = y + _heading_height(self.description, self.warning)
        yield Rect(x, rule, self.width, THINNEST, RULE)
        yield from self.fit.shapes(x + (self.width - self.fit.width) / 2, rule + _BELOW_HEADING)


@dataclass(frozen=True)
class Answer:
    """A solution without its clues, under its number and title, in a space `width` wide."""

    fit: Fit
    caption: Paragraph
    width: float

    @property
    def height(self) -> float:
        return self.caption.height + _BELOW_CAPTION + self.fit.height

    def shapes(self, x: float, y: float) -> Iterator[Shape]:
        yield from self.caption.labels(x, y)
        yield from self.fit.shapes(x, y + self.caption.height + _BELOW_CAPTION)


def fit_question(entry: Entry, width: float, height: float, largest: float) -> Question | None:
    """The puzzle as large as the space allows, or None if that is too small to solve."""
    description, warning = _heading(entry, width)
    height -= _heading_height(description, warning) + _BELOW_HEADING
    fit = _fit(entry.question, width, height, SMALLEST_CELL, largest)
    if fit is None:
        return None
    written = any(square.text for _, square in entry.answer.cells())
    comfortable = fit.cell >= (_EASY_TO_WRITE_IN if written else _EASY_TO_SHADE)
    return Question(fit, description, warning, width, comfortable)


def room_for(entry: Entry, width: float, height: float) -> tuple[int, int]:
    """The most columns and rows that could be read in the space, beside clues as long as this puzzle's."""
    height -= _heading_height(*_heading(entry, width)) + _BELOW_HEADING

    def room(layout: Layout) -> tuple[int, int]:
        cell, (rows, columns) = max(SMALLEST_CELL, _legible_cell(layout)), entry.question.size
        across, down = ((side - 2 * _rim(layout)) / cell for side in (width, height))
        return floor(columns + across - layout.width), floor(rows + down - layout.height)

    return max(room(Layout(entry.question, bundled(), size)) for size in _TYPE_SIZES)


def fit_answer(entry: Entry, number: int, widths: Sequence[float], height: float) -> Answer | None:
    """The answer, under a caption in the first of `widths` that suits it. None if it cannot be read."""
    squares = [
        [replace(each, corner="") if each.corner else each for each in row] for row in entry.answer.squares
    ]
    scene = replace(entry.answer, squares=squares, left=(), top=(), right=(), bottom=(), signs={})
    if not (scene.regions or any(square.text for _, square in scene.cells())):
        scene = replace(scene, box=None)  # they only help with counting, and would break the picture up
    for width in widths:
        caption = Paragraph.wrap(f"{number}. {entry.title}", bundled(), 8.5, width)
        if caption.height > width / 2 and width != widths[-1]:
            continue
        # It fills one column if it can be read so, and is otherwise as small as can be read.
        room = height - caption.height - _BELOW_CAPTION
        fit = _fit(scene, widths[0], min(1.2 * widths[0], room), _SMALLEST_ANSWER_CELL, _LARGEST_ANSWER_CELL)
        if fit := fit or _fit(scene, widths[-1], room, _SMALLEST_ANSWER_CELL, _SMALLEST_ANSWER_CELL):
            return Answer(fit, caption, max(width, fit.width))
    return None


def fit_example(scene: TidyScene, width: float, height: float) -> Fit | None:
    return _fit(scene, width, height, SMALLEST_CELL, _EXAMPLE_CELL * (1.5 if scene.lattice == "edges" else 1))


def _heading(entry: Entry, width: float) -> tuple[Paragraph, Paragraph]:
    wrap = partial(Paragraph.wrap, font=bundled(), size=9, width=width - _NUMBER_ROOM)
    return wrap(entry.description), wrap(entry.warning)


def _heading_height(description: Paragraph, warning: Paragraph) -> float:
    return _NUMBER_SIZE - description.size + description.height + warning.height + 3


def _fit(scene: TidyScene, width: float, height: float, smallest: float, largest: float) -> Fit | None:
    for type_size in _TYPE_SIZES:
        layout = Layout(scene, bundled(), type_size)
        cell = min((width - 2 * _rim(layout)) / layout.width, (height - 2 * _rim(layout)) / layout.height)
        if cell < smallest:
            return None  # larger type would only take more room
        # Long text in the cells may call for more than the largest cell that is otherwise wanted.
        if cell >= (legible := _legible_cell(layout)):
            return Fit(layout, min(cell, max(largest, legible)))
    return None


def _legible_cell(layout: Layout) -> float:
    return SMALLEST_TYPE / layout.smallest_type if layout.smallest_type else 0


def _rim(layout: Layout) -> float:
    """Room for the part of the frame, or of a region's wall, that lies outside the cells."""
    return _HEAVIEST_PEN * (2 if layout.scene.regions else 1)
