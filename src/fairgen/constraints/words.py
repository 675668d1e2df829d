"""Names for cells, values and constraints, in a plugin's words, and the clauses that state facts."""

import re
from collections import defaultdict
from collections.abc import Callable, Collection, Iterable, Sequence
from dataclasses import dataclass
from functools import lru_cache

from fairgen.constraints.base import Fact, Helper, Part, Spot
from fairgen.constraints.counts import CellLimit
from fairgen.constraints.links import Connected, Loop
from fairgen.core.board import Cell
from fairgen.core.errors import PluginError
from fairgen.core.places import numeral
from fairgen.core.words import alternatives, listed
from fairgen.reasoning.trails import by_cell, in_order

_NUMBERS = "no", "one", "two", "three", "four", "five", "six", "seven", "eight", "nine", "ten"

_remembered = lru_cache(maxsize=2**12)


@dataclass(frozen=True, eq=False)
class Words:
    """It remembers names, so it serves one way of counting rows and columns."""

    words: Sequence[str]
    """What the kind calls each value."""

    values: Sequence[int]

    counted: Collection[int]
    """The values that some constraint counts, whose words are therefore nouns."""

    names_of: Callable[[Sequence[Cell], bool], str]
    """What the kind calls some cells, in full or not."""

    def holds(self, facts: Iterable[Fact], *, briefly: bool = False) -> str:
        """Such as "row 3, column 5 is 7", or "(0, 1) and (0, 2) are mines and (1, 1) is safe"."""
        return self._holds(frozenset(facts), briefly)

    @_remembered
    def _holds(self, facts: frozenset[Fact], briefly: bool) -> str:
        alike, cells = defaultdict(list), by_cell(facts)
        for cell, (value,) in cells.items():
            alike[value, self.being(value, [cell])].append(cell)
        return series(
            f"{self.places(some, in_full=len(cells) == 1 and not briefly)} "
            f"{'are' if some[1:] else 'is'} {self.being(value, some)}"
            for (value, _), some in alike.items()
        )

    def being(self, value: int, cells: Sequence[Spot] = ()) -> str:
        """What follows "is" or "are" for these cells: "7", "safe", "a mine" or "mines"."""
        if cells and isinstance(cells[0], Helper) and value < len(cells[0].words):
            return cells[0].words[value]
        word = self.value(value)
        has_article = word not in (str(value), *self.words)
        if not has_article and (value not in self.counted or len(word) == 1 or word.isdigit()):
            return word
        return _plural(word) if cells[1:] else self.some(1, value)

    @_remembered
    def some(self, number: int, value: int, *, more: bool = False) -> str:
        """Such as "a 7", "no tents" or "two more mines"."""
        word = self.value(value)
        if number == 1 and not more:
            return f"{'an' if word[:1] in 'aeiou8' or word in ('11', '18') else 'a'} {word}"
        return f"{spelled(number)} {'more ' * more}{word if number == 1 else _plural(word)}"

    @_remembered
    def value(self, value: int) -> str:
        """Without the article that may mark it as a noun."""
        return re.sub("^an? ", "", self.words[value]) if value < len(self.words) else str(value)

    def each_of(self, values: Iterable[int], word: str = "and") -> str:
        return series(map(self.value, sorted(values)), word)

    def name(self, part: Part) -> str:
        if part.name:
            return self.filled(part.name, part)
        if isinstance(part, CellLimit):
            return self.places(part.cells)
        if isinstance(part, Loop | Connected):
            return "the loop" if isinstance(part, Loop) else "the network"
        return f"the group at {listed([self.places([cell]) for cell in part.cells], 3)}"

    def filled(self, text: str, part: Part) -> str:
        cell = part.at or next(iter(part.cells), None)
        return text if "{" not in text or isinstance(cell, Helper | None) else self._filled(text, cell)

    @_remembered
    def _filled(self, text: str, cell: Cell) -> str:
        text = text.replace("{row}", str(numeral(cell[0]))).replace("{column}", str(numeral(cell[1])))
        if stray := re.search(r"\{(?!at\})[a-z_]+\}", text):
            raise PluginError(
                f"{text!r} has {stray[0]}, but only {{at}}, {{row}} and {{column}} are filled in"
            )
        return text.replace("{at}", self.places([cell]))

    def names(self, parts: Iterable[Part], word: str = "and") -> str:
        return series(sorted(set(map(self.name, parts)), key=lambda name: (len(name), name)), word)

    def places(self, cells: Iterable[Spot], *, in_full: bool = False) -> str:
        return self._places(frozenset(cells), in_full)

    @_remembered
    def _places(self, cells: frozenset[Spot], in_full: bool) -> str:
        ordered = sorted(cells, key=in_order)
        names = [cell.name for cell in ordered if isinstance(cell, Helper)]
        on_board = ordered[: len(ordered) - len(names)]
        return series([self.names_of(on_board, in_full), *names] if on_board else names)


def series(items: Iterable[str], word: str = "and") -> str:
    """Such as "this, that and the other", or nothing."""
    items = list(items)
    return alternatives(items, word) if items else ""


def spelled(number: int) -> str:
    return _NUMBERS[number] if 0 <= number < len(_NUMBERS) else str(number)


def _plural(word: str) -> str:
    """A symbol has none."""
    return word + "s" * (word[-1:].isalnum() and not word.endswith("s"))
