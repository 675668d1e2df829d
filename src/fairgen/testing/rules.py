"""Checks on a solver's rules."""

import pickle
from collections.abc import Iterator
from itertools import islice, product

import numpy as np

from fairgen.core.abilities import Diggable, pieces_of, without
from fairgen.core.board import UNKNOWN, undecided
from fairgen.core.replay import Replay, stop_of
from fairgen.core.rng import Rng
from fairgen.testing.trial import Trial


def inputs_unchanged(trial: Trial) -> Iterator[str]:
    sampler, solver = trial.sampler, trial.sampler.solver
    rules = trial.levels[trial.last_level]
    for board in trial.candidates:
        # The start, and a position with every other cell filled in, so that more rules have work to do.
        is_odd = np.indices(board.given.shape).sum(0) % 2
        later = np.where(is_odd, board.solution, np.int8(UNKNOWN) if board.given.all() else board.known())
        for original, rule in product((board.known(), later), rules):
            known = original.copy()
            clues = sampler.clues(board, known)
            if not np.array_equal(known, original):
                yield "clues mutates known: work on a copy"
            snapshot = pickle.dumps(clues)
            try:
                list(islice(solver.deduce(rule, clues, known), 10 * known.size))
            except Exception:
                trial.replay(board, rules)  # which has better words for a slip that it meets too
                raise
            if not np.array_equal(known, original):
                yield f"rule {rule!r} mutates known: yield a Deduction, and fairgen fills in the cells"
            if pickle.dumps(clues) != snapshot:
                yield f"rule {rule!r} mutates its clues: work on a copy"


def soundness(trial: Trial) -> Iterator[str]:
    """Replaying audits every deduction against the solution."""
    for level, outcomes in trial.outcomes.items():
        for board, known in zip(trial.boards, outcomes, strict=True):
            if not np.array_equal(known, stop_of(trial.sampler, board, level)):
                yield f"level {level!r} reached two outcomes on one board: a rule must not be random"
    for board in trial.dug or trial.candidates[:5]:
        for step in Replay(trial.sampler, board, trial.levels[trial.last_level]):
            if any(np.shape(cell) != (2,) for cell in step.evidence):
                yield f"rule {step.rule!r} gave {step.evidence} as evidence, which must be a tuple of cells"


def rule_order(trial: Trial) -> Iterator[str]:
    for level, rules in trial.levels.items():
        for attempt, (board, known) in enumerate(zip(trial.boards, trial.outcomes[level], strict=True)):
            order = Rng(trial.key, attempt).shuffled(rules) if attempt else rules[::-1]
            if not np.array_equal(known, trial.replay(board, order)):
                yield (
                    f"level {level!r} ends elsewhere with its rules in the order {', '.join(order)}: "
                    "whatever a rule proves, the level must still prove when more is known"
                )


def digging(trial: Trial) -> Iterator[str]:
    sampler = trial.sampler
    if not isinstance(trial.sampler, Diggable):
        return
    if not trial.dug:
        yield "no candidate is fair, so there is none to dig: draw every clue, and let digging take them away"
    drawn = [
        (board, without(sampler, board, piece))
        for board in trial.candidates[:5]
        for piece in pieces_of(sampler, board)
    ]
    if all(smaller == board for board, smaller in drawn):
        yield "no piece changes the board: give cells in draw, or write pieces and without for its clues"
    if any(not np.array_equal(smaller.solution, board.solution) for board, smaller in drawn):
        yield "without must keep the solution"
    for board in trial.dug[:3]:
        for piece in pieces_of(sampler, board):
            smaller = without(sampler, board, piece)
            if smaller != board and not undecided(stop_of(sampler, smaller, trial.last_level)):
                yield (
                    f"the piece {piece!r} can still go from a dug board: list every piece from the start, "
                    "and let no rule prove more from fewer clues"
                )
