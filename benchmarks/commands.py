"""Whole commands: start-up, memory and packs."""

import sys
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path
from statistics import median
from tempfile import TemporaryDirectory

import fairgen
from benchmarks import release
from benchmarks.timing import FAIRGEN, run, spell
from fairgen.puzzles.minesweeper import Minesweeper
from fairgen.puzzles.nonogram import Nonogram

GENERATE = [*FAIRGEN, "generate"]
EXPERT = [*GENERATE, "minesweeper", "--preset", "expert", "--seed", "benchmark"]
NUMBA = [sys.executable, "-c", "import numba"]
TURNS = 21


def _cold(command, source):
    """The wall time with an empty cache."""
    with TemporaryDirectory() as folder:
        return run(command, PYTHONPATH=source, NUMBA_CACHE_DIR=folder).wall


def _short_commands():
    """Each job, with a command for each turn, since some seeds take longer than others."""
    for name, kind, preset in ("Expert", Minesweeper, "expert"), ("15x15 nonogram", Nonogram, "medium"):
        ids = [fairgen.generate(kind.preset(preset), seed=seed).id for seed in range(TURNS)]
        yield (
            f"`generate`, {name}",
            [[*GENERATE, kind.name, "--preset", preset, "--seed", seed] for seed in range(TURNS)],
        )
        for command in "check", "hint":
            yield f"`{command}`, {name}", [[*FAIRGEN, command, id] for id in ids]
    yield "`--help`", [[*FAIRGEN, "--help"]] * TURNS


def start_up():
    today, released = release.sources()
    yield "Command", "Median", "To `import numba`", "Slowest", f"{release.VERSION}, to `import numba`"
    for job, commands in _short_commands():
        ours, base = zip(*((_cold(command, today), run(NUMBA).wall) for command in commands), strict=True)
        before = median(_cold(command, released) for command in commands[:3])
        ratios = (f"{seconds / median(base):.2f}x" for seconds in (median(ours), max(ours), before))
        yield job, spell(median(ours)), *ratios


def long_jobs():
    yield "Command", "Cache empty", "Cache full", f"{release.VERSION}, empty", f"{release.VERSION}, full"
    jobs = {
        "1,000 Expert boards": ["minesweeper", "--preset", "expert", "--count", 1000, "--format", "json"],
        "100 nonograms at 30x30": [
            "nonogram",
            "--width",
            30,
            "--height",
            30,
            "--count",
            100,
            "--format",
            "json",
        ],
        "A fallback, Minesweeper 255x255": [
            "minesweeper",
            "--width",
            255,
            "--height",
            255,
            "--density",
            0.25,
        ],
        "A fallback, nonogram 255x255": ["nonogram", "--width", 255, "--height", 255],
    }
    for job, options in jobs.items():
        uses = []
        for source in release.sources():
            with TemporaryDirectory() as folder:
                command = [*GENERATE, *options, "--seed", "benchmark"]
                uses += [run(command, (0, 3), PYTHONPATH=source, NUMBA_CACHE_DIR=folder) for _ in range(2)]
        yield job, *(f"{spell(use.wall)}, {use.megabytes:.0f} MB" for use in uses)


def _pack(options, source=None):
    """The use of a command that writes a new file."""
    with TemporaryDirectory() as folder:
        command = [*EXPERT, *options, "--out", Path(folder, "pack.jsonl")]
        return run(command, (0, 3), PYTHONPATH=source or release.sources()[0])


def packs():
    for source in release.sources():
        _pack(["--count", 1000], source)
    yield "Job", "Result"
    for jobs in 1, 2:
        options = ["--count", 100_000, "--jobs", jobs]
        turns = [[_pack(options, source) for source in release.sources()] for _ in range(7)]
        ours, before = (median(use.wall for use in side) for side in zip(*turns, strict=True))
        yield (
            f"100,000 Expert boards, `--jobs {jobs}`",
            f"{spell(ours)}, {before / ours:.2f}x the speed of {release.VERSION}",
        )
    million = _pack(["--count", 1_000_000, "--jobs", 2]).megabytes
    yield (
        "Peak memory for 1,000,000",
        f"{million:.0f} MB, {million / turns[0][0].megabytes:.2f}x that of 100,000",
    )
    hard = {
        "A pack of 200 boards at 30x16/125": ["--mines", 125, "--count", 200],
        "10 million attempts at one 30x16/160": ["--mines", 160, "--attempts", 10_000_000],
    }
    for job, options in hard.items():
        one, two = (_pack([*options, "--jobs", jobs]).wall for jobs in (1, 2))
        with ThreadPoolExecutor(2) as pool:
            apart = max(use.wall for use in pool.map(_pack, [[*options, "--jobs", 1]] * 2))
        result = f"{one / two:.2f}x on two jobs: {spell(two)} against {spell(one)}"
        yield job, f"{result}; the machine allows {2 * one / apart:.2f}x"
