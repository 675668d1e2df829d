"""The walk: climb from a random candidate to a fair board, then mix among the fair ones.

Mixing makes symmetric moves and counts a refused one as a step, so its stationary law is uniform over
the fair boards that it can reach. That wears off the bias of the climb.
"""

from dataclasses import dataclass
from time import monotonic

from fairgen.core.board import Board, undecided
from fairgen.core.rng import Rng
from fairgen.generating.request import Request, score
from fairgen.generating.result import Result
from fairgen.generating.seeds import Origin
from fairgen.generating.workers import Progress, Workers, in_chunks

# A climb has stalled when a whole leg, of this many steps per cell, brings no gain.
_LEG_PER_CELL = 4


@dataclass
class _Walker:
    """One board under way. Each step has its own stream, so chunks may end anywhere."""

    request: Request
    deadline: float
    progress: Progress | None
    board: Board
    undecided: int

    def advance(self, key: int, steps: range, *, climb: bool) -> int:
        """Take `steps`, or fewer if a climb arrives or time runs out. Returns how many."""

        def take(chunk: range) -> int:
            sampler, level = self.request.sampler, self.request.level
            self.board, self.undecided, taken = sampler.walk(self.board, key, chunk, level, climb=climb)
            return taken

        total = 0
        for taken in in_chunks(take, steps, 16):
            total += taken
            if self.progress:  # a unit for each cell decided, then one for each mixing step
                cells = self.board.solution.size
                self.progress(cells - self.undecided + (0 if climb else total), cells + self.request.mix)
            if (climb and not self.undecided) or self.late:
                break
        return total

    def climb(self, key: int, steps: range) -> int:
        """Climb until the board is fair, the climb stalls or the steps run out. Returns the steps taken."""
        leg = _LEG_PER_CELL * self.board.solution.size
        taken, before = 0, self.undecided + 1
        while 0 < self.undecided < before and not self.late:
            before = self.undecided
            taken += self.advance(key, steps[taken : taken + leg], climb=True)
        return taken

    @property
    def late(self) -> bool:
        return monotonic() > self.deadline


def walk(request: Request, origin: Origin, workers: Workers | None, progress: Progress | None) -> Result:
    """Start afresh after a stall or a missed demand, until a board will do or the budget ends.

    Each step follows from the last, so `workers` can be of no help.
    """
    sampler, deadline = request.sampler, request.deadline()
    key, mix_key = origin.key(sampler), origin.key(sampler, "mix")
    best, used = None, 0
    while True:
        board = sampler.draw(Rng(key, used))
        walker = _Walker(request, deadline, progress, board, undecided(sampler.judge(board, request.level)))
        used += 1 + walker.climb(key, range(used + 1, request.attempts))
        unmet: tuple[str, ...] = ()
        mixed = 0
        if not walker.undecided:
            mixed = walker.advance(mix_key, range(used, used + request.mix), climb=False)
            unmet = request.unmet(walker.board)
            if mixed < request.mix:
                unmet += ("mix",)
        found = score(walker.undecided, unmet, used)
        if best is None or found < best[0]:
            best = found, walker.board
        if not found.missed:
            return Result(request, origin.seed, origin.index, walker.board, 0, used, ())
        # Mixing is free only for the board that is kept; otherwise a hopeless band would never end.
        used = min(used + mixed, request.attempts)
        late = walker.late
        if late or used == request.attempts:
            closest, board = best
            missed = (*closest.missed, "timeout") if late else closest.missed
            return Result(request, origin.seed, origin.index, board, closest.undecided, used, missed)
