"""Digging: take the first fair candidate, then take away each of its pieces unless that makes it unfair.

One pass is enough. Fewer clues prove no more, so a piece that had to stay can never go later.
"""

from collections.abc import Sequence
from itertools import count
from typing import Any

from fairgen.core.abilities import Diggable, pieces_of
from fairgen.core.board import Board, undecided
from fairgen.core.rng import Rng
from fairgen.core.stopping import checkpoint
from fairgen.generating.budget import Budget, candidate
from fairgen.generating.request import Request
from fairgen.generating.result import Result
from fairgen.generating.seeds import Origin
from fairgen.generating.workers.chunks import Progress, in_chunks
from fairgen.generating.workers.team import Workers
from fairgen.jit.policy import lacks_compiler

_COMPILED_CHUNK = 64  # pieces, which a kernel settles sooner together than one by one
_CHUNK_SECONDS = 0.1  # long enough to repay solving the board afresh


def dig(request: Request, origin: Origin, workers: Workers | None, progress: Progress | None) -> Result:
    """Go on to the next candidate after a missed demand, until a board will do or the budget ends.

    Each candidate is an attempt, and so is each piece tried. A dig that is cut short never displaces one that
    was finished. `workers` are of no help within one board.
    """
    sampler, budget, numbers = request.sampler, Budget(request, origin), count()
    # Or one seed, such as a daily's, would give an easy puzzle and a hard one the same answer.
    level = f" {request.level}" if sampler.solver._is_declared else ""
    key, order_key = origin.key(sampler, f"draw{level}"), origin.key(sampler, f"dig{level}")
    while budget.goes_on:
        checkpoint()
        number, budget.used = next(numbers), budget.used + 1
        board = sampler.draw(Rng(key, number))
        left = undecided(sampler.judge(board, request.level))
        pieces = [] if left else Rng(order_key, number).shuffled(pieces_of(sampler, board))
        board, untried = _try_each(board, pieces, budget, progress)
        unmet = {} if left else request.unmet(board)
        if not untried or budget.best is None or budget.best.undecided:
            missed = [*unmet, *["dig"] * bool(untried)]
            budget.offer(candidate(budget.used, left, missed, sum(unmet.values()), board))
    return budget.result()


def _try_each(
    board: Board, pieces: Sequence[Any], budget: Budget, progress: Progress | None
) -> tuple[Board, int]:
    """What is left of the board, and how many pieces the budget did not reach."""
    sampler, level, tried = budget.request.sampler, budget.request.level, 0
    assert isinstance(sampler, Diggable)

    def dig_out(chunk: range) -> tuple[Board, int]:
        return sampler.dig_out(board, pieces[chunk.start : chunk.stop], level), len(chunk)

    size = _COMPILED_CHUNK if sampler.solver._engine(level) and not lacks_compiler() else 1
    chunks = in_chunks(
        dig_out, range(min(len(pieces), budget.request.attempts - budget.used)), size, seconds=_CHUNK_SECONDS
    )
    while tried < len(pieces) and not budget.is_spent:
        board, more = next(chunks)
        tried, budget.used = tried + more, budget.used + more
        if progress:
            progress(tried, len(pieces))
    return board, len(pieces) - tried
