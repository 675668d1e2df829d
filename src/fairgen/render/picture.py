"""One puzzle on a sheet of its own, in pixels: any warning above, its title and credits below."""

from collections.abc import Iterator
from math import ceil

from fairgen.core.puzzle import Puzzle
from fairgen.reasoning.verdicts import verdict_on
from fairgen.render.fonts import Font
from fairgen.render.layout import Layout
from fairgen.render.scenes import scene_of
from fairgen.render.shapes import ALARM, MUTED, PAPER, Rect, Shape, Sheet
from fairgen.render.text import Paragraph, credit_of, title_of

_LARGEST_CELL, _SMALLEST_CELL = 32, 16
_SPAN = 2400  # cells shrink to keep the board within this
_NARROWEST_TEXT = 240  # a tiny board is padded, so that its warning still reads as a sentence


def picture(puzzle: Puzzle, font: Font, *, solution: bool) -> Sheet:
    layout = Layout(scene_of(puzzle, solution=solution), font)
    cell = max(_SMALLEST_CELL, min(_LARGEST_CELL, int(_SPAN / max(layout.width, layout.height))))
    left, top = ceil(layout.left * cell), ceil(layout.top * cell)
    board_width, board_height = left + layout.columns * cell, top + layout.rows * cell

    verdict = verdict_on(puzzle)
    small_print = " ".join(filter(None, [verdict.caveat, credit_of(puzzle)]))
    texts = verdict.warning or "", title_of(puzzle) if solution else "", small_print
    room = max(board_width, _NARROWEST_TEXT if any(texts) else 0)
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
        yield from layout.shapes((width - board_width) // 2 + left, banner + size + top, cell, pen=1)
        yield from title.labels(width / 2, below, anchor="middle")
        yield from credit.labels(width / 2, below + title.height, MUTED, "middle")

    return Sheet(width, height, shapes())
