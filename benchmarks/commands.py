"""Whole commands: start-up, memory and packs."""

import compileall
import sys
from pathlib import Path
from statistics import median
from tempfile import TemporaryDirectory

import fairgen
from benchmarks.timing import FAIRGEN, run, spell

GENERATE = [*FAIRGEN, "generate"]
EXPERT = [*GENERATE, "minesweeper", "--preset", "expert", "--seed", "benchmark"]
NONOGRAM = [*GENERATE, "nonogram", "--width", "30", "--height", "30", "--seed", "benchmark"]
NUMBA = [sys.executable, "-c", "import numba"]


def start_up():
    compileall.compile_dir(fairgen.__path__[0], quiet=1)  # as installing does, whatever the environment says
    yield "Command", "Result", "To `import numba`"
    for name, command in ("Expert", EXPERT), ("30x30 nonogram", NONOGRAM):
        run(command)
        ours, base = map(median, zip(*((run(command).wall, run(NUMBA).wall) for _ in range(9)), strict=True))
        yield f"{name}, warm", spell(ours), f"{ours / base:.2f}x"
        with TemporaryDirectory() as folder:
            first = median(run(command, NUMBA_CACHE_DIR=f"{folder}/{turn}").wall for turn in range(3))
        yield f"{name}, first run ever", spell(first), f"{first / base:.1f}x"
    for argument in "--help", "list":
        ours = median(run([*FAIRGEN, argument]).wall for _ in range(5))
        yield f"`{argument}`", spell(ours), f"{ours / base:.2f}x"
    base = run(NUMBA).megabytes
    for kind in "minesweeper", "nonogram":
        command = [
            *GENERATE,
            kind,
            "--width",
            "255",
            "--height",
            "255",
            "--seed",
            "benchmark",
            "--solution",
        ]
        with TemporaryDirectory() as folder:
            cold, warm = (run(command, allowed=(0, 3), NUMBA_CACHE_DIR=folder).megabytes for _ in range(2))
        result = f"{warm:.0f} MB; {cold:.0f} MB if compiling"
        yield (
            f"Memory, {kind} 255x255",
            result,
            f"{warm / base:.1f}x",
        )


def packs():
    with TemporaryDirectory() as folder:
        out = ["--out", Path(folder, "pack.jsonl"), "--force"]
        run([*EXPERT, *out])
        yield "Job", "Result"
        one, two = (run([*EXPERT, *out, "--count", 100_000, "--jobs", jobs]) for jobs in (1, 2))
        result = f"{spell(two.wall)} on two jobs, {spell(one.wall)} on one"
        yield "100,000 Expert boards to a file", result
        growth = (
            million := run([*EXPERT, *out, "--count", 1_000_000, "--jobs", 2])
        ).megabytes / two.megabytes
        result = f"{million.megabytes:.0f} MB, {growth:.2f}x that of 100,000"
        yield "Peak memory for 1,000,000", result
        hard = {
            "A pack of 200 boards at 30x16/125": ["--mines", 125, "--count", 200],
            "10 million attempts at one 30x16/160": ["--mines", 160, "--attempts", 10_000_000],
        }
        for job, options in hard.items():
            command = [*EXPERT, *out, *options, "--jobs"]
            one, two = (run([*command, jobs], allowed=(0, 3)).wall for jobs in (1, 2))
            result = f"{one / two:.2f}x on two jobs: {spell(two)} against {spell(one)}"
            yield job, result
