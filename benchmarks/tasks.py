"""Files of distinct tasks: their time on two cores, and their memory."""

import tempfile
from pathlib import Path

import pandas as pd

from benchmarks.timing import FAIRGEN, run

_SUDOKU = [*FAIRGEN, "generate", "sudoku", "--distinct", "--seed", "bench", "--force"]


def measure():
    yield "Run", "Time", "For 100,000, at that rate", "Peak memory of a process", "File"
    with tempfile.TemporaryDirectory() as folder:
        path = Path(folder, "out.jsonl")
        run([*_SUDOKU, "--format", "task", "--count", 300, "--out", path])  # fills the cache of kernels
        for name, count, flags in (
            ("tasks on two cores", 1_000, "--format task --jobs 2"),
            ("tasks on two cores", 10_000, "--format task --jobs 2"),
            ("`--grade easy` tasks on two cores", 10_000, "--format task --jobs 2 --grade easy"),
            ("`--grade easy` records on one core", 10_000, "--grade easy"),
            ("`--grade easy` records on one core", 100_000, "--grade easy"),
        ):
            usage = run([*_SUDOKU, *flags.split(), "--count", count, "--out", path])
            assert pd.read_json(path, lines=True)["id"].nunique() == count
            minutes, size = usage.wall * 100_000 / count / 60, path.stat().st_size / 2**20
            figures = (
                f"{usage.wall:.1f} s",
                f"{minutes:.1f} min",
                f"{usage.megabytes:.0f} MB",
                f"{size:.0f} MB",
            )
            yield f"{count:,} {name}", *figures
