"""The three forms of an answer. Each asks for itself, writes the right one, and scores a reply."""

from abc import ABC, abstractmethod
from collections import Counter
from collections.abc import Callable, Sequence
from functools import cached_property
from itertools import chain

from fairgen.core.board import UNKNOWN, Cell, Grid
from fairgen.core.places import place, places_of
from fairgen.core.words import alternatives
from fairgen.tasks import replies
from fairgen.tasks.questions import is_long, question
from fairgen.tasks.signs import BARE, OPEN, Signs, as_lines, face

_MOST_IF_WRONG = 0.5
_LOOKALIKES = {"·": ".", "•": "●", "X": "x", "q": "Q", "\N{MULTIPLICATION SIGN}": "x"}


class Form(ABC):
    def __init__(self, signs: Signs, solution: Grid) -> None:
        self.signs, self.solution = signs, solution

    @property
    @abstractmethod
    def question(self) -> str: ...

    @abstractmethod
    def score(self, reply: str) -> float:
        """Of a reply in plain text."""

    def _choices(self, spell: Callable[[int], str]) -> str:
        """Such as '"." for empty, or "#" for filled'."""
        words = dict(enumerate(self.signs.sampler.words))
        if not any(words.get(value) for value in self.signs.values):
            return alternatives(map(spell, self.signs.values))
        *others, last = (f"{spell(value)} for {words.get(value, value)}" for value in self.signs.values)
        return ", ".join([*others, f"or {last}"]) if others else last


class WholeGrid(Form):
    """The question's grid, filled in."""

    @cached_property
    def question(self) -> str:
        def spell(value: int) -> str:
            return " or ".join(f'"{sign}"' for sign in sorted(self._signs_of(value)))

        choices = self._choices(spell)
        return question(
            self.signs,
            f'End your reply with the finished grid. Copy the grid that has the "{OPEN}" signs, a row to a '
            f'line, with spaces between the cells. In place of each "{OPEN}" write {choices}.',
        )

    @cached_property
    def rows(self) -> list[list[str]]:
        rows = [[*row] for row in self.signs.rows]
        for row, column in self.signs.open:
            rows[row][column] = self.signs.of(self.solution.item(row, column), (row, column))
        return rows

    @property
    def answer(self) -> str:
        return as_lines(self.rows)

    def score(self, reply: str) -> float:
        right, asked = [*chain(*self.rows)], [*chain(*self.signs.rows)]
        alphabet = {*asked}.union(*map(self._signs_of, self.signs.values))
        faces = {each.text: self.signs.symbols[value] for value, each in self.signs.samples.items()}
        others = {
            ord(a): b for a, b in (_LOOKALIKES | faces).items() if len(a) == 1 and a not in "".join(alphabet)
        }
        shown, found = (
            replies.grids(text.translate(others), alphabet, self.solution.shape)
            for text in (self.question, reply)
        )
        last = next((each for each in reversed(found) if each not in shown), [])
        if len(last) != len(right):
            return 0.0
        marks = [(sign, true) for sign, true, first in zip(last, right, asked, strict=True) if first == OPEN]
        return 1.0 if last == right else _credit(marks)

    def _signs_of(self, value: int) -> set[str]:
        cells = self.signs.open if self.signs.scene.lattice == "edges" else self.signs.open[:1]
        return {self.signs.of(value, cell) for cell in cells}


class Lines(Form):
    """A list of lines between squares, where they are too long for a grid to show them well."""

    @staticmethod
    def suits(signs: Signs) -> bool:
        """Whether the squares and the open lines are all that there is."""
        for (row, column), square in signs.scene.cells() if signs.scene.lattice == "edges" else ():
            if signs.position.known[row, column] == UNKNOWN:
                if not (square.ends and face(square) == BARE and all(at % 2 for at in chain(*square.ends))):
                    return False
            elif not row % 2 == column % 2 == 1 and face(square) != BARE:
                return False
        return any(is_long(signs.square(cell)) for cell in signs.open)

    @cached_property
    def question(self) -> str:
        noun = getattr(places_of(self.signs.sampler.solver), "noun", "line")
        listed = f"Each {noun} runs between two cells:\n\n{self._listed(lambda _: OPEN)}"
        ask = f'End your reply with that list. In place of each "{OPEN}" write {self._choices(str)}.'
        return question(self.signs, f"{listed}\n\n{ask}", only_squares=True)

    @property
    def answer(self) -> str:
        return self._listed(str)

    def score(self, reply: str) -> float:
        """A line that is left out is not drawn. A few that come after the list amend it."""
        bare = next((value for value, square in self.signs.samples.items() if square.look == "plain"), None)
        drawn = sum(value != bare for value in self._lines.values())
        last: dict[tuple[Cell, ...], int | None] = {}
        for each in replies.lines(reply):
            last = each if 2 * len(each) > drawn else last and last | each
        if not last:
            return 0.0
        marks = [(last.get(ends, bare), value) for ends, value in self._lines.items()]
        has_others = any(value != bare for ends, value in last.items() if ends not in self._lines)
        return _credit(marks) if has_others or any(said != true for said, true in marks) else 1.0

    @cached_property
    def _lines(self) -> dict[tuple[Cell, ...], int]:
        """The two squares of each, and its value."""
        return {
            tuple((row // 2, column // 2) for row, column in self.signs.square(cell).ends or ()): value
            for cell in self.signs.open
            for value in [self.solution.item(cell)]
        }

    def _listed(self, spell: Callable[[int], str]) -> str:
        return "\n".join(f"{'-'.join(map(place, ends))}: {spell(n)}" for ends, n in self._lines.items())


class SafeCell(Form):
    """Any one cell that is certain to uncover a clue."""

    def __init__(self, signs: Signs, solution: Grid, is_certain: Callable[[Cell], bool]) -> None:
        super().__init__(signs, solution)
        self._is_certain = is_certain

    @cached_property
    def question(self) -> str:
        words = dict(enumerate(self.signs.sampler.words))
        safe = alternatives(words.get(value, str(value)) for value in self.signs.sampler.reveals)
        ask = f"Find one covered cell that is certainly {safe}. End your reply with it, as (row, column)."
        return question(self.signs, ask)

    def score(self, reply: str) -> float:
        """A reply that ends in several cells must be right about them all."""
        asked, sampler = {*map(str.strip, self.question.splitlines())}, self.signs.sampler
        reply = "\n".join(line for line in reply.splitlines() if line.strip() not in asked)
        unsafe = [word for value, word in enumerate(sampler.words) if value not in sampler.reveals]
        cells = replies.last_cells(reply, unsafe)
        return float(bool(cells) and {*self.signs.open} >= cells and all(map(self._is_certain, cells)))


def _credit(marks: Sequence[tuple[object, object]]) -> float:
    """From what a wrong answer says of each open cell, and the truth. The same in all earns nothing."""
    free = max(Counter(true for _, true in marks).values())
    right = sum(said == true for said, true in marks)
    return _MOST_IF_WRONG * max(right - free, 0) / max(len(marks) - free, 1)
