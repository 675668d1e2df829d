"""The next thing to tell a player."""

from collections.abc import Iterator
from dataclasses import dataclass
from typing import Any

import numpy as np
from numpy.typing import ArrayLike

from fairgen.board import UNKNOWN, Grid, Position, cells_of
from fairgen.checking import require_start
from fairgen.errors import InputError, one_of
from fairgen.puzzle import Puzzle
from fairgen.sampler import Sampler
from fairgen.solver import Contradiction, Step, apply_rule, last_level


@dataclass(frozen=True)
class Hint(Step):
    """A step to take. If `mistake` is set, `cells` holds the true values of wrongly marked cells.

    It is empty when the marks at `evidence` cannot all be right, but the rules do not say which is wrong.
    """

    mistake: bool = False

    def record(self) -> dict[str, Any]:
        return {**super().record(), "mistake": self.mistake}


def hint(puzzle: Puzzle, marks: ArrayLike | None = None, *, level: str | None = None) -> Hint | None:
    """A mistake if one can be shown, else the simplest next deduction, else None.

    `marks` is the player's grid, UNKNOWN where they have done nothing. A mark counts only once the rules
    confirm it. Raises Contradiction if the clues themselves cannot hold.
    """
    require_start(puzzle)
    sampler = puzzle.sampler
    level = one_of("level", level or last_level(sampler.solver), sampler.solver.levels)
    position, claims = real_position(puzzle, puzzle.marks if marks is None else marks)
    marked = (claims != UNKNOWN) & (claims != position.known)
    if not marked.any():
        return next(_deductions(sampler, level, position.clues, position.known), None)
    proved = sampler.settle(position, level)
    confirmed = np.where(marked & (claims == proved), proved, position.known)
    wrong = marked & (proved != UNKNOWN) & (claims != proved)
    if wrong.any():
        for step in _deductions(sampler, level, position.clues, confirmed):
            if cells := {cell: value for cell, value in step.cells.items() if wrong[cell]}:
                return Hint(
                    cells, f"This mark is wrong. {step.reason}", step.evidence, step.rule, mistake=True
                )
    if (marked & (claims != proved)).any():
        try:
            all(_deductions(sampler, level, position.clues, np.where(marked, claims, position.known)))
        except Contradiction as error:
            cells = {cell: int(proved[cell]) for cell in error.evidence if wrong[cell]}
            if cells or not wrong.any():
                return Hint(cells, f"A mark is wrong. {error}", error.evidence, "contradiction", mistake=True)
    for cell in cells_of(wrong)[:1]:
        reason = (
            "This mark is wrong: the clues rule it out, some steps from here. Take it back and ask again."
        )
        return Hint({cell: int(proved[cell])}, reason, (), "contradiction", mistake=True)
    return next(_deductions(sampler, level, position.clues, confirmed), None)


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
    claims = claims.astype(np.int8)
    if puzzle.board is not None:
        right = claims == puzzle.board.solution
        known = np.where(right & np.isin(claims, puzzle.sampler.reveals), claims, position.known)
        # The clues are those that the player has earned, in a puzzle where they grow during play.
        position = Position(puzzle.sampler.clues(puzzle.board, np.where(right, claims, known)), known)
    return position, claims


def _deductions(sampler: Sampler, level: str, clues: Any, known: Grid) -> Iterator[Hint]:
    """What follows from `known` in one step, simplest rule first."""
    for rule in sampler.solver.levels[level]:
        for step in apply_rule(sampler.solver, rule, clues, known.copy()):
            yield Hint(step.cells, step.reason, step.evidence, rule)
