"""The pages of one kind's lesson."""

from collections.abc import Iterator
from functools import partial
from itertools import chain

from fairgen.render.book.examples import Move
from fairgen.render.book.flow import Band, Page, flow, height_of, lines, together
from fairgen.render.book.lessons import Lesson, Topic
from fairgen.render.book.panels import Fit, fit_example
from fairgen.render.book.paper import MARGIN, Paper
from fairgen.render.fonts import bundled
from fairgen.render.shapes import Shape
from fairgen.render.text import Paragraph

_BESIDE_MOVE, _BETWEEN_MOVES, _BEFORE_TOPIC = 14, 8, 10
_LEFT = MARGIN + 2  # since a frame can reach beyond its board
_BOARD_SHARE = 0.6  # of the width, where text stands beside it
_NARROWEST_TEXT = 90  # which holds "row 10, column 10,"


def rule_pages(lesson: Lesson, paper: Paper) -> Iterator[Page]:
    """The rules and the example share a page where they can. Each topic is kept in one piece."""
    opening = [band for text in lesson.paragraphs for band in lines(text, 10, 8, paper)]
    topics = [band for topic in lesson.topics for band in together(_topic(topic, paper), paper)]
    beneath = [] if any(topic.move for topic in lesson.topics) else topics
    share = (paper.section_height - height_of([*opening, *beneath])) / max(len(lesson.example), 1)
    example = [_beside(move, share - _gap_after(move), paper) for move in lesson.example]
    if not all(example):
        example = [band for move in lesson.example for band in _bands(move, paper.section_height, paper)]
    heading = f"Rules: {bundled().spell(lesson.kind)}"
    return flow(heading, chain(opening, filter(None, example), topics), paper)


def _topic(topic: Topic, paper: Paper) -> list[Band]:
    space = Band(_BEFORE_TOPIC, 0, lambda _: ())
    words = [space, *lines(topic.heading, 13, 3, paper), *lines(topic.text, 10, 8, paper)]
    return words + (_bands(topic.move, paper.section_height - height_of(words), paper) if topic.move else [])


def _bands(move: Move, height: float, paper: Paper) -> list[Band]:
    """A large board, or a long reason, takes the whole width."""
    if band := _beside(move, height, paper):
        return [band]
    reason = [*lines(move.text, 9, _BETWEEN_MOVES, paper)]
    for room in height - height_of(reason) - _BETWEEN_MOVES, paper.section_height:
        if fit := fit_example(move.scene, _width(paper), room):
            return [Band(fit.height, _BETWEEN_MOVES, lambda y: fit.shapes(_LEFT, y, move.marked)), *reason]
    return reason


def _beside(move: Move, height: float, paper: Paper) -> Band | None:
    width = min(_BOARD_SHARE * paper.text_width, paper.text_width - _BESIDE_MOVE - _NARROWEST_TEXT)
    if not (fit := fit_example(move.scene, width, height)):
        return None
    text = Paragraph.wrap(move.text, bundled(), 9, _width(paper) - fit.width - _BESIDE_MOVE)
    band = Band(max(fit.height, text.height), _gap_after(move), partial(_move, move, fit, text))
    return band if text.height <= min(height, 1.5 * fit.height) else None


def _width(paper: Paper) -> float:
    return paper.text_width - 2 * (_LEFT - MARGIN)


def _gap_after(move: Move) -> float:
    return _BETWEEN_MOVES if move.scene.grid else 4 * _BETWEEN_MOVES  # or two boards would run together


def _move(move: Move, fit: Fit, text: Paragraph, y: float) -> Iterator[Shape]:
    yield from fit.shapes(_LEFT, y, move.marked)
    yield from text.labels(_LEFT + fit.width + _BESIDE_MOVE, y + max(0, fit.height - text.height) / 2)
