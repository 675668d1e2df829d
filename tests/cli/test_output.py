"""Every command that writes, made to fail at every point, leaves the old files as they were."""

import errno
import os
import signal
import stat
import subprocess
import sys
from itertools import count
from pathlib import Path

import pytest

from fairgen.generating.packs import file as packs
from fairgen.storage import files
from tests.support import FAIRGEN, ROOT, wait_until

posix = pytest.mark.skipif(sys.platform == "win32", reason="needs POSIX signals and modes")

COMMANDS = {
    "generate nonogram --preset tiny --count 3 --out old.jsonl": ["old.jsonl"],
    "generate nonogram --preset tiny --count 3 --out old.id": ["old.id"],
    "generate nonogram --preset tiny --out old.png": ["old.png"],
    "convert kite.grid kite.grid --out old.jsonl": ["old.jsonl"],
    "convert kite.grid --to svg --out .": ["kite.svg"],
    "picture kite.grid --out old.non": ["old.non"],
    "book kite.grid --out old.pdf": ["old.pdf"],
    "calibrate nonogram --sweep fill=0.5:0.6:0.1 --samples 9 --jobs 1 --plot old.svg": ["old.svg"],
}


class Saboteur:
    """Makes the nth step of all those that touch a new file fail."""

    def __init__(self, monkeypatch, error):
        self.error, self.countdown = error, 0
        open_draft = self.failing(files.open_draft)
        for module in files, packs:
            monkeypatch.setattr(
                module, "open_draft", lambda *arguments: self.with_failing_writes(open_draft(*arguments))
            )
        monkeypatch.setattr(os, "fsync", self.failing(os.fsync))
        monkeypatch.setattr(Path, "replace", self.failing(Path.replace))

    def with_failing_writes(self, file):
        file.write, file.flush = self.failing(file.write), self.failing(file.flush)
        return file

    def failing(self, step):
        def call(*arguments):
            self.countdown -= 1
            if self.countdown == 0:
                raise self.error
            return step(*arguments)

        return call


def contents():
    return {path.name: path.read_bytes() for path in Path().iterdir() if path.suffix != ".partial"}


@posix
@pytest.mark.parametrize("line", COMMANDS)
@pytest.mark.parametrize(
    "error", [OSError(errno.ENOSPC, "No space left"), KeyboardInterrupt()], ids=["full", "Ctrl-C"]
)
def test_a_failure_at_any_point_leaves_the_old_file_byte_for_byte(run, monkeypatch, line, error):
    Path("kite.grid").write_text("##.#\n....\n.###\n")
    (old,) = map(Path, COMMANDS[line])
    old.write_text("precious")
    old.chmod(0o604)
    before, saboteur = contents(), Saboteur(monkeypatch, error)
    for point in count(1):
        saboteur.countdown = point
        outcome = run(f"{line} --force")
        if saboteur.countdown > 0:
            break
        assert (outcome.code in (2, 130), contents()) == (True, before)
    assert (point > 4, outcome.code, contents().keys()) == (True, 0, before.keys())
    assert (old.read_bytes() != b"precious", stat.S_IMODE(old.stat().st_mode)) == (True, 0o604)


@pytest.mark.parametrize("out", ["old.jsonl", "old.id", ". --format svg"])
def test_a_strict_fallback_part_way_replaces_nothing(run, out):
    for name in "old.jsonl", "old.id", "minesweeper-00.svg":
        Path(name).write_text("precious")
    before = contents()
    outcome = run(
        f"generate minesweeper --mines 14 --seed 1 --attempts 3 --count 100 --strict --force --out {out}"
    )
    assert outcome.code == 3
    assert contents().items() >= before.items()


def test_a_file_is_not_replaced_by_its_own_good_lines(run):
    run("generate nonogram --preset tiny --count 3 --out pack.jsonl")
    Path("pack.jsonl").write_text(
        damaged := Path("pack.jsonl").read_text().replace('"index": 1', '"index": one')
    )
    outcome = run("convert pack.jsonl --out pack.jsonl --force")
    assert (outcome.code, "was not replaced" in outcome.err, Path("pack.jsonl").read_text()) == (
        2,
        True,
        damaged,
    )


@posix
@pytest.mark.parametrize("ending", ["SIGTERM", "SIGHUP"])
@pytest.mark.parametrize("kind", ["minesweeper", "tests.toys:Regions"])
def test_a_signal_leaves_nothing_behind(tmp_path, ending, kind):
    (tmp_path / "old.id").write_text("precious")
    command = [
        *FAIRGEN,
        "generate",
        kind,
        "--count",
        "100000000",
        "--jobs",
        "2",
        "--out",
        "old.id",
        "--force",
    ]
    number, environment = getattr(signal, ending), os.environ | {"PYTHONPATH": os.fspath(ROOT)}
    with subprocess.Popen(
        command,
        cwd=tmp_path,
        env=environment,
        stderr=subprocess.PIPE,
        preexec_fn=lambda: signal.signal(number, signal.SIG_DFL),
    ) as process:
        wait_until(lambda: any(path.stat().st_size for path in tmp_path.glob(".fairgen-*")))
        process.send_signal(number)
        assert (b"Traceback" in process.stderr.read(), process.wait()) == (False, -number)
    assert [(path.name, path.read_text()) for path in tmp_path.iterdir()] == [("old.id", "precious")]


@posix
@pytest.mark.parametrize("line", [*COMMANDS, "check old.id", "generate nonogram --out old.jsonl --resume"])
def test_a_loop_of_links_is_one_clear_line(run, line):
    Path("kite.grid").write_text("##.#\n....\n.###\n")
    (name,) = COMMANDS.get(line, ["old.id" if line.startswith("check") else "old.jsonl"])
    Path(name).symlink_to(name)
    outcome = run(line + " --force" * (line in COMMANDS))
    assert (outcome.code, outcome.err.count("\n"), "links" in outcome.err) == (2, 0, True)


def test_a_format_that_cannot_show_the_solution_says_so(run):
    assert (
        "--solution changes only text, svg and png"
        in run("generate sudoku --size 4 --format line --solution").err
    )
