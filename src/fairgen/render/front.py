"""The first leaf of a book: its title page, and its copyright page. Lengths are in points."""

from collections.abc import Iterator, Mapping

from fairgen.core.errors import InputError
from fairgen.render.fonts import bundled
from fairgen.render.paper import MARGIN, Paper
from fairgen.render.shapes import INK, MUTED, RULE, Label, Rect, Shape
from fairgen.render.text import Paragraph

_COLOPHON = (
    "Made with fairgen. Each puzzle has one solution, which logic alone can find. Stars show how hard the "
    "logic is that it needs, and how often."
)


def title_page(title: str, count: int, contents: Mapping[str, int], paper: Paper) -> Iterator[Shape]:
    middle, rule = paper.middle, paper.height * 0.42
    choices = [Paragraph.wrap(title, bundled(), size, paper.text_width * 0.85) for size in (36, 24, 16, 9, 7)]
    room = min(paper.height / 4, rule - 18 - MARGIN)
    if (heading := next((each for each in choices if each.height < room), None)) is None:
        raise InputError("the title is too long for a page of this size")
    yield from heading.labels(middle, rule - 18 - heading.height, anchor="middle")
    yield Rect(middle - 70, rule, 140, 1.5, INK)
    promise = f"{count:,} puzzles that never need a guess" if count > 1 else "A puzzle that needs no guess"
    size, pitch = min(14, paper.text_width / 18), min(24, paper.height / 24)
    yield Label(middle, rule + 4 + 2 * size, promise, size, MUTED, "middle")
    for line, (name, number) in enumerate(contents.items()):
        y = min(paper.height * 0.72, paper.height - MARGIN - len(contents) * pitch) + line * pitch
        yield Label(middle - 70, y, name, min(11, pitch * 0.8))
        yield Label(middle + 70, y, str(number), min(11, pitch * 0.8), anchor="end")
        yield Rect(middle - 70, y + pitch * 0.3, 140, 0.5, RULE)


def copyright_page(title: str, notice: str, credits_page: int | None, paper: Paper) -> Iterator[Shape]:
    """Small print at the foot. Each line of `notice` is a paragraph."""
    texts = [title, *notice.splitlines()]
    if credits_page:
        texts.append(f"The puzzles' authors, copyrights and licences are on page {credits_page}.")
    paragraphs = [
        Paragraph.wrap(text, bundled(), 8, paper.text_width) for text in (*texts, _COLOPHON) if text
    ]
    y = paper.height - MARGIN - sum(each.height + 6 for each in paragraphs)
    if y < MARGIN:
        raise InputError("the copyright notice is too long for a page of this size")
    for each in paragraphs:
        yield from each.labels(MARGIN, y)
        y += each.height + 6
