"""Checks that a formula says what the clues say: no more, and no less."""

from collections.abc import Iterator
from importlib.util import find_spec

import numpy as np

from fairgen.core.board import UNKNOWN, Board, Grid, Position
from fairgen.core.cells import cells_of
from fairgen.core.rng import Rng
from fairgen.reasoning.exact import LOOSE, misfit
from fairgen.reasoning.sat import Search, has_exact
from fairgen.testing.trial import Trial


def encode(trial: Trial) -> Iterator[str]:
    if not (has_exact(trial.sampler) and find_spec("pysat")):
        return
    sampler, level = trial.sampler, trial.last_level
    for attempt, board in enumerate(trial.boards):
        for known in sampler.first_view(board), _part_of(board, Rng(trial.key, attempt)):
            position = Position(sampler.clues(board, known), known)
            proved = cells_of(sampler.settle(position, level) != known)
            with Search(sampler, position) as search:
                certain = search.certain(board.solution, proved)
                other = search.another(board.solution)
            for cell in sorted(set(proved).difference(certain)):
                yield (
                    f"the rules prove the cell {cell} on attempt {attempt}, but encode allows it another "
                    "value: it must state every condition, unless a rule has guessed"
                )
            if other is not None and misfit(sampler, board, position, other, level):
                yield LOOSE


def unchecked(trial: Trial) -> Iterator[str]:
    if has_exact(trial.sampler) and not find_spec("pysat"):
        yield "encode was not checked, since that needs the 'exact' extra"


def _part_of(board: Board, rng: Rng) -> Grid:
    """Some cells of the solution, few or many, so that each condition comes to matter."""
    share = 1 + rng.below(9)
    shown = np.reshape([rng.below(10) < share for _ in board.solution.flat], board.solution.shape)
    return np.where(shown | board.given, board.solution, np.int8(UNKNOWN))
