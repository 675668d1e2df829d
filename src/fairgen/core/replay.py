"""The loop that applies a solver's rules."""

from collections.abc import Generator, Iterable, Iterator, Sequence
from typing import Any, Self, cast

from fairgen.core.board import Board, Grid, Position
from fairgen.core.cells import is_cell
from fairgen.core.notes import Notes, PencilNotes
from fairgen.core.solver import Contradiction, PencilSolver, Step


class Replay:
    """Its steps apply the simplest rule that moves, until none does, and fill in `known` as they go.

    A board shows new clues as more is known, and its solution audits the rules. A position does neither.
    With `briefly`, steps may lack their evidence, and those that only rule out the obvious their reason.
    """

    def __init__(
        self, sampler: Any, start: Board | Position[Any], rules: Sequence[str], *, briefly: bool = False
    ) -> None:
        self._sampler, self._start, self._rules = sampler, start, rules
        self.known = start.known() if isinstance(start, Board) else start.known.copy()
        self.rounds = dict.fromkeys(rules, 0)
        """How many times each rule has been the simplest that moves."""
        self._clues, solver = self._look(), sampler.solver
        sheet = solver, self.known, start.solution if isinstance(start, Board) else None
        has_pencil = isinstance(solver, PencilSolver)
        self.notes = PencilNotes(*sheet, self._clues, briefly) if has_pencil else Notes(*sheet)

    def __iter__(self) -> Iterator[Step]:
        while (yield from self.next_round()):
            pass

    def by_round(self) -> Iterator[list[Step]]:
        """The steps of each round, which all follow from one position."""
        return iter(lambda: [*self.next_round()], [])

    def next_round(self) -> Generator[Step, None, bool]:
        """All that the simplest rule which moves can prove from here. Returns whether there was one."""
        for rule in self._rules:
            moved = False
            for step in self.notes.apply(rule, self._clues):
                moved = True
                yield step
            if moved:
                self.rounds[rule] += 1
                self._clues = self._look()
                return True
        return False

    def finish(self) -> Self:
        exhaust(self)
        return self

    def _look(self) -> Any:
        start = self._start
        return self._sampler.clues(start, self.known.copy()) if isinstance(start, Board) else start.clues


def stop_of(sampler: Any, start: Board | Position[Any], level: str) -> Grid:
    """What is known when a replay ends. The solver may have a quicker way there."""
    if (engine := sampler.solver._engine(level)) and (known := engine.stop(sampler, start)) is not None:
        return cast(Grid, known)
    replay = Replay(sampler, start, sampler.solver.levels[level])
    before = replay.known.copy()
    try:
        return replay.finish().known
    except Contradiction as error:
        if not any(is_cell(at, before.shape) and replay.known[at] != before[at] for at in error.evidence):
            raise
        raise Contradiction(
            f"{error} That counts cells which the rules have filled in.", error.evidence
        ) from None


def exhaust(steps: Iterable[object]) -> None:
    """Take every step, for what that does to `known` or for the Contradiction that it raises."""
    for _ in steps:
        pass
