"""The weak solver, which is the definition of fairness, and what its rules yield."""

from abc import ABC, abstractmethod
from collections.abc import Callable, Collection, Iterable, Mapping
from dataclasses import dataclass, field
from numbers import Integral
from typing import Any, ClassVar, Generic, TypeVar

from fairgen.core.board import UNKNOWN, Cell, Clues, Grid
from fairgen.core.errors import PluginError
from fairgen.core.frozen import FrozenDict
from fairgen.core.shortcuts import is_replaced

F = TypeVar("F", bound=Callable[..., Any])

_NOTHING: Mapping[Cell, Collection[int]] = FrozenDict()
_INCREMENTAL: set[object] = set()


class Contradiction(Exception):
    """Raised by a rule when nothing fits the clues. `evidence` is the cells that show it."""

    def __init__(self, reason: str = "Nothing fits the clues.", evidence: Iterable[Cell] = ()) -> None:
        super().__init__(reason)
        self.evidence = tuple(evidence)


@dataclass(frozen=True)
class Deduction:
    """Cells whose values follow, a sentence that tells the player why, and the cells to highlight."""

    cells: Mapping[Cell, int] = field(hash=False)
    reason: str
    evidence: tuple[Cell, ...] = ()

    ruled_out: Mapping[Cell, Collection[int]] = field(default=_NOTHING, kw_only=True, hash=False)
    """From a PencilSolver, the values that each of these cells cannot hold."""


@dataclass(frozen=True)
class Step(Deduction):
    """A deduction cut down to what it newly decided or ruled out, with the rule that made it."""

    rule: str = ""

    def record(self) -> dict[str, Any]:
        """As JSON data, with each cell as [row, column, value], or if ruled out [row, column, values]."""
        ruled_out = [[*cell, sorted(values)] for cell, values in self.ruled_out.items()]
        return {
            "rule": self.rule,
            "cells": [[*cell, value] for cell, value in self.cells.items()],
            "evidence": [[int(row), int(column)] for row, column in self.evidence],
            "reason": self.reason,
            **({"ruled_out": ruled_out} if ruled_out else {}),
        }


class WeakSolver(ABC, Generic[Clues]):
    """A player's rules. It never sees the solution, never searches and never guesses."""

    levels: ClassVar[Mapping[str, tuple[str, ...]]]
    """Each level and all of its rules, easiest first."""

    default_level: ClassVar[str] = ""
    """The level used when none is asked for. By default, the last that is not `Dear`."""

    @abstractmethod
    def deduce(self, rule: str, clues: Clues, known: Grid) -> Iterable[Deduction]:
        """Everything that one application of `rule` proves. It must leave its arguments unchanged."""


class PencilSolver(WeakSolver[Clues]):
    """Rules that rule values out, as a player does with pencil marks. A cell is known when one is left."""

    @abstractmethod
    def values(self, clues: Clues) -> Iterable[int]:
        """What a cell may hold."""

    @abstractmethod
    def narrow(self, rule: str, clues: Clues, options: Mapping[Cell, frozenset[int]]) -> Iterable[Deduction]:
        """Everything that one application of `rule` proves. A known cell has a single option."""

    def deduce(self, rule: str, clues: Clues, known: Grid) -> Iterable[Deduction]:
        """`narrow`, before any value is ruled out. A replay keeps its marks, and calls `narrow` itself."""
        return self.narrow(rule, clues, self._options(clues, known))

    def _options(self, clues: Clues, known: Grid) -> dict[Cell, frozenset[int]]:
        values = self.values(clues)
        listed = list(values) if isinstance(values, Iterable) else []
        if not (listed and all(isinstance(value, Integral) and 0 <= value <= 127 for value in listed)):
            raise PluginError(f"values must give whole numbers from 0 to 127; got {listed or values!r}")
        anything = frozenset(map(int, listed))
        return {
            (row, column): anything if value == UNKNOWN else frozenset((value,))
            for row, line in enumerate(known.tolist())
            for column, value in enumerate(line)
        }


def has_other_rules(solver: WeakSolver[Any], *, than: str) -> bool:
    """Whether a subclass has replaced the rules that the member called `than` was written for."""
    return is_replaced(type(solver), "narrow" if isinstance(solver, PencilSolver) else "deduce", than)


def incremental(deduce: F) -> F:
    """Mark a `deduce` that also takes `since`, the Position in which the same rule was last applied.

    All that the rule proved there is known by now, so it need only look where something has changed.
    """
    _INCREMENTAL.add(deduce)
    return deduce


def is_incremental(solver: WeakSolver[Any]) -> bool:
    return getattr(solver.deduce, "__func__", None) in _INCREMENTAL
