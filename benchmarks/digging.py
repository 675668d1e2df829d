"""The example Sudoku, which is plain Python, beside Simon Tatham's Solo."""

import os
from collections import Counter
from pathlib import Path
from statistics import mean
from tempfile import TemporaryDirectory

import fairgen
from benchmarks.speed import ROUNDS, tatham
from benchmarks.timing import FAIRGEN, cpu_time, run, spell
from examples.sudoku.fairgen_sudoku import Sudoku

KIND = "examples.sudoku.fairgen_sudoku:Sudoku"


def measure():
    yield "Sudokus", "Mean givens", "Level needed", "Each", "`sgt-solo`", "Times as slow"
    for min_level, count, game in (None, 300, "3x3db"), ("pointing", 20, "3x3di"), ("x-wing", 20, "3x3da"):
        results, ours, theirs = [], 0.0, 0.0
        for turn in range(ROUNDS):
            boards = fairgen.generate_many(Sudoku(), count // ROUNDS, seed=turn, min_level=min_level)
            ours += cpu_time(results.extend, boards) / count
            theirs += tatham("sgt-solo", game, 10) / ROUNDS
        needs = Counter(each.needs for each in results)
        yield (
            f"{count}" + f" with `--min-level {min_level}`" * bool(min_level),
            f"{mean(int(each.board.given.sum()) for each in results):.1f}",
            ", ".join(f"{level} {needs[level]}" for level in Sudoku.solver.levels if needs[level]),
            spell(ours),
            f"{spell(theirs)} at `{game}`",
            f"{ours / theirs:.0f}",
        )
    with TemporaryDirectory() as folder:
        pack, book = Path(folder, "pack.jsonl"), Path(folder, "book.pdf")
        lines = [
            ["generate", KIND, "--seed", "book", "--count", 100, "--jobs", 2, "--out", pack],
            ["book", pack, "--puzzle", KIND, "--out", book],
        ]
        seconds = sum(run([*FAIRGEN, *line], PYTHONPATH=os.fspath(Path.cwd())).wall for line in lines)
    yield "A book of 100, by two commands on two cores", "", "", f"{spell(seconds)} in all", "", ""
