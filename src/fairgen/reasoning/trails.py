"""From pencil marks to a hint: which of the eliminations so far does a decided cell rest on?

A declared rule knows. One that is written by hand is asked again with fewer marks struck out, so a plugin
need not say what its rules read.
"""

from collections.abc import Callable, Iterable, Iterator, Sequence
from dataclasses import dataclass, replace
from itertools import chain, compress
from typing import Any, TypeVar, cast

from fairgen.core.board import Cell, Position
from fairgen.core.frozen import FrozenDict
from fairgen.core.notes import PencilNotes, Strike, Traceable, step_of
from fairgen.core.replay import Replay
from fairgen.core.solver import Deduction, Step
from fairgen.core.stopping import checkpoint

T = TypeVar("T")


@dataclass
class _Turn:
    """A step, what it struck out, and how many strikes its rule could see."""

    step: Step
    strikes: list[Strike]
    seen: int
    source: Traceable | None


class Trail:
    """Pencil work from a position, up to the end of the first round that decides a cell."""

    def __init__(self, sampler: Any, position: Position[Any], rules: Sequence[str]) -> None:
        self._solver, self._clues = sampler.solver, position.clues
        self._replay = Replay(sampler, position, rules)
        self._notes = cast(PencilNotes[Any], self._replay.notes)
        self._start = self._notes.options.copy()
        self._turns: list[_Turn] = []
        self._strikes: list[Strike] = []

    def __iter__(self) -> Iterator[Step]:
        """The steps that decide a cell."""
        before, now, seen, is_done = self._start.copy(), self._notes.options, -1, False
        while seen < len(self._strikes) and not is_done:
            seen = len(self._strikes)
            for step in self._replay.next_round():
                source = latest if isinstance(latest := self._notes.latest, Traceable) else None
                helpers = source.helpers if source else ()
                changed = {cell: now[cell] for cell in (*step.cells, *step.ruled_out, *helpers)}
                strikes = [(cell, value) for cell in changed for value in sorted(before[cell] - now[cell])]
                before |= changed
                self._turns.append(_Turn(step, strikes, seen, source))
                self._strikes += strikes
                if step.cells:
                    is_done = True
                    yield step

    @property
    def is_declared(self) -> bool:
        """Whether every step so far knows what it rests on, so that they are quick to retrace."""
        return all(turn.source for turn in self._turns)

    def leading_to(self, cell: Cell) -> tuple[list[Step], list[Step]]:
        """The latest step, which decided `cell`, after those that it needs, each cut down to what matters.

        Second come those worth telling, which leave out the obvious ones unless there are no others.
        """
        last = self._turns[-1].step
        wanted = {(cell, value) for value in self._start[cell] - {last.cells[cell]}}
        struck, steps, obvious = list[Strike](), list[Step](), list[Step]()
        for turn in reversed(self._turns):
            if own := wanted.intersection(turn.strikes):
                source = turn.source
                support, said = source.retrace(own, not steps) if source else self._derive(turn, own)
                own = wanted.intersection(self._struck_by(said))  # it may make an earlier step needless
                struck += [*own, *(() if steps else self._struck_by(said))]
                wanted = (wanted - own).union(support)
                stated = by_cell(strike for strike in own if strike[0] not in said.cells)
                steps.append(step_of(said, turn.step.rule, {}, stated))
                obvious += steps[-1:] if source and source.is_obvious else []
        left = self._narrowed(struck)
        cells = {
            each: value for each, value in last.cells.items() if len(left.get(each, self._start[each])) == 1
        }
        skipped = obvious if len(obvious) < len(steps) else []
        steps = [*steps[:0:-1], replace(steps[0], cells=cells)]
        is_told = [*(step not in skipped for step in steps[:-1]), True]
        if len(steps) > 1:
            steps = [replace(step, reason=self._solver._retold(self._clues, step)) for step in steps]
        return steps, [*compress(steps, is_told)]

    def _derive(self, turn: _Turn, own: set[Strike]) -> tuple[list[Strike], Deduction]:
        """A few earlier strikes from which the turn's rule makes `own`, and what it then says."""

        def said(support: list[Strike]) -> Deduction | None:
            checkpoint()
            deductions = self._solver.narrow(
                turn.step.rule, self._clues, FrozenDict(self._start | self._narrowed(support))
            )
            return next((each for each in deductions if own.issubset(self._struck_by(each))), None)

        support = fewest(self._strikes[: turn.seen], lambda strikes: said(strikes) is not None, [])
        return support, said(support) or turn.step

    def _struck_by(self, deduction: Deduction) -> Iterator[Strike]:
        others = ((cell, self._start[cell] - {value}) for cell, value in deduction.cells.items())
        for (row, column), values in chain(others, deduction.ruled_out.items()):
            yield from (((int(row), int(column)), int(value)) for value in values)

    def _narrowed(self, strikes: Sequence[Strike]) -> dict[Cell, frozenset[int]]:
        return {cell: self._start[cell] - values for cell, values in by_cell(strikes).items()}


def by_cell(strikes: Iterable[Strike]) -> dict[Any, frozenset[int]]:
    """The board's cells in reading order, and then any hidden ones, which begin with a name."""
    lost: dict[Any, frozenset[int]] = {}
    for cell, value in strikes:
        lost[cell] = lost[cell].union((value,)) if cell in lost else frozenset((value,))
    return {cell: lost[cell] for cell in sorted(lost, key=in_order)} if len(lost) > 1 else lost


def in_order(cell: Any) -> tuple[bool, Any]:
    return isinstance(cell[0], str), cell


def fewest(items: list[T], suffice: Callable[[list[T]], bool], kept: list[T]) -> list[T]:
    """Some of `items` that suffice beside `kept`, with none to spare, found by halving. Early ones win."""
    if not items or suffice(kept):
        return []
    if len(items) == 1:
        return items
    early, late = items[: len(items) // 2], items[len(items) // 2 :]
    late = fewest(late, suffice, kept + early)
    return fewest(early, suffice, kept + late) + late
