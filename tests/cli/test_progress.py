import os
import subprocess
import sys

import pytest

AT_ONCE = "import fairgen.cli, fairgen.cli.console as c; c._FIRST_DRAW_SECONDS = 0; fairgen.cli.launch()"


@pytest.mark.skipif(sys.platform == "win32", reason="needs a pseudo-terminal")
@pytest.mark.parametrize(
    ("line", "label"),
    [("generate minesweeper --method walk", b"the search"), ("picture kite.grid", b"mending")],
)
def test_a_terminal_is_shown_a_bar_and_the_result_holds_none_of_it(line, label, tmp_path):
    (tmp_path / "kite.grid").write_text("#..\n.#.")
    ours, theirs = os.openpty()
    command = [sys.executable, "-c", AT_ONCE, *line.split(), "--format", "id"]
    result = subprocess.check_output(command, cwd=tmp_path, stderr=theirs, env=os.environ | {"TERM": "xterm"})
    shown = os.read(ours, 2**16)
    for end in ours, theirs:
        os.close(end)
    assert (label in shown, result.count(b"\n"), b"\x1b" in result) == (True, 1, False)
