"""The weak solver, which is the definition of fairness, and what its rules yield."""

from abc import ABC, abstractmethod
from collections.abc import Callable, Collection, Iterable, Mapping, Sequence
from dataclasses import dataclass, field
from itertools import pairwise
from numbers import Integral
from typing import Any, ClassVar, Generic, Protocol, Self

from fairgen.core.board import UNKNOWN, Board, Cell, Clues, Grid, Position
from fairgen.core.display import brief
from fairgen.core.errors import PluginError
from fairgen.core.frozen import FrozenDict
from fairgen.core.shortcuts import default, drop_outdated

GRADES = "easy", "medium", "hard", "expert"

_NOTHING: Mapping[Cell, Collection[int]] = FrozenDict()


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

    other_side: tuple[Cell, ...] = field(default=(), kw_only=True)
    """If the sentence weighs one part of the evidence against another, the second part."""

    def __repr__(self) -> str:
        return brief(self, self.reason)


@dataclass(frozen=True)
class Step(Deduction):
    """A deduction cut down to what it newly decided or ruled out, with the rule that made it."""

    rule: str = ""

    def __repr__(self) -> str:
        return brief(self, f"[{self.rule}] {self.reason}")

    def record(self) -> dict[str, Any]:
        """As JSON data, with each cell as [row, column, value], or if ruled out [row, column, values]."""
        ruled_out = [[*cell, sorted(values)] for cell, values in self.ruled_out.items()]
        return {
            "rule": self.rule,
            "cells": [[*cell, value] for cell, value in self.cells.items()],
            "evidence": [[int(row), int(column)] for row, column in self.evidence],
            "reason": self.reason,
            **({"ruled_out": ruled_out} if ruled_out else {}),
            **({"other_side": [[*map(int, cell)] for cell in self.other_side]} if self.other_side else {}),
        }


class Engine(Protocol):
    """The rules of one level, compiled. Each answer is that of a replay, or None if it takes a replay."""

    def stop(self, sampler: Any, start: Board | Position[Any], board: Board | None = None) -> Grid | None:
        """What is known when the rules stop. For a position, its `board` may spare a search."""

    def count_rounds(self, sampler: Any, board: Board) -> tuple[int, Sequence[int]] | None: ...

    def dig_out(self, sampler: Any, board: Board, pieces: Sequence[Any]) -> Board | None: ...

    def warm_up(self, solved: Position[Any]) -> None:
        """Call the kernels that only files of clues and hints need."""


class Dear(tuple[str, ...]):
    """The rules of a level that takes about `cost` times as long as a plain one. Such levels come last.

    It is never a default, and its budget is that much smaller. Its rules `spend` as they work.
    """

    cost: int

    def __new__(cls, rules: Iterable[str], cost: int = 1) -> Self:
        level = super().__new__(cls, rules)
        level.cost = cost
        return level


class WeakSolver(ABC, Generic[Clues]):
    """A player's rules. It never sees the solution, never searches and never guesses."""

    levels: ClassVar[Mapping[str, tuple[str, ...]]]
    """Each level and all of its rules, easiest first."""

    default_level: ClassVar[str] = ""
    """The level used when none is asked for. By default, the last that is not `Dear`."""

    grades: ClassVar[Mapping[str, str]] = {}
    """The highest level of each grade that the kind has. By default, they are spread over its levels."""

    places: ClassVar[Any]
    """Optional: a `Places`, which gives the board's size, and names its cells for any reader."""
    _is_declared = False

    @abstractmethod
    def deduce(self, rule: str, clues: Clues, known: Grid) -> Iterable[Deduction]:
        """Everything that one application of `rule` proves. It must leave its arguments unchanged."""

    @default
    def deduce_again(
        self, rule: str, clues: Clues, known: Grid, since: Position[Clues]
    ) -> Iterable[Deduction]:
        """A shortcut: all that the rule proved in the position `since` is known, so only changes matter."""
        return self.deduce(rule, clues, known)

    def __repr__(self) -> str:
        return brief(self, f"levels {', '.join(getattr(self, 'levels', ()))}")

    def _engine(self, level: str) -> Engine | None:
        """A declared solver brings its speed with it, so that its kind needs no shortcuts."""
        return None

    def __init_subclass__(cls) -> None:
        super().__init_subclass__()
        drop_outdated(cls)
        if not isinstance(levels := getattr(cls, "levels", None), Mapping):
            return
        for lower, higher in pairwise(levels):
            if isinstance(levels[lower], Dear) and not isinstance(levels[higher], Dear):
                raise PluginError(f"level {higher!r} follows a dear one: move it, or make it Dear")
        if (named := vars(cls).get("default_level")) and named not in levels:
            raise PluginError(f"default_level must be one of {', '.join(levels)}; got {named!r}")
        if grades := vars(cls).get("grades"):
            words, tops = [*filter(grades.get, GRADES)], [each for each in levels if each in grades.values()]
            if (words, tops) != (list(grades), list(grades.values())):
                raise PluginError(
                    f"grades must give some of {', '.join(GRADES)} a rising level; got {grades}"
                )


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

    @default
    def _narrower(self, briefly: bool) -> Callable[..., Iterable[Deduction]]:
        """A `narrow` for one replay, which takes every deduction. So it may pass over what is settled.

        If `briefly`, it may give no evidence, and no reason for what the known cells rule out at a glance.
        """
        return self.narrow

    def _values(self, clues: Clues) -> frozenset[int]:
        values = self.values(clues)
        listed = list(values) if isinstance(values, Iterable) else []
        are_whole = all(issubclass(each, Integral) for each in set(map(type, listed)))
        if not (listed and are_whole and min(listed) >= 0 and max(listed) <= 127):
            raise PluginError(f"values must give whole numbers from 0 to 127; got {listed or values!r}")
        return frozenset(map(int, listed))

    def _retold(self, clues: Clues, step: Step) -> str:
        """The sentence for one of a hint's several steps, which has been cut down to what matters."""
        return step.reason

    def _options(self, clues: Clues, known: Grid) -> dict[Cell, frozenset[int]]:
        anything = self._values(clues)
        return {
            (row, column): anything if value == UNKNOWN else frozenset((value,))
            for row, line in enumerate(known.tolist())
            for column, value in enumerate(line)
        }
