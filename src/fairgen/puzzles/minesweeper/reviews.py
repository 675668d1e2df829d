"""Replaying somebody's game, to see which moves were guesses."""

import math
from collections.abc import Iterable, Iterator
from contextlib import suppress
from dataclasses import dataclass, field

import numpy as np

from fairgen import UNKNOWN, Cell, InputError, Position, Puzzle
from fairgen.core.display import brief
from fairgen.core.levels import plain_levels, try_dear_levels
from fairgen.core.puzzle import HasPuzzle, as_puzzle
from fairgen.core.stopping import OutOfWork
from fairgen.kit import cells_of
from fairgen.puzzles.minesweeper.field import Minefield
from fairgen.puzzles.minesweeper.game import playable_board
from fairgen.puzzles.minesweeper.layout import SAFE
from fairgen.puzzles.minesweeper.play import Move, Play, State
from fairgen.puzzles.minesweeper.solver import View
from fairgen.reasoning.assessment import verdict_on
from fairgen.reasoning.exact import certain
from fairgen.reasoning.sat import require_exact


@dataclass(frozen=True)
class Review:
    """How a game ended, and whether it was reasoned."""

    state: State

    guesses: tuple[int, ...]
    """The index of each move that opened a cell which could not be proved safe at the time."""

    safe: Cell | None
    """After a loss, a covered cell that was provably safe. A fair board always has one."""

    fair: bool = field(default=True, kw_only=True)
    """Whether the board is fair. If not, some of the guesses may have been forced."""

    forced: tuple[int, ...] | None = field(default=None, kw_only=True)
    """In an exact review, the guesses made when no cell was certainly safe. The rest were needless."""

    unknown: tuple[int, ...] = field(default=(), kw_only=True)
    """The moves on which exact search ran out of work. None is called a guess, or forced, without proof."""

    def __repr__(self) -> str:
        return brief(self, self.state, f"{len(self.guesses):,} guessed", not self.fair and "NOT FAIR")

    @property
    def won(self) -> bool:
        return self.state == "won"


def review(puzzle: Puzzle | HasPuzzle, moves: Iterable[Move], *, exact: bool = False) -> Review:
    """Replay moves on a fixed board, judging each with every rule. Flags prove nothing.

    With `exact`, a move is a guess only if some layout that fits the view has a mine there.
    """
    puzzle = as_puzzle(puzzle)
    onlooker = _Onlooker(puzzle, exact)
    play, guesses, forced, unknown = onlooker.play, [], [], []
    for index, move in enumerate(play.checked(*pair) for pair in _as_pairs(moves)):
        try:
            if not onlooker.proves(play.targets(move)):
                guesses.append(index)
                if exact and not onlooker.finds_a_safe_cell():
                    forced.append(index)
        except OutOfWork:
            unknown.append(index)
        onlooker.is_up_to_date &= not play.make(move)
        if play.is_over:
            break
    options = onlooker.safe_to_open() if play.state == "lost" else []
    return Review(
        play.state,
        tuple(guesses),
        min(options, key=lambda option: math.dist(option, move[1]), default=None),
        fair=verdict_on(puzzle, dear=True).fair,
        forced=tuple(forced) if exact else None,
        unknown=tuple(unknown),
    )


def _as_pairs(moves: Iterable[Move]) -> Iterator[Move]:
    """They may come straight from a player's JSON."""
    for move in moves if isinstance(moves, Iterable) else [moves]:
        try:
            action, cell = move
        except (TypeError, ValueError):
            raise InputError(f"a move is (action, (row, column)); got {move!r:.60}") from None
        yield action, cell


class _Onlooker:
    """Sees what the player sees, and reasons no further than it must to follow each move."""

    def __init__(self, puzzle: Puzzle, exact: bool) -> None:
        if not isinstance(puzzle.sampler, Minefield):
            raise InputError(f"a review is of Minesweeper; got {puzzle.sampler!r}")
        self.sampler, self.level, self.exact = puzzle.sampler, puzzle.level, exact
        self.board, self.play = playable_board(puzzle), Play(puzzle.shape, puzzle.sampler._neighbourhood)
        self.play.lay(self.sampler, self.board)
        if exact:
            require_exact(self.sampler)
        self.proved = self.board.known()
        self.is_up_to_date = False

    @property
    def position(self) -> Position[View]:
        return Position(self.play.view, np.where(self.play.known == SAFE, self.play.known, self.proved))

    def proves(self, targets: list[Cell]) -> bool:
        """Whether these cells can be shown to be safe."""

        def are_safe() -> bool:
            return all(self.proved[target] == SAFE for target in targets)

        def reason(level: str) -> bool | None:
            self.proved = self.sampler.settle_on(self.board, self.position, level)
            return are_safe() or None

        if not (are_safe() or self.is_up_to_date or reason(plain_levels(self.sampler.solver)[-1])):
            with suppress(OutOfWork):
                try_dear_levels(self.sampler.solver, self.level, reason)
            self.is_up_to_date = not are_safe()
        if self.exact and all(self.board.solution[target] == SAFE for target in targets):
            self._search([target for target in targets if self.proved[target] == UNKNOWN])
        return are_safe()

    def finds_a_safe_cell(self) -> bool:
        """After `proves` has failed: whether there was any certain move."""
        if not self.safe_to_open():
            self._search(cells_of((self.board.solution == SAFE) & (self.position.known == UNKNOWN)))
        return bool(self.safe_to_open())

    def safe_to_open(self) -> list[Cell]:
        return cells_of((self.proved == SAFE) & (self.play.known == UNKNOWN))

    def _search(self, cells: list[Cell]) -> None:
        for cell in certain(self.sampler, self.position, self.board.solution, cells) if cells else ():
            self.proved[cell] = SAFE
