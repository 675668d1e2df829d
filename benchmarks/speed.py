"""CPU time for each fair board beside the peers, and for each cell across sizes."""

import gc
from functools import partial
from statistics import median, quantiles

import ms_toollib

import fairgen
from benchmarks import release
from benchmarks.timing import cpu_time, program, run, spell, wall_time
from fairgen.puzzles.minesweeper import Minesweeper
from fairgen.puzzles.nonogram import Nonogram

ROUNDS = 10  # each side takes turns, so that a slow spell of the machine falls on all of them


def tatham(name, game, boards):
    """Seconds a board, less the cost of starting the program."""
    many, one = (run([program(name), "--generate", count, game]).cpu for count in (boards + 1, 1))
    return (many - one) / boards


def toollib(sampler, boards):
    def lay():
        _, solvable = ms_toollib.laymine_solvable(
            sampler.height, sampler.width, sampler.mines, *sampler.start
        )
        assert solvable

    return cpu_time(lambda: [lay() for _ in range(boards)]) / boards


def mines(sampler, boards, with_toollib=False):
    game = f"{sampler.width}x{sampler.height}n{sampler.mines}"
    rivals = {"sgt-mines": partial(tatham, "sgt-mines", game, boards)}
    return rivals | ({"ms_toollib": partial(toollib, sampler, boards)} if with_toollib else {})


def pattern(side, boards):
    return {"sgt-pattern": partial(tatham, "sgt-pattern", f"{side}x{side}", boards)}


def calls(sampler, settings, indices):
    """The CPU time of single calls of `generate` together, and the wall time of each."""

    def generate(index):
        return fairgen.generate(sampler, seed="benchmark", index=index, strict=True, **settings).board

    each = []
    return cpu_time(each.extend, map(partial(wall_time, generate), indices)), each


def haswell():
    """Without the second variable, numba would still use every instruction that this machine has."""
    return peers(NUMBA_CPU_NAME="haswell", NUMBA_CPU_FEATURES="")


def peers(**environment):
    beginner, intermediate, expert = map(Minesweeper.preset, ("beginner", "intermediate", "expert"))
    dense, advanced, chain = Minesweeper(30, 16, 170), {"level": "advanced"}, {"level": "chain"}
    jobs = [
        ("Expert, `standard`", expert, {}, 2000, mines(expert, 50, True)),
        ("Expert, `advanced`", expert, advanced, 2000, mines(expert, 50)),
        ("Expert, `chain`", expert, chain, 1000, mines(expert, 50)),
        ("Intermediate, `standard`", intermediate, {}, 4000, mines(intermediate, 150, True)),
        ("Intermediate, `advanced`", intermediate, advanced, 4000, mines(intermediate, 150, True)),
        ("Beginner, `standard`", beginner, {}, 4000, mines(beginner, 500, True)),
        ("Beginner, `advanced`", beginner, advanced, 4000, mines(beginner, 500, True)),
        ("30x16/170 by the walk", dense, {"method": "walk"}, 30, mines(dense, 8)),
        ("Nonogram 15x15", Nonogram(15, 15), {}, 4000, pattern(15, 750)),
        ("Nonogram 30x30", Nonogram(30, 30), {}, 500, pattern(30, 30)),
        ("Nonogram 40x40", Nonogram(40, 40), {}, 20, pattern(40, 2)),
    ]
    yield "Job", "Mean", "99th percentile", "Peers", "To the faster peer", f"To {release.VERSION}"
    today, released = (release.process(source, **environment) for source in release.sources())
    with today, released:
        for job, sampler, settings, boards, rivals in jobs:
            for side in today, released:
                side.submit(calls, sampler, settings, range(boards)).result()  # to warm it
                side.submit(gc.freeze).result()  # or one collection of numba's objects falls on some row
            ours, before, each, theirs = 0.0, 0.0, [], dict.fromkeys(rivals, 0.0)
            for turn in range(ROUNDS):
                for first in range(turn * boards, (turn + 1) * boards, boards // 10):
                    work = calls, sampler, settings, range(first, first + boards // 10)
                    seconds, times = today.submit(*work).result()
                    ours, each = ours + seconds / boards / ROUNDS, each + times
                    before += released.submit(*work).result()[0] / boards / ROUNDS
                for name, rival in rivals.items():
                    theirs[name] += rival() / ROUNDS
            others = ", ".join(f"`{name}` {spell(seconds)}" for name, seconds in theirs.items())
            worst = quantiles(each, n=100, method="inclusive")[-1]
            ratios = f"{min(theirs.values()) / ours:.1f}x", f"{before / ours:.2f}x"
            yield job, spell(ours), spell(worst), others, *ratios


def sizes():
    sides = [(9, 9), (16, 16), (30, 16), (30, 30), (33, 17), (64, 64), (100, 100), (128, 128), (255, 255)]
    kinds = [(partial(Minesweeper, density=99 / 480), "standard", (30, 16)), (Nonogram, "line", (30, 30))]
    columns = []
    for make, level, base in kinds:
        times = {size: [] for size in sides}
        for turn in range(ROUNDS + 1):
            for size in sides:
                sampler = make(*size)
                attempts = range(turn * sampler.budget // 40, (turn + 1) * sampler.budget // 40)
                scan = partial(sampler.scan, 1, attempts, level, stop_at_fair=False)
                times[size].append(cpu_time(scan) / len(attempts) / (size[0] * size[1]))
        cell = {size: median(seconds[1:]) for size, seconds in times.items()}
        columns.append({size: _cell_row(make(*size), cell[size], cell[size] / cell[base]) for size in sides})
    yield (
        "Size",
        "Minesweeper, a cell",
        "To Expert",
        "Budget lasts",
        "Nonogram, a cell",
        "To 30x30",
        "Budget lasts",
    )
    for size in sides:
        yield "{}x{}".format(*size), *columns[0][size], *columns[1][size]


def _cell_row(sampler, seconds, ratio):
    budget = seconds * sampler.width * sampler.height * sampler.budget
    return f"{seconds * 1e9:.1f} ns", f"{ratio:.1f}x", f"{budget:.1f} s"
