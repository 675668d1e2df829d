"""The examples run, and so does the code in the manual.

On each page, a block with a title is saved as that file, as are those of the plugin tutorial.
Then `fairgen` lines in `sh` blocks are run, and
the `python` blocks are run as one script. A command that should fail ends in `# exit N`.
"""

import importlib
import json
import re
import subprocess
import sys
from pathlib import Path

import pytest

import fairgen
from fairgen.puzzles.nonogram import Nonogram
from tests.support import ROOT, python

PAGES = [ROOT / "README.md", *sorted((ROOT / "docs").glob("*.md"))]


def blocks(page):
    return re.findall(
        r'^```(\w+)(?: title="(.*?)")?\n(.*?)^```', page.read_text(encoding="utf-8"), re.M | re.S
    )


def commands(page):
    lines = (line for kind, _, code in blocks(page) if kind == "sh" for line in code.splitlines())
    return [line for line in lines if line.startswith(("fairgen ", "mkdir ")) and " serve" not in line]


def script(page):
    return "\n".join(code for kind, title, code in blocks(page) if kind == "python" and not title)


def run_page(page, tutorial, run):
    for _, title, code in [*blocks(tutorial), *blocks(page)]:
        if title:
            Path(title).write_text(code, encoding="utf-8")
    for line in commands(page):
        program, _, rest = line.partition(" ")
        arguments, _, remark = rest.partition("  #")
        if program == "mkdir":
            Path(arguments).mkdir()
        else:
            outcome = run(arguments)
            assert outcome.code == (int(remark[-1]) if remark.startswith(" exit") else 0), (line, outcome.err)
    return python(f"{script(page)}\nprint('finished')")


@pytest.mark.parametrize(
    "page", [page for page in PAGES if commands(page) or script(page)], ids=lambda page: page.name
)
def test_the_code_on_each_page_runs(page, run):
    assert run_page(page, ROOT / "docs/plugins.md", run).endswith("finished")


@pytest.mark.parametrize("page", PAGES, ids=lambda page: page.name)
def test_links_lead_somewhere(page):
    for target, anchor in re.findall(r"\]\((?!http)([^)#]*)#?([^)]*)\)", page.read_text(encoding="utf-8")):
        path = page.parent / target if target else page
        assert path.exists(), target
        if anchor:
            headings = re.findall(r"^#+ (.*)", path.read_text(encoding="utf-8"), re.M)
            assert anchor in [re.sub(r"[^\w -]", "", each).lower().replace(" ", "-") for each in headings]


def test_the_reference_lists_exactly_the_public_names():
    table = (ROOT / "docs/reference.md").read_text(encoding="utf-8").split("| Module |")[1].split("\n\n")[0]
    listed, module = {}, None
    for row in table.splitlines()[2:]:
        first, names = (re.findall(r"`(.*?)`", cell) for cell in row.split("|")[1:3])
        module = first[0] if first else module
        listed.setdefault(module, set()).update(names)
    assert listed == {module: set(importlib.import_module(module).__all__) for module in listed}


def test_the_map_lists_exactly_the_folders_and_modules_at_the_top():
    table = (ROOT / "docs/architecture.md").read_text(encoding="utf-8").split("| In `src")[1].split("\n\n")[0]
    listed = {name for row in table.splitlines()[2:] for name in re.findall(r"`(\w+)", row.split("|")[1])}
    paths = [path for path in (ROOT / "src/fairgen").iterdir() if path.suffix == ".py" or path.is_dir()]
    assert listed == {path.stem for path in paths if not path.name.startswith("__")}


def test_each_kind_has_the_stated_sizes_and_refuses_a_larger_one():
    table = (ROOT / "docs/puzzles.md").read_text(encoding="utf-8").split("| Kind |")[1].split("\n\n")[0]
    rows = [row.split("|")[1:4] for row in table.splitlines()[2:]]
    stated = {name: [*map(int, sides)] for names, *sides in rows for name in re.findall(r"`(.*?)`", names)}
    assert sorted(stated) == fairgen.installed()
    for name, (usual, largest) in stated.items():
        kind = fairgen.load(name)
        for side in {"size", "width", "height"} & kind().params.keys():
            assert (kind().params[side], kind(**{side: largest}).params[side]) == (usual, largest)
            with pytest.raises(fairgen.InputError, match=rf"{side}.*\b{largest}\b"):
                kind(**{side: largest + 1})


def test_the_printed_record_is_what_its_command_gives(run):
    page = ROOT / "docs/records.md"
    (printed,) = (json.loads(code) for kind, _, code in blocks(page) if kind == "json")
    assert run(commands(page)[0].removeprefix("fairgen ")).json == [printed]


def test_the_javascript_decodes_an_id(program):
    (code,) = (code for kind, _, code in blocks(ROOT / "docs/records.md") if kind == "js")
    result = fairgen.generate(Nonogram(13, 7), seed=1)
    call = f"{code}\nconsole.log(JSON.stringify(solution('{result.id}')))"
    assert (
        json.loads(subprocess.check_output([program("node"), "-e", call])) == result.board.solution.tolist()
    )


@pytest.mark.parametrize(
    ("example", "typed", "expected"),
    [
        ("minesweeper.py", "", "fair: True"),
        ("nonogram.py", "", "fair: True"),
        (
            "game.py",
            "hint\ndig\n" + "".join(f"open {n // 12} {n % 12}\n" for n in range(96)),
            "was provably safe",
        ),
    ],
    ids=lambda value: value[:14],
)
def test_the_examples_run(example, typed, expected):
    assert expected in subprocess.check_output(
        [sys.executable, ROOT / "examples" / example, "1"], input=typed, text=True
    )


def test_the_page_of_puzzles_shows_every_kind_as_its_command_draws_it(run):
    lines = commands(ROOT / "docs/puzzles.md")
    assert sorted(line.split()[2] for line in lines) == fairgen.installed()
    for line in lines:
        run(line.removeprefix("fairgen "))
        assert Path(name := line.split()[-1]).read_text() == (ROOT / "docs/images" / name).read_text()
