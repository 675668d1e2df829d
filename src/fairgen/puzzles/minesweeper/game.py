"""A game of Minesweeper to embed."""

import warnings
from collections.abc import Callable, Mapping
from concurrent.futures import Executor
from dataclasses import replace
from datetime import date
from functools import partial
from typing import Any, Self, Unpack, cast

import fairgen
from fairgen import (
    UNKNOWN,
    Board,
    Cell,
    Grid,
    Hint,
    InputError,
    Position,
    Puzzle,
    RejectionSampler,
    Scene,
    Square,
)
from fairgen.core.display import brief, notebook, sides
from fairgen.core.puzzle import HasPuzzle, as_puzzle
from fairgen.core.sampler import NAME
from fairgen.generating.fallback import fall_back
from fairgen.generating.seeds import parse_day
from fairgen.generating.settings import Settings, as_sampler
from fairgen.kit import cells_of, counted, on_board, whole_number
from fairgen.puzzles.minesweeper.field import Minefield
from fairgen.puzzles.minesweeper.flagless import safe_hint
from fairgen.puzzles.minesweeper.layout import SAFE
from fairgen.puzzles.minesweeper.play import Action, Move, Play, State
from fairgen.puzzles.minesweeper.saves import Save, read_save, write_save
from fairgen.puzzles.minesweeper.solver import View
from fairgen.reasoning.assessment import require_start, verdict_on


class Game:
    """Given a sampler or its name, the board is generated around the first click, with `generate`'s settings.

    Given a Puzzle or a Result, the board is fixed and `start` marks where to begin. One that is not fair
    brings a FallbackWarning, or with `strict` a FallbackError. All but `puzzle` is safe to show to the
    player. A move that does nothing, as on an open cell or after the end, is ignored, and stays out of
    `moves`.

    With `open_start`, the first move is made at once, on the start.
    """

    def __init__(
        self,
        board: Minefield | str | Puzzle | HasPuzzle,
        *,
        seed: str | int | None = None,
        index: int = 0,
        daily: date | str | None = None,
        strict: bool = False,
        open_start: bool = False,
        jobs: int | None = None,
        executor: Executor | None = None,
        **settings: Unpack[Settings],
    ) -> None:
        if isinstance(board, RejectionSampler) or (isinstance(board, str) and NAME.fullmatch(board)):
            fixed, sampler = None, as_sampler(board, settings)
        else:
            fixed = as_puzzle(cast(Puzzle, board), settings.get("level"))  # which says what to do with an ID
            sampler = fixed.sampler
        if not isinstance(sampler, Minefield):
            raise InputError(f"a Game plays Minesweeper; got {sampler!r}")
        # A run makes nothing until it is asked, but checks its settings now and not at the first click.
        fairgen.generate_many(sampler, 1, seed=seed, daily=daily, ramp=None, jobs=jobs, **settings)
        self._sampler, self._seed, self._strict = sampler, seed, strict
        daily = daily and parse_day(daily)  # so that a save made "today" keeps its day
        self._settings: dict[str, Any] = dict(
            settings, index=whole_number("index", index, 0), daily=daily, jobs=jobs, executor=executor
        )
        self._play = Play((sampler.height, sampler.width), sampler._neighbourhood)
        self.moves: list[Move] = []
        self.start: Cell | None = None
        self.puzzle: Puzzle | None = None
        if fixed:
            self._lay(fixed)
            if any(map(settings.get, ("grade", "min_level", "bands"))):
                warnings.warn("a fixed board is played as it is: give demands to generate", stacklevel=2)
            if fault := verdict_on(fixed, dear=True).fault:
                fall_back(f"This board is not fair: {fault}.", board, strict)
        if open_start:
            self.open(self.start or on_board("the start", sampler.start, self._play.known.shape))

    def __repr__(self) -> str:
        return brief(self, f"{sides(self._play.known.shape)} {self._sampler.name}", self._summary)

    def _repr_svg_(self) -> Any:
        return notebook().of_game(self._drawer()(), self.puzzle, self._summary)

    def save(self) -> str:
        """The game as JSON. Like `puzzle`, it holds the mines."""
        settings = {**self._settings, "seed": self._seed, "strict": self._strict}
        save = Save(self.puzzle or self._sampler, settings, self.moves)
        return write_save(save, cells_of(self._play.known == SAFE))

    @classmethod
    def restore(cls, text: str | bytes, kind: type[Minefield] | None = None) -> Self:
        """The game that `save` gave this text for. A subclass of your own must be named as `kind`."""
        board, settings, moves = read_save(text, kind)
        game = cls(board, **settings)
        for action, cell in moves:
            game.play(action, cell)
        game.moves = [game._play.checked(*move) for move in moves]  # 1.1 saved those that did nothing too
        return game

    @property
    def state(self) -> State:
        return self._play.state

    @property
    def view(self) -> View:
        """The number on each open cell, UNKNOWN elsewhere, and the board's count of mines."""
        return self._play.view if self.puzzle else View(self._play.known.copy(), self._sampler.mines)

    @property
    def flags(self) -> frozenset[Cell]:
        return frozenset(self._play.flags)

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
        move = self._play.checked(action, cell)
        if self.puzzle is None and self._play.targets(move):
            sampler = replace(self._sampler, start=move[1])
            result = fairgen.generate(sampler, seed=self._seed, strict=self._strict, **self._settings)
            self._lay(result.puzzle)
        if (opened := self._play.make(move)) is not None:
            self.moves.append(move)
        return opened or []

    def hint(self) -> Hint | None:
        """What `fairgen.hint` says of this position. None before there is a board, and after the end."""
        if self.puzzle is None or self._play.is_over:
            return None
        if self.start and self._play.known[self.start] == UNKNOWN:
            return self._on_this_board(Hint({self.start: SAFE}, "The marked start is safe.", rule="start"))
        return self._on_this_board(fairgen.hint(self.puzzle, self._play.marks))

    def safe_hint(self) -> Hint | None:
        """A hint whose cells are all safe to open. It trusts no flag, and proves any mines that it needs.

        If a flag is in the way, that is a `mistake`.
        """
        is_start_covered = self.start and self._play.known[self.start] == UNKNOWN
        if self.puzzle is None or self.state != "playing" or is_start_covered:
            return self.hint()
        position = Position(self.view, self._play.known.copy())
        seen = Puzzle(self.puzzle.sampler, position=position, level=self.puzzle.level)
        return self._on_this_board(safe_hint(seen, self._sampler._neighbourhood, self.flags))

    @property
    def _summary(self) -> str:
        counts = (len(self.moves), "move"), (len(self.flags), "flag"), (self._sampler.mines, "mine")
        return ", ".join([self.state, *(counted(*each) for each in counts)])

    def _on_this_board(self, hint: Hint | None) -> Hint | None:
        return hint and replace(hint, _draw=self._drawer())

    def _drawer(self) -> Callable[[], Scene]:
        """It holds what the player sees now, and nothing else."""
        sampler = self.puzzle.sampler if self.puzzle else self._sampler
        return partial(_scene, sampler, self.view, self._play.known.copy(), self._play.overlay(self.start))

    def _lay(self, puzzle: Puzzle) -> None:
        board = playable_board(puzzle)
        assert isinstance(puzzle.sampler, Minefield)
        self.puzzle, self.start = puzzle, puzzle.sampler.start or cells_of(board.given)[0]
        self._play.lay(puzzle.sampler, board)


def _scene(sampler: RejectionSampler[View], view: View, known: Grid, overlay: Mapping[Cell, Square]) -> Scene:
    scene = sampler.scene(view, known)
    rows = [[overlay.get((r, c), each) for c, each in enumerate(row)] for r, row in enumerate(scene.squares)]
    return replace(scene, squares=rows)


def playable_board(puzzle: Puzzle) -> Board:
    if puzzle.board is None:
        raise InputError("this position holds no layout, so it cannot be played")
    require_start(puzzle)
    return puzzle.board
