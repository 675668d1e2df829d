"""The next thing to tell a player."""

from collections.abc import Container, Iterator, Sequence
from contextlib import suppress
from dataclasses import dataclass, field, replace
from functools import partial
from typing import Any

import numpy as np
from numpy.typing import ArrayLike

from fairgen.core.board import UNKNOWN, Cell, Grid, Position, cells_of
from fairgen.core.errors import InputError
from fairgen.core.levels import choose_level, noting_what_is_untried, plain_levels, try_dear_levels
from fairgen.core.notes import Notes
from fairgen.core.puzzle import HasPuzzle, Puzzle, as_puzzle
from fairgen.core.replay import exhaust
from fairgen.core.sampler import Sampler
from fairgen.core.solver import Contradiction, PencilSolver, Step
from fairgen.core.stopping import OutOfWork
from fairgen.reasoning.checks import require_start
from fairgen.reasoning.leads import Trail, by_cell


@dataclass(frozen=True)
class Hint(Step):
    """A step to take. If `mistake` is set, `cells` holds the true values of wrongly marked cells.

    It is empty when the marks at `evidence` cannot all be right, but the rules do not say which is wrong.
    """

    mistake: bool = False

    steps: tuple[Step, ...] = field(default=(), kw_only=True)
    """If eliminations lead up to it, each of them and then the step that decides a cell.

    `reason` and `ruled_out` then gather those of them all, and `rule` is the hardest.
    """

    def record(self) -> dict[str, Any]:
        steps = {"steps": [step.record() for step in self.steps]} if self.steps else {}
        return {**super().record(), "mistake": self.mistake, **steps}


def hint(
    puzzle: Puzzle | HasPuzzle, marks: ArrayLike | None = None, *, level: str | None = None
) -> Hint | None:
    """A mistake if one can be shown, else the simplest next deduction, else None.

    `marks` is the player's grid, UNKNOWN where they have done nothing. A mark counts only once the rules
    confirm it. Raises Contradiction if the clues themselves cannot hold. With no `level`, the dear ones are
    tried in turn when the plain ones have nothing to say.
    """
    puzzle = as_puzzle(puzzle)
    require_start(puzzle)
    solver = puzzle.sampler.solver
    named = level and choose_level(solver, level)
    hint_at = partial(_hint, puzzle.sampler, *real_position(puzzle, puzzle.marks if marks is None else marks))
    found = hint_at(named or plain_levels(solver)[-1])
    if found is None and not named:
        with noting_what_is_untried():
            return try_dear_levels(solver, puzzle.level, hint_at)
    return found


def _hint(sampler: Sampler, position: Position[Any], claims: Grid, level: str) -> Hint | None:
    steps_from = partial(_deductions, sampler, level, position.clues)
    marked = (claims != UNKNOWN) & (claims != position.known)
    if not marked.any() and level in plain_levels(sampler.solver):
        return next(steps_from(position.known), None)
    proved = sampler.settle(position, level)
    confirmed = np.where(marked & (claims == proved), proved, position.known)
    claimed = np.where(marked, claims, position.known)
    if not np.array_equal(claimed, confirmed):
        wrong = cells_of(marked & (proved != UNKNOWN) & (claims != proved))
        truths, shown = {cell: int(proved[cell]) for cell in wrong}, None
        with suppress(OutOfWork):
            shown = _refuted_in_one_step(steps_from(confirmed, truths), truths)
            shown = shown or _contradicted(steps_from(claimed, ()), truths)
        if mistake := shown or _refuted_later(truths):
            return mistake
    return None if np.array_equal(proved, confirmed) else next(steps_from(confirmed), None)


def real_position(puzzle: Puzzle, marks: ArrayLike | None) -> tuple[Position[Any], Grid]:
    """What the player has seen for certain, and what they only claim."""
    position = puzzle.first_view()
    claims = position.known if marks is None else np.asarray(marks)
    if claims.shape != position.known.shape:
        height, width = position.known.shape
        size = "x".join(map(str, claims.shape[::-1]))
        raise InputError(f"the marks are {size}, but the puzzle is {width}x{height}")
    if claims.dtype.kind != "i" or claims.min() < UNKNOWN or claims.max() > 127:
        raise InputError("a mark must be a whole number from 0 to 127, or -1 for none")
    claims, solver = claims.astype(np.int8), puzzle.sampler.solver
    if isinstance(solver, PencilSolver):
        for row, column in cells_of(~np.isin(claims, [UNKNOWN, *solver.values(position.clues)])):
            raise InputError(f"the mark at row {row}, column {column} is no value that this puzzle has")
    if puzzle.board is not None:
        right = claims == puzzle.board.solution
        known = np.where(right & np.isin(claims, puzzle.sampler.reveals), claims, position.known)
        # The clues are those that the player has earned, in a puzzle where they grow during play.
        position = Position(puzzle.sampler.clues(puzzle.board, np.where(right, claims, known)), known)
    return position, claims


def _deductions(
    sampler: Sampler, level: str, clues: Any, known: Grid, about: Container[Cell] | None = None
) -> Iterator[Hint]:
    """What follows from `known` in one step, simplest rule first. It may be only `about` certain cells."""
    solver, rules = sampler.solver, sampler.solver.levels[level]
    trail = Trail(solver, rules, clues, known) if isinstance(solver, PencilSolver) else None
    for step in trail or (step for rule in rules for step in Notes(solver, known.copy()).apply(rule, clues)):
        if cells := [cell for cell in step.cells if about is None or cell in about]:
            yield _gathered(trail.leading_to(cells[0]) if trail else [step], rules)


def _gathered(steps: Sequence[Step], rules: Sequence[str]) -> Hint:
    *leads, last = steps
    strikes = {(cell, value) for step in steps for cell, values in step.ruled_out.items() for value in values}
    return Hint(
        last.cells,
        " ".join(dict.fromkeys(str(step.reason) for step in steps)) if leads else last.reason,
        last.evidence,
        max((step.rule for step in steps), key=rules.index),
        ruled_out=by_cell(strikes),
        steps=tuple(steps) if leads else (),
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


def _refuted_later(truths: dict[Cell, int]) -> Hint | None:
    if not truths:
        return None
    first = min(truths)
    reason = "This mark is wrong: the clues rule it out, some steps from here. Take it back and ask again."
    return Hint({first: truths[first]}, reason, (), "contradiction", mistake=True)
