"""The page's game logic, whose tests are in JavaScript."""

import subprocess
from pathlib import Path

import pytest

UNITS = sorted(Path(__file__).with_name("units").glob("*.test.js"))


@pytest.mark.parametrize("path", UNITS, ids=lambda path: path.name)
def test_under_node(program, path):
    outcome = subprocess.run([program("node"), "--test", path], capture_output=True, text=True)
    assert outcome.returncode == 0, outcome.stdout
