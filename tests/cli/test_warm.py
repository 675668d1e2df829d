import os
import subprocess
import sys

PLUGIN = """
from dataclasses import dataclass
from fairgen.jit import kernel
from tests.toys import Regions

@kernel
def twice(number):
    return 2 * number

@dataclass(frozen=True)
class Doubled(Regions):
    metrics = ("two",)

    def measure(self, board):
        return {"two": twice(1)}

@dataclass(frozen=True, kw_only=True)
class Needy(Regions):
    depth: int
"""


def warm(folder, *arguments, **environment):
    (folder / "doubled.py").write_text(PLUGIN)
    command = [sys.executable, "-m", "fairgen", "warm", *arguments]
    environment |= {"PYTHONPATH": os.pathsep.join(sys.path)}
    done = subprocess.run(command, cwd=folder, env=os.environ | environment, capture_output=True, text=True)
    return done.returncode, done.stderr.splitlines()


def test_it_fills_the_cache_of_the_chosen_kinds_once(tmp_path):
    asked, place = ("--puzzle", "doubled:Doubled"), {"NUMBA_CACHE_DIR": os.fspath(tmp_path / "cache")}
    code, lines = warm(tmp_path, *asked, **place)
    assert (code, lines[0].split()[0], lines[1:]) == (0, "Compiling", ["Cached doubled, 1 of 1."])
    assert [path.name.split("_")[0] for path in tmp_path.rglob("*.nbc")] == ["doubled.twice"]
    assert warm(tmp_path, *asked, **place) == (0, ["Cached doubled, 1 of 1."])


def test_it_fails_with_no_compiler(tmp_path):
    code, (line,) = warm(tmp_path, NUMBA_DISABLE_JIT="1")
    assert code == 2
    assert "nothing to compile with" in line


def test_it_fails_where_the_cache_cannot_be_written(tmp_path):
    (blocked := tmp_path / "file").touch()
    code, (line,) = warm(tmp_path, NUMBA_CACHE_DIR=os.fspath(blocked))
    assert code == 2
    assert "NUMBA_CACHE_DIR" in line


def test_a_kind_that_needs_a_parameter_does_not_stop_the_others(tmp_path):
    code, lines = warm(tmp_path, "--puzzle", "doubled:Needy", "--puzzle", "doubled:Doubled")
    assert (code, lines[-1]) == (0, "Cached doubled, 2 of 2.")
    assert "needy is left out" in lines[0]


def test_an_unknown_kind_is_named(run):
    for command in "warm", "serve --port 0":
        outcome = run(f"{command} --puzzle sodoku")
        assert outcome.code == 2
        assert "no puzzle is called 'sodoku'" in outcome.err
