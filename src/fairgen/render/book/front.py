"""The pages that hold only words: the title page, the copyright page, and the one before each chapter."""

from collections.abc import Iterator, Mapping
from typing import NamedTuple

from fairgen.core.errors import InputError
from fairgen.render.book.paper import MARGIN, Paper
from fairgen.render.collection import Chapter
from fairgen.render.fonts import bundled
from fairgen.render.shapes import INK, MUTED, RULE, THINNEST, Label, Rect, Shape
from fairgen.render.text import Paragraph

_COLOPHON = (
    "Made with fairgen. Each puzzle has one solution, which logic alone can find. Stars show how much work "
    "it is: how many steps it takes, and how hard they are."
)
_RULE = 0.42  # of the way down the page


class Front(NamedTuple):
    """What the publisher says of the book. Any part may be empty."""

    title: str
    author: str
    notice: str


def title_page(front: Front, count: int, contents: Mapping[str, int], paper: Paper) -> Iterator[Shape]:
    middle, rule = paper.middle, paper.height * _RULE
    room = min(paper.height / 3, rule - 18 - MARGIN)
    author = _fitted("author's name", front.author, (18, 12, 7), room / 2, paper)
    gap = author.height and author.size
    title = _fitted("title", front.title or "Puzzles", (36, 24, 16, 9, 7), room - author.height - gap, paper)
    yield from title.labels(middle, rule - 18 - author.height - gap - title.height, anchor="middle")
    yield from author.labels(middle, rule - 18 - author.height, anchor="middle")
    promise = f"{count:,} puzzles that never need a guess" if count > 1 else "A puzzle that needs no guess"
    yield from _underline(promise, paper)
    foot = paper.height - MARGIN
    pitch = min(24, paper.height / 24, (foot - rule - 12 - 2 * _small_type(paper)) / len(contents))
    size = max(7, min(11, pitch * 0.8))
    for line, (name, number) in enumerate(contents.items(), 1):
        y = min(paper.height * 0.68, foot - (len(contents) + 0.4) * pitch) + line * pitch
        yield Label(middle - 70, y, name, size)
        yield Label(middle + 70, y, str(number), size, anchor="end")
        yield Rect(middle - 70, y + pitch * 0.2, 140, THINNEST, RULE)


def copyright_page(front: Front, contents: Mapping[str, int], paper: Paper) -> Iterator[Shape]:
    """Small print at the foot. Each line of the notice is a paragraph."""
    texts = [front.title, *front.notice.splitlines()]
    if "Credits" in contents:
        texts.append(f"The puzzles' authors, copyrights and licences are on page {contents['Credits']}.")
    paragraphs = [
        Paragraph.wrap(text, bundled(), 8, paper.text_width) for text in (*texts, _COLOPHON) if text
    ]
    y = paper.height - MARGIN - sum(each.height + 6 for each in paragraphs)
    if y < MARGIN:
        raise InputError("the copyright notice is too long for a page of this size")
    for each in paragraphs:
        yield from each.labels(MARGIN, y)
        y += each.height + 6


def chapter_page(place: int, chapter: Chapter, paper: Paper) -> Iterator[Shape]:
    size, rule = min(36, paper.text_width / 7, paper.height / 16), paper.height * _RULE
    yield Label(paper.middle, rule - 24 - 1.3 * size, f"Chapter {place}", _small_type(paper), MUTED, "middle")
    yield Label(paper.middle, rule - 24, chapter.name, size, anchor="middle")
    first, last = chapter.numbers[0], chapter.numbers[-1]
    yield from _underline(f"Puzzles {first} to {last}" if first < last else f"Puzzle {first}", paper)


def _fitted(what: str, text: str, sizes: tuple[int, ...], height: float, paper: Paper) -> Paragraph:
    """In the largest type that leaves it within the height."""
    for size in sizes:
        if (wrapped := Paragraph.wrap(text, bundled(), size, paper.text_width * 0.85)).height < height:
            return wrapped
    raise InputError(f"the {what} is too long for a page of this size")


def _underline(text: str, paper: Paper) -> Iterator[Shape]:
    """A short rule, and a line of words beneath."""
    rule, size = paper.height * _RULE, _small_type(paper)
    yield Rect(paper.middle - 70, rule, 140, 1.5, INK)
    yield Label(paper.middle, rule + 4 + 2 * size, text, size, MUTED, "middle")


def _small_type(paper: Paper) -> float:
    return max(7, min(14, paper.text_width / 19, paper.height / 28))
