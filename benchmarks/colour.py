"""A colour candidate beside a black and white one."""

from functools import partial
from statistics import median

from benchmarks.speed import ROUNDS
from benchmarks.timing import cpu_time, spell
from fairgen.puzzles.nonogram import ColourNonogram, Nonogram


def measure():
    yield "Size", "Colours", "A candidate", "In black and white", "Times as dear", "Fair", "Budget lasts"
    for side, colours in (20, 1), (20, 2), (20, 4), (20, 15), (40, 4), (100, 4), (220, 4):
        samplers = ColourNonogram(side, side, colours), Nonogram(side, side)
        count, turns = min(4_000_000 // side**2, 8_000_000_000 // side**4 + 4), []
        for turn in range(ROUNDS + 1):  # the first one compiles
            scans = [partial(each.scan, turn, range(count), "line", stop_at_fair=False) for each in samplers]
            turns.append([cpu_time(scan) / count for scan in scans])
        yield (
            f"{side}x{side}",
            str(colours),
            *(spell(median(times)) for times in zip(*turns[1:], strict=True)),
            f"{median(coloured / plain for coloured, plain in turns[1:]):.1f}",
            f"{(scans[0]() == 0).mean():.0%}",
            f"{median(coloured for coloured, _ in turns[1:]) * samplers[0].budget:.1f} s",
        )
