"""The walk: climb from a random candidate to a fair board, then mix among the fair ones.

Mixing makes symmetric moves and counts a refused one as a step, so its stationary law is uniform over
the fair boards that it can reach. That wears off the bias of the climb.

Steering goes on climbing from a fair board to one that meets the demands, and then mixes among those. They
may lie far apart, so that is not a uniform sample.
"""

import math
from dataclasses import dataclass
from functools import partial

from fairgen.core.board import Board, undecided
from fairgen.core.rng import Rng
from fairgen.generating.budget import Budget, candidate
from fairgen.generating.request import Request
from fairgen.generating.result import Result
from fairgen.generating.seeds import Origin
from fairgen.generating.workers.chunks import Progress, in_chunks
from fairgen.generating.workers.team import Workers

# A climb has stalled when a whole leg, of this many steps per cell, brings no gain.
_LEG_PER_CELL = 4


@dataclass
class Walker:
    """One board under way. Each step has its own stream, so chunks may end anywhere."""

    request: Request
    budget: Budget
    progress: Progress | None
    board: Board
    undecided: int

    distance: float = 0
    """How far a fair board is from where the climb is heading."""

    def take(self, key: int, climb: bool, steps: range) -> int:
        """A chunk of steps. Returns how many were taken."""
        sampler, level = self.request.sampler, self.request.level
        self.board, self.undecided, taken = sampler.walk(self.board, key, steps, level, climb=climb)
        return taken

    def advance(self, key: int, steps: range, *, climb: bool) -> int:
        """Take `steps`, or fewer if a climb arrives or time runs out. Returns how many."""
        total, first_chunk = 0, max(self.request.first_chunk // 8, 16)
        for taken in in_chunks(partial(self.take, key, climb), steps, first_chunk):
            total += taken
            if self.progress:  # a unit for each cell decided, then one for each mixing step
                cells = self.board.solution.size
                self.progress(cells - self.undecided + (0 if climb else total), cells + self.request.mix)
            if (climb and self.has_arrived) or self.budget.is_late:
                break
        return total

    def climb(self, key: int, steps: range) -> int:
        """Climb until the board will do, the climb stalls or the steps run out. Returns the steps taken."""
        leg = _LEG_PER_CELL * self.board.solution.size
        taken, before = 0, (math.inf, math.inf)
        while (self.undecided, self.distance) < before and not (self.has_arrived or self.budget.is_late):
            before = self.undecided, self.distance
            taken += self.advance(key, steps[taken : taken + leg], climb=True)
        return taken

    @property
    def has_arrived(self) -> bool:
        return not (self.undecided or self.distance)


@dataclass
class _Steerer(Walker):
    """Once the board is fair, it keeps each move that leaves it fair and no further from the demands."""

    def __post_init__(self) -> None:
        self._gauge = self.request.gauge()
        self._measure()

    def _measure(self) -> None:
        self.distance = math.inf if self.undecided else self._gauge(self.board)

    def take(self, key: int, climb: bool, steps: range) -> int:
        first = 0
        if self.undecided or not self.request.has_demands:
            first = super().take(key, climb, steps)
            self._measure()
        for taken in range(first, len(steps)):
            if climb and not self.distance:
                return taken
            moved = self.request.sampler.nudge(self.board, Rng(key, steps[taken]), None)
            if (distance := self._gauge(moved)) <= self.distance:
                self.board, self.distance = moved, distance
        return len(steps)


def walk(
    request: Request,
    origin: Origin,
    workers: Workers | None,
    progress: Progress | None,
    make_walker: type[Walker] = Walker,
) -> Result:
    """Start afresh after a stall or a missed demand, until a board will do or the budget ends.

    Each step follows from the last, so `workers` can be of no help.
    """
    sampler, budget = request.sampler, Budget(request, origin)
    key, mix_key = origin.key(sampler), origin.key(sampler, "mix")
    while budget.goes_on:
        board = sampler.draw(Rng(key, budget.used))
        walker = make_walker(request, budget, progress, board, undecided(sampler.judge(board, request.level)))
        used = budget.used + 1 + walker.climb(key, range(budget.used + 1, request.attempts))
        mixing = range(used, used + request.mix if walker.has_arrived else used)
        mixed = walker.advance(mix_key, mixing, climb=False)
        unmet = [] if walker.undecided else [*request.unmet(walker.board), *["mix"] * (mixed < len(mixing))]
        found = candidate(used, walker.undecided, unmet, walker.distance, walker.board)
        budget.offer(found)
        # Mixing is free only for the board that is kept; otherwise a hopeless band would never end.
        budget.used = min(used + mixed, request.attempts) if found.missed else used
    return budget.result()


steer = partial(walk, make_walker=_Steerer)
