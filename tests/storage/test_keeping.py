"""A record written as a record keeps every key that is still true. Any other format says what it drops."""

import json
import shutil
from pathlib import Path

import pytest

import fairgen
from fairgen.puzzles.minesweeper import Minesweeper
from fairgen.puzzles.nonogram import Nonogram, picture
from tests.releases.v1_0.store import PACKS, SECRET, STORED
from tests.support import quietly, records_in

MINES = "minesweeper --width 9 --height 7 --mines 10 --seed 1"
RAMP = f"generate {MINES} --ramp subset=1:4 --count 4"


@pytest.mark.parametrize(
    "command",
    [
        f"cover {MINES}",
        RAMP,
        "generate colour-nonogram --width 7 --height 5 --daily 2027-01-01 --count 3 --band sweeps=3:",
        "generate minesweeper --width 9 --height 7 --mines 25 --attempts 2 --count 3",
        "generate minesweeper --width 9 --height 7 --mines 4 --attempts 2 --count 3 --min-level advanced",
    ],
)
def test_a_pack_that_is_converted_over_itself_is_the_same_bytes(run, command):
    run(f"{command} --out pack.jsonl")
    before = Path("pack.jsonl").read_bytes()
    outcome = run("convert pack.jsonl --to json --out pack.jsonl --force")
    assert (Path("pack.jsonl").read_bytes(), "cannot hold" in outcome.err) == (before, False)


def test_a_converted_ramp_still_resumes(run):
    whole = run(f"{RAMP} --format json").data
    run("convert - --out pack.jsonl", b"".join(whole.splitlines(keepends=True)[:2]))
    assert (run(f"{RAMP} --out pack.jsonl --resume").code, Path("pack.jsonl").read_bytes()) == (0, whole)


def rewritten(record, **options):
    return json.loads(fairgen.write(*fairgen.parse(record), "json", **options))


def test_the_library_keeps_a_results_keys_a_timeout_and_a_users_own():
    made = picture(b"#.......\n.#......\n..####..\n")
    late = quietly(Minesweeper(30, 16, 200), seed=1, timeout=1e-9)
    assert (bool(made.changes), late.missed) == (True, ("fair", "timeout"))
    for each in made, late, fairgen.cover(Minesweeper(7, 6, 6), seed=1)[0]:
        record = each.record() | {"rating": [4, 5], "moves": 12, "credits": {"title": "A", "editor": "B"}}
        assert json.loads(fairgen.write(each, "json")) == each.record()
        assert rewritten(record) == record


def test_starts_and_a_profile_are_judged_afresh():
    layout = fairgen.cover(Minesweeper(9, 7, 10), seed=1)[0]
    true = layout.record() | {"profile": layout.profile}
    assert rewritten(true | {"starts": [[0, 0]], "profile": {"pair": 9}}) == true


@pytest.mark.parametrize("change", ["--level advanced", "--start {},{}"])
def test_a_seed_that_no_longer_gives_the_board_is_dropped_with_a_warning(run, change):
    layout = fairgen.cover(Minesweeper(9, 7, 10), seed=1)[0]
    other = next(cell for cell in layout.starts if cell != layout.sampler.start)
    outcome = run(f"convert - --to json {change.format(*other)}", json.dumps(layout.record()).encode())
    assert layout.record().keys() - outcome.json[0].keys() == {
        "seed",
        "index",
        "method",
        "request",
        "attempts",
    }
    assert "json cannot hold the seed of another start or level" in outcome.err


@pytest.mark.parametrize("format", ["id", "tatham", "text"])
def test_another_format_warns_once_for_a_pack(run, format):
    records = [each.record() | {"rating": 5} for each in fairgen.cover(Minesweeper(9, 7, 10), seed=1)]
    Path("pack").write_text("\n".join(map(json.dumps, records)))
    lost = "the seed, the list of starts, the key 'rating'"
    assert run(f"convert pack --to {format}").err == f"warning: pack #1: {format} cannot hold {lost}"


def test_the_hidden_seeds_of_1_0_are_not_written_again(run, monkeypatch):
    shutil.copy(STORED / "dailies.jsonl", "old.jsonl")
    run("convert old.jsonl --out new.jsonl")
    assert not any(each["seed"][-32:] in Path("new.jsonl").read_text() for each in records_in("old.jsonl"))
    monkeypatch.setenv("FAIRGEN_SECRET", SECRET)
    sampler, settings = PACKS["dailies.jsonl"]
    assert fairgen.write_pack("new.jsonl", sampler, 6, resume=True, **settings).resumed == 4


@pytest.mark.parametrize("format", ["non", "xml", "json", "svg", "text"])
def test_no_format_passes_on_what_a_terminal_would_obey(run, format):
    title = "a\x1b[2Jb\x9b\x07\u202ec\u2028d"
    record = fairgen.generate(Nonogram(4, 3), seed=1).record() | {
        "credits": {"title": title, "author": title}
    }
    text = run(f"convert - --to {format}", json.dumps(record).encode()).out
    assert set(text).isdisjoint("\x1b\x9b\x07\u202e\u2028")
    if format in ("non", "json"):
        assert fairgen.parse(text)[0].credits == record["credits"]
