"""Bands on rules, steering and ramps."""

import json
from dataclasses import dataclass

import numpy as np
import pytest

import fairgen
from fairgen import Board, FallbackWarning, InputError
from fairgen.puzzles.minesweeper import Minesweeper
from fairgen.puzzles.nonogram import Nonogram
from tests.support import quietly, records_in
from tests.toys import Regions

pytestmark = pytest.mark.compiled

EXPERT, SMALL = Minesweeper.preset("expert"), Minesweeper(12, 8, 18)


def value_of(result, name):
    """By the readable rules."""
    explanation = fairgen.explain(result, level=result.level)
    assert explanation.undecided == 0
    return result.metrics[name] if name in result.metrics else explanation.profile.get(name, 0)


@pytest.mark.parametrize("seeds", [2, pytest.param(100, marks=pytest.mark.slow)])
@pytest.mark.parametrize(
    ("sampler", "name", "low"),
    [
        (Minesweeper.preset("evil"), "pair", 20),
        (EXPERT, "triple", 4),
        (EXPERT, "3bv", 250),
        (Nonogram(15, 15), "sweeps", 25),
    ],
)
def test_every_seed_meets_a_band_that_rejection_would_not(sampler, name, low, seeds):
    results = [
        fairgen.generate(sampler, seed=n, bands={name: (low, None)}, method="steer") for n in range(seeds)
    ]
    assert min(value_of(each, name) for each in results) >= low
    assert len({each.board for each in results}) == seeds


def test_a_band_on_a_rule_raises_a_default_level_and_adds_the_profile():
    record = fairgen.generate(SMALL, seed=1, bands={"pair": (2, None)}).record()
    assert (record["level"], record["method"], record["profile"]["pair"] >= 2) == ("advanced", "reject", True)
    assert fairgen.generate(SMALL, seed=1, bands={"subset": (0, 0)}).level == "standard"
    assert fairgen.generate(SMALL, seed=1, bands={"pair": (0, 9)}, min_level="endgame").level == "endgame"
    assert "profile" not in fairgen.generate(SMALL, seed=1, bands={"3bv": (1, None)}).record()
    with pytest.raises(
        InputError, match="level standard has no rule pair to count: it begins at level advanced"
    ):
        fairgen.generate(SMALL, level="standard", bands={"pair": (1, None)})


@dataclass(frozen=True)
class Stones(Regions):
    """It has a metric named like one of its rules, and a field named like a flag."""

    ramp: int = 0

    metrics = ("last",)

    def measure(self, board):
        return {"last": int(board.solution.sum())}

    def nudge(self, board, rng, known):
        solution = board.solution.copy()
        solution.flat[rng.below(solution.size)] ^= 1
        return Board(solution, board.given, board.extras)


def test_any_plugin_with_a_nudge_steers_and_its_own_names_win(run):
    record = fairgen.generate(Stones(), seed=1, bands={"last": (14, 14)}, method="steer").record()
    assert ("".join(record["solution"]).count("1"), "profile" in record) == (14, False)
    line = f"generate {__name__}:Stones --ramp 7 --fairgen-ramp last=3:5 --count 3 --format json"
    assert [(each["params"]["ramp"], each["metrics"]["last"]) for each in run(line).json] == [
        (7, 3),
        (7, 4),
        (7, 5),
    ]
    with pytest.raises(InputError, match="no nudge"):
        fairgen.generate(Regions(), method="steer")


def test_the_board_depends_on_neither_the_clock_nor_the_workers(monkeypatch):
    settings = {"seed": 1, "bands": {"pair": (5, None), "3bv": (None, 40)}, "method": "steer"}
    expected = [each.record() for each in fairgen.generate_many(SMALL, 4, **settings)]
    assert [each.record() for each in fairgen.generate_many(SMALL, 4, jobs=2, **settings)] == expected
    monkeypatch.setattr("fairgen.generating.workers.chunks._resized", lambda *_: 1)  # chunks of one step
    assert [each.record() for each in fairgen.generate_many(SMALL, 4, **settings)] == expected


def test_mixing_moves_the_board_but_keeps_to_the_band():
    unmixed, mixed = (
        fairgen.generate(SMALL, seed=1, bands={"pair": (4, 4)}, method="steer", mix=n) for n in (0, 2000)
    )
    assert (value_of(unmixed, "pair"), value_of(mixed, "pair"), unmixed.attempts) == (4, 4, mixed.attempts)
    assert np.count_nonzero(unmixed.board.solution != mixed.board.solution) >= 6


def test_it_climbs_past_the_cliff_and_meets_a_floor():
    result = fairgen.generate(Minesweeper(20, 12, 80), seed=1, min_level="advanced", method="steer")
    assert fairgen.check(result).needs == "advanced"
    assert (
        fairgen.generate(SMALL, seed=1, method="steer").board
        == fairgen.generate(SMALL, seed=1, method="walk").board
    )


def test_an_impossible_band_ends_within_its_budget_with_the_nearest_board():
    with pytest.warns(FallbackWarning, match=r"after 3,000 attempts.* has pair \d+, outside the band 500:"):
        result = fairgen.generate(SMALL, seed=1, bands={"pair": (500, None)}, method="steer", attempts=3000)
    assert (result.fair, result.missed, result.attempts) == (True, ("band:pair",), 3000)
    assert result.profile["pair"] >= 4
    assert quietly(SMALL, bands={"pair": (500, None)}, method="steer", timeout=1e-9).missed[-1] == "timeout"


def test_rejection_falls_back_on_the_candidate_nearest_to_a_rules_band():
    def pairs(low):
        return quietly(SMALL, seed=1, bands={"pair": (low, None)}, attempts=300)

    most = pairs(99).profile["pair"]
    assert (pairs(most).missed, pairs(most + 1).missed) == ((), ("band:pair",))


def test_only_a_missed_demand_suggests_steering(run):
    missed = "generate minesweeper --seed 1 --attempts 50 --band pair=9:"
    assert "--method steer" in run(missed).err
    assert "--method steer" in run(f"{missed} --method walk").err
    assert "--method" not in run(f"{missed} --method steer").err
    assert "steer" not in run("generate minesweeper --seed 1 --attempts 1 --mines 40").err


def test_a_campaign_has_exactly_the_values_asked_for(run):
    outcome = run("generate minesweeper --preset expert --seed 1 --ramp subset=1:25 --count 50 --out c.jsonl")
    values = [fairgen.explain(each).profile["subset"] for each in fairgen.read("c.jsonl")]
    assert (outcome.code, values) == (0, [int(1.5 + 24 * at / 49) for at in range(50)])
    assert [each["profile"]["subset"] for each in records_in("c.jsonl")] == values


@pytest.mark.parametrize(
    ("ends", "values"),
    [((20, 21), [20, 21, 21]), ((21, 20), [21, 21, 20]), ((20, 30), [20]), ((25, 25), [25, 25])],
)
def test_a_ramp_rounds_half_up_whichever_way_it_runs(ends, values):
    results = fairgen.generate_many(
        SMALL, len(values), seed=1, ramp={"3bv": ends}, bands={"subset": (1, None)}
    )
    assert [each.metrics["3bv"] for each in results] == values


def test_a_ramp_resumes_like_any_pack_and_refuses_another_length(tmp_path):
    def write(boards=6, **settings):
        return fairgen.write_pack(path, SMALL, boards, ramp={"pair": (0, 5)}, **settings)

    path = tmp_path / "campaign.jsonl"
    write(seed=1)
    whole = path.read_bytes()
    made = fairgen.generate_many(SMALL, 6, seed=1, ramp={"pair": (0, 5)})
    assert whole.decode().splitlines() == [json.dumps(each.record()) for each in made]
    for kept in 3, 5:
        path.write_bytes(b"".join(whole.splitlines(keepends=True)[: kept + 1])[:-40])
        assert (write(resume=True, jobs=2).resumed, path.read_bytes()) == (kept, whole)
    with pytest.raises(InputError, match=r"cannot be resumed: line 2 has request.*same ends and count"):
        write(12, resume=True)


@pytest.mark.parametrize(
    ("options", "cause"),
    [
        ("--ramp pair=1:5", "with --count"),
        ("--ramp pair=1: --count 3", "NAME=FROM:TO"),
        ("--ramp pair=1.5:4 --count 3", "whole numbers"),
        ("--ramp pairs=1:5 --count 3", "one of 3bv, openings, islands, satisfied"),
        ("--ramp pair=1:5 --band pair=2: --count 3", "both a band and a ramp"),
        ("--ramp pair=1:5 --ramp pair=2:3 --count 3", "twice"),
        ("--ramp pair=2:-1 --count 3", "cannot be forced -1 times"),
        ("--ramp pair=1:5 --level local --count 3", "no rule pair"),
    ],
)
def test_a_bad_ramp_is_told_the_cause(run, options, cause):
    outcome = run(f"generate minesweeper {options}")
    assert (outcome.code, outcome.out) == (2, "")
    assert cause in outcome.err
