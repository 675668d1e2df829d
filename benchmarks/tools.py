"""Hints, checks and calibration."""

import tracemalloc
from functools import partial
from statistics import mean, quantiles

import numpy as np

import fairgen
from benchmarks import release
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

    boards = [fairgen.Puzzle(EXPERT, EXPERT.draw(fairgen.Rng(1, attempt))) for attempt in range(1001)]
    _, *times = (cpu_time(partial(fairgen.check, exact=True), each) for each in boards)
    yield (
        "An exact check of a random Expert board",
        f"{spell(mean(times))}; slowest of 1,000, {spell(max(times))}",
    )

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


def _explaining(id):
    return cpu_time(fairgen.explain, *fairgen.parse(id))


def explanations():
    yield "Board", "100x100", "255x255", "Ratio", f"{release.VERSION}, 255x255", f"{release.VERSION}, ratio"
    kinds = {
        "Minesweeper, 12.3% mines": partial(Minesweeper, density=0.123),
        "Minesweeper, 20% mines": partial(Minesweeper, density=0.2),
        "Nonogram, noise at 0.8": partial(Nonogram, fill=0.8, style="noise"),
    }
    today, released = map(release.process, release.sources())
    with today, released:
        for name, make in kinds.items():
            # Each board is new to its process, which remembers the lines that it has solved.
            runs = [
                fairgen.generate_many(make(side, side), 3, seed=1, method="walk", mix=0)
                for side in (100, 255)
            ]
            pairs = [[each.id for each in pair] for pair in zip(*runs, strict=True)]
            ours, before = (
                np.sum([[side.submit(_explaining, id).result() for id in pair] for pair in chosen], axis=0)
                / len(chosen)
                for side, chosen in ((today, pairs), (released, pairs[:1]))
            )
            yield (
                name,
                *map(spell, ours),
                f"{ours[1] / ours[0]:.1f}x",
                spell(before[1]),
                f"{before[1] / before[0]:.1f}x",
            )
