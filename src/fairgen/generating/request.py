"""What was asked for, and how far a board falls short of it."""

import math
from collections.abc import Mapping
from time import monotonic
from typing import Any, NamedTuple, TypeAlias

from fairgen.core.board import Board, undecided
from fairgen.core.levels import levels_up_to
from fairgen.core.sampler import Sampler

Band: TypeAlias = tuple[float | None, float | None]

MOST_ATTEMPTS = 10**15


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

    sought: int = 0
    """How many attempts go to the kind's `seek`, before the rest go to its `scan`."""

    def unmet(self, board: Board) -> tuple[str, ...]:
        """The demands that a fair board misses."""
        missed = []
        if self.min_level:
            below = levels_up_to(self.sampler.solver, self.min_level)[:-1]
            if below and not undecided(self.sampler.judge(board, below[-1])):
                missed.append("min_level")
        if self.bands:
            values = self.sampler.measure(board)
            for name, (low, high) in self.bands.items():
                if (low is not None and values[name] < low) or (high is not None and values[name] > high):
                    missed.append(f"band:{name}")
        return tuple(missed)

    def deadline(self) -> float:
        """When a search that begins now must end, by `time.monotonic`."""
        return math.inf if self.timeout is None else monotonic() + self.timeout

    def record(self, seed: str, index: int) -> dict[str, Any]:
        """The part of a record that says what was asked for."""
        return {
            "params": self.sampler.params,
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


class Score(NamedTuple):
    """How far a candidate falls short. Less is better, so the earliest attempt wins a tie."""

    undecided: int
    faults: int
    attempt: int
    missed: tuple[str, ...]


def score(undecided: int, unmet: tuple[str, ...], attempt: int) -> Score:
    missed = ("fair",) if undecided else unmet
    return Score(undecided, len(missed), attempt, missed)


def spell_band(band: Band) -> str:
    return ":".join("" if end is None else str(end) for end in band)
