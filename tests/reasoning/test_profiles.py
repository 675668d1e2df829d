from collections import Counter

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

import fairgen
from fairgen import UNKNOWN, Board, Puzzle, Rng
from fairgen.core.shortcuts import has
from fairgen.puzzles.minesweeper import Minesweeper
from fairgen.puzzles.nonogram import Nonogram
from fairgen.reasoning.explanations import profile_of
from tests.core.test_shortcuts import Idle
from tests.puzzles.minesweeper.test_solver import samplers
from tests.puzzles.nonogram.test_solver import HARD, SAMPLERS
from tests.support import grid, quietly
from tests.toys import Chain, Regions

pytestmark = pytest.mark.compiled


def by_the_definition(sampler, board, level):
    """The first rule that moves applies all that it proves from that position."""
    known, profile = board.known(), Counter()
    while True:
        for rule in sampler.solver.levels[level]:
            found = sampler.solver.deduce(rule, sampler.clues(board, known), known)
            if news := {
                cell: v for each in found for cell, v in each.cells.items() if known[cell] == UNKNOWN
            }:
                break
        else:
            return np.count_nonzero(known == UNKNOWN), profile
        profile[rule] += 1
        for cell, value in news.items():
            known[cell] = value


def assert_profiles_agree(sampler, board, levels=None):
    assert has(sampler, "count_rounds")
    for level in levels or sampler.solver.levels:
        left, profile = profile_of(sampler, board, level)
        assert (left, profile) == by_the_definition(sampler, board, level)
        assert fairgen.explain(Puzzle(sampler, board), level=level).profile == profile
    return profile


@given(samplers(st.integers(1, 36), st.integers(1, 20)), st.integers(0, 2**32))
def test_minesweepers_kernel_counts_as_the_rules_do(sampler, key):
    assert_profiles_agree(sampler, sampler.draw(Rng(key)))


@pytest.mark.parametrize("size", [(33, 17), (62, 9), (9, 42)])
@pytest.mark.parametrize("rule", ["count", "regions", "triple", "chain"])
def test_also_across_the_seams_of_tiles_on_boards_that_force_each_rule(size, rule):
    sampler = Minesweeper(*size, density=0.2)
    for result in fairgen.generate_many(sampler, 3, seed=1, bands={rule: (1, None)}, method="steer", mix=0):
        assert assert_profiles_agree(sampler, result.board, [result.level])[rule]


@given(SAMPLERS | HARD, st.integers(0, 2**32))
def test_the_nonograms_kernel_counts_as_the_rules_do(sampler, key):
    is_small = sampler.width * sampler.height < 90
    assert_profiles_agree(sampler, sampler.draw(Rng(key)), None if is_small else ["overlap", "line"])


@pytest.mark.parametrize("side", [12, 31, 32, 64, 128])
def test_also_across_words_and_chunks_on_grids_that_force_each_rule(side, monkeypatch):
    monkeypatch.setattr("fairgen.puzzles.nonogram.base._CHUNK", 500)
    hard = fairgen.generate(
        Nonogram(10, 8, 0.4, "noise"), seed=side, bands={"line": (1, 9), "probe": (2, 9)}, method="steer"
    )
    solution = np.hstack([np.zeros((8, side - 10), np.int8), hard.board.solution])
    for each in solution, solution.T:
        assert len(assert_profiles_agree(Nonogram(*each.shape[::-1]), Board(each))) == 3


def test_a_round_is_counted_once_however_many_steps_it_has():
    """The zeros open in two rings. Then two numbers prove the one mine."""
    board = Board(grid("...* .... ....", ".*"), grid(".... .... x...", ".x"))
    explanation = fairgen.explain(Puzzle(Minesweeper(4, 3, 1, (2, 0)), board))
    assert explanation.record()["profile"] == {"satisfied": 3, "full": 1}
    assert explanation.counts["satisfied"] > 3


def test_a_plugin_has_a_profile_with_no_work_of_its_own():
    assert fairgen.generate(Chain(6), seed=1).profile == {"next": 5}
    result = fairgen.generate(Regions(), seed=1, bands={"last": (1, 1)})
    assert result.record()["profile"] == by_the_definition(Regions(), result.board, "last")[1]
    assert result.profile["last"] == 1


def test_a_subclass_with_other_rules_is_profiled_by_them():
    kind = type("Other", (Minesweeper,), {"solver": Idle(), "judge": Minesweeper.judge})
    assert quietly(kind(6, 5), seed=1, attempts=1).profile == {}
