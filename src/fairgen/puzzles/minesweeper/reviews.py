"""Replaying somebody's game, to see which moves were guesses."""

import math
from collections.abc import Iterable
from contextlib import suppress
from typing import cast

import numpy as np

from fairgen import UNKNOWN, Cell, Position, Puzzle
from fairgen.kit import (
    HasPuzzle,
    OutOfWork,
    as_puzzle,
    cells_of,
    on_board,
    plain_levels,
    try_dear_levels,
    verdict_on,
)
from fairgen.puzzles.minesweeper.game import Game, Move, Review
from fairgen.puzzles.minesweeper.layout import SAFE
from fairgen.puzzles.minesweeper.sampler import Minesweeper
from fairgen.puzzles.minesweeper.solver import View


def review(puzzle: Puzzle | HasPuzzle, moves: Iterable[Move]) -> Review:
    """Replay moves on a fixed board, judging each with every rule. Flags prove nothing."""
    puzzle = as_puzzle(puzzle)
    onlooker = _Onlooker(puzzle)
    game, guesses = onlooker.game, []
    for index, (action, cell) in enumerate(moves):
        if not onlooker.proves(game._targets(action, on_board("the cell", cell, puzzle.shape))):
            guesses.append(index)
        onlooker.is_up_to_date &= not game.play(action, cell)
        if game.state in ("won", "lost"):
            break
    options = onlooker.safe_to_open() if game.state == "lost" else []
    safe = min(options, key=lambda option: math.dist(option, cell), default=None)
    return Review(game.state, tuple(guesses), safe, fair=verdict_on(puzzle, dear=True).fair)


class _Onlooker:
    """Sees what the player sees, and reasons no further than it must to follow each move."""

    def __init__(self, puzzle: Puzzle) -> None:
        self.sampler, self.level = cast(Minesweeper, puzzle.sampler), puzzle.level
        self.game = Game(self.sampler)
        self.game._lay(puzzle)  # with no warning, since the review itself says whether it is fair
        assert puzzle.board is not None
        self.board, self.proved = puzzle.board, puzzle.board.known()
        self.is_up_to_date = False

    @property
    def position(self) -> Position[View]:
        return Position(self.game.view, np.where(self.game._known == SAFE, self.game._known, self.proved))

    def proves(self, targets: list[Cell]) -> bool:
        """Whether the rules show that these cells are safe."""

        def are_safe() -> bool:
            return all(self.proved[target] == SAFE for target in targets)

        def reason(level: str) -> bool | None:
            self.proved = self.sampler._settle_on(self.board, self.position, level)
            return are_safe() or None

        if not (are_safe() or self.is_up_to_date or reason(plain_levels(self.sampler.solver)[-1])):
            with suppress(OutOfWork):
                try_dear_levels(self.sampler.solver, self.level, reason)
            self.is_up_to_date = not are_safe()
        return are_safe()

    def safe_to_open(self) -> list[Cell]:
        return cells_of((self.proved == SAFE) & (self.game._known == UNKNOWN))
