"""The package as a user gets it: built, installed elsewhere and run away from the checkout."""

import json
import os
import subprocess
import sys

import pytest

from tests.support import ROOT

# It downloads the build backend, so it is for CI and for `-m slow`.
pytestmark = [] if os.environ.get("CI") else pytest.mark.slow
EXAMPLES = "skyscrapers", "tango"


def test_the_wheel_is_whole_and_the_examples_plug_in(tmp_path):
    site = tmp_path / "site"
    pip = [sys.executable, "-m", "pip", "install", "--quiet", "--no-deps", "--target", site]
    subprocess.run([*pip, ROOT, *(ROOT / "examples" / name for name in EXAMPLES)], check=True)

    def files(package):
        paths = (path for path in package.rglob("*") if path.is_file() and "__pycache__" not in path.parts)
        return {path.relative_to(package) for path in paths}

    def python(*arguments):
        environment = os.environ | {"PYTHONPATH": os.fspath(site)}
        return subprocess.check_output([sys.executable, *arguments], cwd=tmp_path, env=environment, text=True)

    assert files(site / "fairgen") == files(ROOT / "src/fairgen")
    assert python("-c", "import fairgen; print(fairgen.__file__)").startswith(os.fspath(site))
    for line in (
        "minesweeper --preset expert",
        "nonogram --width 30 --height 30",
        "sudoku --givens 36",
        "skyscrapers --size 4 --level view",
        "tango",
    ):
        assert json.loads(python(site / "bin/fairgen", "generate", *line.split(), "--format", "json"))["fair"]
