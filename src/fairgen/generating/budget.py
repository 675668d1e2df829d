"""What every method keeps as it searches: the attempts and the time used, and the best candidate so far."""

import math
from collections.abc import Iterable
from typing import NamedTuple

from fairgen.core.board import Board
from fairgen.core.stopping import clock
from fairgen.generating.request import Request
from fairgen.generating.result import Result
from fairgen.generating.seeds import Origin


class Candidate(NamedTuple):
    """A judged board. Less is better, so the earliest attempt wins a tie."""

    undecided: int
    faults: int
    distance: float
    attempt: int
    missed: tuple[str, ...]

    board: Board | None
    """None for the board that its attempt draws, which is only drawn again if it is kept."""


def candidate(
    attempt: int, undecided: int, unmet: Iterable[str], distance: float, board: Board | None = None
) -> Candidate:
    missed = ("fair",) if undecided else tuple(unmet)
    return Candidate(undecided, len(missed), distance, attempt, missed, board)


class Budget:
    """The search for one board, which `began` at that time by `clock`, or else begins now."""

    def __init__(self, request: Request, origin: Origin, began: float | None = None) -> None:
        self.request, self._origin = request, origin
        self.used, self._timed_out = 0, False
        self.best: Candidate | None = None
        self._deadline = (began or clock()) + (request.timeout or math.inf)

    @property
    def is_late(self) -> bool:
        self._timed_out = clock() > self._deadline
        return self._timed_out

    @property
    def is_spent(self) -> bool:
        return self.used >= self.request.attempts or self.is_late

    @property
    def goes_on(self) -> bool:
        """Whether to try another candidate. The first is always tried."""
        return self.best is None or (bool(self.best.missed) and not self.is_spent)

    def offer(self, found: Candidate) -> None:
        self.best = min(self.best or found, found)

    def result(self) -> Result:
        request, origin, best = self.request, self._origin, self.best
        assert best is not None
        board = best.board or request.sampler._candidate(origin.key(request.sampler), best.attempt)
        missed = (*best.missed, "timeout") if best.missed and self._timed_out else best.missed
        return Result(request, origin.seed, origin.index, board, best.undecided, self.used, missed)
