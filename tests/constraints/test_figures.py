"""Exact counts of the boards that each rule clears, from a plain solver that shares nothing with ours."""

from itertools import combinations, product

import numpy as np
import pytest

import fairgen
from fairgen import UNKNOWN, Board
from tests.constraints.declared import (
    Mines,
    Picture,
    Slither,
    around,
    by_kernel,
    by_rules,
    is_one_loop,
    outline,
)

pytestmark = pytest.mark.compiled

LEVELS = "one", "sum-2", "sum-3", "suppose-1", "suppose-2", "suppose-3", "suppose-None"


def mines(shape, count):
    cells = sorted({*np.ndindex(shape)} - {(0, 0), *around((0, 0), shape)})
    return Mines(), [Mines().board(shape, chosen) for chosen in combinations(cells, count)]


def grids(shape):
    return [np.reshape(cells, shape) for cells in product((0, 1), repeat=shape[0] * shape[1])]


def loops(shown):
    outlines = filter(is_one_loop, map(outline, grids(np.shape(shown))))
    return Slither(), [Slither().board(edges, shown) for edges in outlines]


FIGURES = {
    "mines 4x4": (lambda: mines((4, 4), 3), 220, [44, 127, 129, 127, 127, None, 127]),
    "mines 5x4": (lambda: mines((4, 5), 4), 1820, [256, 693, 707, 690, 691, None, 691]),
    "nonograms": (
        lambda: (Picture(), [*map(Board, grids((3, 4)))]),
        4096,
        [3116, None, None, 3116, 3152, 3152, 3152],
    ),
    "loops 3x3": (lambda: loops(np.ones((3, 3))), 213, [86, None, None, 190, 199, 207, 207]),
    "loops, five shown": (
        lambda: loops([[1, 0, 1], [0, 1, 0], [1, 0, 1]]),
        213,
        [5, None, None, 37, 53, 53, 53],
    ),
    "loops 4x3": (lambda: loops(np.ones((3, 4))), 1049, [512, None, None, 984, 1035, 1045, 1049]),
}
LONG = {by_kernel: ("mines 5x4",), by_rules: ("mines 5x4", "nonograms", "loops 4x3")}


@pytest.mark.parametrize(
    ("name", "stop"),
    [
        pytest.param(name, stop, marks=[pytest.mark.slow] * (name in LONG[stop]))
        for name, stop in product(FIGURES, (by_kernel, by_rules))
    ],
)
def test_each_rule_clears_as_many_boards_as_it_should(name, stop):
    make, total, counts = FIGURES[name]
    sampler, boards = make()
    expected = {level: count for level, count in zip(LEVELS, counts, strict=True) if count}
    cleared = {level: sum(UNKNOWN not in stop(sampler, each, level) for each in boards) for level in expected}
    assert (len(boards), cleared) == (total, expected)


@pytest.mark.parametrize(
    ("name", "unique"), [("loops 3x3", 207), ("loops, five shown", 53), ("mines 4x4", 181)]
)
def test_the_exact_diagnosis_finds_the_boards_that_need_no_guess(name, unique):
    sampler, boards = FIGURES[name][0]()
    answers = [fairgen.check(fairgen.Puzzle(sampler, each), level="one", exact=True).exact for each in boards]
    assert (answers.count("logic"), answers.count("guess")) == (unique, len(boards) - unique)
