import os
import subprocess
import sys

import pytest

from tests.support import FAIRGEN

pytestmark = pytest.mark.skipif(sys.platform == "win32", reason="needs a POSIX shell")

MINES = "5x4:0,0,u08050"


def shell(line, cwd=None, **environment):
    command = ["sh", "-c", f'"$@" {line}', "sh", *FAIRGEN]
    return subprocess.run(command, cwd=cwd, env=os.environ | environment, capture_output=True)


@pytest.mark.parametrize(
    ("line", "cause"),
    [
        ("check - <&-", "standard input is closed"),
        ("picture - <&-", "standard input is closed"),
        ("list >&-", "standard output is closed"),
        (f"convert {MINES} --to id >&-", "standard output is closed"),
        (f"check {MINES} --format json >&-", "standard output is closed"),
        (f"check {MINES} >/dev/full", "No space left"),
    ],
)
def test_a_stream_that_is_closed_or_full_is_one_clear_line(line, cause):
    if "/dev/full" in line and not os.path.exists("/dev/full"):  # noqa: PTH110
        pytest.skip("there is no /dev/full")
    done = shell(line)
    assert (done.returncode, done.stderr.count(b"\n"), cause in done.stderr.decode()) == (2, 1, True)


def test_a_command_that_needs_no_stream_works_with_all_of_them_closed(tmp_path):
    assert shell("generate nonogram --count 2 --out pack.jsonl <&- >&- 2>&-", tmp_path).returncode == 0
    assert [line[:11] for line in (tmp_path / "pack.jsonl").read_text().splitlines()] == ['{"format": '] * 2


@pytest.mark.parametrize("encoding", ["ascii", "cp1252"])
@pytest.mark.parametrize(
    "line", ["generate nonogram --seed 1 --solution", "generate minesweeper --seed 1", f"hint {MINES}"]
)
def test_a_terminal_without_box_characters_gets_the_same_drawing_in_ascii(line, encoding):
    rich, plain = (shell(line, PYTHONIOENCODING=each).stdout.decode(each) for each in ("utf-8", encoding))
    assert (rich.isascii(), plain.isascii(), "?" in plain) == (False, True, False)
    assert [char == " " for char in plain] == [char == " " for char in rich]


@pytest.mark.parametrize("format", ["json", "id"])
def test_dev_stdout_is_written_to_even_when_it_is_sent_to_a_file(format, tmp_path):
    (log := tmp_path / "log").write_text("head\n")
    shell(f"generate nonogram --count 2 --format {format} --out /dev/stdout --force >>log", tmp_path)
    assert (log.read_text().count("\n"), log.read_text()[:5], list(tmp_path.iterdir())) == (
        3,
        "head\n",
        [log],
    )
