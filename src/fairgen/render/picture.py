"""One puzzle on a sheet of its own, in pixels: any warning above, its title and credits below."""

from collections.abc import Iterator
from math import ceil

from fairgen.core.errors import InputError
from fairgen.core.puzzle import Puzzle, as_puzzle
from fairgen.reasoning.assessment import verdict_on
from fairgen.reasoning.checks import Report
from fairgen.render.fonts import Font
from fairgen.render.layout import Layout
from fairgen.render.scenes import Figure, diagnosis_of, figure_of, scene_of
from fairgen.render.shapes import ALARM, MUTED, PAPER, Rect, Shape, Sheet
from fairgen.render.text import Paragraph, credit_of, title_of, warn_of_lacking

_LARGEST_CELL, _SMALLEST_CELL = 32, 16
_CELL_WITH_SMALL_PRINT = 48
_SPAN = 2400  # cells shrink to keep the board within this
_NARROWEST_TEXT = 240  # a tiny board is padded, so that its warning still reads as a sentence


def picture(puzzle: Puzzle, font: Font, *, solution: bool, report: Report | None) -> Sheet:
    if report and solution:
        raise InputError("a picture shows a report or the solution, not both")
    figure = figure_of(puzzle, report) if report else Figure([scene_of(puzzle, solution=solution)])
    verdict = verdict_on(as_puzzle(puzzle, report.level) if report else puzzle)
    caption = f"{diagnosis_of(puzzle, report)} {figure.caption}".strip() if report else ""
    small_print = " ".join(filter(None, [None if report else verdict.caveat, credit_of(puzzle)]))
    texts = verdict.warning or "", title_of(puzzle) if solution else caption, small_print
    return sheet(figure, font, texts)


def sheet(figure: Figure, font: Font, texts: tuple[str, str, str], narrowest: int = _NARROWEST_TEXT) -> Sheet:
    """The texts are a warning, a caption and small print. Any may be empty."""
    layouts = [Layout(scene, font) for scene in figure.scenes]
    layout = layouts[0]
    span = max(len(layouts) * layout.width, layout.height)
    largest = _CELL_WITH_SMALL_PRINT if layout.small_print else _LARGEST_CELL
    cell = max(_SMALLEST_CELL, min(largest, int(_SPAN / span)))
    left, top, right, bottom = (ceil(room * cell) for room in layout.margins)
    across, down = (ceil(length * cell) for length in layout.geometry.extent)
    pitch = left + across + right + cell
    board_width, board_height = len(layouts) * pitch - cell, top + down + bottom

    warn_of_lacking(font, figure.scenes, texts)
    room = max(board_width, narrowest if any(texts) else 0)
    size = max(14, room // 60)  # text grows with the board, to be seen when the whole is in view
    warning, title, credit = (
        Paragraph.wrap(text, font, size * scale, room)
        for text, scale in zip(texts, (1, 1.25, 0.85), strict=True)
    )

    banner = ceil(warning.height) + size if warning.lines else 0
    below = banner + size + board_height + size
    width = room + 2 * size
    height = below + (ceil(title.height + credit.height) + size if title.lines or credit.lines else 0)

    def shapes() -> Iterator[Shape]:
        yield Rect(0, 0, width, height, PAPER)
        if banner:
            yield Rect(0, 0, width, banner, ALARM)
            yield from warning.labels(width / 2, size / 2, PAPER, "middle")
        for place, each in enumerate(layouts):
            x, y = (width - board_width) // 2 + left + place * pitch, banner + size + top
            yield from each.shapes(x, y, cell, pen=1)
            yield from each.frames(figure.marked, x, y, cell)
        yield from title.labels(width / 2, below, anchor="middle")
        yield from credit.labels(width / 2, below + title.height, MUTED, "middle")

    return Sheet(width, height, shapes())
