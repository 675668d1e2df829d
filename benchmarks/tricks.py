"""Each trick outside the kernels, beside the plain code that it stands in for."""

import timeit
from dataclasses import replace

import numpy as np

import fairgen
from benchmarks.timing import spell
from fairgen.core.board import UNKNOWN, all_below, undecided
from fairgen.generating.lines import record_lines
from fairgen.generating.settings import make_request, remembered_request
from fairgen.puzzles.minesweeper import Minesweeper
from fairgen.storage.writing import json_line


def _least(call, items):
    """The best time for each of `items` that a call handles."""
    return min(timeit.repeat(call, number=1000 // items, repeat=30)) / 1000


def measure():
    sampler = Minesweeper.preset("expert")
    results = list(fairgen.generate_many(sampler, 100, seed="benchmark"))
    grid = results[0].board.solution
    tricks = {
        "all_below": (lambda: all_below(grid, 128), lambda: grid.min() >= 0, 1),
        "undecided": (lambda: undecided(grid), lambda: int(np.count_nonzero(grid == UNKNOWN)), 1),
        "remembered_request": (lambda: remembered_request(sampler, None), lambda: make_request(sampler), 1),
        "record_lines": (
            lambda: record_lines([replace(each) for each in results]),
            lambda: [json_line(replace(each).record()) for each in results],
            len(results),
        ),
    }
    yield "Trick", "Takes", "Plain code takes"
    for name, (quick, plain, items) in tricks.items():
        yield f"`{name}`", spell(_least(quick, items)), spell(_least(plain, items))
