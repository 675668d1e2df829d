"""Titles, credits and marks as wrapped lines."""

import re
import warnings
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass
from itertools import chain
from typing import Self

from fairgen.core.puzzle import Puzzle
from fairgen.core.scene import TidyScene
from fairgen.core.words import listed
from fairgen.render.fonts import Font
from fairgen.render.shapes import INK, Anchor, Label
from fairgen.storage.writing import DroppedWarning

_WORD = re.compile(r"(?i)(?:\(\d+, (?=\d)|\brow \d+, (?=column \d)|\b(?:row|column|puzzle)s? (?=\d)|\S)+")
_LEADING = 1.3
_MOST_NAMED = 8
_LONGEST_CREDIT = 2000  # characters; a picture grows with its text, so the text must end somewhere


@dataclass(frozen=True)
class Paragraph:
    lines: Sequence[str]
    size: float

    @classmethod
    def wrap(cls, text: str, font: Font, size: float, width: float) -> Self:
        """`text` in lines no wider than `width`. A word is split only if it is wider than a whole line.

        The name of a place, such as "row 2, column 3" or "(2, 3)", counts as one word.
        """
        lines: list[str] = []
        for word in _WORD.findall(font.spell(text)):
            if lines and font.width(joined := f"{lines[-1]} {word}") * size <= width:
                lines[-1] = joined
            else:
                lines += _pieces(word, font, width / size)
        return cls(lines, size)

    @property
    def leading(self) -> float:
        return self.size * _LEADING

    @property
    def height(self) -> float:
        return len(self.lines) * self.leading

    def labels(self, x: float, y: float, colour: str = INK, anchor: Anchor = "start") -> Iterator[Label]:
        """The lines, from `y` downwards."""
        for number, line in enumerate(self.lines):
            yield Label(x, y + self.size + number * self.leading, line, self.size, colour, anchor)


def warn_of_lacking(font: Font, scenes: Iterable[TidyScene], texts: Iterable[str]) -> None:
    """Name the characters that will be set as code points."""
    used: set[object] = set(texts)
    for scene in scenes:
        squares = {square for row in chain(scene.squares, *scene.margins) for square in row}
        used.update(scene.signs.values(), *((each.text, each.corner, each.mark) for each in squares))
    if lacking := sorted(set().union(*map(font.lacks, used))):
        named = listed([f"{char} (U+{ord(char):04X})" for char in lacking], _MOST_NAMED)
        message = f"the font cannot show {named}, so code points are printed instead"
        warnings.warn(message, DroppedWarning, stacklevel=1)


def title_of(puzzle: Puzzle) -> str:
    """What goes with the answer: the title, and what the picture shows."""
    return ": ".join(dict.fromkeys(filter(None, (_credit(puzzle, "title"), _credit(puzzle, "description")))))


def credit_of(puzzle: Puzzle) -> str:
    """Who made the puzzle and on what terms. The title is left out, since it gives the picture away."""
    forms = {"author": "By {}", "copyright": "{}", "license": "Licence: {}"}
    return " · ".join(form.format(text) for key, form in forms.items() if (text := _credit(puzzle, key)))


def _credit(puzzle: Puzzle, key: str) -> str:
    text = puzzle.credits.get(key, "").strip()
    return text if len(text) <= _LONGEST_CREDIT else f"{text[:_LONGEST_CREDIT]}…"


def _pieces(word: str, font: Font, room: float) -> Iterator[str]:
    piece, used = "", 0.0
    for char in word:
        if piece and used + font.advance(char) > room:
            yield piece
            piece, used = "", 0.0
        piece, used = piece + char, used + font.advance(char)
    yield piece
