import io
import json
import os
import shlex
import shutil
import sys
from dataclasses import dataclass
from pathlib import Path

import pytest
from hypothesis import HealthCheck, settings

from fairgen.cli import main
from fairgen.constraints import compiled, engine
from fairgen.jit import Kernels, switch
from fairgen.puzzles import minesweeper, nonogram

settings.register_profile(
    "quick",
    derandomize=True,
    database=None,
    deadline=None,
    max_examples=60,
    suppress_health_check=list(HealthCheck),
)
settings.load_profile("quick")

INTERPRETING_SECONDS = 0.05  # a tenth of a command's, since thousands of tests each spend it


def pytest_collection_modifyitems(items):
    for item in items:
        if {"browser", "firefox"}.intersection(item.fixturenames):
            item.add_marker("browser")


def interpret_for(seconds, monkeypatch):
    """As in a new process, where kernels are interpreted for that long and then compiled."""
    monkeypatch.setattr(switch._ration, "seconds", seconds)
    monkeypatch.setattr(switch, "_RUN_BEGINS", min(switch._RUN_BEGINS, seconds * 0.8))
    monkeypatch.setattr(switch, "_is_run", False)
    by_hand = minesweeper.sampler, nonogram.sampler, nonogram.base, nonogram.colour_sampler
    for module in *by_hand, compiled, engine:
        monkeypatch.setattr(module, "kernels", Kernels(module.kernels._module))


@pytest.fixture(autouse=True)
def _kernels(request, monkeypatch):
    """A test takes the path that a single command does, unless it is of the compiled kernels."""
    interpret_for(0 if request.node.get_closest_marker("compiled") else INTERPRETING_SECONDS, monkeypatch)


def missing(what):
    """Outside programs and data may be absent on a user's machine, but never in CI."""
    (pytest.fail if os.environ.get("CI") else pytest.skip)(f"{what} is not available")


@pytest.fixture(scope="session")
def program():
    """Finds an outside program. Debian keeps its games off the PATH."""

    def find(name):
        return shutil.which(name) or shutil.which(name, path="/usr/games") or missing(name)

    return find


@pytest.fixture(scope="session")
def corpus():
    """Real nonograms by other authors, which are kept beside the checkout."""
    folder = Path(__file__).resolve().parents[2] / "shared" / "corpus"
    return (
        folder if folder.is_dir() else pytest.skip("the corpus of real nonograms is not beside this checkout")
    )


@pytest.fixture(autouse=True)
def _no_secret(monkeypatch):
    monkeypatch.delenv("FAIRGEN_SECRET", raising=False)


@pytest.fixture
def run(capsysbinary, monkeypatch, tmp_path):
    """Runs a command line in an empty folder."""
    monkeypatch.chdir(tmp_path)
    monkeypatch.setattr(sys, "path", sys.path.copy())

    def call(line, stdin=b""):
        monkeypatch.setattr(sys, "stdin", io.TextIOWrapper(io.BytesIO(stdin)))
        code = main(shlex.split(line))
        out, err = capsysbinary.readouterr()
        notices = [each for each in err.decode().splitlines() if not each.startswith("Compiling")]
        return Outcome(code, out, "\n".join(notices))

    return call


@dataclass
class Outcome:
    code: int
    data: bytes
    err: str

    @property
    def out(self):
        return self.data.decode()

    @property
    def json(self):
        return [json.loads(line) for line in self.data.splitlines()]
