"""Sudoku, beside Simon Tatham's Solo and QQWing."""

import gc
from collections import Counter
from pathlib import Path
from statistics import mean
from tempfile import TemporaryDirectory

import fairgen
from benchmarks.speed import ROUNDS, calls, tatham
from benchmarks.timing import FAIRGEN, program, run, spell
from fairgen.puzzles.sudoku import Sudoku

# The size, our settings and boards in a round; Solo's game and QQWing's difficulty; their boards in a round.
JOBS = [
    (9, {"level": "hidden"}, 400, "3x3db", "easy", 200),
    (9, {"grade": "hard"}, 30, "3x3di", "intermediate", 30),
    (9, {"grade": "expert"}, 50, "3x3da", "expert", 10),
    (6, {"level": "hidden"}, 400, "2x3db", None, 400),
    (12, {"level": "hidden"}, 100, "3x4db", None, 30),
    (16, {"level": "hidden"}, 30, "4x4db", None, 5),
    (16, {"grade": "hard"}, 3, "4x4di", None, 3),
    (16, {"grade": "expert"}, 3, "4x4da", None, 2),
]


def qqwing(difficulty, boards):
    """Seconds a board, less the cost of starting the program."""
    command = [
        program("qqwing", "qqwing"),
        "--symmetry",
        "rotate180",
        "--difficulty",
        difficulty,
        "--generate",
    ]
    return (run([*command, boards + 1]).cpu - run([*command, 1]).cpu) / boards


def measure():
    yield "Sudoku", "Givens", "Each", "Slowest", "`sgt-solo`", "Times as fast", "`qqwing`", "Times as fast"
    for size, settings, boards, game, difficulty, theirs in JOBS:
        sampler = Sudoku(size=size)
        givens = mean(
            int(each.board.given.sum()) for each in fairgen.generate_many(sampler, boards, **settings)
        )
        gc.freeze()  # or one collection of numba's objects falls on some row
        seconds, times = Counter(), []
        for turn in range(ROUNDS):
            total, each = calls(sampler, settings, range(turn * boards, (turn + 1) * boards))
            times += each
            seconds.update(ours=total / boards / ROUNDS, solo=tatham("sgt-solo", game, theirs) / ROUNDS)
            seconds.update(qqwing=qqwing(difficulty, min(theirs, 20)) / ROUNDS if difficulty else 0)
        ours, solo, other = seconds.values()
        yield (
            "{0}x{0}, `--{1} {2}`".format(size, *next(iter(settings.items()))),
            f"{givens:.0f}",
            spell(ours),
            spell(max(times)),
            f"{spell(solo)} at `{game}`",
            f"{solo / ours:.1f}",
            *((f"{spell(other)} at `{difficulty}`", f"{other / ours:.1f}") if difficulty else ("", "")),
        )


def commands():
    yield "Command", "Time", "To `import numba`"
    with TemporaryDirectory() as folder:
        lines, pack, book = (Path(folder, name) for name in ("many.sdm", "pack.jsonl", "book.pdf"))
        jobs = {
            "One easy Sudoku, with no compiler": [["generate", "sudoku", "--grade", "easy", "--seed", 1]],
            "10,000 as lines": [["generate", "sudoku", "--count", 10_000, "--seed", 1, "--out", lines]],
            "`check --exact` of those": [["check", lines, "--exact"]],
            "A book of 100, by two commands": [
                ["generate", "sudoku", "--seed", "book", "--count", 100, "--out", pack],
                ["book", pack, "--out", book],
            ],
        }
        fairgen.warm_up(Sudoku())
        for job, steps in jobs.items():
            seconds = sum(run([*FAIRGEN, *step]).wall for step in steps)
            yield job, spell(seconds), f"{seconds / run([FAIRGEN[0], '-c', 'import numba']).wall:.1f}x"
