import warnings
from itertools import pairwise

import pytest

import fairgen
from fairgen import Calibration, FallbackWarning, InputError
from fairgen.puzzles.minesweeper import Minesweeper
from fairgen.puzzles.nonogram import Nonogram
from tests.releases.v1_0.sudoku import Sudoku
from tests.toys import Regions


def figures(accepted, samples, attempts=300):
    return Calibration(Minesweeper(), "standard", samples, accepted, attempts, risk=0.001, seconds=2.0)


@pytest.mark.parametrize(
    ("accepted", "samples", "interval"),
    [(81, 263, (0.2553, 0.3662)), (0, 20, (0, 0.1611)), (1, 29, (0.0061, 0.1718))],
)
def test_the_interval_is_wilsons(accepted, samples, interval):
    """The cases are from Newcombe's 1998 comparison of seven methods."""
    found = figures(accepted, samples)
    assert (found.low, found.high) == pytest.approx(interval, abs=5e-5)


def test_risk_and_budget_follow_from_the_rate():
    found = figures(7648, 100_000)
    assert found.fallback_risk == pytest.approx(4.3e-11, rel=0.01)
    assert (1 - found.low) ** found.attempts_needed <= 0.001 < (1 - found.low) ** (found.attempts_needed - 1)


def test_nothing_accepted_is_a_bound_not_zero_or_infinity():
    record = fairgen.calibrate(Minesweeper(20, 16, 140), samples=1000).record()
    assert [record[name] for name in ("rate", "fallback_risk", "attempts_needed", "seconds_per_board")] == [
        None
    ] * 4
    assert record["high"] == pytest.approx(3.8415 / 1003.8415, rel=1e-4)
    assert record["attempts_needed_low"] == 1802


def test_everything_accepted_is_still_an_interval():
    found = figures(50, 50)
    assert (found.high, found.fallback_risk, found.attempts_needed_low, found.attempts_needed) == (1, 0, 1, 3)


@pytest.mark.parametrize("sampler", [Minesweeper(12, 9, 20), Regions()])
def test_the_counts_do_not_depend_on_the_workers(sampler):
    assert len({fairgen.calibrate(sampler, samples=700, jobs=jobs).accepted for jobs in (1, 2)}) == 1


def test_min_level_and_bands_split_the_accepted_boards():
    def accepted(**settings):
        return fairgen.calibrate(Minesweeper(9, 8, 12), samples=3000, jobs=1, **settings).accepted

    assert 0 < accepted(min_level="advanced") == accepted(level="advanced") - accepted()
    assert (
        0
        < accepted(bands={"3bv": (None, 15)})
        == accepted() - accepted(bands={"3bv": (16, None)})
        < accepted()
    )


def test_the_predicted_share_of_fallbacks_is_the_observed_one():
    sampler = Minesweeper(20, 16, 77)
    predicted = fairgen.calibrate(sampler, samples=1_000_000, attempts=300).fallback_risk
    with warnings.catch_warnings():
        warnings.simplefilter("ignore", FallbackWarning)
        observed = (
            sum(not each.fair for each in fairgen.generate_many(sampler, 2000, seed=1, attempts=300)) / 2000
        )
    assert predicted == pytest.approx(0.38, abs=0.02)
    assert observed == pytest.approx(predicted, abs=0.035)


def test_the_32x16_ladder_tops_out_near_106_mines_from_a_corner():
    rungs = fairgen.ladder(Minesweeper, width=32, height=16, attempts=300, risk=0.001)
    mines = [rung.sampler.mines for rung in rungs]
    assert 105 <= mines[-1] <= 107
    assert {higher - lower for lower, higher in pairwise(mines)} <= {13, 14}
    assert all(rung.sampler.start == (0, 0) and rung.fallback_risk_high <= 0.001 for rung in rungs)
    assert fairgen.calibrate(Minesweeper(32, 16, mines[-1] + 1, (0, 0))).fallback_risk_high > 0.001


def test_a_nonogram_ladder_goes_down_in_fill():
    fills = [
        rung.sampler.fill
        for rung in fairgen.ladder(Nonogram, width=10, height=10, style="noise", samples=3000)
    ]
    assert fills == sorted(fills, reverse=True)
    assert 0.3 < fills[-1] <= 0.36


def test_calibrate_and_ladder_work_on_sudoku():
    assert fairgen.calibrate(Sudoku(40), samples=300).rate == pytest.approx(0.3, abs=0.1)
    givens = [rung.sampler.givens for rung in fairgen.ladder(Sudoku, attempts=20, samples=150, rungs=2)]
    assert givens[0] > givens[1] in range(38, 46)


@pytest.mark.parametrize(
    ("options", "message"),
    [
        ({"mines": 5}, "chooses mines"),
        ({"risk": 0}, "between 0 and 1"),
        ({"samples": 5, "attempts": 1}, "even mines 0"),
    ],
)
def test_a_ladder_that_cannot_be_built_says_why(options, message):
    with pytest.raises(InputError, match=message):
        fairgen.ladder(Minesweeper, **options)


DENSITY_SIZES = [(9, 9), (16, 16), (20, 16), (30, 16), (32, 16)]


def presets_past_the_cliff(kind, names):
    for name in names:
        is_density = "density" in kind.presets[name]
        options = {"start": (0, 0)} if kind is Minesweeper else {}
        for size in (
            [dict(zip(("width", "height"), size, strict=True)) for size in DENSITY_SIZES]
            if is_density
            else [{}]
        ):
            sampler = kind.preset(name, **size, **options)
            low = fairgen.calibrate(sampler, jobs=1, samples=min(sampler.budget // 5, 100_000)).low
            if (1 - low) ** sampler.budget >= 1e-9 or (
                (is_density or kind is Nonogram) and (1 - low) ** 300 >= 0.001
            ):
                yield name, sampler


@pytest.mark.parametrize("kind", [Minesweeper, Nonogram])
def test_every_preset_stays_clear_of_the_cliff(kind):
    assert list(presets_past_the_cliff(kind, kind.presets)) == []


@pytest.mark.parametrize(
    ("kind", "raised"),
    [
        (Minesweeper, {"density": 0.215}),
        (Minesweeper, {"width": 30, "height": 16, "mines": 150}),
        (Nonogram, {"width": 40, "height": 40}),
    ],
)
def test_raising_a_preset_past_the_cliff_fails_the_guard(kind, raised, monkeypatch):
    monkeypatch.setitem(kind.presets, "raised", raised)
    assert next(presets_past_the_cliff(kind, ["raised"]), None)
