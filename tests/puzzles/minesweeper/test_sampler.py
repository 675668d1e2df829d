from dataclasses import replace
from itertools import product

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

import fairgen
from fairgen import UNKNOWN, InputError, Rng
from fairgen.puzzles.minesweeper import Minesweeper
from tests.conftest import missing
from tests.puzzles.minesweeper.test_solver import every_board, numbers_of, samplers
from tests.support import is_uniform, near_rate

pytestmark = pytest.mark.compiled

SIZES = [
    (9, 9, 10),
    (16, 16, 40),
    (30, 16, 99),
    (20, 16, 60),
    (20, 16, 66),
    (20, 16, 70),
    (20, 16, 77),
    (8, 8, 16),
    (8, 8, 21),
]
CENTRE = "81.3 54.2 4.51 21.0 7.65 3.02 0.323 6.33 0.281"
CORNER = "73.4 45.1 3.20 16.1 5.57 2.09 0.211 3.18 0.060"


@pytest.mark.parametrize(("start", "percents"), [(None, CENTRE), ((0, 0), CORNER)])
def test_acceptance_matches_the_reference_table(start, percents):
    for size, percent in zip(SIZES, percents.split(), strict=True):
        found = fairgen.calibrate(Minesweeper(*size, start), samples=200_000, jobs=1)
        assert near_rate(found.accepted, found.samples, percent, 2_000_000), (size, found.rate)


@pytest.mark.parametrize(("level", "percent"), [("basic", "0.1"), ("advanced", "10.1")])
def test_expert_acceptance_at_the_other_levels(level, percent):
    found = fairgen.calibrate(Minesweeper.preset("expert"), level=level, jobs=1)
    assert near_rate(found.accepted, found.samples, percent, 2_000_000)


@given(samplers(st.integers(1, 70), st.integers(1, 20)), st.integers(0, 2**63 - 1))
def test_the_draw_is_floyds_sample_of_the_cells_away_from_the_start(sampler, key):
    row, column = sampler.start
    free = [
        (r, c) for r, c in np.ndindex(sampler.height, sampler.width) if max(abs(r - row), abs(c - column)) > 1
    ]
    plain, mines = Rng(key), set()
    for last in range(len(free) - sampler.mines, len(free)):
        pick = free[plain.below(last + 1)]
        mines.add(free[last] if pick in mines else pick)
    rng = Rng(key)
    board = sampler.draw(rng)
    assert set(map(tuple, np.argwhere(board.solution).tolist())) == mines
    assert np.argwhere(board.given).tolist() == [[row, column]]
    assert rng.state == plain.state


@pytest.mark.parametrize(
    ("settings", "uniform"),
    [({}, True), ({"method": "walk", "mix": 200}, True), ({"method": "walk", "mix": 0}, False)],
)
def test_fair_layouts_are_equally_likely_unless_the_walk_is_left_unmixed(settings, uniform):
    sampler = Minesweeper(4, 4, 3, (0, 0))
    fair = [board for board in every_board(sampler) if UNKNOWN not in sampler.judge(board, "standard")]
    boards = (result.board for result in fairgen.generate_many(sampler, 12_000, seed="chi", **settings))
    assert is_uniform(boards, fair) == uniform


def groups(cells):
    count = 0
    while cells:
        count, front = count + 1, [cells.pop()]
        for row, column in front:
            near = cells & set(product(range(row - 1, row + 2), range(column - 1, column + 2)))
            cells -= near
            front += near
    return count


@given(samplers(st.integers(1, 40), st.integers(1, 12)), st.integers(0, 2**32))
def test_metrics_follow_their_definitions(sampler, key):
    board = sampler.draw(Rng(key))
    zeros = np.array(numbers_of(board.solution)) == 0
    lone = (board.solution == 0) & (np.array(numbers_of(zeros)) == 0)
    openings, islands = (groups(set(map(tuple, np.argwhere(mask).tolist()))) for mask in (zeros, lone))
    assert sampler.measure(board) == {"3bv": openings + lone.sum(), "openings": openings, "islands": islands}


@pytest.mark.parametrize(
    "sampler", [Minesweeper(5, 6, 5), Minesweeper(20, 9, 32, (0, 0)), Minesweeper(30, 16, 99)]
)
def test_ms_toollib_agrees(sampler):
    try:
        import ms_toollib
    except ImportError:
        missing("ms_toollib")
    refused = 0
    for result in fairgen.generate_many(sampler, 100, seed="peer", level="local"):
        board = sampler.draw(Rng(1, result.index))
        for each in result.board, board:
            rows = np.where(each.solution, -1, numbers_of(each.solution)).tolist()
            theirs = ms_toollib.cal_bbbv(rows), ms_toollib.cal_op(rows), ms_toollib.Board(rows).isl
            assert tuple(sampler.measure(each).values()) == theirs
            solvable = ms_toollib.is_solvable(rows, *sampler.start)
            assert solvable or UNKNOWN in sampler.judge(each, "local")
            refused += not solvable
    assert refused


def test_density_presets_round_to_the_nearest_mine():
    names = "easy", "medium", "hard", "extreme"
    assert [Minesweeper.preset(name, width=20, height=16).mines for name in names] == [39, 50, 60, 66]
    assert Minesweeper() == Minesweeper(9, 9, 10, (4, 4))


def test_density_is_resolved_before_anything_is_hashed_or_recorded():
    by_density, by_count = Minesweeper(10, 5, density=0.21), Minesweeper(10, 5, 11, [2, 5])
    assert fairgen.generate(by_density, seed=1).record() == fairgen.generate(by_count, seed=1).record()


@pytest.mark.parametrize(
    ("options", "message"),
    [
        ({"mines": 80}, "holds at most 72 mines; got 80"),
        ({"mines": 78, "start": (0, 0)}, "at most 77"),
        ({"mines": -1}, "0 or more"),
        ({"start": (9, 0)}, "off the 9x9 board"),
        ({"start": (0, -1)}, "off the 9x9 board"),
        ({"start": 3}, "two whole numbers"),
        ({"width": 0}, "from 1 to 255"),
        ({"height": 100_000}, "from 1 to 255"),
        ({"width": 9.5}, "whole number"),
        ({"density": float("nan")}, "from 0 to 1"),
        ({"density": 0.2, "mines": 5}, "give one"),
    ],
)
def test_impossible_settings_name_their_cause(options, message):
    with pytest.raises(InputError, match=message):
        Minesweeper(**options)


@pytest.mark.parametrize("method", ["reject", "walk"])
@pytest.mark.parametrize(
    "sampler", [Minesweeper(1, 1, 0), Minesweeper(9, 7, 54), Minesweeper(255, 255, 9), Minesweeper(1, 255, 1)]
)
def test_the_extremes_generate(sampler, method):
    result = fairgen.generate(sampler, seed=1, method=method)
    assert result.fair
    assert result.board.solution.sum() == sampler.mines


def test_a_layout_with_no_start_cannot_be_generated():
    with pytest.raises(InputError, match="without a start"):
        fairgen.generate(replace(Minesweeper(), start=()))
