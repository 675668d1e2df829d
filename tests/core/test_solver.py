from itertools import repeat

import numpy as np
import pytest

import fairgen
from fairgen import UNKNOWN, Deduction, PluginError, Rng
from tests.test_testing import Guessing
from tests.toys import Regions, RegionSolver


def test_a_wrong_deduction_raises_and_never_counts_as_a_rejection():
    with pytest.raises(PluginError, match="wrong deduction"):
        list(fairgen.generate_many(Guessing(shown=0.3), 20, seed=1))


class Parrot(RegionSolver):
    times = 3

    def deduce(self, rule, clues, known):
        old = {tuple(cell): known[tuple(cell)] for cell in np.argwhere(known != UNKNOWN)[:1]}
        return repeat(Deduction(old, "As I was saying."), self.times)


class Parroting(Regions):
    solver = Parrot()


def test_a_rule_that_yields_nothing_new_cannot_loop_for_ever(monkeypatch):
    board = Parroting().draw(Rng(1))
    assert np.array_equal(Parroting().judge(board, "last"), board.known())
    monkeypatch.setattr(Parrot, "times", 10**18)
    with pytest.raises(PluginError, match="nothing new"):
        Parroting().judge(board, "last")
