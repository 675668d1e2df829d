"""Constraints that count. Each stands for limits: at least, or at most, so many of some facts hold."""

from collections.abc import Iterable, Iterator, Sequence, Set
from dataclasses import KW_ONLY, dataclass, field
from numbers import Integral
from typing import Any

from fairgen.constraints.base import Constraint, Fact, Marks, Part, Spot, rivals, spots
from fairgen.core.board import Cell
from fairgen.core.errors import PluginError


@dataclass(frozen=True, repr=False)
class Count(Constraint):
    """That many of the cells hold the value."""

    cells: Iterable[Spot]
    value: int
    _: KW_ONLY
    exactly: int | None = None
    at_least: int | None = None
    at_most: int | None = None

    def __post_init__(self) -> None:
        vars(self)["cells"] = spots(self, self.cells)
        if (self.exactly is None) == (self.at_least is None and self.at_most is None):
            raise PluginError(f"Count {self.name!r} takes exactly, or else at_least, at_most or both")

    @property
    def _bounds(self) -> tuple[int | None, int | None]:
        """The least and the most, where it has them."""
        return (self.at_least, self.at_most) if self.exactly is None else (self.exactly, self.exactly)

    def parts(self, values: Sequence[int]) -> Iterator["Limit"]:
        if self.value not in values:
            raise PluginError(f"Count {self.name!r} counts {self.value!r}, which is not among the values")
        facts = tuple([(cell, self.value) for cell in self.cells])
        least, most = self._bounds
        for number, is_most in (least, False), (most, True):
            if isinstance(number, int | Integral):
                yield Limit(facts, int(number), is_most, self.name, self.family, self.piece, self.at)
            elif number is not None:
                raise PluginError(f"Count {self.name!r} takes a whole number of cells; got {number!r}")


@dataclass(frozen=True, repr=False)
class Number(Constraint):
    """If a number shows `at` that cell, that many of the cells hold the value. It is its own piece."""

    cells: Iterable[Spot]
    value: int
    _: KW_ONLY
    at: Cell = field()

    def __post_init__(self) -> None:
        vars(self)["cells"] = spots(self, self.cells)

    def showing(self, number: int) -> Count:
        name = self.name or f"the {number} at {{at}}"
        return Count(
            self.cells, self.value, exactly=number, name=name, family=self.family, piece=self.at, at=self.at
        )

    def parts(self, values: Sequence[int]) -> tuple[()]:
        """It has none of its own: a model puts in a count for each number that shows."""
        return ()


@dataclass(frozen=True, repr=False)
class Distinct(Constraint):
    """No value is there twice. With as many cells as values, each is there once."""

    cells: Iterable[Spot]

    def __post_init__(self) -> None:
        vars(self)["cells"] = spots(self, self.cells)

    def parts(self, values: Sequence[int]) -> Iterator["Limit"]:
        for value in values:
            facts = tuple([(cell, value) for cell in self.cells])
            for is_most in (False, True) if len(facts) == len(values) else (True,):
                yield Limit(facts, 1, is_most, self.name, self.family, self.piece, self.at)


@dataclass(eq=False)
class Limit(Part):
    """At most `number` of the facts hold, or else at least that many."""

    facts: tuple[Fact, ...]
    number: int
    is_most: bool
    name: str
    family: str
    piece: Any = None
    at: Cell | None = None

    def __post_init__(self) -> None:
        self.cells = tuple(dict.fromkeys([cell for cell, _ in self.facts]))

    def held(self, marks: Marks) -> list[Fact]:
        return [(cell, value) for cell, value in self.facts if value in marks[cell] and len(marks[cell]) == 1]

    def open(self, marks: Marks) -> list[Fact]:
        return [(cell, value) for cell, value in self.facts if value in marks[cell] and len(marks[cell]) > 1]

    def slack(self, marks: Marks) -> int:
        """How many more of its facts may come to hold, or else how many more may be struck."""
        if self.is_most:
            return self.number - len(self.held(marks))
        return len([cell for cell, value in self.facts if value in marks[cell]]) - self.number

    def strikes(self, marks: Marks) -> list[Fact] | None:
        """A replay asks this more than anything else, so it makes one pass, and stops early if it can."""
        number, unknown = self.number, []
        for fact in self.facts:
            if fact[1] in (left := marks[fact[0]]):
                if len(left) == 1:
                    number -= 1
                else:
                    unknown.append(fact)
                if len(unknown) > number and not self.is_most:
                    return []
        if slack := number if self.is_most else len(unknown) - number:
            return [] if slack > 0 else None
        return unknown if self.is_most or not unknown else rivals(marks, unknown)

    def heeds(self, values: Sequence[int]) -> Iterable[tuple[Fact, bool]]:
        return ((fact, self.is_most) for fact in self.facts)

    def basis(self, marks: Marks, values: Sequence[int], wanted: Set[Fact]) -> set[Fact]:
        if self.is_most:
            return {(cell, other) for cell, value in self.held(marks) for other in values if other != value}
        return {(cell, value) for cell, value in self.facts if value not in marks[cell]}


class CellLimit(Limit):
    """Half of the count which says that a cell holds exactly one value. It applies at once, in no round."""


def cell_limits(cell: Spot, values: Sequence[int]) -> list[CellLimit]:
    facts = tuple([(cell, value) for value in values])
    return [CellLimit(facts, 1, is_most, "", "cell") for is_most in (False, True)]
