"""A game of Minesweeper to embed, and the review of one that somebody else played."""

import math
from collections.abc import Iterable
from dataclasses import dataclass, replace
from typing import Literal, TypeAlias, Unpack

import numpy as np

from fairgen import UNKNOWN, Cell, Hint, InputError, Position, Puzzle, generate, generate_many, hint
from fairgen.kit import Settings, cells_of, on_board, one_of, require_start, top_level
from fairgen.puzzles.minesweeper.layout import MINE, SAFE, count_around, neighbours, uncover
from fairgen.puzzles.minesweeper.sampler import Minesweeper
from fairgen.puzzles.minesweeper.solver import View

Action: TypeAlias = Literal["open", "flag", "chord"]
Move: TypeAlias = tuple[Action, Cell]
State: TypeAlias = Literal["ready", "playing", "won", "lost"]


class Game:
    """Given a sampler, the board is generated around the first click, with `generate`'s settings.

    Given a Puzzle, the board is fixed and `start` marks where to begin. All but `puzzle` is safe to
    show to the player. A move that does nothing, as on an open cell or after the end, is ignored.
    """

    def __init__(
        self,
        board: Minesweeper | Puzzle,
        *,
        seed: str | int | None = None,
        strict: bool = False,
        **settings: Unpack[Settings],
    ) -> None:
        sampler = board.sampler if isinstance(board, Puzzle) else board
        if not isinstance(sampler, Minesweeper):
            raise InputError(f"a Game plays Minesweeper; got {sampler!r}")
        generate_many(sampler, 1, **settings)  # it makes nothing yet, but a bad setting fails now
        self._sampler, self._seed, self._strict, self._settings = sampler, seed, strict, settings
        self._known = np.full((sampler.height, sampler.width), UNKNOWN, np.int8)
        self._flags: set[Cell] = set()
        self.state: State = "ready"
        self.moves: list[Move] = []
        self.start: Cell | None = None
        self.puzzle: Puzzle | None = None
        if isinstance(board, Puzzle):
            self._lay(board)

    @property
    def view(self) -> View:
        """The number on each open cell, UNKNOWN elsewhere, and the board's count of mines."""
        numbers = self._known if self.puzzle is None else self._numbers
        return View(np.where(self._known == SAFE, numbers, np.int8(UNKNOWN)), self._sampler.mines)

    @property
    def flags(self) -> frozenset[Cell]:
        return frozenset(self._flags)

    def open(self, cell: Cell) -> list[Cell]:
        """Open a covered cell that has no flag. Returns the safe cells that this uncovers."""
        return self.play("open", cell)

    def flag(self, cell: Cell) -> None:
        """Put a flag on a covered cell, or take it off."""
        self.play("flag", cell)

    def chord(self, cell: Cell) -> list[Cell]:
        """Open all around a number that has as many flags as it shows."""
        return self.play("chord", cell)

    def play(self, action: Action, cell: Cell) -> list[Cell]:
        one_of("a move", action, ("open", "flag", "chord"))
        cell = on_board("the cell", cell, self._known.shape)
        if self.state in ("won", "lost"):
            return []
        if action == "flag" and self._known[cell] == UNKNOWN:
            self._flags ^= {cell}
        targets = self._targets(action, cell)
        if targets and self.puzzle is None:
            sampler = replace(self._sampler, start=cell)
            self._lay(generate(sampler, seed=self._seed, strict=self._strict, **self._settings).puzzle)
        self.moves.append((action, cell))
        return self._open_all(targets) if targets else []

    def hint(self) -> Hint | None:
        """What `fairgen.hint` says of this position. None before there is a board, and after the end."""
        if self.puzzle is None or self.state in ("won", "lost"):
            return None
        if self.start and self._known[self.start] == UNKNOWN:
            return Hint({self.start: SAFE}, "The marked start is safe.", rule="start")
        marks = self._known.copy()
        for cell in self._flags:
            marks[cell] = MINE
        return hint(self.puzzle, marks)

    def _lay(self, puzzle: Puzzle) -> None:
        if puzzle.board is None:
            raise InputError("this position holds no layout, so it cannot be played")
        require_start(puzzle)
        given = cells_of(puzzle.board.given)
        assert isinstance(puzzle.sampler, Minesweeper)
        self.puzzle, self.start = puzzle, puzzle.sampler.start or given[0]
        self._mines = puzzle.board.solution == MINE
        self._numbers = count_around(self._mines)
        self._safe_left = self._mines.size - puzzle.sampler.mines
        if len(given) > 1:  # a saved game
            self._open_all(given)

    def _targets(self, action: Action, cell: Cell) -> list[Cell]:
        """The cells that a move would open by itself."""
        around = neighbours(cell, self._known.shape)
        chords = action == "chord" and self._known[cell] == SAFE
        if chords and len(self._flags.intersection(around)) == self._numbers[cell]:
            return [near for near in around if self._known[near] == UNKNOWN and near not in self._flags]
        return [cell] if action == "open" and self._known[cell] == UNKNOWN and cell not in self._flags else []

    def _open_all(self, cells: list[Cell]) -> list[Cell]:
        if any(self._mines[cell] for cell in cells):
            self.state = "lost"
            return []
        opened = []
        for cell in cells:
            if self._known[cell] == UNKNOWN:
                opened += uncover(self._numbers, self._known, cell)
        self._flags.difference_update(opened)
        self._safe_left -= len(opened)
        self.state = "playing" if self._safe_left else "won"
        return opened


@dataclass(frozen=True)
class Review:
    """How a game ended, and whether it was reasoned."""

    state: State

    guesses: tuple[int, ...]
    """The index of each move that opened a cell which the rules could not prove safe at the time."""

    safe: Cell | None
    """After a loss, a covered cell that was provably safe. A fair board always has one."""

    @property
    def won(self) -> bool:
        return self.state == "won"


def review(puzzle: Puzzle, moves: Iterable[Move]) -> Review:
    """Replay moves on a fixed board, judging each with every rule. Flags prove nothing."""
    game, sampler = Game(puzzle), puzzle.sampler
    assert puzzle.board is not None
    proved, settled = puzzle.board.known(), False
    guesses = []
    for index, (action, cell) in enumerate(moves):
        targets = game._targets(action, on_board("the cell", cell, proved.shape))
        if not settled and any(proved[target] != SAFE for target in targets):
            known = np.where(game._known == SAFE, game._known, proved)
            proved, settled = sampler.settle(Position(game.view, known), top_level(sampler.solver)), True
        if any(proved[target] != SAFE for target in targets):
            guesses.append(index)
        settled &= not game.play(action, cell)
        if game.state in ("won", "lost"):
            break
    safe = None
    if game.state == "lost":
        options = cells_of((proved == SAFE) & (game._known == UNKNOWN))
        safe = min(options, key=lambda option: math.dist(option, cell), default=None)
    return Review(game.state, tuple(guesses), safe)
