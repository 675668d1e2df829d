"""The loop that applies a solver's rules."""

from collections import Counter
from collections.abc import Callable, Iterable, Iterator, Sequence

from fairgen.core.board import Clues, Grid
from fairgen.core.notes import Notes, PencilNotes
from fairgen.core.solver import PencilSolver, Step, WeakSolver


def replay(
    solver: WeakSolver[Clues],
    rules: Sequence[str],
    look: Callable[[Grid], Clues],
    known: Grid,
    solution: Grid | None = None,
    rounds: Counter[str] | None = None,
) -> Iterator[Step]:
    """Apply the simplest rule that moves, until none does, filling `known` in place and counting `rounds`.

    `look` gives the clues in view. The solution, if there is one, only audits the rules.
    """
    clues = look(known.copy())
    notes: Notes[Clues]
    if isinstance(solver, PencilSolver):
        notes = PencilNotes(solver, clues, known, solution)
    else:
        notes = Notes(solver, known, solution)
    while True:
        for rule in rules:
            moved = False
            for step in notes.apply(rule, clues):
                moved = True
                yield step
            if moved:
                break
        else:
            return
        if rounds is not None:
            rounds[rule] += 1
        clues = look(known.copy())


def exhaust(steps: Iterable[object]) -> None:
    """Take every step, for what that does to `known` or for the Contradiction that it raises."""
    for _ in steps:
        pass
