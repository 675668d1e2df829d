"""Clues as a formula, which is all that exact diagnosis needs from a kind of puzzle."""

from abc import ABC, abstractmethod
from collections.abc import Callable, Iterable, Sequence, Set
from itertools import pairwise
from typing import Generic

from fairgen.core.board import UNKNOWN, Cell, Clues, Grid, Position
from fairgen.core.cells import cells_of
from fairgen.core.stopping import spend


class Formula:
    """Conditions on the unknown cells of a position, each of which holds one of `values`.

    A literal is a whole number that stands for a statement, and its negative stands for the opposite.
    `alike` and `total` are for cells that are 0 or 1.
    """

    def __init__(self, known: Grid, values: Iterable[int] = (0, 1)) -> None:
        self.unknown, self.values = cells_of(known == UNKNOWN), tuple(sorted(values))
        spend(50 * len(self.unknown) * len(self.values))
        self.variables = 0
        self._known, self._literals = known.copy(), dict[tuple[Cell, int], int]()
        self.clauses: list[list[int]] = []
        self.counts: list[tuple[int, list[int]]] = []
        self.cuts: list[Callable[[Set[int]], list[list[int]]]] = []
        self.groups: list[Sequence[Cell]] = []
        self.spare: Sequence[Cell] = ()
        self.ones = 0
        for cell in self.unknown if self.values != (0, 1) else ():
            self.exactly(1, (self.holds(cell, value) for value in self.values))

    def holds(self, cell: Cell, value: int) -> int:
        """The literal which says that a cell has that value."""
        if self.values == (0, 1) and not value:
            return -self.holds(cell, 1)
        if (literal := self._literals.get((cell, value))) is None:
            literal = self._literals[cell, value] = self.fresh()
            if self._known[cell] != UNKNOWN:
                self.some(literal if self._known[cell] == value else -literal)
        return literal

    def fresh(self) -> int:
        """A literal for a statement of one's own."""
        self.variables += 1
        return self.variables

    def some(self, *literals: int) -> None:
        """At least one is true. With none, nothing fits."""
        self.clauses.append(list(literals))

    def exactly(self, count: int, literals: Iterable[int]) -> None:
        literals = list(literals)
        self.at_most(count, literals)
        self.at_most(len(literals) - count, [-literal for literal in literals])

    def at_most(self, count: int, literals: Iterable[int]) -> None:
        self.counts.append((count, list(literals)))

    def lazily(self, cut: Callable[[Set[int]], list[list[int]]]) -> None:
        """For a condition of too many clauses. Given the true literals, `cut` lists some that they break."""
        self.cuts.append(cut)

    def alike(self, cells: Sequence[Cell]) -> None:
        """No condition tells these cells apart, so the search tries only the order with the ones first."""
        self.groups.append(cells)
        for before, after in pairwise(cells):
            self.some(self.holds(before, 1), self.holds(after, 0))

    def total(self, ones: int, spare: Sequence[Cell]) -> None:
        """The unknown cells hold this many ones. No other condition names the `spare` cells."""
        fewest = ones - (len(self.unknown) - len(spare))
        if fewest > 0 and ones < len(spare):  # they can make up any count, which a solver is slow to see
            self.spare, self.ones = spare, ones
            self.groups.append(spare)
        else:
            self.exactly(ones, (self.holds(cell, 1) for cell in self.unknown))
            self.alike(spare)
            self.clauses += [[self.holds(cell, 1)] for cell in spare[: max(fewest, 0)]]
            self.clauses += [[self.holds(cell, 0)] for cell in spare[ones:]]


class Encodable(ABC, Generic[Clues]):
    """A solver that also inherits this has exact diagnosis."""

    @abstractmethod
    def encode(self, clues: Clues, known: Grid, formula: Formula) -> None:
        """Add conditions that are met by every solution which fits, and by nothing else."""

    def _solutions(self, position: Position[Clues]) -> list[Grid] | None:
        """Up to two, if a search that is quicker to set up than a formula can settle that."""
        return None
