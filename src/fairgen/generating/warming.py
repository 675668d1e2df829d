"""Paying for the compiler at a time of one's own choosing."""

import numpy as np

from fairgen.core.abilities import Diggable
from fairgen.core.board import Board, Position
from fairgen.core.parameters import sampler_from
from fairgen.core.rng import Rng
from fairgen.core.sampler import Kind, Sampler
from fairgen.core.shortcuts import has
from fairgen.generating.methods import find
from fairgen.generating.seeds import Origin
from fairgen.generating.settings import as_sampler, make_request
from fairgen.jit.switch import compile_from_now_on
from fairgen.reasoning.hints import hint
from fairgen.storage.reading import parse


def warm_up(sampler: Sampler | str) -> None:
    """Compile or load every kernel that this sampler uses, so that no later call waits for one.

    Without it, kernels are interpreted for half a second in all, and then some call waits.
    """
    sampler = as_sampler(sampler)
    compile_from_now_on()
    result = find(make_request(sampler, attempts=1), Origin("warm"))
    board = sampler.draw(Rng(0))
    finished = Board(board.solution, np.ones_like(board.given), board.extras)  # quick at any level
    seen = Position(sampler.clues(finished, finished.solution), finished.solution)
    sampler.measure(board)
    levels = result.level, list(sampler.solver.levels)[-1]
    for level in levels:
        sampler.judge(finished, level)
        sampler.count_rounds(finished, level)
        sampler.settle(seen, level)
        if has(sampler, "_seek_each"):
            sampler._seek_each(np.zeros(1, np.int64), 0, level)
    if engine := sampler.solver._engine(result.level):
        engine.warm_up(seen)
        if isinstance(sampler, Diggable):
            sampler.dig_out(finished, [], result.level)
    if has(sampler, "nudge"):
        sampler.nudge(board, Rng(0), None)
        for level in levels:
            sampler.walk(finished, 0, range(0), level, climb=False)


def warm_kind(kind: Kind) -> None:
    """Do a little of everything that a server can be asked for. A kind's own kernels may vary with size."""
    for preset in None, *(kind.presets if has(kind, "scan") else ()):
        warm_up(sampler := sampler_from(kind, {}, preset))
        record = find(make_request(sampler, attempts=1), Origin("warm")).record()
        hint(parse(record, kind)[0])
