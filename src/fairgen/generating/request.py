"""What was asked for, and how far a board falls short of it."""

import math
from collections.abc import Callable, Mapping
from functools import cache
from typing import Any, NamedTuple, TypeAlias

from fairgen.core.board import Board, undecided
from fairgen.core.levels import levels_below
from fairgen.core.sampler import Sampler
from fairgen.reasoning.explanations import Profile, profile_of

Band: TypeAlias = tuple[float | None, float | None]

MOST_ATTEMPTS = 10**15

CUT_SHORT = ("mix", "dig", "timeout")
"""What a result can miss that does not show in its board."""


class Ramp(NamedTuple):
    """For each name, the values of the first and the last of a run of boards."""

    ends: Mapping[str, tuple[int, int]]
    boards: int

    def bands_at(self, number: int) -> dict[str, Band]:
        """Evenly spaced, and rounded half up."""
        gaps, bands = max(self.boards - 1, 1), dict[str, Band]()
        for name, (first, last) in self.ends.items():
            value = first + (2 * (last - first) * number + gaps) // (2 * gaps)
            bands[name] = value, value
        return bands


class Request(NamedTuple):
    """Settings with every default filled in."""

    sampler: Sampler
    level: str
    min_level: str | None
    bands: Mapping[str, Band]
    method: str
    mix: int
    attempts: int
    timeout: float | None

    has_demands: bool
    """Whether there is a `min_level` or a band."""

    first_chunk: int
    """A guess at the attempts that take about 10 ms."""

    seeks: int = 0
    """How many attempts go to the kind's `seek_fair`, before the rest go to its `scan`."""

    rules: tuple[str, ...] = ()
    """The bands that are on rules. The others are on metrics."""

    ramp: Ramp | None = None

    def at(self, number: int) -> "Request":
        """The request for the nth board of a run."""
        if self.ramp is None:
            return self
        return self._replace(bands={**self.bands, **self.ramp.bands_at(number)})

    def unmet(self, board: Board) -> dict[str, float]:
        """The demands that a fair board misses, and by how much."""
        profile = profile_of(self.sampler, board, self.level)[1] if self.rules else {}
        return self._gaps(board, profile, lambda level: undecided(self.sampler.judge(board, level)))

    def gauge(self) -> Callable[[Board], float]:
        """A function that says how far each of a run of like boards is from meeting every demand.

        One that is not fair is infinitely far.
        """
        follower = cache(self.sampler._follower)

        def distance(board: Board) -> float:
            if self.rules:
                left, profile = profile_of(self.sampler, board, self.level)
            else:
                left, profile = follower(self.level)(board), {}
            if left:
                return math.inf
            return sum(self._gaps(board, profile, lambda level: follower(level)(board)).values())

        return distance

    def _gaps(self, board: Board, profile: Profile, left_at: Callable[[str], int]) -> dict[str, float]:
        gaps: dict[str, float] = {}
        if self.min_level:
            below = levels_below(self.sampler.solver, self.min_level)
            if below and not left_at(below[-1]):
                gaps["min_level"] = 1
        metrics = self.sampler.measure(board) if len(self.bands) > len(self.rules) else {}
        for name, (low, high) in self.bands.items():
            value = profile.get(name, 0) if name in self.rules else metrics[name]
            if low is not None and value < low:
                gaps[f"band:{name}"] = low - value
            elif high is not None and value > high:
                gaps[f"band:{name}"] = value - high
        return gaps

    def record(self, seed: str, index: int) -> dict[str, Any]:
        """The part of a record that says what was asked for."""
        return {
            "seed": seed,
            "index": index,
            "level": self.level,
            "method": self.method,
            "request": {
                "min_level": self.min_level,
                "bands": {name: list(band) for name, band in self.bands.items()},
                "max_attempts": self.attempts,
                "mix": self.mix,
            },
        }


def spell_band(band: Band) -> str:
    return ":".join("" if end is None else str(end) for end in band)
