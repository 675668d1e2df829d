"""What `fairgen site` writes, and what it refuses."""

import json
import re
import subprocess
import sys
from dataclasses import dataclass, replace
from pathlib import Path

import numpy as np
import pytest

import fairgen
from fairgen import UNKNOWN, InputError, Square
from fairgen.core.places import counting_from
from fairgen.puzzles.minesweeper import Minesweeper
from fairgen.puzzles.nonogram import Nonogram
from fairgen.render import to_book
from fairgen.web import write_site
from tests.render.books import answer_titles, pages
from tests.render.samples import ambiguous, block, clues_only, minesweeper, nonogram
from tests.web.plugins import Doubled


def listing(folder):
    return json.loads((folder / "site.json").read_text())


def entries(folder):
    return [entry for chapter in listing(folder)["chapters"] for entry in chapter["puzzles"]]


def contents(folder):
    return {
        path.relative_to(folder).as_posix(): path.read_bytes() for path in folder.rglob("*") if path.is_file()
    }


@pytest.mark.parametrize("name", fairgen.installed())
def test_a_site_of_one_puzzle_is_small_and_has_the_hints_that_the_library_gives(name, tmp_path):
    puzzle = fairgen.generate(name, seed="a private seed").puzzle
    write_site(tmp_path, [puzzle])
    files = contents(tmp_path)
    assert sum(map(len, files.values())) < 400_000
    assert not any(b"private seed" in data for data in files.values())
    stored = json.loads(files[entries(tmp_path)[0]["file"]])
    marks = np.array(stored["start"])
    for each in stored["hints"]:
        with counting_from(1):
            live = fairgen.hint(puzzle, marks, level=stored["record"]["level"]).record()
        assert json.loads(json.dumps(live)) == each | {"mistake": False}
        for row, column, value in each["cells"]:
            marks[row, column] = value
    assert marks.tolist() == stored["solution"] == puzzle.board.solution.tolist()


def test_the_order_and_the_chapters_are_the_book_s(tmp_path):
    sizes = {"d": (25, 20), "a": (5, 4), "c": (15, 12), "b": (8, 6)}
    puzzles = [
        replace(fairgen.generate(Nonogram(*sizes[n]), seed=1).puzzle, credits={"title": n}) for n in sizes
    ]
    write_site(tmp_path / "site", puzzles)
    book = to_book(puzzles, title="Book")
    assert [each["title"] for each in entries(tmp_path / "site")] == answer_titles(book) == [*"abcd"]
    chapters = [chapter["name"] for chapter in listing(tmp_path / "site")["chapters"]]
    assert chapters == re.findall(r"\w+ stars?", pages(book)[0]) == ["One star", "Two stars", "Four stars"]
    write_site(tmp_path / "kept", puzzles, keep_order=True)
    assert [each["title"] for each in entries(tmp_path / "kept")] == [*sizes]


def test_a_file_of_clues_is_solved_for_it(tmp_path):
    write_site(tmp_path / "clues", [clues_only(nonogram())])
    write_site(tmp_path / "whole", [nonogram()])
    assert entries(tmp_path / "clues")[0]["id"] == entries(tmp_path / "whole")[0]["id"]


@dataclass(frozen=True)
class Tallied(Minesweeper):
    """Play changes a clue in its margin."""

    def scene(self, clues, known):
        return replace(super().scene(clues, known), left=[[Square(str((known != UNKNOWN).sum()))]])


def field_of(kind):
    puzzle = fairgen.generate(Minesweeper(7, 5, 6), seed=1).puzzle
    return replace(puzzle, sampler=kind(7, 5, 6))


@pytest.mark.parametrize(
    ("make", "reason"),
    [
        (ambiguous, "not fair, with 4 cells undecided"),
        (lambda: minesweeper(["...*", "...."]), "not fair"),
        (lambda: fairgen.parse("..*\n...\n", Minesweeper)[0], "this layout has no start"),
        (lambda: clues_only(minesweeper()), "this position holds no layout"),
        (lambda: block(61, 2), "too large for the page, which plays sides up to 60"),
        (
            lambda: replace(block(4, 2), sampler=Doubled(4, 2)),
            "doubled does not draw one square for each cell",
        ),
        (lambda: field_of(Tallied), "its clues appear during play"),
    ],
)
def test_a_puzzle_that_cannot_be_played_fairly_is_refused_by_name(make, reason, tmp_path):
    with pytest.raises(InputError, match=f"1 puzzle cannot go in a site: bad.txt: {reason}"):
        write_site(tmp_path / "site", [nonogram(), replace(make(), source="bad.txt")])
    assert not (tmp_path / "site").exists()


def test_force_replaces_the_earlier_site_and_nothing_else(tmp_path):
    write_site(tmp_path, [nonogram(), block(3, 2)])
    before, withdrawn = contents(tmp_path), entries(tmp_path)[0]["file"]
    mine = {"CNAME": b"example.com", "puzzles/0123456789abcdef.json": b"{}"}
    for name, data in mine.items():
        (tmp_path / name).write_bytes(data)
    with pytest.raises(InputError, match="is not empty"):
        write_site(tmp_path, [nonogram()])
    with pytest.raises(InputError, match="not fair"):
        write_site(tmp_path, [ambiguous()], force=True)
    assert contents(tmp_path) == before | mine
    write_site(tmp_path, [nonogram()], title="Another", force=True)
    assert contents(tmp_path).keys() == (before | mine).keys() - {withdrawn}


@pytest.mark.parametrize("name", ["index.html", "site.json", "puzzles", "static/theme.css"])
def test_a_file_of_another_site_is_never_replaced(tmp_path, name):
    (tmp_path / name).parent.mkdir(exist_ok=True)
    (tmp_path / name).write_text("[]")
    with pytest.raises(InputError, match=f"{name} is in the way"):
        write_site(tmp_path, [nonogram()], force=True)
    assert contents(tmp_path) == {name: b"[]"}


def test_the_command(run):
    run("generate minesweeper --seed 1 --count 2 --out mines.jsonl")
    Path("layout.txt").write_text("....*\n.....\n...*.\n*....\n")
    outcome = run("site mines.jsonl --out www/site/ --title Mines")
    assert (outcome.code, outcome.err, len(entries(Path("www/site")))) == (0, "Wrote www/site.", 2)
    for flags, cause in [
        ("mines.jsonl --out www", "www is not empty"),
        ("mines.jsonl --out mines.jsonl --force", "mines.jsonl is a file"),
        ("mines.jsonl --out mines.jsonl/site", "mines.jsonl is a file"),
        ("mines.jsonl missing.non --out new", "new was not written"),
        (f"mines.jsonl --out new --title {'x' * 201}", "at most 200 characters"),
        ("layout.txt --puzzle minesweeper --out new", "--start"),
    ]:
        outcome = run(f"site {flags}")
        assert (outcome.code, cause in outcome.err, Path("new").exists()) == (2, True, False)


def test_it_needs_no_extra(tmp_path):
    absent = (
        "import sys; sys.modules.update(dict.fromkeys(['fastapi', 'starlette', 'PIL', 'reportlab', 'pysat']))"
    )
    write = "import fairgen.web; fairgen.web.write_site('site', [fairgen.generate('nonogram', seed=1)])"
    subprocess.run([sys.executable, "-c", f"{absent}\n{write}"], cwd=tmp_path, check=True)
    assert len(entries(tmp_path / "site")) == 1
