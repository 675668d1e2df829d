"""What generation returns."""

from collections.abc import Callable, Mapping
from contextlib import nullcontext
from dataclasses import dataclass, field
from functools import cached_property
from typing import Any, TypeVar

from fairgen.core.board import Board
from fairgen.core.display import brief
from fairgen.core.frozen import FrozenDict
from fairgen.core.parameters import plain
from fairgen.core.puzzle import Puzzle, name_of
from fairgen.core.sampler import Sampler
from fairgen.generating.request import Request
from fairgen.reasoning.assessment import Assessment
from fairgen.reasoning.explanations import Profile, profile_of
from fairgen.storage.ids import encode_id
from fairgen.storage.record import make_record

T = TypeVar("T")


def _once(method: Callable[[Any], T]) -> "cached_property[T]":
    """Python 3.11 locks a cached property for all instances, so one slow result would hold up every other."""
    unlocked = cached_property(method)
    vars(unlocked)["lock"] = nullcontext()
    return unlocked


@dataclass(frozen=True, init=False)
class Result:
    """A generated board. It is what was asked for exactly when `missed` is empty."""

    _request: Request = field(hash=False)
    seed: str
    index: int
    board: Board
    undecided: int

    attempts: int
    """The attempts used."""

    missed: tuple[str, ...]
    """Any of "fair", "min_level", "band:NAME", "mix", "dig" and "timeout"."""

    def __init__(
        self,
        _request: Request,
        seed: str,
        index: int,
        board: Board,
        undecided: int,
        attempts: int,
        missed: tuple[str, ...],
    ) -> None:
        """The one that a frozen dataclass writes takes as long as finding a small board."""
        fields = self.__dict__
        fields["_request"], fields["seed"], fields["index"], fields["board"] = _request, seed, index, board
        fields["undecided"], fields["attempts"], fields["missed"] = undecided, attempts, missed

    def __repr__(self) -> str:
        verdict = f"{'fair' if self.fair else 'NOT FAIR'} at level {self.level}"
        demands = [f"MISSED {name}" for name in self.missed if name != "fair"]
        origin = f"seed {self.seed!r}", self.index and f"index {self.index}"
        return brief(self, name_of(self.puzzle), verdict, *demands, *origin)

    def _repr_svg_(self) -> Any:
        return self.puzzle._repr_svg_()

    @property
    def fair(self) -> bool:
        return self.undecided == 0

    @property
    def sampler(self) -> Sampler:
        return self._request.sampler

    @property
    def level(self) -> str:
        return self._request.level

    @property
    def id(self) -> str:
        """Short URL-safe text that holds the whole board."""
        return encode_id(self.sampler, self.board)

    @_once
    def profile(self) -> Profile:
        """How many times each rule of the level is forced. Those that never are, are left out."""
        return profile_of(self.sampler, self.board, self.level)[1]

    @_once
    def needs(self) -> str | None:
        """The lowest level that clears the board, if any does within its allowance."""
        if self.fair:
            return self.sampler.lowest_level(self.board, self.level)
        return Assessment(self.puzzle).needs(self.level)

    @_once
    def metrics(self) -> Mapping[str, float]:
        return FrozenDict(self.sampler.measure(self.board))

    @property
    def puzzle(self) -> Puzzle:
        """The board with its sampler and its level."""
        return Puzzle(self.sampler, self.board, level=self.level, missed=self.missed)

    def record(self) -> dict[str, Any]:
        """The JSON record. It holds no timings, so equal inputs give equal records."""
        return make_record(
            self.sampler,
            self.board,
            **self._request.record(self.seed, self.index),
            fair=self.fair,
            undecided=self.undecided,
            missed=list(self.missed),
            attempts=self.attempts,
            needs=self.needs,
            metrics={name: plain(value) for name, value in self.metrics.items()},
            **({"profile": dict(self.profile)} if self._request.rules else {}),
        )
