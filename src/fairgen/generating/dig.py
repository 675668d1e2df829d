"""Digging: take the first fair candidate, then take away each of its pieces unless that makes it unfair.

One pass is enough. Fewer clues prove no more, so a piece that had to stay can never go later.
"""

from collections.abc import Sequence
from itertools import count
from time import monotonic
from typing import Any

from fairgen.core.abilities import Diggable
from fairgen.core.board import Board, undecided
from fairgen.core.errors import PluginError
from fairgen.core.rng import Rng
from fairgen.core.stopping import checkpoint
from fairgen.generating.request import Request, score
from fairgen.generating.result import Result
from fairgen.generating.seeds import Origin
from fairgen.generating.workers import Progress, Workers


def dig(request: Request, origin: Origin, workers: Workers | None, progress: Progress | None) -> Result:
    """Go on to the next candidate after a missed demand, until a board will do or the budget ends.

    Each candidate is an attempt, and so is each piece tried. A dig that is cut short never displaces one that
    was finished. `workers` are of no help within one board.
    """
    sampler, deadline = request.sampler, request.deadline()
    key, order_key = origin.key(sampler), origin.key(sampler, "dig")
    best, used, candidates = None, 0, count()

    def must_stop() -> bool:
        checkpoint()
        return used == request.attempts or monotonic() > deadline

    while best is None or (best[0].missed and not must_stop()):
        candidate, used = next(candidates), used + 1
        board = sampler.draw(Rng(key, candidate))
        left = undecided(sampler.judge(board, request.level))
        pieces = [] if left else Rng(order_key, candidate).shuffled(pieces_of(sampler, board))
        tried = 0
        while tried < len(pieces) and not must_stop():
            smaller = without(sampler, board, pieces[tried])
            if smaller is not board and not undecided(sampler.judge(smaller, request.level)):
                board = smaller
            tried, used = tried + 1, used + 1
            if progress:
                progress(tried, len(pieces))
        unmet = {} if left else request.unmet(board)
        found = score(left, [*unmet, *["dig"] * (tried < len(pieces))], used, sum(unmet.values()))
        if best is None or (found < best[0] and (tried == len(pieces) or best[0].undecided)):
            best = found, board
    closest, board = best
    missed = (*closest.missed, "timeout") if closest.missed and used < request.attempts else closest.missed
    return Result(request, origin.seed, origin.index, board, closest.undecided, used, missed)


def pieces_of(sampler: Any, board: Board) -> Sequence[Any]:
    assert isinstance(sampler, Diggable)
    pieces: object = sampler.pieces(board)
    if isinstance(pieces, set | frozenset) or not hasattr(pieces, "__iter__"):
        raise PluginError(
            f"pieces must return a list, whose order is the same in every run; got {type(pieces).__name__}"
        )
    return list(pieces)


def without(sampler: Any, board: Board, piece: Any) -> Board:
    assert isinstance(sampler, Diggable)
    smaller: object = sampler.without(board, piece)
    if not isinstance(smaller, Board):
        raise PluginError(f"without must return a fairgen.Board; got {type(smaller).__name__}")
    return smaller
