"""Files of tasks, from `generate` and from `convert`."""

import io
import json
from pathlib import Path

import pandas as pd
import pytest

import fairgen
from fairgen import FallbackError, InputError
from tests.support import records_in

pytestmark = pytest.mark.compiled

SMALL = "generate nonogram --width 4 --height 3 --seed 1 --count 12"
TASKS = f"{SMALL} --format task"


def test_every_way_to_tasks_gives_the_same_bytes(run):
    lines = run(TASKS).data
    assert [*json.loads(lines.splitlines()[0])] == [
        "id",
        "puzzle",
        "needs",
        "seed",
        "index",
        "question",
        "answer",
        "steps",
    ]
    run(f"{SMALL} --out pack.jsonl")
    assert (outcome := run("convert pack.jsonl --to task")).data == lines == run(f"{TASKS} --jobs 2").data
    assert (outcome.code, outcome.err) == (0, "")
    for line in TASKS, f"{TASKS} --jobs 2", "convert pack.jsonl --to task --jobs 2":
        assert run(f"{line} --out tasks.jsonl --force").code == 0
        assert Path("tasks.jsonl").read_bytes() == lines
    results, file = [*fairgen.generate_many("nonogram", 12, width=4, height=3, seed=1)], io.BytesIO()
    assert fairgen.write_tasks(file, results).boards == 12
    assert file.getvalue() == b"".join(fairgen.write(each, "task") for each in results) == lines


def test_a_cluster_gives_those_bytes_too(run):
    from distributed import LocalCluster

    run(f"{SMALL} --out pack.jsonl")
    with LocalCluster(
        n_workers=1, processes=False, protocol="tcp", host="127.0.0.1", dashboard_address=None
    ) as cluster:
        for line in f"{TASKS} --distinct", "convert pack.jsonl --to task":
            assert run(f"{line} --scheduler {cluster.scheduler_address}").data == run(line).data != b""


def test_pandas_loads_the_file_and_fairgen_reads_it_back(run):
    run(f"{TASKS} --out tasks.jsonl")
    frame, puzzles = pd.read_json("tasks.jsonl", lines=True), [*fairgen.read("tasks.jsonl")]
    assert [*map(fairgen.score, puzzles, frame["answer"])] == [1] * 12
    assert [each.level for each in puzzles] == frame["needs"].tolist()
    assert frame["steps"].tolist() == [each["steps"] for each in records_in("tasks.jsonl")]


@pytest.mark.parametrize(
    "line", [TASKS, f"{TASKS} --distinct", f"{SMALL} --distinct", "convert pack.jsonl --to task"]
)
def test_a_file_that_is_cut_anywhere_resumes_to_the_same_bytes(run, line):
    run(f"{SMALL} --out pack.jsonl")
    run(f"{line} --out out.jsonl")
    whole = (path := Path("out.jsonl")).read_bytes()
    first = whole.index(b"\n")
    for size in 0, 5, first, first + 1, len(whole) // 2, len(whole) - 1, len(whole):
        path.write_bytes(whole[:size])
        assert (
            run(f"{line.replace('--seed 1', '') if size >= first else line} --out out.jsonl --resume").code
            == 0
        )
        assert path.read_bytes() == whole


@pytest.mark.parametrize(
    ("line", "cause"),
    [
        (SMALL, "is a task, and this run writes records"),
        (TASKS.replace("--seed 1", "--seed 2"), 'has seed "1"'),
        (TASKS.replace("--width 4", "--width 5"), "has width 4"),
        (f"{TASKS} --band sweeps=4:", "other settings"),
        (TASKS.replace("12", "5"), "more than 5 boards"),
        ("convert other.jsonl --to task", "line 1 is not the task of puzzle 1"),
    ],
)
def test_other_settings_do_not_resume_it(run, line, cause):
    run(f"{TASKS} --out tasks.jsonl")
    run(f"{SMALL} --fill 0.7 --out other.jsonl")
    before, outcome = Path("tasks.jsonl").read_bytes(), run(f"{line} --out tasks.jsonl --resume")
    assert (outcome.code, Path("tasks.jsonl").read_bytes()) == (2, before)
    assert cause in outcome.err


def test_tasks_that_would_also_meet_an_easier_request_do_not_resume_as_that(run):
    run(f"{TASKS} --band sweeps=3: --out tasks.jsonl")
    assert "this run would have another board there" in run(f"{TASKS} --out tasks.jsonl --resume").err


@pytest.mark.parametrize("key", ["question", "answer", "steps", "needs", "id"])
def test_a_damaged_task_is_not_resumed(run, key):
    tasks = run(TASKS).json
    tasks[3][key] = tasks[3][key][:0]
    Path("tasks.jsonl").write_text("".join(f"{json.dumps(each)}\n" for each in tasks))
    assert "line 4 is damaged" in run(f"{TASKS} --out tasks.jsonl --resume").err


def test_no_task_is_ever_made_of_an_unfair_board(run, tmp_path):
    asked = {"seed": 3, "attempts": 2}
    line = "generate minesweeper --seed 3 --attempts 2 --count 40"
    fair = [each["fair"] for each in run(f"{line} --format json").json]
    assert (stops_at := fair.index(False)) > 0
    outcome = run(f"{line} --format task")
    assert (outcome.code, len(outcome.json)) == (3, stops_at)
    assert "only a fair board makes a task" in outcome.err
    with pytest.raises(FallbackError):
        fairgen.write_pack("tasks.jsonl", "minesweeper", 40, format="task", **asked)
    assert (
        fairgen.write_pack("tasks.jsonl", "minesweeper", 40, format="task", resume=True).resumed == stops_at
    )
    (tmp_path / "folder").mkdir()
    assert (run(f"{line} --format task --out folder").code, len([*tmp_path.glob("folder/*")])) == (
        3,
        stops_at,
    )
    run(f"{line} --out pack.jsonl")
    outcome, before = run("convert pack.jsonl --to task"), Path("tasks.jsonl").read_bytes()
    assert (outcome.code, len(outcome.json)) == (2, sum(fair))
    assert f"pack.jsonl #{stops_at + 1}: a task is made only of a fair puzzle" in outcome.err
    for flag in "--force", "--resume":
        assert "was not replaced" in run(f"convert pack.jsonl --to task --out tasks.jsonl {flag}").err
        assert Path("tasks.jsonl").read_bytes() == before


def test_a_fair_board_that_misses_a_demand_says_so(run):
    outcome = run(f"{TASKS} --band sweeps=99: --attempts 20")
    assert (outcome.code, [each["missed"] for each in outcome.json]) == (3, [["band:sweeps"]] * 12)


def test_a_file_of_clues_becomes_a_task_and_its_credits_are_missed(run):
    Path("cat.non").write_text('title "Cat"\nwidth 3\nheight 2\nrows\n3\n1\ncolumns\n2\n1\n1\n')
    outcome = run("convert cat.non --to task")
    assert outcome.json[0]["answer"] == "# # #\n# . ."
    assert "task cannot hold the title" in outcome.err


def test_flags_that_do_not_apply_are_refused_at_once(run):
    assert "are for one file of tasks" in run("convert nothing --to id --jobs 2").err
    assert "has no scene" in run("generate tests.toys:Latin --format task --out tasks.jsonl").err
    assert not Path("tasks.jsonl").exists()
    with pytest.raises(InputError, match="format must be one of json, task"):
        fairgen.write_pack("tasks.jsonl", "sudoku", 1, format="svg")
    for target in None, io.StringIO():
        with pytest.raises(InputError, match="open for bytes"):
            fairgen.write_pack(target, "sudoku", 1)


def test_tasks_that_are_converted_keep_their_seed_and_what_they_missed(run):
    assert run(f"{TASKS} --band sweeps=40: --attempts 50 --out missed.jsonl").code == 3
    again = run("convert missed.jsonl --to task")
    assert (again.code, again.data) == (3, Path("missed.jsonl").read_bytes())
    as_records = run("convert missed.jsonl --to json")
    assert "cannot hold the seed" in as_records.err
    assert [(each["missed"], "seed" in each) for each in as_records.json] == [(["band:sweeps"], False)] * 12


def test_a_task_whose_keys_were_renamed_is_never_read_as_a_picture():
    result = fairgen.generate("queens", size=5, seed=1)
    task = fairgen.to_task(result)
    assert fairgen.parse({"id": task["id"], "answer": task["answer"]})[0].board == result.board
    with pytest.raises(InputError, match='lacks its "id"'):
        fairgen.parse(task | {"id": "7"})
