"""Checks on a solver that declares its constraints."""

from collections.abc import Callable, Iterator
from functools import wraps
from itertools import product
from typing import Any

import numpy as np

from fairgen.constraints import ConstraintSolver
from fairgen.constraints.base import Constraint, Part
from fairgen.constraints.counts import CellLimit
from fairgen.constraints.model import Model
from fairgen.constraints.sentences import for_broken
from fairgen.core.abilities import Diggable, dig_plainly, pieces_of, without
from fairgen.core.board import Board, undecided
from fairgen.core.cells import cells_of
from fairgen.core.rng import Rng
from fairgen.testing.trial import Trial

_Check = Callable[[Trial, ConstraintSolver[Any]], Iterator[str]]


def _if_declared(check: _Check) -> Callable[[Trial], Iterator[str]]:
    @wraps(check)
    def guarded(trial: Trial) -> Iterator[str]:
        if isinstance(solver := trial.sampler.solver, ConstraintSolver):
            yield from check(trial, solver)

    return guarded


@_if_declared
def names(trial: Trial, solver: ConstraintSolver[Any]) -> Iterator[str]:
    declared = solver._declared
    for level, rules in trial.levels.items() if type(solver).narrow is ConstraintSolver.narrow else ():
        for rule in (rule for rule in rules if rule not in solver.rules):
            yield f"level {level!r} names the rule {rule!r}, but rules has only {', '.join(solver.rules)}"
    families = {part.family for board in trial.candidates for part in _model(trial, board).parts}
    for name, group in declared.items():
        for family in (family for rule in group for family in rule.families if family not in families):
            known = ", ".join(sorted(families - {""}))
            yield f"rule {name!r} names the family {family!r}, but the constraints have only {known}"


@_if_declared
def constraints(trial: Trial, solver: ConstraintSolver[Any]) -> Iterator[str]:
    unreached = {*np.ndindex(trial.candidates[0].given.shape)}
    for attempt, board in enumerate(trial.candidates):
        model = _model(trial, board)
        if part := model.unmet(marks := model.marks_of(board.solution)):
            reason = for_broken(solver._words(model), part, marks)
            yield f"the solution of attempt {attempt} does not meet {_called(part)}: {reason}"
        reached = {cell for part in model.parts if not isinstance(part, CellLimit) for cell in part.cells}
        unreached &= {*cells_of(~board.given)} - reached
        if model.helpers and solver._compiled.solutions(model, board.solution) == []:
            yield f"the solution of attempt {attempt} leaves the helpers no values that fit"
    if unreached:
        yield f"the cell {min(unreached)} is never in a constraint, so no rule can decide it: make it given"


@_if_declared
def pieces(trial: Trial, solver: ConstraintSolver[Any]) -> Iterator[str]:
    for board in trial.candidates[:3]:
        model = _model(trial, board)
        listed = pieces_of(trial.sampler, board) if isinstance(trial.sampler, Diggable) else []
        for each in (model.shared or model).constraints:
            if each.piece is not None:
                yield f"{_called(each)} is shared by every board, so it cannot be the piece {each.piece!r}"
        for each in model.own if isinstance(trial.sampler, Diggable) else ():
            if each.piece is not None and each.piece not in listed:
                yield f"{_called(each)} names the piece {each.piece!r}, but pieces begins {listed[:2]}"
        for piece, each, is_left in _after_each_piece(trial, board):
            if each.piece is not None and is_left == (each.piece == piece):
                fate = "leaves it" if is_left else "takes it away"
                yield f"{_called(each)} names the piece {each.piece!r}, but without {piece!r} {fate}"


@_if_declared
def unnamed_pieces(trial: Trial, solver: ConstraintSolver[Any]) -> Iterator[str]:
    for piece, each, is_left in _after_each_piece(trial, trial.candidates[0]):
        if not is_left:
            if each.piece is None:
                yield f"{_called(each)} goes with the piece {piece!r}: say so with piece=, or digging is slow"
            return


@_if_declared
def kernel(trial: Trial, solver: ConstraintSolver[Any]) -> Iterator[str]:
    sampler = trial.sampler
    for (level, engine), (at, board) in product(solver._engines.items(), enumerate(trial.boards)):
        known, counts = trial.outcomes[level][at], engine.count_rounds(sampler, board)
        fault = f"the kernel disagrees with the rules of level {level!r} on attempt {at}"
        if (found := engine.stop(sampler, board)) is not None and not np.array_equal(found, known):
            yield f"{fault}: constraints must follow from clues alone, and none may go as more is known"
        if counts and counts != (undecided(known), [*trial.replays[level][at].rounds.values()]):
            yield f"{fault}, in how often each is forced"
    for (level, engine), (at, board) in product(solver._engines.items(), enumerate(trial.candidates[:3])):
        if isinstance(sampler, Diggable) and not undecided(trial.outcomes[level][at]):
            order = Rng(trial.key, at).shuffled(pieces_of(sampler, board))
            if engine.dig_out(sampler, board, order) not in (None, dig_plainly(sampler, board, order, level)):
                yield f"the kernel and plain digging disagree at level {level!r} on attempt {at}"


def _model(trial: Trial, board: Board) -> Model:
    """With every clue that play can show."""
    solver: Any = trial.sampler.solver
    model: Model = solver._model(trial.sampler.clues(board, board.solution.copy()), board.solution.shape)
    return model


def _after_each_piece(trial: Trial, board: Board) -> Iterator[tuple[Any, Constraint, bool]]:
    """Each piece that `without` lets go, with each constraint and whether that is then left."""
    before = _model(trial, board).own
    for piece in pieces_of(trial.sampler, board) if isinstance(trial.sampler, Diggable) else ():
        if (smaller := without(trial.sampler, board, piece)) is not board:
            after = set(_model(trial, smaller).own)
            yield from ((piece, each, each in after) for each in before)


def _called(constraint: Constraint | Part) -> str:
    return f"the constraint {constraint.name!r}" if constraint.name else "a constraint with no name"
