"""Boards as hard as asked, and covers."""

from functools import partial
from statistics import mean

import fairgen
from benchmarks.speed import ROUNDS, tatham
from benchmarks.timing import cpu_time, spell
from fairgen.generating.covering import boards_per_click
from fairgen.puzzles.minesweeper import Minesweeper
from fairgen.puzzles.nonogram import Nonogram

EXPERT = Minesweeper.preset("expert")


def measure():
    yield "Board", "Band", "Met", "Attempts, mean and most", "Mean", "In the peer's boards"
    jobs = [
        ("Evil", Minesweeper.preset("evil"), "pair", 20, ("sgt-mines", "30x20n130", 50)),
        ("Expert", EXPERT, "triple", 4, ("sgt-mines", "30x16n99", 50)),
        ("Expert", EXPERT, "3bv", 250, ("sgt-mines", "30x16n99", 50)),
        ("Nonogram 15x15", Nonogram(15, 15), "sweeps", 25, None),
    ]
    for job, sampler, name, low, peer in jobs:
        fairgen.warm_up(sampler)
        generate = partial(fairgen.generate, sampler, bands={name: (low, None)}, method="steer")
        results, ours, theirs = [], 0.0, 0.0
        for turn in range(ROUNDS):
            ours += cpu_time(results.extend, (generate(seed=seed) for seed in range(turn, 100, ROUNDS))) / 100
            theirs += tatham(*peer) / ROUNDS if peer else 0
        attempts = [each.attempts for each in results]
        met, tried = sum(not each.missed for each in results), f"{mean(attempts):,.0f}; {max(attempts):,}"
        yield (
            job,
            f"`{name}={low}:`",
            f"{met} of 100",
            tried,
            spell(ours),
            f"{ours / theirs:.1f}" if peer else "",
        )


def covers():
    yield "Depth", "Layouts", "Different boards for a click", "Mean 3BV", "CPU time"
    for depth in 1, 5, 20:
        make = partial(fairgen.cover, EXPERT, depth=depth, seed="demo")
        layouts, seconds = make(), cpu_time(make)
        boards, clicks = boards_per_click(layouts), mean(each.metrics["3bv"] for each in layouts)
        yield (
            str(depth),
            str(len(layouts)),
            f"{boards.min()} to {boards.max()}",
            f"{clicks:.0f}",
            spell(seconds),
        )
    plain = mean(each.metrics["3bv"] for each in fairgen.generate_many(EXPERT, 1000, seed="demo"))
    yield "Ordinary boards", "", "", f"{plain:.0f}", ""
