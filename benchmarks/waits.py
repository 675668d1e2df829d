"""The jobs that could keep somebody waiting, each beside the last release."""

import gc
import sys
import time
import warnings
from collections import deque
from functools import partial
from statistics import median
from tempfile import TemporaryDirectory

import numpy as np

import fairgen
from benchmarks import release
from benchmarks.serving import first_clicks, running
from benchmarks.timing import cpu_time, run, spell
from fairgen.puzzles.minesweeper import Minesweeper
from fairgen.puzzles.nonogram import ColourNonogram

_SCRIPT = """
import fairgen
from fairgen.puzzles.minesweeper import Minesweeper
expert = Minesweeper.preset("expert")
"""
SCRIPTS = {
    "a loop of `generate`": f"{_SCRIPT}for seed in range(2500):\n    fairgen.generate(expert, seed=seed)",
    "`generate_many`": f"{_SCRIPT}list(fairgen.generate_many(expert, 2500, seed=1))",
}


def _first_board(source):
    with TemporaryDirectory() as cache:
        began = time.perf_counter()
        with running(NUMBA_CACHE_DIR=cache, PYTHONPATH=source) as port:
            ((_, _, board),) = first_clicks(port, [1])
            return time.perf_counter() - began, board


def _script(code, source):
    return run([sys.executable, "-c", code], PYTHONPATH=source).wall


def _beginners(seed):
    boards = partial(fairgen.generate_many, Minesweeper.preset("beginner"), seed=seed)
    return cpu_time(deque, boards(20_000), 0) / 20_000, [each.id for each in boards(300)]


def _large(density, settings, seed):
    generate, results = partial(fairgen.generate, Minesweeper(160, 160, density=density), **settings), []
    return cpu_time(lambda: results.append(generate(seed=seed))), results[0].id


def _long_lines(seed):
    scan, counts = partial(ColourNonogram(220, 220).scan, seed, range(4), "line", stop_at_fair=False), []
    return cpu_time(lambda: counts.extend(scan())) / 4, counts


def _prepare():
    for sampler in Minesweeper(), ColourNonogram(220, 220):
        fairgen.warm_up(sampler)
    gc.freeze()  # or one collection of numba's objects falls on some row


def _row(job, ours, before):
    return job, spell(ours), spell(before), f"{before / ours:.1f}x"


def measure():
    yield "Job", "Time", release.VERSION, "Times as fast"
    today, released = release.sources()
    numba = median(_script("import numba", today) for _ in range(9))
    starts, (before, board) = [_first_board(today) for _ in range(5)], _first_board(released)
    assert {each for _, each in starts} == {board}
    ours = median(seconds for seconds, _ in starts)
    job = f"From `serve` with an empty cache to a first Expert board: {ours / numba:.1f}x `import numba`"
    yield _row(job, ours, before)
    for name, code in SCRIPTS.items():
        turns = [[_script(code, source) for source in (today, released)] for _ in range(10)][1:]
        yield _row(
            f"A whole script of 2,500 Expert boards, by {name}", *map(median, zip(*turns, strict=True))
        )
    steering = {"method": "steer", "bands": {"3bv": (7500, None)}, "mix": 2000}
    jobs = [
        ("Each Beginner board of `generate_many`", _beginners, 20),
        ("The walk at 160x160 and 24% mines", partial(_large, 0.24, {"method": "walk"}), 5),
        (
            "Steering 3BV at 160x160 and 18% mines, with 2,000 mixing steps",
            partial(_large, 0.18, steering),
            5,
        ),
        ("A colour candidate at 220x220", _long_lines, 10),
    ]
    with release.process(today) as one, release.process(released) as other:
        for side in one, other:
            side.submit(_prepare).result()
        for job, work, seeds in jobs:
            turns = [[side.submit(work, seed).result() for side in (one, other)] for seed in range(seeds)]
            assert all(ours[1] == theirs[1] for ours, theirs in turns), "the boards differ"
            yield _row(job, *(sum(turn[side][0] for turn in turns) / seeds for side in (0, 1)))


def _explaining(side, fill, seed):
    """The steps of a seed's first candidate, fair or not, and their time."""
    with warnings.catch_warnings(action="ignore"):
        puzzle, found = fairgen.generate(ColourNonogram(side, side, fill=fill), seed=seed, attempts=1), []
    gc.freeze()
    return cpu_time(lambda: found.append(fairgen.explain(puzzle, level="line"))), len(found[0].steps)


def colour_explanations():
    yield (
        "Fill",
        "70x70",
        "220x220",
        "Ratio",
        "Ratio of steps",
        *(f"{release.VERSION}, {each}" for each in ("220x220", "ratio")),
    )
    today, released = map(release.process, release.sources())
    with today, released:
        for fill in 0.9, 0.8, 0.7:
            sums = []
            for process, seeds in (today, 5), (released, 2):
                turns = [
                    [process.submit(_explaining, side, fill, seed).result() for side in (70, 220)]
                    for seed in range(seeds)
                ]
                sums.append(np.mean(turns, axis=0).T)
            ((small, large), steps), ((small_before, large_before), _) = sums
            ratios = f"{large / small:.1f}x", f"{steps[1] / steps[0]:.1f}x"
            yield (
                str(fill),
                spell(small),
                spell(large),
                *ratios,
                spell(large_before),
                f"{large_before / small_before:.1f}x",
            )
