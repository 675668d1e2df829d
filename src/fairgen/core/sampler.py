"""The plugin seam: what a kind of puzzle must write, and a working default for everything else."""

import json
import re
from abc import ABC, abstractmethod
from collections.abc import Callable, Iterable, Mapping, Sequence
from dataclasses import dataclass, field
from functools import cached_property
from itertools import chain
from typing import Any, ClassVar, Generic, Self, TypeAlias, cast

import numpy as np
from numpy.typing import NDArray

from fairgen.core.board import UNKNOWN, Board, Cell, Clues, Grid, Position, undecided
from fairgen.core.display import brief
from fairgen.core.errors import InputError, PluginError, one_of
from fairgen.core.levels import levels_below
from fairgen.core.parameters import canonical, defaults_of, own_fields, plain
from fairgen.core.replay import Replay, stop_of
from fairgen.core.rng import Rng
from fairgen.core.scene import Scene, Square
from fairgen.core.shortcuts import default, drop_outdated, has
from fairgen.core.solver import Step, WeakSolver

NAME = re.compile(r"[a-z_][a-z0-9_-]{0,63}")

Found: TypeAlias = tuple[int, Board] | None


@dataclass(frozen=True)
class Dial:
    """The parameter that makes a puzzle harder, and its values from easiest to hardest.

    `worst_case` holds the parameters that a ladder assumes unless it is told otherwise.
    """

    name: str
    values: Sequence[float] = field(hash=False)
    worst_case: Mapping[str, Any] = field(default_factory=dict, hash=False)

    def __repr__(self) -> str:
        return brief(self, self.name, len(self.values) and f"from {self.values[0]} to {self.values[-1]}")


@dataclass(frozen=True)
class RejectionSampler(ABC, Generic[Clues]):
    """A kind of puzzle. Subclasses are frozen dataclasses whose fields are its parameters."""

    name: ClassVar[str]
    """What the kind is called in commands, records and IDs. By default, the class's name in lower case."""

    solver: ClassVar[WeakSolver[Any]]

    presets: ClassVar[Mapping[str, Mapping[str, Any]]] = {}

    metrics: ClassVar[tuple[str, ...]] = ()
    """The names that `measure` reports."""

    symbols: ClassVar[str] = "0123456789abcdefghijklmnopqrstuvwxyz"
    """The character that stands for each value in a record."""

    words: ClassVar[tuple[str, ...]] = ()
    """What each value is called in a sentence. By default, its number."""

    reveals: ClassVar[tuple[int, ...]] = ()
    """The values that uncover a new clue when played, as a safe cell does in Minesweeper."""

    builds_up: ClassVar[bool] = False
    """Whether a mark above 0 means "at least", as a single bridge may be half of a double one."""

    _lost_shortcuts: ClassVar[Mapping[str, str]] = {}

    @abstractmethod
    def draw(self, rng: Rng) -> Board:
        """A random candidate."""

    @abstractmethod
    def clues(self, board: Board, known: Grid) -> Clues:
        """What a player who has proved `known` can see."""

    # Shortcuts. The defaults define the answers; an override only gets there sooner.

    @default
    def judge(self, board: Board, level: str) -> Grid:
        """What is known when the rules of `level` stop."""
        return stop_of(self, board, level)

    @default
    def count_rounds(self, board: Board, level: str) -> tuple[int, Sequence[int]]:
        """The cells undecided there, and how many times each rule of the level was the simplest to move."""
        if (engine := self.solver._engine(level)) and (counts := engine.count_rounds(self, board)):
            return counts
        replay = Replay(self, board, rules := self.solver.levels[level]).finish()
        return undecided(replay.known), [replay.rounds[rule] for rule in rules]

    @default
    def lowest_level(self, board: Board, level: str) -> str:
        """The lowest level that clears a board which is fair at `level`."""
        lower = levels_below(self.solver, level)
        return next((each for each in lower if not undecided(self.judge(board, each))), level)

    @default
    def settle(self, position: Position[Clues], level: str) -> Grid:
        """Like `judge`, with no solution and so no new clues. It may raise Contradiction."""
        return stop_of(self, position, level)

    @default
    def settle_on(self, board: Board, position: Position[Clues], level: str) -> Grid:
        """`settle`, for a position of a board that is at hand."""
        engine = None if has(self, "settle") else self.solver._engine(level)
        known = engine.stop(self, position, board) if engine else None
        return self.settle(position, level) if known is None else known

    @default
    def scan(self, key: int, attempts: range, level: str, *, stop_at_fair: bool) -> NDArray[np.int32]:
        """The cells undecided in each attempt's candidate, up to the first fair one if asked."""
        counts = []
        for attempt in attempts:
            counts.append(undecided(self.judge(self._candidate(key, attempt), level)))
            if stop_at_fair and counts[-1] == 0:
                break
        return np.array(counts, np.int32)

    @default
    def seek_fair(self, key: int, attempts: range, level: str) -> Found:
        """The first fair attempt and its board. It may pass over one that plainly has a second solution."""
        counts = self.scan(key, attempts, level, stop_at_fair=True)
        fair = (attempt for attempt, left in zip(attempts, counts, strict=False) if not left)
        return next(((attempt, self._candidate(key, attempt)) for attempt in fair), None)

    @default
    def _seek_each(self, keys: NDArray[np.int64], attempts: int, level: str) -> list[Found]:
        """`seek_fair` among the first attempts of each key."""
        return [self.seek_fair(key, range(attempts), level) for key in keys.tolist()]

    @default
    def walk(
        self, board: Board, key: int, steps: range, level: str, *, climb: bool
    ) -> tuple[Board, int, int]:
        """Nudge once per step, keeping each move that leaves no more undecided; a climb stops when fair.

        Returns the last board kept, its undecided cells and the steps taken.
        """
        known = self.judge(board, level)
        for taken, step in enumerate(steps):
            if climb and not undecided(known):
                return board, 0, taken
            moved = self.nudge(board, Rng(key, step), known.copy() if climb else None)
            after = self.judge(moved, level)
            if undecided(after) <= undecided(known):
                board, known = moved, after
        return board, undecided(known), len(steps)

    @default
    def _follower(self, level: str) -> Callable[[Board], int]:
        """A function that counts the cells undecided in a run of boards, each of them much like the last."""
        return lambda board: undecided(self.judge(board, level))

    # Searching and measuring.

    @property
    @default
    def budget(self) -> int:
        """The default number of attempts."""
        return 10_000

    @default
    def nudge(self, board: Board, rng: Rng, known: Grid | None) -> Board:
        """A slightly different board, for the walk: aimed at the unknown cells, or symmetric given None."""
        raise InputError(f"{self.name} has no nudge, so it cannot walk")

    @property
    def mixing(self) -> int | None:
        """The default number of mixing steps, or None if mixing would spoil the board."""
        return 100

    def measure(self, board: Board) -> Mapping[str, float]:
        """A value for each name in `metrics`."""
        return {}

    def can_need(self, level: str) -> bool:
        """Whether some board with these parameters needs the level. A grade that none can have is refused."""
        return True

    def dial(self) -> Dial | None:
        """Which parameter makes a board harder, for ladders and for advice after a fallback."""
        return None

    # Showing, storing and loading.

    def first_view(self, board: Board) -> Grid:
        """What is known when play begins."""
        return board.known()

    @default
    def scene(self, clues: Clues, known: Grid) -> Scene:
        """How the board looks to a player who knows `known`."""
        blank = Square(look="blank")
        return Scene([[blank if value == UNKNOWN else Square(str(value)) for value in row] for row in known])

    def printed_clues(self, board: Board) -> Any:
        """JSON data for the record's `clues`, or None to leave it out."""
        return None

    def validate(self, board: Board) -> None:
        """Raise InputError if a board from a file, record or ID does not fit these parameters."""

    @default
    def starts(self, board: Board) -> Sequence[Sequence[Cell]]:
        """The cells where play could begin, in groups that lead to the same game."""
        return ()

    def start_at(self, board: Board, cell: Cell) -> tuple[Self, Board]:
        """The same layout, played from `cell`."""
        raise InputError(f"{self.name} has no start to choose")

    @classmethod
    def formats(cls) -> Sequence[Any]:
        """The kind's own file formats, each a `Format`."""
        return ()

    # Provided.

    @classmethod
    def preset(cls, name: str, /, **parameters: Any) -> Self:
        """The preset called `name`, with `parameters` laid over it."""
        return cls(**{**cls.presets[one_of("preset", name, cls.presets)], **parameters})

    @property
    def params(self) -> dict[str, Any]:
        """The fields, as JSON data."""
        return {name: plain(getattr(self, name)) for name in defaults_of(type(self))}

    def _candidate(self, key: int, attempt: int) -> Board:
        """A search asks for a fair one again, and some take long to draw, so the latest is kept."""
        latest = self._latest[0]
        if latest[:2] != (key, attempt):
            self._latest[0] = latest = key, attempt, self.draw(Rng(key, attempt))
        return cast(Board, latest[2])

    @cached_property
    def _latest(self) -> list[tuple[Any, ...]]:
        return [()]

    @cached_property
    def _identity(self) -> bytes:
        """The name and parameters as a key holds them."""
        return canonical(self.name, self.params, defaults_of(type(self)))

    @cached_property
    def _values(self) -> str:
        """The parameters as an ID holds them."""
        return json.dumps([*self.params.values()], separators=(",", ":"))

    @default
    def _marks_after(self, board: Board, moves: Sequence[Any]) -> Grid | None:
        """The player's marks in a saved game, if the kind has such games."""
        return None

    def _narrate(self, start: Board | Position[Clues], rounds: Iterable[list[Step]]) -> Iterable[Step]:
        """The steps of a replay, with whatever a reader needs to check them one at a time."""
        return chain.from_iterable(rounds)

    @cached_property
    def _requests(self) -> dict[str | None, Any]:
        """The request for each level, when nothing else is asked for."""
        return {}

    def __getstate__(self) -> dict[str, Any]:
        """Cached values stay behind: a worker makes its own."""
        kind = type(self)
        return {
            name: value
            for name, value in vars(self).items()
            if not isinstance(getattr(kind, name, None), cached_property)
        }

    def __init_subclass__(cls) -> None:
        super().__init_subclass__()
        cls.name = vars(cls).get("name", cls.__name__.lower())
        refuse_taken_names(cls, own_fields(cls))
        if not (isinstance(cls.name, str) and NAME.fullmatch(cls.name)):
            raise PluginError(f"a puzzle's name is made of a-z, 0-9, _ and -; got {cls.name!r}")
        cls._lost_shortcuts = drop_outdated(cls)


Sampler: TypeAlias = RejectionSampler[Any]
Kind: TypeAlias = type[Sampler]


def refuse_taken_names(kind: type, fields: Iterable[str]) -> None:
    for name in fields:
        if name in ("name", "solver") or hasattr(RejectionSampler, name):
            raise PluginError(
                f"{kind.__name__} cannot have a field called {name!r}, a name that fairgen uses: "
                "rename it, or annotate it as a ClassVar if it is not a parameter"
            )
