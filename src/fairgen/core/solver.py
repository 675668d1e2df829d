"""The weak solver, which is the definition of fairness, and the loop that applies its rules."""

from abc import ABC, abstractmethod
from collections import Counter
from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass, field
from typing import Any, ClassVar, Generic, TypeVar

from fairgen.core.board import UNKNOWN, Cell, Clues, Grid, Position
from fairgen.core.errors import PluginError
from fairgen.core.stopping import checkpoint

F = TypeVar("F", bound=Callable[..., Any])

# A rule that repeats itself this often per cell, within one call, is taken to be endless.
_MOST_REPEATS = 1000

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


@dataclass(frozen=True)
class Step(Deduction):
    """A deduction cut down to the cells that it newly decided, with the rule that made it."""

    rule: str = ""

    def record(self) -> dict[str, Any]:
        """As JSON data, with each cell as [row, column, value]."""
        return {
            "rule": self.rule,
            "cells": [[*cell, value] for cell, value in self.cells.items()],
            "evidence": [[int(row), int(column)] for row, column in self.evidence],
            "reason": self.reason,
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


def incremental(deduce: F) -> F:
    """Mark a `deduce` that also takes `since`, the Position in which the same rule was last applied.

    All that the rule proved there is known by now, so it need only look where something has changed.
    """
    _INCREMENTAL.add(deduce)
    return deduce


def replay(
    solver: WeakSolver[Clues],
    rules: Sequence[str],
    look: Callable[[Grid], Clues],
    known: Grid,
    solution: Grid | None = None,
    rounds: Counter[str] | None = None,
) -> Iterator[Step]:
    """Apply the simplest rule that moves, until none does, filling `known` in place and counting `rounds`.

    `look` gives the clues in view. The solution, if there is one, only audits the rules: sampling
    keeps just the boards where a wrong rule got lucky, so a false deduction must never pass as a rejection.
    """
    is_incremental = getattr(solver.deduce, "__func__", None) in _INCREMENTAL
    last: dict[str, Position[Clues]] = {}
    while True:
        clues = look(known.copy())
        for rule in rules:
            moved, since = False, last.get(rule)
            if is_incremental:
                last[rule] = Position(clues, known.copy())
            for step in apply_rule(solver, rule, clues, known, solution, since):
                moved = True
                yield step
            if moved:
                break
        else:
            return
        if rounds is not None:
            rounds[rule] += 1


def exhaust(steps: Iterable[Step]) -> None:
    """Take every step, for what that does to `known` or for the Contradiction that it raises."""
    for _ in steps:
        pass


def apply_rule(
    solver: WeakSolver[Clues],
    rule: str,
    clues: Clues,
    known: Grid,
    solution: Grid | None = None,
    since: Position[Clues] | None = None,
) -> Iterator[Step]:
    """Apply one rule once, filling `known` in place, and yield the deductions that were news."""
    checkpoint()
    repeats, extra = 0, {"since": since} if since else {}
    try:
        for deduction in solver.deduce(rule, clues, known.copy(), **extra):
            checkpoint()
            if news := _learn(rule, deduction, known, solution):
                yield Step(news, deduction.reason, tuple(deduction.evidence), rule)
            elif (repeats := repeats + 1) > _MOST_REPEATS * known.size:
                raise PluginError(f"rule {rule!r} keeps yielding deductions that decide nothing new")
    except Contradiction as error:
        if solution is None:
            raise
        raise PluginError(
            f"rule {rule!r} found a contradiction on a board that has a solution: {error}"
        ) from error


def _learn(rule: str, deduction: Deduction, known: Grid, solution: Grid | None) -> dict[Cell, int]:
    height, width = known.shape
    news = {}
    for cell, value in deduction.cells.items():
        row, column = cell
        if not (0 <= row < height and 0 <= column < width and 0 <= value <= 127):
            raise PluginError(f"rule {rule!r} gave {cell} the value {value}, which no such board can hold")
        if solution is not None and solution[cell] != value:
            raise PluginError(
                f"rule {rule!r} made a wrong deduction: it said {cell} is {value}, "
                f"but the solution has {solution[cell]}. A rule must not guess"
            )
        if known[cell] == UNKNOWN:
            known[cell] = news[int(row), int(column)] = int(value)
        elif known[cell] != value:
            reason = f"The clues call for two different values at row {row}, column {column}."
            raise Contradiction(reason, (cell, *deduction.evidence))
    return news
