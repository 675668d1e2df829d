import re
import sys
from pathlib import Path

import pytest
from PIL import Image, ImageDraw

from tests.support import on_keys_of

FILES = {
    "fair.non": 'title "<b>&[red]\x1b"\nwidth 4\nheight 3\nrows\n2,1\n0\n3\ncolumns\n1\n1,1\n1\n1,1\n',
    "stuck.nin": "2 3\n1\n1\n0\n1\n1\n",
    "broken.nin": "2 3\n2\n0\n0\n2\n0\n",
    "cut.non": "width 4\nheight 3\nrows\n2,1\n",
    "layout.txt": "....*\n.....\n...*.\n*....\n",
    "game.mine": "5x4x3\n0001H\n0012H\n111HH\nHHFHH\n",
}
MINES = "5x4:0,0,u08050"


@pytest.fixture(autouse=True)
def _files(run):
    for name, text in FILES.items():
        Path(name).write_text(text)


def test_check_carries_on_past_a_bad_input(run):
    outcome = run(f"check fair.non cut.non nowhere.non stuck.nin broken.nin {MINES} --format json")
    assert [(each["input"], each["verdict"], each["undecided"]) for each in outcome.json] == [
        ("fair.non", "fair", 0),
        ("stuck.nin", "stuck", 4),
        ("broken.nin", "contradictory", None),
        (MINES, "fair", 0),
    ]
    assert (outcome.code, len(outcome.err.splitlines())) == (2, 2)


def test_check_shows_where_a_single_puzzle_sticks(run):
    alone, together = run("check stuck.nin"), run("check stuck.nin fair.non")
    assert (alone.code, alone.out.count("·"), together.code, together.out.count("·")) == (3, 4, 3, 0)
    assert "beyond these rules" in alone.out
    assert "several or none" in alone.out
    assert "several or none" not in run("check 9x9:8,5,m6f204b9b4cb2603e464b0").out


def test_a_plain_stuck_suggests_an_exact_check_which_marks_two_solutions(run):
    assert "--exact" in run("check stuck.nin fair.non").out.splitlines()[0]
    outcome = run("check stuck.nin --exact")
    assert (outcome.code, outcome.out.count(">"), outcome.out.count(">█")) == (3, 8, 4)
    assert "stuck.nin: guess." in outcome.out
    assert "--exact" not in outcome.out


def test_an_exact_check_only_adds_keys(run):
    Path("probe.txt").write_text("#..#\n.##.\n....\n")
    inputs = "fair.non stuck.nin broken.nin probe.txt layout.txt"
    plain, exact = (run(f"check {inputs} --format json {flag}") for flag in ("", "--exact"))
    assert (plain.code, on_keys_of(plain.json, exact.json)) == (exact.code, plain.json)
    assert [(each["exact"], sorted(each["solutions"])) for each in exact.json] == [
        ("logic", [["##.#", "....", ".###"]]),
        ("guess", [["#.", ".#", ".."], [".#", "#.", ".."]]),
        ("impossible", []),
        ("logic", [["#..#", ".##.", "...."]]),
        ("logic", [FILES["layout.txt"].split()]),
    ]


def test_only_an_exact_check_takes_a_game_with_no_layout(run):
    assert "or for an exact check" in run("check game.mine").err
    outcome = run("check game.mine --exact")
    assert "stuck" not in outcome.out
    assert outcome.out.count(">") == len(run("check game.mine --exact --format json").json[0]["safe"]) > 0


def test_check_draws_what_it_found_and_overwrites_nothing(run):
    assert [run(f"check stuck.nin --exact --out two.{end}").code for end in ("svg", "png", "png")] == [
        3,
        3,
        2,
    ]
    assert Path("two.svg").read_text().count("#f07800") == 2 * 4 * 4
    assert "differ in 4" in Path("two.svg").read_text()
    assert (0xF0, 0x78, 0) in {colour for _, colour in Image.open("two.png").getcolors(2**16)}
    for name, said in ("broken.nin", "No solution"), ("layout.txt", "marked cell"), ("fair.non", "no guess"):
        run(f"check {name} --exact --out one.svg --force")
        assert said in " ".join(re.findall(r">([^<]+)</text>", Path("one.svg").read_text()))
    assert "one at a time" in run("check stuck.nin fair.non --out both.svg").err
    assert ".svg or .png" in run("check stuck.nin --out two.txt").err
    assert not [*Path().glob("both*"), *Path().glob("two.txt")]


def test_clues_that_need_probe_can_be_converted_hinted_and_printed(run):
    Path("probe.nin").write_text("4 3\n1 1\n2\n0\n1\n1\n1\n1\n")
    converted = run("convert probe.nin --to json")
    assert (converted.json[0]["solution"], converted.json[0]["needs"]) == (["#..#", ".##.", "...."], "probe")
    assert "fair with --level probe" in converted.err
    assert run("convert probe.nin --to json --level probe").json[0]["fair"]
    Path("marks.txt").write_text("????\n????\n....\n")
    assert "[probe] Suppose" in run("hint probe.nin --position marks.txt").out
    assert "--level probe clears it" in run("book probe.nin --out book.pdf").err
    assert run("book probe.nin --out book.pdf --level probe").code == 0


def test_check_reads_standard_input(run):
    assert run("check -", stdin=FILES["fair.non"].encode("utf-16")).out.startswith("stdin: fair")


def test_check_lists_the_starts_or_takes_one(run):
    assert run("check layout.txt --format json").json[0]["starts"] == [[0, 0], [0, 1], [0, 2], [1, 0], [1, 1]]
    assert [run(f"check layout.txt --start {start}").code for start in ("0,0", "3,4", "0,4", "9,9")] == [
        0,
        3,
        2,
        2,
    ]


def test_check_reports_a_goal_that_disagrees(run):
    outcome = run("check - --format json", stdin=f'{FILES["fair.non"]}goal "111100000111"'.encode())
    assert (outcome.code, outcome.json[0]["verdict"]) == (3, "fair")
    assert "goal" in outcome.json[0]["notes"][0]


@pytest.mark.parametrize("arguments", ["game.mine", f"{MINES} --position game.mine"])
def test_hint_points_out_a_wrong_flag(run, arguments):
    hint = run(f"hint {arguments} --format json").json[0]["hint"]
    assert (hint["mistake"], hint["cells"]) == (True, [[3, 2, 0]])
    assert "safe: (3, 2)" in run(f"hint {arguments}").out


def test_hint_refuses_a_position_from_another_board(run):
    assert "another board" in run("hint 5x4:0,0,u08090 --position game.mine").err


def test_hint_takes_a_grid_of_marks(run):
    Path("marks.txt").write_bytes("##.#\r\n....\r\n\r\n?###".encode("utf-8-sig"))
    assert run("hint fair.non --position marks.txt --format json").json[0]["hint"]["cells"] == [[2, 0, 0]]


def test_explain_ends_with_a_count_for_each_rule(run):
    (record,) = run("explain fair.non --format json").json
    assert sum(len(step["cells"]) for step in record["steps"]) == 12
    assert "each rule is forced: overlap 2." in run("explain fair.non").out
    assert run("explain fair.non").out.endswith(f"Cleared. Steps by rule: overlap {len(record['steps'])}.\n")
    assert [run(f"explain {name}").code for name in ("stuck.nin", "broken.nin")] == [3, 3]


def test_explain_does_not_call_a_position_stuck_when_play_would_uncover_more(run):
    outcome = run("explain game.mine")
    assert (outcome.code, "uncover more clues" in outcome.out) == (0, True)


@pytest.mark.parametrize("pasted", ["id {}", "http://127.0.0.1:8000/#{}"])
def test_an_id_reads_as_people_paste_it(run, pasted):
    text = run(f"convert {MINES} --to id").out
    assert run(f"convert '{pasted.format(text.strip())}' --to id").out == text


def test_convert_takes_its_format_from_the_extension(run):
    assert run("convert fair.non --out fair.xml").code == 0
    assert "<puzzleset" in Path("fair.xml").read_text()


def test_convert_warns_of_what_it_drops(run):
    outcome = run(f"convert {MINES} --to grid")
    assert (outcome.code, outcome.out) == (0, FILES["layout.txt"])
    assert "cannot hold the start" in outcome.err
    assert "cannot hold the title" in run("convert fair.non --to nin").err


def test_convert_fills_a_folder_and_overwrites_nothing(run):
    Path("out").mkdir()
    Path("out/fair.xml").write_text("precious")
    assert run("convert fair.non stuck.nin --to xml --out out").code == 2
    assert Path("out/fair.xml").read_text() == "precious"
    assert run("check out/stuck.xml --format json").json[0]["undecided"] == 4


def test_a_forced_conversion_that_fails_keeps_the_old_file(run):
    assert run("convert stuck.nin --to grid --out fair.non --force").code == 2
    assert Path("fair.non").read_text() == FILES["fair.non"]


def test_a_title_stays_text_in_the_terminal(run):
    assert "title: <b>&[red]\\x1b" in run("convert fair.non --to text").out


def test_book_takes_packs_and_files_and_refuses_by_name(run):
    run("generate nonogram --preset tiny --count 3 --seed 1 --out pack.jsonl")
    for extra, cause in ("stuck.nin", "stuck.nin"), (MINES, "during play"), ("cut.non", "was not written"):
        outcome = run(f"book pack.jsonl {extra} --out book.pdf")
        assert (outcome.code, cause in outcome.err, Path("book.pdf").exists()) == (2, True, False)
    assert run("book pack.jsonl fair.non --out book.pdf --paper letter").code == 0
    assert Path("book.pdf").read_bytes().startswith(b"%PDF")


def test_picture_shows_before_and_after_and_lists_its_changes(run):
    image = Image.new("L", (9, 7), "white")
    ImageDraw.Draw(image).line((0, 0, 2, 2), fill="black")
    image.save("line.png")
    shown = run("picture line.png").out
    assert all(word in shown for word in ("before: 9 cells undecided", "after", "changed: "))
    assert run("picture line.png --out line.non").out == shown
    assert (run("picture line.png --keep --out kept.non").code, Path("kept.non").exists()) == (2, False)
    (mended,), (kept,) = (run(f"picture line.png --format json {more}").json for more in ("", "--keep"))
    assert (mended["fair"], bool(mended["changes"]), mended["given"]) == (True, True, [])
    assert (kept["fair"], kept["changes"], bool(kept["given"])) == (True, [], True)


def test_a_sweep_prints_each_value_and_draws_the_cliff(run):
    line = "calibrate nonogram --width 12 --height 10 --style noise --sweep fill=0.2:0.5:0.1 --samples 300"
    records = run(f"{line} --format json --plot cliff.png").json
    assert [record["params"]["fill"] for record in records] == [0.2, 0.3, 0.4, 0.5]
    assert records[0]["rate"] is None
    assert records[-1]["rate"] > 0.2
    assert Image.open("cliff.png").format == "PNG"
    assert run(line).out.splitlines()[2].split()[:4] == ["0.2", "none", "<", "1.26%"]


def test_a_sweep_of_size_keeps_the_density(run):
    records = run(
        "calibrate minesweeper --density 0.1 --height 10 --sweep width=10:20:10 --samples 9 --format json"
    ).json
    assert [(each["params"]["mines"], each["params"]["start"]) for each in records] == [
        (10, [5, 5]),
        (20, [5, 10]),
    ]


@pytest.mark.parametrize(
    "sweep",
    [
        "mines",
        "mines=1:5:0",
        "mines=1:5:inf",
        "mines=1:nan:1",
        "mines=1:1e9:1",
        "depth=1:2:1",
        "mines=70:90:5",
    ],
)
def test_a_bad_sweep_is_refused_before_any_measuring(run, sweep):
    outcome = run(f"calibrate minesweeper --sweep {sweep}")
    assert (outcome.code, outcome.out, outcome.err.count("\n")) == (2, "", 0)


def test_a_ladders_params_are_ready_to_generate(run):
    top = run("ladder minesweeper --preset beginner --start 4,4 --samples 5000 --format json").json[-1]
    options = " ".join(f"--set '{name}={value}'" for name, value in top["params"].items())
    assert run(f"generate minesweeper {options} --format json").json[0]["params"] == top["params"]
    assert top["params"]["start"] == [4, 4]


def test_a_ladder_takes_only_the_size_from_a_preset(run):
    plain, preset = (
        run(f"ladder minesweeper --samples 2000 {more} --format json").json for more in ("", "--preset hard")
    )
    assert [rung["params"] for rung in preset] == [rung["params"] for rung in plain] != []


def test_a_missing_extra_says_how_to_install_it(run, monkeypatch):
    monkeypatch.setitem(sys.modules, "matplotlib", None)
    assert 'pip install ".[plot]"' in run("calibrate nonogram --sweep fill=0.4:0.5:0.1 --plot cliff.png").err
