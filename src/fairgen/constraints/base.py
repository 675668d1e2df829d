"""The vocabulary of declared puzzles.

fact        that a cell holds a value
marks       the values that each cell may still hold. A cell with one left holds it
strike      to rule a fact out
open        a fact that is neither struck nor held
constraint  what a plugin declares
part        what a rule looks at. A constraint stands for one or more
broken      a part that the marks can no longer meet
"""

from abc import ABC, abstractmethod
from collections.abc import Iterable, Mapping, Sequence, Set
from dataclasses import dataclass, field
from functools import lru_cache
from itertools import product
from typing import Any, NamedTuple, TypeAlias

from fairgen.core.board import Cell
from fairgen.core.display import brief
from fairgen.core.errors import PluginError
from fairgen.core.notes import Strike
from fairgen.core.words import counted
from fairgen.reasoning.trails import fewest


class Helper(NamedTuple):
    """A hidden cell, such as the side of a loop that a square lies on. It takes a value like any other.

    Rules reason about it, and call it by its name, but it is on no board and need never be decided.
    """

    name: str

    words: tuple[str, ...] = ()
    """What it calls each value, if not what the board does."""


Spot: TypeAlias = Any
"""A cell or a Helper."""

Fact: TypeAlias = Strike
Marks: TypeAlias = Mapping[Spot, frozenset[int]]


@dataclass(frozen=True, kw_only=True)
class Constraint(ABC):
    name: str = ""
    """What a sentence calls it. In it, {at}, {row} and {column} tell of `at`, or else of its first cell."""

    family: str = ""
    """By which a rule picks it."""

    piece: Any = field(default=None, hash=False)
    """The piece of a Diggable kind whose removal takes it away."""

    at: Cell | None = None
    """The cell where its clue stands, which a hint points at."""

    when: int | None = None
    """With this, a shared constraint applies only while that number shows `at` its cell."""

    def __repr__(self) -> str:
        cells, family = getattr(self, "cells", ()), self.family and f"family {self.family}"
        return brief(self, self.name, family, cells and counted(len(cells), "cell"))

    @abstractmethod
    def parts(self, values: Sequence[int]) -> Iterable["Part"]: ...


class Part(ABC):
    """It reads its `cells`, and has the name, family, piece and place of its constraint."""

    cells: tuple[Spot, ...]
    name: str
    family: str
    piece: Any
    at: Cell | None

    @abstractmethod
    def strikes(self, marks: Marks) -> list[Fact] | None:
        """The facts that this part alone rules out, or None if it is broken."""

    def is_met(self, marks: Marks) -> bool:
        """Where every cell holds a value."""
        return self.strikes(marks) is not None

    def heeds(self, values: Sequence[int]) -> Iterable[tuple[Fact, bool]]:
        """The facts that may give it more to say, each with whether by coming to hold or by being struck."""
        return ((fact, False) for fact in product(self.cells, values))

    def basis(self, marks: Marks, values: Sequence[int], wanted: Set[Fact]) -> set[Fact]:
        """Struck facts that are enough for it to strike those `wanted`, or with none wanted to be broken."""
        blank = dict.fromkeys(self.cells, frozenset(values))

        def suffice(struck: list[Fact]) -> bool:
            found = self.strikes(struck_out(blank, struck))
            return found is None or (bool(wanted) and wanted <= set(found))

        struck = [(cell, value) for cell, value in product(self.cells, values) if value not in marks[cell]]
        return set(fewest(struck, suffice, []))


def struck_out(marks: Marks, struck: Iterable[Fact]) -> dict[Spot, frozenset[int]]:
    left = dict(marks)
    for cell, value in struck:
        left[cell] = less(left[cell], value)
    return left


@lru_cache(maxsize=2**12)  # and so cells share their sets
def less(values: frozenset[int], value: int) -> frozenset[int]:
    return values - {value}


def rivals(marks: Marks, facts: Iterable[Fact]) -> list[Fact]:
    """What must be struck for these facts to hold."""
    return [(cell, other) for cell, value in facts for other in marks[cell] if other != value]


def spots(constraint: Constraint, cells: Any) -> tuple[Spot, ...]:
    """The cells as a plugin wrote them, each as a tuple."""
    try:
        listed = tuple([cell if isinstance(cell, tuple) else tuple(cell) for cell in cells])
    except TypeError:
        fault = f"takes a list of cells, each a (row, column); got {cells!r:.60}"
        raise PluginError(f"{_called(constraint)} {fault}") from None
    if len(set(listed)) < len(listed):
        raise PluginError(f"{_called(constraint)} lists the cell {max(listed, key=listed.count)} twice")
    return listed


def _called(constraint: Constraint) -> str:
    return type(constraint).__name__ + f" {constraint.name!r}" * bool(constraint.name)
