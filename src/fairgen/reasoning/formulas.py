"""Clues as a formula, which is all that exact diagnosis needs from a kind of puzzle."""

from abc import ABC, abstractmethod
from collections.abc import Iterable, Sequence
from itertools import pairwise
from typing import Generic

from fairgen.core.board import UNKNOWN, Cell, Clues, Grid, cells_of
from fairgen.core.stopping import spend


class Formula:
    """Conditions on the unknown cells of a position, each of which is 0 or 1.

    A literal is a whole number that stands for a statement, and its negative stands for the opposite.
    """

    def __init__(self, known: Grid) -> None:
        cells = cells_of(known == UNKNOWN)
        spend(100 * len(cells))
        self.cells = {cell: variable for variable, cell in enumerate(cells, 1)}
        self.variables = len(cells)
        self.clauses: list[list[int]] = []
        self.counts: list[tuple[int, list[int]]] = []
        self.groups: list[Sequence[Cell]] = []

    def holds(self, cell: Cell, value: int) -> int:
        """The literal which says that an unknown cell has that value."""
        return self.cells[cell] if value else -self.cells[cell]

    def fresh(self) -> int:
        """A literal for a statement of one's own."""
        self.variables += 1
        return self.variables

    def some(self, *literals: int) -> None:
        """At least one is true. With none, nothing fits."""
        self.clauses.append(list(literals))

    def exactly(self, count: int, literals: Iterable[int]) -> None:
        self.counts.append((count, list(literals)))

    def alike(self, cells: Sequence[Cell], fewest: int, most: int) -> None:
        """No condition tells these cells apart, and they hold from `fewest` to `most` ones.

        The search then tries only one of their orders, with the ones first.
        """
        self.groups.append(cells)
        ones = [self.holds(cell, 1) for cell in cells]
        self.clauses += [[one] for one in ones[: max(fewest, 0)]] + [[-one] for one in ones[most:]]
        self.clauses += [[before, -after] for before, after in pairwise(ones[max(fewest, 0) : most])]


class Encodable(ABC, Generic[Clues]):
    """A solver that also inherits this has exact diagnosis."""

    @abstractmethod
    def encode(self, clues: Clues, known: Grid, formula: Formula) -> None:
        """Add conditions that are met by every solution which fits, and by nothing else."""
