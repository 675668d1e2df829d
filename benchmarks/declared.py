"""The declared kinds but Sudoku, beside Simon Tatham's."""

import gc
import subprocess
from collections import Counter

import fairgen
from benchmarks.speed import ROUNDS, calls, tatham
from benchmarks.timing import program, spell
from fairgen.puzzles.bridges import Bridges
from fairgen.puzzles.calcudoku import Calcudoku
from fairgen.puzzles.light_up import LightUp
from fairgen.puzzles.minesweeper import HexMinesweeper, WrapMinesweeper
from fairgen.puzzles.queens import Queens
from fairgen.puzzles.slitherlink import Slitherlink
from fairgen.puzzles.star_battle import StarBattle

# Our sampler, grade and boards in a round; his program, game and boards in a round.
JOBS = [
    (Slitherlink(), "easy", 100, "sgt-loopy", "7x7t0de", 100),
    (Slitherlink(), "medium", 100, "sgt-loopy", "7x7t0dn", 100),
    (Slitherlink(), "hard", 100, "sgt-loopy", "7x7t0dh", 100),
    (Slitherlink(), "expert", 30, "sgt-loopy", "7x7t0dh", 100),
    (Slitherlink(30, 20), None, 1, "sgt-loopy", "30x20t0dh", 1),
    (Bridges(), None, 50, "sgt-bridges", "10x10i30e10m2d0", 500),
    (Bridges(), "medium", 20, "sgt-bridges", "10x10i30e10m2d2", 100),
    (Bridges(), "hard", 5, "sgt-bridges", "10x10i30e10m2d2", 100),
    (Bridges(25, 25), None, 1, "sgt-bridges", "25x25i30e10m2d2", 10),
    (HexMinesweeper.preset("expert"), None, 100, "sgt-mines", "30x16n99", 30),
    (WrapMinesweeper.preset("expert"), None, 300, "sgt-mines", "30x16n99", 30),
    (LightUp(7, 7), "easy", 100, "sgt-lightup", "7x7b20s2d0", 200),
    (LightUp(), "easy", 100, "sgt-lightup", "10x10b20s2d0", 100),
    (LightUp(), "medium", 50, "sgt-lightup", "10x10b20s2d1", 30),
    (LightUp(), "hard", 20, "sgt-lightup", "10x10b20s2d2", 10),
    (LightUp(14, 14), "hard", 20, "sgt-lightup", "14x14b20s2d2", 3),
    (Calcudoku(), "easy", 100, "sgt-keen", "6dn", 100),
    (Calcudoku(), "medium", 100, "sgt-keen", "6dh", 100),
    (Calcudoku(), "hard", 20, "sgt-keen", "6dx", 20),
    (Calcudoku(9), "easy", 5, "sgt-keen", "9dn", 5),
    (Calcudoku(9), "medium", 20, "sgt-keen", "9dh", 20),
    (Queens(), None, 5, None, None, 0),
    (Queens(12), None, 3, None, None, 0),
    (StarBattle(), None, 4, None, None, 0),
]
SAMPLES = {
    "sgt-loopy": [f"7x7t0d{difficulty}" for difficulty in "enth"] + ["10x10t0dh"],
    "sgt-bridges": [f"10x10i30e10m2d{difficulty}" for difficulty in range(3)],
    "sgt-lightup": [f"10x10b20s2d{difficulty}" for difficulty in range(3)],
    "sgt-keen": [f"6d{difficulty}" for difficulty in "enhxu"],
}
GRADES = "easy", "medium", "hard", "expert"


def measure():
    yield "Board", "Each", "Slowest", "Tatham's", "Times as fast"
    for sampler, grade, boards, name, game, theirs in JOBS:
        fairgen.warm_up(sampler)
        gc.freeze()  # or one collection of numba's objects falls on some row
        seconds, times = Counter(), []
        for turn in range(ROUNDS):
            total, each = calls(sampler, {"grade": grade}, range(turn * boards, (turn + 1) * boards))
            times += each
            seconds.update(ours=total / boards / ROUNDS, his=theirs and tatham(name, game, theirs) / ROUNDS)
        ours, his = seconds.values()
        size = "x".join(str(getattr(sampler, side, None) or sampler.size) for side in ("width", "height"))
        beside = (f"{spell(his)} at `{game}`", f"{his / ours:.2f}") if his else ("", "")
        yield f"`{sampler.name}` {size}" + f", {grade}" * bool(grade), spell(ours), spell(max(times)), *beside


def shares():
    """Of 200 of his puzzles, how many the rules of each grade clear."""
    yield "His puzzles", *GRADES
    for name, games in SAMPLES.items():
        for game in games:
            ids = subprocess.check_output([program(name), "--generate", "200", f"{game}#1"], text=True)
            puzzles = fairgen.parse(ids)
            solver = puzzles[0].sampler.solver
            levels = solver.grades.values() if solver.grades else solver.levels
            fair = (
                sum(fairgen.check(each, level=level).verdict == "fair" for each in puzzles)
                for level in levels
            )
            yield f"`{name} {game}`", *(f"{count / 2:.1f}%" for count in fair)
