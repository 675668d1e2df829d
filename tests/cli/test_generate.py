import shutil
import subprocess
from dataclasses import dataclass
from datetime import datetime
from pathlib import Path
from zoneinfo import ZoneInfo

import pytest

import fairgen
from fairgen.puzzles.minesweeper import Minesweeper
from tests.support import FAIRGEN, ROOT, python
from tests.toys import Regions

HOPELESS = "generate minesweeper --width 8 --height 7 --mines 26 --seed 1 --attempts 3"


def test_json_is_the_librarys_record(run):
    outcome = run("generate minesweeper --preset expert --start 0,29 --seed demo --count 2 --format json")
    results = fairgen.generate_many(Minesweeper(30, 16, 99, (0, 29)), 2, seed="demo")
    assert (outcome.code, outcome.json, outcome.err) == (0, [result.record() for result in results], "")


@pytest.mark.parametrize(("puzzle", "ink"), [("minesweeper", "*"), ("nonogram", "█")])
def test_text_keeps_the_answer_back_until_asked(run, puzzle, ink):
    assert ink not in run(f"generate {puzzle} --seed 1").out
    assert ink in run(f"generate {puzzle} --seed 1 --solution").out


def test_colour_appears_only_in_a_terminal(run, monkeypatch):
    assert "\x1b" not in run("generate minesweeper --seed 1").out
    monkeypatch.setenv("FORCE_COLOR", "1")
    monkeypatch.setenv("TERM", "xterm")
    assert "\x1b[" in run("generate minesweeper --seed 1").out


def test_a_seed_stays_text_in_the_terminal(run):
    assert "seed [red]<b>&\\x1b[2J" in run("generate nonogram --seed '[red]<b>&\x1b[2J'").out


@pytest.mark.parametrize(
    ("format", "mark"),
    [
        ("text", "NOT FAIR"),
        ("json", '"fair": false'),
        ("svg", "NOT FAIR"),
        ("id", "cannot hold the NOT FAIR mark"),
        ("tatham", "cannot hold the NOT FAIR mark"),
    ],
)
def test_a_fallback_is_marked_explained_and_exits_3(run, format, mark):
    outcome = run(f"{HOPELESS} --format {format}")
    assert outcome.code == 3
    assert mark in outcome.out + outcome.err
    assert "cells are undecided" in outcome.err
    assert "--method walk" in outcome.err


def test_strict_prints_no_board(run):
    outcome = run(f"{HOPELESS} --strict --out board.svg")
    assert (outcome.code, outcome.out, list(Path().iterdir())) == (3, "", [])


def test_a_missed_band_exits_3_with_a_fair_board(run):
    outcome = run("generate nonogram --band sweeps=500: --attempts 20 --seed 1 --format json")
    assert (outcome.code, outcome.json[0]["fair"], outcome.json[0]["missed"]) == (3, True, ["band:sweeps"])


@pytest.mark.parametrize(
    ("arguments", "cause"),
    [
        ("minesweeper --mines 80", "at most 72 mines"),
        ("minesweeper --start 9,0", "off the 9x9 board"),
        ("minesweeper --start 4", "start cannot be '4'"),
        ("minesweeper --width 0", "from 1 to 255"),
        ("minesweeper --width 100000", "from 1 to 255"),
        ("minesweeper --density nan", "from 0 to 1"),
        ("minesweeper --density 0.2 --mines 9", "give one"),
        ("minesweeper --preset legendary", "one of beginner"),
        ("minesweeper --set depth=3", "one of width"),
        ("minesweeper --fill 0.5", "No such option"),
        ("minesweeper --seed 1 --daily today", "not both"),
        ("minesweeper --daily today --zone Mars/Olympus", "unknown time zone"),
        ("minesweeper --daily 9999-12-31 --count 2", "past the year 9999"),
        ("minesweeper --band 3bv", "METRIC=LOW:HIGH"),
        ("minesweeper --format non", "one of text"),
        ("minesweeper --format svg --count 2", "a folder"),
        ("minesweeper --out missing/pack.jsonl", "no folder"),
        ("minesweeper --out board.docx", "does not say which format"),
        ("minesweeper --format json --out missing/", "no folder"),
        ("minesweeper --width true", "valid integer"),
        ("tests.toys:Chain", "no default for length"),
        ("minesweeper --format svg --out board.png", "would hold svg"),
        ("nonogram --out board.pdf", "fairgen book"),
        ("tally.py", "module:Class"),
        ("minesweeper --resume", "--out FILE.jsonl"),
        ("nonogram --style cubist", "'smooth' or 'noise'"),
        ("chess", "no puzzle is called 'chess'"),
        ("nowhere:Nothing", "does not load"),
        ("json:loads", "not a subclass"),
        ("tests.toys:Crashing", "failed in Crashing.draw"),
        ("", "Missing argument"),
    ],
)
def test_bad_input_gets_one_line_and_exit_code_2(run, arguments, cause):
    outcome = run(f"generate {arguments}")
    assert (outcome.code, outcome.out, outcome.err.count("\n")) == (2, "", 0)
    assert cause in outcome.err


def test_today_follows_the_zone(run):
    for zone in "Pacific/Kiritimati", "Pacific/Pago_Pago":
        days = [datetime.now(ZoneInfo(zone)).date()]
        (record,) = run(f"generate nonogram --daily today --zone {zone} --format json").json
        assert record["seed"] in {f"daily:{day}" for day in [*days, datetime.now(ZoneInfo(zone)).date()]}


@pytest.mark.parametrize("name", ["pack.jsonl", "board.png", "board.non", "board.txt"])
def test_no_file_is_overwritten_without_force(run, name):
    Path(name).write_text("precious")
    assert run(f"generate nonogram --out {name}").code == 2
    assert Path(name).read_text() == "precious"
    assert run(f"generate nonogram --out {name} --force").code == 0
    assert Path(name).read_bytes() != b"precious"


def test_a_folder_gets_a_file_for_each_board(run):
    assert run("generate nonogram --daily 2027-01-31 --count 2 --format svg --out .").code == 0
    assert sorted(map(str, Path().iterdir())) == ["nonogram-2027-01-31.svg", "nonogram-2027-02-01.svg"]


def test_a_pack_closes_with_its_count_of_fallbacks(run):
    outcome = run(f"{HOPELESS} --count 4 --out pack.jsonl")
    assert (outcome.code, outcome.err.splitlines()[-1]) == (3, "pack.jsonl holds 4 boards. Fallbacks: 4.")


def test_help_shows_a_plugins_own_options(run):
    assert "--width VALUE Columns. [default: 5]" in " ".join(
        run("generate tests.toys:Regions --help").out.split()
    )


def test_a_ctrl_c_that_lands_in_a_callback_is_not_lost():
    code = """
import ctypes, signal, time
from fairgen.cli import app

def interrupted():
    raise KeyboardInterrupt

def main():
    try:
        ctypes.CFUNCTYPE(None)(interrupted)()
        for _ in range(6000):
            time.sleep(0.01)
    except KeyboardInterrupt:
        print("heard")

signal.signal(signal.SIGINT, signal.default_int_handler)
app.main = main
app.launch()
"""
    assert python(code) == "heard"


def test_help_and_list_do_not_import_numba():
    lines = [
        ["--help"],
        ["list"],
        ["generate", "minesweeper", "--help"],
        ["generate", "nonogram", "--width", "0"],
    ]
    code = f"import sys, fairgen.cli as c; print([*map(c.main, {lines})], 'numba' in sys.modules)"
    assert python(code).endswith("[0, 0, 0, 2] False")


def test_reading_an_id_loads_no_decoder():
    id = fairgen.generate("nonogram", seed=1).id
    code = f"import sys, fairgen.cli as c; print(c.main(['check', '{id}']), 'bs4' in sys.modules)"
    assert python(code).endswith("0 False")


def test_printing_a_nonogram_loads_neither_books_nor_declared_puzzles():
    loaded = "{'fairgen.render.book', 'fairgen.constraints'} & sys.modules.keys()"
    code = f"import sys, fairgen.cli as c; print(c.main(['generate', 'nonogram']), {loaded})"
    assert python(code).endswith("0 set()")


@pytest.fixture
def with_plugins(tmp_path):
    """Runs the command with a working plugin and two broken ones installed."""
    shutil.copy(ROOT / "tests/toys.py", tmp_path / "stones.py")
    (tmp_path / "rotten.py").write_text(
        "import sys\nprint('rotten was imported', file=sys.stderr)\nraise OSError('no')"
    )
    (info := tmp_path / "toys-1.dist-info").mkdir()
    (info / "METADATA").write_text("Metadata-Version: 2.1\nName: toys\nVersion: 1\n")
    entries = "regions = stones:Regions\nrotten = rotten:Rotten\nmisnamed = stones:Regions"
    (info / "entry_points.txt").write_text(f"[fairgen.puzzles]\n{entries}\n")
    return lambda line: subprocess.run(
        [*FAIRGEN, *line.split()], cwd=tmp_path, capture_output=True, text=True
    )


def test_one_seed_gives_one_board_from_python_by_name_and_by_class(with_plugins):
    expected = fairgen.generate(Regions(width=6, shown=0.5, last_row=False), seed="7")
    for name in "regions", "stones:Regions":
        done = with_plugins(f"generate {name} --width 6 --no-last-row --set shown=0.5 --seed 7 --format id")
        assert (done.stdout.strip(), done.stderr) == (expected.id, "")
    assert with_plugins(f"convert {expected.id} --to id").stdout.strip() == expected.id


@pytest.mark.parametrize(("name", "used"), [("nonogram", "fairgen.puzzles"), ("colour-nonogram", "stones")])
def test_a_name_that_is_taken_twice_is_reported(with_plugins, tmp_path, name, used):
    (tmp_path / "toys-1.dist-info/entry_points.txt").write_text(
        f"[fairgen.puzzles]\n{name} = stones:Regions\n"
    )
    done = with_plugins("generate minesweeper")
    assert (done.returncode, f"Two puzzles are called '{name}': {used}" in done.stderr) == (0, True)


@pytest.mark.parametrize("command", ["generate nonogram --format id", "cover minesweeper"])
def test_a_dash_is_standard_output(run, tmp_path, command):
    assert run(f"{command} --seed 1 --out -").data == run(f"{command} --seed 1").data != b""
    assert not list(tmp_path.iterdir())


def test_a_broken_plugin_is_reported_and_disturbs_nothing_else(with_plugins):
    listed = with_plugins("list")
    assert listed.returncode == 0
    assert all(f"{name}: " in listed.stdout for name in ("minesweeper", "nonogram", "regions"))
    assert "plugin 'rotten' does not load: OSError: no" in listed.stderr
    assert "its class calls itself 'regions'" in listed.stderr
    assert with_plugins("generate rotten").returncode == 2


@dataclass(frozen=True)
class Counted(Regions):
    count: int = 1
    risk: int = 1

    def dial(self):
        return fairgen.Dial("shown", [0.9, 0.5])


class Formatless(Regions):
    @classmethod
    def formats(cls):
        raise RuntimeError("not yet")


def test_a_field_keeps_its_flag_and_fairgens_own_gives_way(run):
    records = run(f"generate {__name__}:Counted --count 7 --fairgen-count 2 --format json").json
    assert [record["params"]["count"] for record in records] == [7, 7]
    assert "cannot set the parameter risk" in run(f"ladder {__name__}:Counted --risk 2").err


def test_a_fault_in_a_plugins_formats_is_named(run):
    outcome = run(f"generate {__name__}:Formatless --format id")
    assert (outcome.code, "failed in Formatless.formats" in outcome.err) == (2, True)


@pytest.mark.parametrize(
    ("flag", "cause"),
    [("--jobs 0", "'--jobs': it should be greater"), ("--out nowhere/", "'--out': there is no folder")],
)
def test_a_bad_flag_is_named_with_its_cause(run, flag, cause):
    assert cause in run(f"generate minesweeper {flag}").err
