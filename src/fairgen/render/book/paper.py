"""A book's trim size, and the room that it leaves for puzzles."""

import re
from collections.abc import Callable
from dataclasses import dataclass, replace
from math import ceil

from fairgen.core.errors import InputError
from fairgen.render.book.panels import MM, Answer, Entry, Question, fit_answer, fit_question, room_for

MARGIN = 36
MOST_PER_PAGE = 12
SECTION_HEADING = 36
ANSWER_GAP = 12

_FOOTER = 22
_PUZZLE_GAP = 22
_ANSWER_PITCH = 107
_LARGEST_CELL, _LARGEST_LONE_CELL = 13 * MM, 18 * MM

_INSIDE_MARGINS = {700: 0.875, 500: 0.75, 300: 0.625}  # in inches, above so many pages

_NAMED = {"a3": "297x420mm", "a4": "210x297mm", "a5": "148x210mm", "letter": "8.5x11in"}
_UNITS = {"in": 72, "mm": MM, "cm": 10 * MM, "pt": 1}
_NUMBER, _UNIT = r"([0-9]{1,6}(?:\.[0-9]{1,6})?|\.[0-9]{1,6})", f"({'|'.join(_UNITS)})"
_NARROWEST_TEXT, _SHORTEST_SIDE, _LONGEST_SIDE = 2 * 72, 3 * 72, 50 * 72


@dataclass(frozen=True)
class Paper:
    width: float
    height: float

    gutter: float = 0
    """What is added to the margin beside the spine."""

    @property
    def text_width(self) -> float:
        return self.width - 2 * MARGIN - self.gutter

    @property
    def text_height(self) -> float:
        return self.height - 2 * MARGIN - _FOOTER

    @property
    def section_height(self) -> float:
        """What is left under a heading."""
        return self.text_height - SECTION_HEADING

    @property
    def middle(self) -> float:
        return MARGIN + self.text_width / 2

    def indent(self, number: int) -> float:
        """Pages are laid out for the left of a spread. An odd one is on the right, and moves over."""
        return self.gutter * (number % 2)

    def question(self, entry: Entry, per_page: int) -> Question | None:
        """The puzzle fitted to its share of a page."""
        _, across, down = self._shares(per_page)
        largest = _LARGEST_LONE_CELL if per_page == 1 else _LARGEST_CELL
        return fit_question(entry, across - _PUZZLE_GAP, down - _PUZZLE_GAP, largest)

    def room_for(self, entry: Entry) -> tuple[int, int]:
        """The most columns and rows that a page could hold of such a puzzle."""
        return room_for(entry, self.text_width, self.text_height)

    def corner(self, place: int, per_page: int) -> tuple[float, float]:
        """Where a share begins."""
        columns, across, down = self._shares(per_page)
        return MARGIN + place % columns * across, MARGIN + place // columns * down

    def answer(self, entry: Entry, number: int) -> Answer | None:
        """The answer fitted to one column, or as near to that as can be read."""
        columns = round(self.text_width / _ANSWER_PITCH)
        pitch = (self.text_width + ANSWER_GAP) / columns
        widths = [pitch * span - ANSWER_GAP for span in range(1, columns + 1)]
        return fit_answer(entry, number, widths, self.section_height)

    def _shares(self, per_page: int) -> tuple[int, float, float]:
        """The columns that give puzzles the squarest shares of a page, and the pitch each way."""
        fewer = 1 if per_page <= 3 else 2 if per_page <= 8 else 3
        more = ceil(per_page / fewer)
        columns, rows = (more, fewer) if self.width > self.height else (fewer, more)
        return columns, (self.text_width + _PUZZLE_GAP) / columns, (self.text_height + _PUZZLE_GAP) / rows


def choose_paper(size: str, gutter: str | None) -> Paper:
    """From such as "6x9in" and "0.5in"."""
    if not (sides := re.fullmatch(f"{_NUMBER}x{_NUMBER}{_UNIT}", _NAMED.get(_tidy(size), _tidy(size)))):
        raise InputError(f"paper must be {', '.join(_NAMED)}, or such as 6x9in or 148x210mm; got {size!r}")
    width, height = (float(side) * _UNITS[sides[3]] for side in sides.groups()[:2])
    if min(width, height) < _SHORTEST_SIDE or max(width, height) > _LONGEST_SIDE:
        raise InputError(f"each side of the paper must be from 3 to 50 inches (77 to 1,270 mm); got {size!r}")
    if gutter is None or _tidy(gutter) == "0":
        return Paper(width, height)
    if not (length := re.fullmatch(_NUMBER + _UNIT, _tidy(gutter))):
        raise InputError(f"gutter must be a length with its unit, such as 0.5in or 12mm; got {gutter!r}")
    paper = Paper(width, height, float(length[1]) * _UNITS[length[2]])
    if paper.text_width < _NARROWEST_TEXT:
        raise InputError(f"a gutter of {gutter} leaves less than 2 inches to print on")
    return paper


def gutter_for(pages: int) -> float:
    """What Amazon KDP asks for, beyond the margin."""
    return next((inches * 72 - MARGIN for above, inches in _INSIDE_MARGINS.items() if pages > above), 0)


def larger_paper(paper: Paper, suits: Callable[[Paper], bool]) -> str | None:
    """The smallest that suits: one with a name, or else a square."""
    sizes = "a5", "letter", "a4", "a3", *(f"{side}x{side}in" for side in range(12, _LONGEST_SIDE // 72 + 1))
    suitable = (size for size in sizes if suits(replace(choose_paper(size, None), gutter=paper.gutter)))
    return next(suitable, None)


def _tidy(text: object) -> str:
    return "".join(str(text).lower().replace("\N{MULTIPLICATION SIGN}", "x").split())
