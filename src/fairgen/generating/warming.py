"""Paying for the compiler at a time of one's own choosing."""

import numpy as np

from fairgen.core.board import Board, Position
from fairgen.core.levels import top_level
from fairgen.core.rng import Rng
from fairgen.core.sampler import Sampler, overrides
from fairgen.generating.generation import find
from fairgen.generating.seeds import Origin
from fairgen.generating.settings import make_request
from fairgen.jit.switch import compile_from_now_on
from fairgen.reasoning.profiles import count_rounds


def warm_up(sampler: Sampler) -> None:
    """Compile or load every kernel that this sampler uses, so that no later call waits for one.

    Without it, kernels are interpreted for half a second in all, and then some call waits.
    """
    compile_from_now_on()
    result = find(make_request(sampler, attempts=1), Origin("warm"))
    board = sampler.draw(Rng(0))
    finished = Board(board.solution, np.ones_like(board.given), board.extras)  # quick at any level
    sampler.measure(board)
    levels = result.level, top_level(sampler.solver)
    for level in levels:
        sampler.judge(finished, level)
        count_rounds(sampler, finished, level)
        sampler.settle(Position(sampler.clues(finished, finished.solution), finished.solution), level)
    if overrides(type(sampler), "nudge"):
        sampler.nudge(board, Rng(0), None)
        for level in levels:
            sampler.walk(finished, 0, range(0), level, climb=False)
