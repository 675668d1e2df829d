"""Hints, checks and calibration."""

import tracemalloc
from functools import partial
from statistics import mean, quantiles

import fairgen
from benchmarks.timing import cpu_time, spell
from fairgen.puzzles.minesweeper import Minesweeper
from fairgen.puzzles.nonogram import Nonogram

EXPERT = Minesweeper.preset("expert")


def hint_times(games):
    """Every hint of whole games, played with flags, which each hint must first prove."""
    for result in fairgen.generate_many(EXPERT, games, seed="benchmark"):
        puzzle = result.puzzle
        marks = puzzle.first_view().known
        while hint := fairgen.hint(puzzle, marks):
            yield cpu_time(fairgen.hint, puzzle, marks)
            for cell, value in hint.cells.items():
                marks[cell] = value


def measure():
    yield "Job", "CPU time"
    times = list(hint_times(10))
    worst = quantiles(times, n=100)[-1]
    yield ("A hint on Expert", f"{spell(mean(times))}; 99th percentile {spell(worst)}")

    for name, sampler, format in [
        ("Minesweeper", Minesweeper(100, 100, 1600), "tatham"),
        ("Minesweeper with no start", Minesweeper(100, 100, 1600), "grid"),
        ("nonogram from its clues", Nonogram(100, 100, 0.7), "nin"),
    ]:
        data = next(each for each in sampler.formats() if each.name == format).write(
            fairgen.generate(sampler, seed=1).puzzle
        )

        def check(data=data):
            assert fairgen.check(*fairgen.parse(data)).verdict == "fair"

        check()
        seconds = cpu_time(check)
        yield f"Read and check a 100x100 {name}", spell(seconds)

    calibrate = partial(fairgen.calibrate, EXPERT, jobs=1)
    seconds = cpu_time(lambda: calibrate(samples=10**6))
    peaks = []
    for samples in 10**5, 10**6:
        tracemalloc.start()
        calibrate(samples=samples)
        peaks.append(tracemalloc.get_traced_memory()[1] // 1024)
        tracemalloc.stop()
    result = f"{spell(seconds)}, in {peaks[1]} kB ({peaks[0]} kB for 100,000)"
    yield "Calibrate on a million Expert candidates", result
