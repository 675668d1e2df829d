"""Paying for the compiler at a time of one's own choosing."""

from fairgen.core.rng import Rng
from fairgen.core.sampler import Sampler, overrides
from fairgen.generating.generation import find
from fairgen.generating.seeds import Origin
from fairgen.generating.settings import make_request
from fairgen.jit.switch import compile_from_now_on


def warm_up(sampler: Sampler) -> None:
    """Compile or load every kernel that this sampler uses, so that no later call waits for one.

    Without it, kernels are interpreted for half a second in all, and then some call waits.
    """
    compile_from_now_on()
    result = find(make_request(sampler, attempts=1), Origin("warm"))
    board, level = sampler.draw(Rng(0)), result.level
    sampler.judge(board, level)
    sampler.measure(board)
    sampler.settle(result.puzzle.first_view(), level)
    if overrides(type(sampler), "nudge"):
        sampler.nudge(board, Rng(0), None)
        sampler.walk(board, 0, range(1), level, climb=False)
