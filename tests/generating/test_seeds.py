import hmac
import json
import pickle
from datetime import UTC, datetime
from pathlib import Path

import pytest
from fastapi.testclient import TestClient

import fairgen
from fairgen import InputError
from fairgen.puzzles.minesweeper import Minesweeper
from fairgen.puzzles.nonogram import Nonogram
from fairgen.web import create_app
from tests.support import ROOT, python

EXPERT = Minesweeper.preset("expert")


def test_consecutive_dailies_are_the_single_ones():
    days = ["2028-02-28", "2028-02-29", "2028-03-01"]
    run = [result.record() for result in fairgen.generate_many(EXPERT, 3, daily=days[0], jobs=2)]
    assert run == [fairgen.generate(EXPERT, daily=day).record() for day in days]
    assert len({record["id"] for record in run}) == 3


@pytest.mark.parametrize("zone", ["AHEAD-14", "BEHIND+12"])
def test_today_is_taken_in_utc_wherever_the_machine_is(zone):
    """At any hour, the date is another in one of these zones."""
    before = datetime.now(UTC).date()
    seed = python(
        "import fairgen, tests.toys as t; print(fairgen.generate(t.Regions(), daily='today').seed)",
        ROOT,
        TZ=zone,
    )
    assert seed in {f"daily:{before}", f"daily:{datetime.now(UTC).date()}"}


def test_a_secret_changes_the_daily_and_appears_nowhere(monkeypatch):
    public = fairgen.generate(EXPERT, daily="2027-01-01")
    monkeypatch.setenv("FAIRGEN_SECRET", "swordfish")
    keyed = fairgen.generate(EXPERT, daily="2027-01-01")
    assert keyed.board != public.board
    assert b"swordfish" not in pickle.dumps((keyed, keyed.record()))


DAY = "2024-02-29"
HIDDEN = hmac.digest(b"swordfish", f"daily:{DAY}".encode(), "sha256")[:16].hex()


@pytest.fixture
def _secret(monkeypatch):
    monkeypatch.setenv("FAIRGEN_SECRET", "swordfish")


@pytest.mark.usefixtures("_secret")
def test_no_output_shows_the_seed_that_a_days_boards_share(run):
    assert (
        fairgen.generate(EXPERT, daily=DAY).board
        == fairgen.generate(EXPERT, seed=f"daily:{DAY}:{HIDDEN}").board
    )
    lines = [
        f"generate nonogram --daily {DAY} {more}"
        for more in ("", "--format json", "--method walk", "--out pack.jsonl")
    ]
    lines += [
        "generate nonogram --daily 2024-03-01 --out pack.jsonl --resume",
        "generate nonogram --seed 1 --out old.jsonl --resume",
    ]
    Path("old.jsonl").write_text(
        json.dumps(fairgen.generate(Nonogram(), seed=f"daily:{DAY}:{HIDDEN}").record())
    )
    outputs = [outcome.out + outcome.err for outcome in map(run, lines)]
    outputs.append(Path("pack.jsonl").read_text())
    outputs.append(TestClient(create_app()).post("/api/nonogram/generate", json={"daily": DAY}).text)
    result = fairgen.generate(Nonogram(), daily=DAY)
    outputs += [repr(result), repr(pickle.dumps(result))]
    assert sum(DAY in output for output in outputs) == len(outputs) - 1
    assert [output for output in outputs if HIDDEN in output] == []


@pytest.mark.usefixtures("_secret")
def test_a_keyed_dailys_seed_gives_its_own_board_with_the_secret_and_never_another(monkeypatch):
    published = fairgen.generate(Nonogram(), daily=DAY)
    assert fairgen.generate(Nonogram(), seed=published.seed).record() == published.record()
    with pytest.raises(InputError, match="keyed daily"):
        fairgen.generate(EXPERT, seed=published.seed)
    for secret in "", "another":
        monkeypatch.setenv("FAIRGEN_SECRET", secret)
        with pytest.raises(InputError, match="needs the FAIRGEN_SECRET"):
            fairgen.generate(Nonogram(), seed=published.seed)


def test_an_empty_secret_keys_nothing_and_says_so(monkeypatch, caplog):
    unkeyed = fairgen.generate(EXPERT, daily="2027-01-01").id
    assert "FAIRGEN_SECRET" not in caplog.text
    monkeypatch.setenv("FAIRGEN_SECRET", "")
    assert fairgen.generate(EXPERT, daily="2027-01-01").id == unkeyed
    assert "FAIRGEN_SECRET is empty" in caplog.text
