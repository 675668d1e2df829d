import json
from pathlib import Path

import pytest

import fairgen
from fairgen.puzzles.minesweeper import Minesweeper
from fairgen.storage.lines import MAX_BYTES

RESULTS = list(fairgen.generate_many(Minesweeper.preset("expert"), 3, seed=1))
LINES = {
    "records": [json.dumps(each.record()) for each in RESULTS],
    "indented records": [json.dumps(each.record(), indent=2) for each in RESULTS],
    "IDs": [each.id for each in RESULTS],
    "Mines IDs": [fairgen.write(each, "tatham").decode().strip() for each in RESULTS],
}
DAMAGE = {
    "cut short": lambda line: line[: len(line) // 2],
    "junk": lambda line: "my notes",
    "a digit": lambda line: "0",
    "another size": lambda line: line.replace("30", "31").replace("AQ", "AR"),
}


def errors(outcome):
    return [line for line in outcome.err.splitlines() if not line.endswith("id cannot hold the seed")]


@pytest.mark.parametrize("format", LINES)
@pytest.mark.parametrize("damage", DAMAGE)
@pytest.mark.parametrize("bad", range(3))
def test_a_bad_line_is_reported_and_the_good_ones_are_handled(run, format, damage, bad):
    lines = [DAMAGE[damage](line) if place == bad else line for place, line in enumerate(LINES[format])]
    Path("list").write_text("\n".join(lines))
    good, number = (
        [place for place in range(3) if place != bad],
        1 + sum(line.count("\n") + 1 for line in lines[:bad]),
    )
    converted, checked = run("convert list --to id"), run("check list --format json")
    assert converted.out.split() == [RESULTS[place].id for place in good]
    assert [each["input"] for each in checked.json] == [f"list #{place + 1}" for place in good]
    for outcome in converted, checked:
        (error,) = errors(outcome)
        assert outcome.code == 2
        assert error.startswith(f"error: list, line {number}: ")


def test_a_stray_brace_does_not_swallow_the_records_after_it(run):
    outcome = run("convert - --to id", stdin="\n ".join(["{", *LINES["records"]]).encode())
    assert (outcome.code, outcome.out.split()) == (2, LINES["IDs"])


def test_an_array_of_records_with_a_bad_one_is_handled_too(run):
    records = [each.record() for each in RESULTS]
    records[1]["solution"] = ["*"]
    outcome = run("convert - --to id", stdin=json.dumps(records, indent=1).encode())
    assert (outcome.code, outcome.out.split(), len(errors(outcome))) == (2, [RESULTS[0].id, RESULTS[2].id], 1)


@pytest.mark.parametrize("newline", ["\n", "\r\n", "\r"])
def test_a_pack_too_large_to_hold_goes_on_past_bad_lines(run, newline):
    first, second, third = (line.ljust(MAX_BYTES // 2) for line in LINES["records"])
    lines = ["junk", first, "x" * 3 * MAX_BYTES, second, third[:99], third]
    outcome = run("convert - --to id", stdin=newline.join(lines).encode())
    assert (outcome.code, outcome.out.split()) == (2, LINES["IDs"])
    assert [line.split(":")[1] for line in errors(outcome)] == [f" stdin, line {n}" for n in (1, 3, 5)]


def test_the_library_raises_at_a_bad_line_unless_told_where_to_report_it(tmp_path):
    (path := tmp_path / "list").write_text(f"{RESULTS[0].id}\njunk\n{RESULTS[1].id}")
    with pytest.raises(fairgen.InputError, match="line 2"):
        list(fairgen.read(path))
    errors = []
    assert (len(list(fairgen.read(path, on_error=errors.append))), len(errors)) == (2, 1)


@pytest.mark.parametrize("command", ["check", "hint", "explain"])
def test_json_names_its_input_in_full(run, command):
    assert run(f"{command} {RESULTS[0].id} --format json").json[0]["input"] == RESULTS[0].id


def test_each_input_gets_a_file_of_its_own_name(run):
    for folder in "set #2", "out":
        Path(folder).mkdir()
    for name in "cat.grid", "dog #3.grid":
        Path("set #2", name).write_text("##.\n.##")
    Path("set #2/two.id").write_text("\n".join(LINES["IDs"][:2]))
    assert run("convert 'set #2/cat.grid' 'set #2/dog #3.grid' 'set #2/two.id' --to svg --out out").code == 0
    assert sorted(path.stem for path in Path("out").iterdir()) == ["cat", "dog-3", "two-1", "two-2"]
    alike = [each.id for each in fairgen.generate_many(Minesweeper(40, 30, 1), 3, seed=1)]
    assert run(f"convert {' '.join(alike)} --to id --out out").code == 0
    assert sorted(path.read_text().strip() for path in Path("out").glob("*.id")) == sorted(alike)


def test_a_pattern_that_the_shell_left_alone_is_expanded(run):
    for name in "b.grid", "a [1].grid":
        Path(name).write_text("###\n.##")
    assert [each["input"] for each in run("check *.grid --format json").json] == ["a [1].grid", "b.grid"]
    assert [run(line).code for line in ("hint 'a [1].*'", "picture b.*", "book ?.grid --out x.pdf")] == [
        0,
        0,
        0,
    ]
    assert "matches 2 files" in run("hint *.grid").err
    assert "*.non: No such file" in run("check *.non").err


def test_each_puzzle_flag_adds_a_kind(run):
    kinds = ["tests.toys:Latin", "examples.tango.fairgen_tango:Tango", "nonogram"]
    for number, kind in enumerate(kinds):
        run(f"generate {kind} --seed 1 --out {number}.jsonl")
    flags = [f"--puzzle {kind}" for kind in kinds]
    answers = run(f"check ?.jsonl --format json {' '.join(flags)}").json
    assert [each["puzzle"] for each in answers] == ["latin", "tango", "nonogram"]
    assert run(f"book 1.jsonl 2.jsonl --out book.pdf {' '.join(flags)}").code == 0
    assert "'nonogram' puzzle, not 'latin' or 'tango'" in run(f"check 2.jsonl {' '.join(flags[:2])}").err
    namesakes = "--puzzle fairgen.puzzles.sudoku:Sudoku --puzzle tests.releases.v1_0.sudoku:Sudoku"
    assert "two of the puzzles that were named are called 'sudoku'" in run(f"check 0.jsonl {namesakes}").err
