"""What a player has written down so far, and how a deduction adds to it.

The solution, if there is one, only audits the rules. Sampling keeps just the boards where a wrong rule got
lucky, so a false deduction must never pass as a rejection.
"""

from collections.abc import Callable, Collection, Iterable, Iterator, Mapping, Set
from dataclasses import dataclass
from functools import lru_cache
from numbers import Integral
from operator import index
from typing import Any, Generic, TypeAlias

from fairgen.core.board import UNKNOWN, Cell, Clues, Grid, Position
from fairgen.core.cells import is_cell
from fairgen.core.errors import PluginError
from fairgen.core.frozen import FrozenDict
from fairgen.core.places import places_of
from fairgen.core.solver import Contradiction, Deduction, PencilSolver, Step, WeakSolver
from fairgen.core.stopping import checkpoint

# A rule that repeats itself this often per cell, within one call, is taken to be endless.
_MOST_REPEATS = 1000


Strike: TypeAlias = tuple[Any, int]
"""One value ruled out of one cell."""


@dataclass(frozen=True, kw_only=True, repr=False)
class Traceable(Deduction):
    """A deduction of a declared rule, which knows what it rests on."""

    helpers: Mapping[Any, frozenset[int]]
    """The options that it leaves to hidden cells, which are on no board."""

    is_obvious: bool
    """Whether the known cells show it at a glance, as a digit rules itself out of its row."""

    retrace: Callable[[Set[Strike], bool], tuple[Set[Strike], Deduction]]
    """For some of its strikes, which may decide their cell: the strikes before, and what to say."""


class Notes(Generic[Clues]):
    """The cells that are decided. It fills `known` in place."""

    def __init__(self, solver: WeakSolver[Clues], known: Grid, solution: Grid | None = None) -> None:
        self.solver, self.known, self.solution = solver, known, solution
        self._last: dict[str, Position[Clues]] = {}

    def apply(self, rule: str, clues: Clues) -> Iterator[Step]:
        """Apply one rule once, and yield the deductions that were news."""
        checkpoint()
        repeats = 0
        try:
            if not isinstance(deductions := self._ask(rule, clues), Iterable):
                got = type(deductions).__name__
                raise PluginError(f"rule {rule!r} returned {got}: yield each Deduction, or return a list")
            for deduction in deductions:
                checkpoint()
                try:
                    step = self._learn(rule, deduction)
                except (AttributeError, LookupError, TypeError, ValueError) as error:
                    raise PluginError(f"rule {rule!r} {_slip(deduction, self.known)}") from error
                if step:
                    yield step
                elif (repeats := repeats + 1) > _MOST_REPEATS * self.known.size:
                    raise PluginError(f"rule {rule!r} keeps yielding deductions that decide nothing new")
        except Contradiction as error:
            if self.solution is None:
                raise
            raise PluginError(
                f"rule {rule!r} found a contradiction on a board that has a solution: {error}"
            ) from error

    def _ask(self, rule: str, clues: Clues) -> Iterable[Deduction]:
        since, self._last[rule] = self._last.get(rule), Position(clues, self.known.copy())
        if since is None:
            return self.solver.deduce(rule, clues, self.known.copy())
        return self.solver.deduce_again(rule, clues, self.known.copy(), since=since)

    def _learn(self, rule: str, deduction: Deduction) -> Step | None:
        if deduction.ruled_out:
            raise PluginError(f"rule {rule!r} rules values out, which only a PencilSolver can remember")
        news = self._decide(rule, deduction)
        return step_of(deduction, rule, news, {}) if news else None

    def _decide(self, rule: str, deduction: Deduction) -> dict[Cell, int]:
        known, solution, news = self.known, self.solution, {}
        height, width = known.shape
        for cell, value in deduction.cells.items():
            row, column = cell
            if not (0 <= row < height and 0 <= column < width and 0 <= value <= 127):
                raise PluginError(
                    f"rule {rule!r} gave {cell} the value {value}, which no such board can hold"
                )
            if solution is not None and solution[cell] != value:
                raise PluginError(
                    f"rule {rule!r} made a wrong deduction: it said {cell} is {value}, "
                    f"but the solution has {solution[cell]}. A rule must not guess"
                )
            if known[cell] == UNKNOWN:
                known[cell] = news[int(row), int(column)] = int(value)
            elif known[cell] != value:
                raise self._clash(cell, deduction)
        return news

    def _clash(self, cell: Cell, deduction: Deduction) -> Contradiction:
        reason = f"The clues call for two different values at {self._name(cell)}."
        return Contradiction(reason, (cell, *deduction.evidence))

    def _name(self, cell: Cell) -> str:
        return places_of(self.solver).name([cell], self.known.shape, in_full=True)


class PencilNotes(Notes[Clues]):
    """Those, and the values that each other cell may still hold."""

    solver: PencilSolver[Clues]

    def __init__(
        self, solver: PencilSolver[Clues], known: Grid, solution: Grid | None, clues: Clues, briefly: bool
    ) -> None:
        super().__init__(solver, known, solution)
        self.options, self._narrow = solver._options(clues, known), solver._narrower(briefly)
        self.latest: Deduction | None = None
        """The deduction that the last step was cut from."""
        if solution is not None:  # any hidden cells come last
            for (cell, values), truth in zip(self.options.items(), solution.ravel().tolist(), strict=False):
                if truth not in values:
                    raise PluginError(f"values leaves out {truth}, which the solution has at {cell}")
        if max(map(len, self.options.values())) == 1:  # there may be only one value to begin with
            known.flat[:] = [min(values) for values in self.options.values()]

    def _ask(self, rule: str, clues: Clues) -> Iterable[Deduction]:
        return self._narrow(rule, clues, FrozenDict(self.options))

    def _learn(self, rule: str, deduction: Deduction) -> Step | None:
        news, struck = self._decide(rule, deduction), {}
        for cell, value in news.items():
            if value not in self.options[cell]:
                raise self._clash(cell, deduction)
            self.options[cell] = frozenset((value,))
        for (row, column), values in deduction.ruled_out.items():
            before = self.options[cell := (int(row), int(column))]
            left, lost = _split(before, *values) if len(values) else (before, ())  # no iterator has a len
            if not lost:
                continue
            if self.solution is not None and (truth := self.solution.item(cell)) not in left:
                raise PluginError(
                    f"rule {rule!r} made a wrong deduction: it ruled out {truth} at {cell}, "
                    "but that is what the solution has. A rule must not guess"
                )
            if not left:
                reason = f"No value is left for {self._name(cell)}."
                raise Contradiction(reason, (cell, *deduction.evidence))
            self.options[cell], struck[cell] = left, lost
            if len(left) == 1:
                self.known[cell] = news[cell] = min(left)
        helpers = deduction.helpers if isinstance(deduction, Traceable) else {}
        if not (news or struck or helpers):
            return None
        self.options.update(helpers)
        self.latest = deduction
        return step_of(deduction, rule, news, struck)


@lru_cache(maxsize=4096, typed=True)
def _split(options: frozenset[int], *values: int) -> tuple[frozenset[int], frozenset[int]]:
    """What is left, and what is lost. The cells of a large board share the few sets that there are."""
    left = options.difference(map(index, values))
    return left, options - left


def step_of(
    said: Deduction, rule: str, cells: Mapping[Cell, int], struck: Mapping[Cell, Collection[int]]
) -> Step:
    evidence, other_side = tuple(said.evidence), tuple(said.other_side)
    return Step(cells, said.reason, evidence, rule, ruled_out=struck, other_side=other_side)


def _slip(deduction: Any, known: Grid) -> str:
    """What is wrong with a deduction that could not be read."""
    if not isinstance(deduction, Deduction):
        return f"gave {deduction!r}, which is not a Deduction"
    for name, part in ("cells", deduction.cells), ("ruled_out", deduction.ruled_out):
        if not isinstance(part, Mapping):
            return f"gave {part!r} as its {name}, which must be a dict whose keys are cells"
        for cell in part:
            if not is_cell(cell, known.shape):
                return f"named {cell!r}, which is not a (row, column) on the board"
    for cell, value in deduction.cells.items():
        if not isinstance(value, Integral):
            is_a_set = isinstance(value, set | frozenset)
            advice = ": to narrow a cell down, use a PencilSolver's ruled_out" * is_a_set
            return f"gave {cell} the {type(value).__name__} {value!r}, where one whole number belongs{advice}"
    for cell, values in deduction.ruled_out.items():
        if not (isinstance(values, Collection) and all(isinstance(value, Integral) for value in values)):
            return f"ruled out {values!r} at {cell}, where a set of whole numbers belongs"
    return f"gave {deduction.evidence!r} as its evidence, which must be a tuple of cells"
