import pickle
import threading
import warnings
from concurrent.futures import ThreadPoolExecutor
from dataclasses import replace
from itertools import islice

import pytest

import fairgen
from fairgen import FallbackError, FallbackWarning, InputError, RejectionSampler, Rng
from fairgen.generating.seeds import make_key
from fairgen.generating.settings import make_request
from fairgen.puzzles.minesweeper import Minesweeper
from fairgen.puzzles.nonogram import Nonogram
from tests.support import quietly
from tests.toys import Regions

pytestmark = pytest.mark.compiled

EXPERT, HOPELESS = Minesweeper.preset("expert"), Minesweeper(8, 7, 26)


def plain_counts(sampler, seed, attempts, level="standard"):
    key = make_key(sampler, seed)
    return RejectionSampler.scan(sampler, key, range(attempts), level, stop_at_fair=False).tolist(), key


def test_the_lowest_accepted_attempt_wins():
    counts, key = plain_counts(EXPERT, "low", 200)
    result = fairgen.generate(EXPERT, seed="low")
    assert (result.fair, result.undecided, result.missed, result.attempts) == (
        True,
        0,
        (),
        counts.index(0) + 1,
    )
    assert result.board == EXPERT.draw(Rng(key, counts.index(0)))


def test_a_fallback_is_the_earliest_of_the_best_and_is_never_silent():
    sampler, ties = Minesweeper(7, 5, 20, (0, 0)), 0
    for seed in map(str, range(30)):
        counts, key = plain_counts(sampler, seed, 10)
        ties += counts.count(fewest := min(counts)) > 1
        with pytest.warns(FallbackWarning, match=f"{fewest} cells are undecided.*lowering mines.*'walk'"):
            result = fairgen.generate(sampler, seed=seed, attempts=10)
        assert (result.fair, result.undecided, result.missed, result.attempts) == (
            False,
            fewest,
            ("fair",),
            10,
        )
        assert result.board == sampler.draw(Rng(key, counts.index(fewest)))
    assert ties


def test_a_repeated_fallback_warns_each_time():
    with warnings.catch_warnings(record=True) as heard:
        warnings.simplefilter("default")
        for _ in range(3):
            fairgen.generate(HOPELESS, seed=1, attempts=5)
    assert len(heard) == 3


def test_strict_raises_with_the_best_board():
    with pytest.raises(FallbackError, match="not fair") as raised:
        fairgen.generate(HOPELESS, seed=1, attempts=5, strict=True)
    assert (
        pickle.loads(pickle.dumps(raised.value)).result.board == quietly(HOPELESS, seed=1, attempts=5).board
    )


CASES = [
    (EXPERT, {}),
    (HOPELESS, {"attempts": 500}),
    (EXPERT, {"bands": {"3bv": (0, 5)}, "attempts": 300}),
    (EXPERT, {"min_level": "advanced", "bands": {"3bv": (190, None)}}),
    (Nonogram(14, 12, 0.4, "noise"), {}),
    (Nonogram(20, 18, 0.3, "noise"), {"attempts": 100}),
    (Minesweeper(16, 12, 60), {"method": "walk"}),
    (Minesweeper(16, 12, 90), {"method": "walk", "attempts": 40}),
    (Nonogram(20, 18, 0.35, "noise"), {"method": "walk"}),
    (Regions(shown=0.3), {}),
]


@pytest.mark.parametrize(("sampler", "settings"), CASES)
def test_chunk_size_and_workers_change_no_result(sampler, settings, monkeypatch):
    expected = quietly(sampler, seed="chunks", **settings).record()
    for size, workers in (1, {}), (7, {}), (1000, {}), (3, {"jobs": 2}):
        monkeypatch.setattr("fairgen.generating.settings._first_chunk", lambda *_, size=size: size)
        monkeypatch.setattr("fairgen.generating.workers.chunks._resized", lambda *_, size=size: size)
        assert quietly(replace(sampler), seed="chunks", **settings, **workers).record() == expected


@pytest.mark.parametrize("method", ["reject", "walk"])
def test_a_time_limit_only_cuts_short_and_says_so(method):
    unhurried = fairgen.generate(EXPERT, seed=1, method=method)
    assert fairgen.generate(EXPERT, seed=1, method=method, timeout=600).record() == unhurried.record()
    with pytest.warns(FallbackWarning, match="The time ran out"):
        result = fairgen.generate(
            Minesweeper(30, 16, 220), seed=1, method=method, timeout=1e-9, attempts=10**12
        )
    assert result.missed == ("fair", "timeout")
    assert result.attempts < 10**6


def test_with_no_seed_one_is_picked_and_recorded():
    first, second = fairgen.generate(EXPERT), fairgen.generate(EXPERT)
    assert first.board != second.board
    assert fairgen.generate(EXPERT, seed=first.seed).board == first.board


def test_runs_from_neighbouring_seeds_share_nothing():
    one, two = ({result.board for result in fairgen.generate_many(EXPERT, 200, seed=seed)} for seed in (1, 2))
    assert len(one | two) == 400


def test_a_run_is_lazy_and_in_index_order_on_any_executor():
    expected = [fairgen.generate(EXPERT, seed="run", index=index).record() for index in range(50)]
    with ThreadPoolExecutor(3) as executor:
        for workers in {}, {"jobs": 2}, {"executor": executor}:
            results = fairgen.generate_many(EXPERT, 10**12, seed="run", **workers)
            assert [result.record() for result in islice(results, 50)] == expected
            results.close()


def test_min_level_keeps_only_boards_that_the_level_below_cannot_clear():
    for result in fairgen.generate_many(Minesweeper(9, 8, 12), 10, seed=1, min_level="advanced"):
        assert (result.level, result.needs) == ("advanced", "advanced")
        assert fairgen.UNKNOWN in RejectionSampler.judge(result.sampler, result.board, "standard")


@pytest.mark.parametrize("method", ["reject", "walk"])
def test_a_band_includes_both_ends(method):
    results = fairgen.generate_many(Minesweeper(), 60, seed=1, bands={"3bv": (20, 22)}, method=method)
    assert {result.metrics["3bv"] for result in results} == {20, 21, 22}


@pytest.mark.parametrize("method", ["reject", "walk"])
def test_a_missed_band_falls_back_to_a_fair_board(method):
    with pytest.warns(FallbackWarning, match="outside the band 900:"):
        result = fairgen.generate(EXPERT, seed=1, bands={"3bv": (900, None)}, attempts=3000, method=method)
    record = result.record()
    assert (record["fair"], record["missed"], record["attempts"]) == (True, ["band:3bv"], 3000)
    assert record["request"]["bands"] == {"3bv": [900, None]}


def test_a_band_shortens_the_default_budget_only_where_fair_boards_abound():
    def budget(sampler, **settings):
        return make_request(sampler, **settings).attempts

    hard, band = Minesweeper(30, 16, 130), {"3bv": (2, None)}
    assert budget(hard, bands=band) == budget(hard)
    assert 50_000 <= budget(Minesweeper(), bands=band) < 100_000 < budget(Minesweeper())


def test_a_missed_min_level_is_named():
    with pytest.warns(FallbackWarning, match="needs only level basic"):
        assert fairgen.generate(Minesweeper(9, 8, 0), min_level="local", attempts=9).missed == ("min_level",)


@pytest.mark.parametrize(
    ("settings", "message"),
    [
        ({"level": "heroic"}, "one of basic"),
        ({"level": "basic", "min_level": "local"}, "above level"),
        ({"bands": {"zini": (1, 2)}}, "one of 3bv"),
        ({"bands": {"3bv": (2, 1)}}, "empty"),
        ({"bands": {"3bv": (float("nan"), 1)}}, "each a number"),
        ({"attempts": 0}, "from 1"),
        ({"timeout": -1}, "above 0"),
        ({"mix": 5}, "only applies to method walk"),
        ({"method": "repair"}, "reject, walk"),
        ({"seed": 1.5}, "text or a whole number"),
        ({"seed": 1, "daily": "today"}, "not both"),
        ({"daily": "Tuesday"}, "YYYY-MM-DD"),
        ({"index": -1}, "0 or more"),
        ({"jobs": 0}, "from 1"),
    ],
)
def test_bad_settings_name_their_cause(settings, message):
    with pytest.raises(InputError, match=message):
        fairgen.generate(EXPERT, **settings)


@pytest.mark.parametrize(
    ("name", "method"), [("needs", "lowest_level"), ("metrics", "measure"), ("profile", "count_rounds")]
)
def test_a_result_that_is_slow_to_measure_holds_up_no_other(name, method, monkeypatch):
    slow, quick = fairgen.generate_many(Minesweeper(), 2, seed=1)
    began, release, original = threading.Event(), threading.Event(), getattr(Minesweeper, method)

    def held(sampler, board, *level):
        if board is slow.board:
            began.set()
            release.wait()
        return original(sampler, board, *level)

    monkeypatch.setattr(Minesweeper, method, held)
    with ThreadPoolExecutor(2) as pool:
        try:
            pool.submit(getattr, slow, name)
            began.wait()
            assert pool.submit(getattr, quick, name).result(timeout=60)
        finally:
            release.set()
