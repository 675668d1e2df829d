"""Pyodide has 32-bit words, and no numba, threads or processes. It must still give what CPython does."""

import subprocess
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

import fairgen
from tests.conftest import missing
from tests.support import ROOT, python

EXAMPLE = ROOT / "examples/browser"

PROGRAM = """
import json
import fairgen
from fairgen.puzzles.minesweeper import Game, Minesweeper
from fairgen.render import to_svg

SMALL = {  # with a seed that is quick for Queens
    "bridges": {"width": 5, "height": 5},
    "nonogram": {"width": 33, "height": 5},
    "queens": {"size": 5},
    "slitherlink": {"width": 4, "height": 4},
    "star-battle": {"size": 5, "stars": 1},
}
for name in fairgen.installed():
    result = fairgen.generate(fairgen.load(name)(**SMALL.get(name, {})), seed=6)
    record = json.dumps(result.record())
    (puzzle,) = fairgen.parse(record)
    print(name, result.id, record, json.dumps(fairgen.hint(puzzle).record()), ascii(to_svg(puzzle)))

game = Game(Minesweeper(30, 16, 99), seed="demo", index=2**40)
game.open((8, 15))
print(game.save(), json.dumps(Game.restore(game.save()).hint().record()))

beginner = Minesweeper(9, 9, 10)
print([result.id for result in fairgen.generate_many(beginner, 3, seed="demo", jobs=JOBS)])
print(fairgen.calibrate(beginner, samples=50, jobs=JOBS).accepted)
"""


def test_pyodide_gives_the_same_boards_hints_and_pictures_with_no_warning(program):
    if not ((EXAMPLE / "node_modules/pyodide").exists() and (EXAMPLE / "packages.zip").exists()):
        missing("Pyodide (run npm install and gather.py in examples/browser)")
    command = [program("node"), Path(__file__).with_name("pyodide.mjs")]
    with ThreadPoolExecutor() as pool:
        here = pool.submit(python, f"JOBS = 1{PROGRAM}", NUMBA_DISABLE_JIT="1")  # sooner than compiling
        there = subprocess.run(
            command, input=f"JOBS = 2{PROGRAM}", capture_output=True, text=True, timeout=300
        )
    assert (there.returncode, there.stderr) == (0, "")
    assert there.stdout.splitlines() == here.result().splitlines()
    assert set(fairgen.installed()) <= set(there.stdout.split())
