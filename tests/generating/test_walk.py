from dataclasses import dataclass

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

import fairgen
from benchmarks.walk import differences
from fairgen import UNKNOWN, FallbackWarning, InputError, RejectionSampler, Rng
from fairgen.kit import undecided
from fairgen.puzzles.minesweeper import Minesweeper
from fairgen.puzzles.nonogram import Nonogram
from tests.puzzles.minesweeper.test_solver import samplers
from tests.puzzles.nonogram.test_solver import SAMPLERS
from tests.releases.v1_0.sudoku import Sudoku
from tests.toys import Regions

pytestmark = pytest.mark.compiled


@pytest.mark.parametrize(
    ("sampler", "mix"),
    [
        (Minesweeper(30, 16, 170), None),
        (Minesweeper(16, 16, 99), None),
        (Minesweeper(100, 100, 2200), 20),
        (Nonogram(30, 30, 0.4, "noise"), 20),
        (Nonogram(50, 50), None),
        pytest.param(Minesweeper(100, 100, 2200), None, marks=pytest.mark.slow),
        pytest.param(Nonogram(30, 30, 0.4, "noise"), None, marks=pytest.mark.slow),
    ],
)
def test_the_walk_makes_100_fair_boards_in_100_past_the_cliff(sampler, mix):
    for result in fairgen.generate_many(sampler, 100, seed="cliff", method="walk", mix=mix):
        assert UNKNOWN not in sampler.judge(result.board, result.level)
        if isinstance(sampler, Minesweeper):
            row, column = sampler.start
            assert result.board.solution.sum() == sampler.mines
            assert not result.board.solution[row - 1 : row + 2, column - 1 : column + 2].any()
    assert np.array_equal(RejectionSampler.judge(sampler, result.board, result.level), result.board.solution)
    assert result.record()["method"] == "walk"


@pytest.mark.slow
def test_the_mixed_walk_has_no_house_style():
    assert all(
        abs(difference) < 0.1 for *_, difference in differences(Minesweeper(30, 16, 115), 2000).values()
    )


@given(
    samplers(st.integers(1, 40), st.integers(1, 20)) | SAMPLERS,
    st.integers(0, 2**63 - 1),
    st.booleans(),
    st.data(),
)
def test_a_compiled_walk_takes_the_same_steps_as_the_plain_one(sampler, key, climb, data):
    arguments = (
        sampler.draw(Rng(key)),
        key,
        range(3, 30),
        data.draw(st.sampled_from(list(sampler.solver.levels))),
    )
    walked = sampler.walk(*arguments, climb=climb)
    assert walked == RejectionSampler.walk(sampler, *arguments, climb=climb)
    assert walked[0].solution.sum() == arguments[0].solution.sum()


@pytest.mark.parametrize("climb", [True, False])
@pytest.mark.parametrize(
    ("sampler", "level"),
    [
        (Minesweeper(90, 50, 950), "standard"),
        (Minesweeper(33, 130, 700, (0, 0)), "basic"),
        (Minesweeper(255, 5, 200, (2, 254)), "advanced"),
        (Minesweeper(61, 41, 620), "chain"),
    ],
)
def test_a_large_walk_that_redoes_only_what_a_move_reaches_takes_the_same_steps(sampler, level, climb):
    board = sampler.walk(sampler.draw(Rng(1)), 2, range(2000), level, climb=True)[0]
    for start in board, sampler.draw(Rng(3)):
        arguments = start, 4, range(400), level
        walked = sampler.walk(*arguments, climb=climb)
        assert walked == RejectionSampler.walk(sampler, *arguments, climb=climb)


@given(samplers(st.integers(60, 120), st.integers(30, 70)), st.integers(0, 2**32), st.data())
def test_a_follower_counts_as_the_judge_does_however_the_board_changes(sampler, key, data):
    level = data.draw(st.sampled_from(list(sampler.solver.levels)))
    follow, board = sampler._follower(level), sampler.draw(Rng(key))
    for step in range(12):
        assert follow(board) == undecided(sampler.judge(board, level))
        if step == 4:
            board = sampler.draw(Rng(key, step))
        elif step == 8 and (starts := sampler.starts(board)):
            board = sampler.start_at(board, starts[-1][0])[1]
        else:
            board = sampler.nudge(board, Rng(key, step), None)


def test_a_way_that_winds_for_longer_than_the_waves_last_is_followed_to_its_end():
    walls = np.zeros((118, 90), np.int8)
    walls[4::8, :-4] = walls[8::8, 4:] = 1
    sampler = Minesweeper(90, 118, int(walls.sum()), (0, 0))
    follow, board = sampler._follower("standard"), fairgen.Board(walls, sampler.draw(Rng(0)).given)
    assert follow(board) == 0
    walls[100, -4:] = 1
    cut_off = fairgen.Board(walls, board.given)
    assert follow(cut_off) == undecided(sampler.judge(cut_off, "standard")) > 0
    assert follow(board) == 0


@dataclass(frozen=True)
class Rooted(Regions):
    def nudge(self, board, rng, known):
        return board


def test_a_stalled_climb_starts_afresh():
    result = fairgen.generate(Rooted(shown=0.4), seed=3, method="walk", mix=0)
    assert result.fair
    assert result.attempts > 4 * result.board.solution.size


def test_the_walk_keeps_to_its_budget():
    with pytest.warns(FallbackWarning, match="after 50 attempts"):
        result = fairgen.generate(Minesweeper(30, 16, 200), seed=1, method="walk", attempts=50)
    assert result.undecided == np.count_nonzero(result.sampler.judge(result.board, "standard") == UNKNOWN) > 0


def test_mixing_is_outside_the_budget_but_a_time_limit_can_cut_it_short():
    sampler = Minesweeper(9, 8, 2)
    assert fairgen.generate(sampler, seed=1, method="walk", attempts=1, mix=5000).missed == ()
    with pytest.warns(FallbackWarning, match="not fully mixed"):
        result = fairgen.generate(sampler, seed=1, method="walk", mix=10**12, timeout=1e-9)
    assert (result.fair, result.missed) == (True, ("mix", "timeout"))


def test_the_walk_honours_min_level():
    assert (
        fairgen.generate(Minesweeper(9, 8, 10), seed=1, method="walk", min_level="advanced").needs
        == "advanced"
    )


def test_a_plain_plugin_walks_with_its_own_nudge():
    result = fairgen.generate(Sudoku(givens=27), seed=1, method="walk")
    assert (result.fair, result.board.given.sum()) == (True, 27)


@pytest.mark.parametrize(("sampler", "message"), [(Regions(), "no nudge"), (Nonogram(), "only climbs")])
def test_what_cannot_walk_or_mix_says_so(sampler, message):
    with pytest.raises(InputError, match=message):
        fairgen.generate(sampler, method="walk", mix=10)


def test_a_walk_reports_its_climb_and_then_its_mixing():
    heard = []
    fairgen.generate(
        Minesweeper(100, 80, 2000), seed=1, method="walk", mix=500, progress=lambda *both: heard.append(both)
    )
    assert (heard[0][0] < 8000, heard[-1], sorted(heard)) == (True, (8500, 8500), heard)
