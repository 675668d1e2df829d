"""Each trick outside the kernels, beside the plain code that it stands in for."""

import timeit

import fairgen
from benchmarks.timing import spell
from fairgen.core.board import all_below
from fairgen.generating.settings import make_request, remembered_request
from fairgen.puzzles.minesweeper import Minesweeper


def _least(call):
    return min(timeit.repeat(call, number=2000, repeat=20)) / 2000


def measure():
    sampler = Minesweeper.preset("beginner")
    grid = fairgen.generate(sampler).board.solution
    tricks = {
        "all_below": (lambda: all_below(grid, 128), lambda: grid.min() >= 0),
        "remembered_request": (lambda: remembered_request(sampler, None), lambda: make_request(sampler)),
    }
    whole = _least(lambda: fairgen.generate(sampler, seed="benchmark"))
    yield "Trick", "Takes", "Plain code takes", "The saving, to a whole Beginner board"
    for name, calls in tricks.items():
        quick, plain = map(_least, calls)
        yield f"`{name}`", spell(quick), spell(plain), f"{(plain - quick) / whole:.0%}"
