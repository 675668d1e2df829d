"""What generation returns, and how a result that falls short makes itself heard."""

import warnings
from collections.abc import Mapping
from dataclasses import dataclass
from functools import cached_property
from typing import Any

from fairgen.board import Board, undecided
from fairgen.errors import FairgenError
from fairgen.ids import encode_id
from fairgen.params import plain
from fairgen.puzzle import Puzzle
from fairgen.record import board_fields, heading, request_fields
from fairgen.request import Request, spell_band
from fairgen.sampler import Sampler, overrides
from fairgen.solver import last_level


@dataclass(frozen=True, init=False)
class Result:
    """A generated board. It is what was asked for exactly when `missed` is empty."""

    _request: Request
    seed: str
    index: int
    board: Board
    undecided: int

    attempts: int
    """The attempts used."""

    missed: tuple[str, ...]
    """Any of "fair", "min_level", "band:METRIC", "mix" and "timeout"."""

    def __init__(
        self,
        request: Request,
        seed: str,
        index: int,
        board: Board,
        undecided: int,
        attempts: int,
        missed: tuple[str, ...],
    ) -> None:
        # A frozen dataclass's own __init__ takes longer than judging a small board.
        own = self.__dict__
        own["_request"], own["seed"], own["index"], own["board"] = request, seed, index, board
        own["undecided"], own["attempts"], own["missed"] = undecided, attempts, missed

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

    @cached_property
    def needs(self) -> str | None:
        """The lowest level that clears the board, if any does."""
        for level in self.sampler.solver.levels:
            if self.fair if level == self.level else not undecided(self.sampler.judge(self.board, level)):
                return level
        return None

    @cached_property
    def metrics(self) -> Mapping[str, float]:
        return self.sampler.measure(self.board)

    @property
    def puzzle(self) -> Puzzle:
        """The board in the form that `check`, `hint`, `explain` and `write` take."""
        return Puzzle(self.sampler, self.board, level=self.level, missed=self.missed)

    def record(self) -> dict[str, Any]:
        """The JSON record. It holds no timings, so equal inputs give equal records."""
        return {
            **heading(self.sampler, self.board),
            **request_fields(self._request, self.seed, self.index),
            "fair": self.fair,
            "undecided": self.undecided,
            "missed": list(self.missed),
            "attempts": self.attempts,
            "needs": self.needs,
            "metrics": {name: plain(value) for name, value in self.metrics.items()},
            **board_fields(self.sampler, self.board),
        }


class FallbackWarning(UserWarning):
    """A result fell short of its request."""


class FallbackError(FairgenError):
    """Raised in place of FallbackWarning when `strict` is set. `result` is the best that was found."""

    def __init__(self, message: str, result: Any) -> None:
        super().__init__(message, result)  # both, so that it survives pickling
        self.result = result

    def __str__(self) -> str:
        return str(self.args[0])


def announce(result: Result, strict: bool) -> Result:
    """Let a result through, but never silently if it falls short."""
    if result.missed:
        fall_back(shortfall(result), result, strict)
    return result


def fall_back(message: str, result: object, strict: bool) -> None:
    if strict:
        raise FallbackError(message, result)
    warn(message)


def warn(message: str) -> None:
    # With a registry of its own, or Python would show the same message only once.
    warnings.warn_explicit(message, FallbackWarning, "fairgen", 0, registry={})


def shortfall(result: Result) -> str:
    """What a result missed and what would help."""
    request, sampler = result._request, result.sampler
    faults = []
    remedies = ["a longer timeout" if "timeout" in result.missed else "more attempts"]
    if not result.fair:
        faults.append(f"is not fair: {result.undecided:,} cells are undecided at level {request.level}")
        if (dial := sampler.dial()) and len(dial.values) > 1:
            remedies.append(f"{'lowering' if dial.values[0] < dial.values[-1] else 'raising'} {dial.name}")
        if (last := last_level(sampler.solver)) != request.level:
            remedies.append(f"level={last!r}")
        if request.method == "reject" and overrides(sampler, "nudge"):
            remedies.append("method='walk'")
    if "min_level" in result.missed:
        faults.append(f"needs only level {result.needs}, not {request.min_level}")
        remedies.append("a harder setting")
    for name, band in request.bands.items():
        if f"band:{name}" in result.missed:
            faults.append(f"has {name} {result.metrics[name]}, outside the band {spell_band(band)}")
            remedies.append(f"a wider band for {name}")
    if "mix" in result.missed:
        faults.append("is not fully mixed")
    limit = "time" if "timeout" in result.missed else "budget"
    advice = " or ".join(filter(None, [", ".join(remedies[:-1]), remedies[-1]]))
    used = f"{result.attempts:,} attempt{'s' * (result.attempts != 1)}"
    return f"The {limit} ran out after {used}, and the best board {' and '.join(faults)}. Try {advice}."
