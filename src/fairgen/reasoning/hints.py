"""The next thing to tell a player."""

from collections.abc import Callable, Container, Iterator, Sequence
from contextlib import suppress
from dataclasses import dataclass, field, replace
from functools import partial
from itertools import chain, islice
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import ArrayLike

from fairgen.core.board import UNKNOWN, Cell, Grid, Position
from fairgen.core.cells import cells_of, mask_of
from fairgen.core.display import notebook
from fairgen.core.levels import choose_level, noting_what_is_untried, plain_levels, try_dear_levels
from fairgen.core.notes import Notes
from fairgen.core.places import places_of
from fairgen.core.puzzle import HasPuzzle, Puzzle, as_puzzle
from fairgen.core.replay import exhaust
from fairgen.core.sampler import Sampler
from fairgen.core.scene import Scene
from fairgen.core.solver import Contradiction, PencilSolver, Step
from fairgen.core.stopping import OutOfWork
from fairgen.core.words import listed
from fairgen.reasoning.assessment import require_start
from fairgen.reasoning.marks import with_marks
from fairgen.reasoning.trails import Trail, by_cell

_MOST_NAMED = 8


@dataclass(frozen=True, repr=False)
class Hint(Step):
    """A step to take. If `mistake` is set, `cells` holds the true values of wrongly marked cells.

    It is empty when the marks at `evidence` cannot all be right, but the rules do not say which is wrong.
    """

    mistake: bool = False

    steps: tuple[Step, ...] = field(default=(), kw_only=True)
    """If eliminations lead up to it, each of them and then the step that decides a cell.

    `reason` and `ruled_out` then gather those of them all, and `rule` is the hardest. Of a declared puzzle's
    eliminations, `reason` passes over those that the known cells show at a glance.
    """

    _draw: Callable[[], Scene] | None = field(default=None, kw_only=True, compare=False)
    """Gives the board as its player sees it."""

    def _repr_svg_(self) -> Any:
        return self._draw and notebook().of_hint(self._draw(), self)

    def record(self) -> dict[str, Any]:
        steps = {"steps": [step.record() for step in self.steps]} if self.steps else {}
        return {**super().record(), "mistake": self.mistake, **steps}


def hint(
    puzzle: Puzzle | HasPuzzle, marks: ArrayLike | None = None, *, level: str | None = None
) -> Hint | None:
    """A mistake if one can be shown, else the simplest next deduction, else None.

    `marks` is the player's grid, with UNKNOWN where they have done nothing, or rows of symbols with "?".
    A mark counts only once the rules confirm it.
    Raises Contradiction if the clues themselves cannot hold. With no `level`, the dear ones are tried in turn
    while the plain ones have nothing to say, or leave a mark unproved.
    """
    puzzle = as_puzzle(puzzle)
    require_start(puzzle)
    solver = puzzle.sampler.solver
    named = level and choose_level(solver, level)
    sampler, position, claims = marked = with_marks(puzzle, puzzle.marks if marks is None else marks)
    advice = _advise(puzzle, position, claims, named or plain_levels(solver)[-1])

    def go_deeper(dear: str) -> bool | None:
        nonlocal advice
        advice = _advise(puzzle, position, claims, dear)
        return advice.is_final or None

    if not (named or advice.is_final):
        with noting_what_is_untried():
            try_dear_levels(solver, puzzle.level, go_deeper)
    found = _owning_up(sampler, position.clues, claims, advice)
    return found and replace(found, _draw=marked.scene)


class _Advice(NamedTuple):
    """The hint of one level, what it took as known, and the marks that it could neither prove nor refute."""

    hint: Hint | None
    level: str
    confirmed: Grid
    unproved: list[Cell]

    @property
    def is_final(self) -> bool:
        return self.hint is not None and (self.hint.mistake or not self.unproved)


def _advise(puzzle: Puzzle, position: Position[Any], claims: Grid, level: str) -> _Advice:
    sampler, board = puzzle.sampler, puzzle.board
    steps_from = partial(hints_from, sampler, sampler.solver.levels[level], position.clues)
    is_marked = (claims != UNKNOWN) & (claims != position.known)
    if not is_marked.any() and level in plain_levels(sampler.solver):
        return _Advice(next(steps_from(position.known), None), level, position.known, [])
    # A board at hand spares the declared kernel its search for a solution.
    if board and sampler.solver._engine(level):
        proved = sampler.settle_on(board, position, level)
    else:
        proved = sampler.settle(position, level)
    if sampler.builds_up:  # a mark that may yet grow claims nothing
        is_marked &= (claims == 0) | ((proved != UNKNOWN) & (proved <= claims))
    confirmed = np.where(is_marked & (claims == proved), proved, position.known)
    claimed, found = np.where(is_marked, claims, position.known), None
    if not np.array_equal(claimed, confirmed):
        wrong = cells_of(is_marked & (proved != UNKNOWN) & (claims != proved))
        truths = {cell: int(proved[cell]) for cell in wrong}
        with suppress(OutOfWork):
            found = _refuted_in_one_step(steps_from(confirmed, truths), truths)
            found = found or _contradicted(steps_from(claimed, ()), truths)
        found = found or _refuted_later(truths, position.known)
    if found is None and not np.array_equal(proved, confirmed):
        found = next(steps_from(confirmed), None)
    return _Advice(found, level, confirmed, cells_of(is_marked & (proved == UNKNOWN)))


def _owning_up(sampler: Sampler, clues: Any, claims: Grid, advice: _Advice) -> Hint | None:
    """The hint, naming each unproved mark that a player must leave out for its sentence to be true."""
    found, rules = advice.hint, sampler.solver.levels[advice.level]
    if found is None or found.rule not in rules:
        return found

    def in_the_way(cells: list[Cell]) -> list[Cell]:
        known = np.where(mask_of("a mark", cells, claims.shape), claims, advice.confirmed)
        steps = hints_from(sampler, rules[: rules.index(found.rule) + 1], clues, known)
        with suppress(Contradiction):
            if any(str(found.reason).endswith(str(step.reason)) for step in steps):
                return []
        half = len(cells) // 2
        return in_the_way(cells[:half]) + in_the_way(cells[half:]) if half else cells

    if not (advice.unproved and (cells := in_the_way(advice.unproved))):
        return found
    names = [places_of(sampler.solver).name([cell], claims.shape) for cell in cells]
    marks = f"mark{'s' * (len(cells) > 1)} at {listed(names, _MOST_NAMED)}"
    return replace(found, reason=f"{found.reason} This leaves out the unproved {marks}.")


def hints_from(
    sampler: Sampler, rules: Sequence[str], clues: Any, known: Grid, about: Container[Cell] | None = None
) -> Iterator[Hint]:
    """What follows from `known` in one step, simplest rule first. It may be only `about` certain cells."""
    solver = sampler.solver
    trail = Trail(sampler, Position(clues, known), rules) if isinstance(solver, PencilSolver) else None
    steps = trail or (step for rule in rules for step in Notes(solver, known.copy()).apply(rule, clues))
    hints = (
        _gathered(*(trail.leading_to(cells[0]) if trail else ([step], [step])), rules)
        for step in steps
        if (cells := [cell for cell in step.cells if about is None or cell in about])
    )
    first = list(islice(hints, 1))
    if trail and trail.is_declared:
        first = sorted([*first, *hints], key=lambda each: len(each.reason))
    yield from chain(first, hints)


def _gathered(steps: Sequence[Step], told: Sequence[Step], rules: Sequence[str]) -> Hint:
    *earlier, last = steps
    strikes = {(cell, value) for step in steps for cell, values in step.ruled_out.items() for value in values}
    return Hint(
        last.cells,
        " ".join(dict.fromkeys(str(step.reason) for step in told)) if earlier else last.reason,
        last.evidence,
        max((step.rule for step in steps), key=rules.index),
        ruled_out=by_cell(strikes),
        other_side=last.other_side,
        steps=tuple(steps) if earlier else (),
    )


# Three ways to show a mistake, the clearest first. `truths` has the proved value of each wrongly marked cell.


def _refuted_in_one_step(steps: Iterator[Hint], truths: dict[Cell, int]) -> Hint | None:
    if not (truths and (found := next(steps, None))):
        return None
    cells = {cell: value for cell, value in found.cells.items() if cell in truths}
    return replace(found, cells=cells, reason=f"This mark is wrong. {found.reason}", mistake=True)


def _contradicted(steps: Iterator[Hint], truths: dict[Cell, int]) -> Hint | None:
    """A contradiction is only shown if it points at a wrong mark, or no mark is known to be wrong."""
    try:
        exhaust(steps)
    except Contradiction as error:
        cells = {cell: truths[cell] for cell in error.evidence if cell in truths}
        if cells or not truths:
            return Hint(cells, f"A mark is wrong. {error}", error.evidence, "contradiction", mistake=True)
    return None


def _refuted_later(truths: dict[Cell, int], known: Grid) -> Hint | None:
    if not truths:
        return None
    first = min(truths)
    why = "the clues rule it out, some steps from here"
    if known[first] != UNKNOWN:
        why = "that place is not for the player to fill in"
    reason = f"This mark is wrong: {why}. Take it back and ask again."
    return Hint({first: truths[first]}, reason, (), "contradiction", mistake=True)
