"""How many boards an unsound solver clears by luck."""

import numpy as np

from fairgen import UNKNOWN, Board, Rng
from fairgen.puzzles.minesweeper import Minesweeper


def guesses_to_clear(sampler, board):
    """When the rules stop, open the first unknown cell. None if that hits a mine."""
    for guesses in range(board.solution.size):
        stuck = np.argwhere(sampler.judge(board, "standard") == UNKNOWN)
        if not len(stuck):
            return guesses
        if board.solution[*stuck[0]]:
            break
        given = board.given.copy()
        given[*stuck[0]] = True
        board = Board(board.solution, given)
    return None


def measure():
    yield "20,000 candidates", "Cleared by a solver that guesses", "Of those, needed a guess"
    for preset in "beginner", "expert":
        sampler = Minesweeper.preset(preset)
        outcomes = (guesses_to_clear(sampler, sampler.draw(Rng(1, attempt))) for attempt in range(20_000))
        cleared = [guesses for guesses in outcomes if guesses is not None]
        yield preset, f"{len(cleared):,}", f"{np.count_nonzero(cleared) / len(cleared):.0%}"
