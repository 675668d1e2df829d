"""Steering: the walk, which goes on climbing from a fair board to one that meets the demands.

It then mixes among the boards that meet them. They may lie far apart, so this is not a uniform sample.
"""

import math
from dataclasses import dataclass
from functools import partial

from fairgen.core.rng import Rng
from fairgen.generating.walk import Walker, walk


@dataclass
class _Steerer(Walker):
    """Once the board is fair, it keeps each move that leaves it fair and no further from the demands."""

    def __post_init__(self) -> None:
        self._measure()

    def _measure(self) -> None:
        self.distance = math.inf if self.undecided else self.request.distance(self.board)

    def take(self, key: int, climb: bool, steps: range) -> int:
        first = 0
        if self.undecided or not self.request.has_demands:
            first = super().take(key, climb, steps)
            self._measure()
        for taken in range(first, len(steps)):
            if climb and not self.distance:
                return taken
            moved = self.request.sampler.nudge(self.board, Rng(key, steps[taken]), None)
            if (distance := self.request.distance(moved)) <= self.distance:
                self.board, self.distance = moved, distance
        return len(steps)


steer = partial(walk, make_walker=_Steerer)
