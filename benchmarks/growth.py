"""Time and memory for each declared kind: at its usual size, at ten times the cells, and beyond."""

import re
import warnings
from pathlib import Path
from statistics import mean

import fairgen
from benchmarks import release
from benchmarks.timing import cpu_time, spell
from fairgen.core.registry import load
from fairgen.generating.warming import warm_kind

# Where ten times the cells would pass the largest size, a kind has two rows.
SIZES = {
    "sudoku": [9, 16],
    "calcudoku": [6, 9],
    "queens": [8, 16],
    "star-battle": [10, 16],
    "slitherlink": [(7, 7), (22, 22), (40, 40)],
    "bridges": [(10, 10), (30, 30)],
    "light-up": [(10, 10), (30, 30)],
    "hex-minesweeper": [(9, 9), (29, 28), (255, 255)],
    "wrap-minesweeper": [(9, 9), (29, 28), (255, 255)],
}
_MOST_BOARDS, _ENOUGH_SECONDS = 20, 10
_TOO_MANY_TO_EXPLAIN = 5000  # cells


def _megabytes():
    """This process's peak. The one from `getrusage` would begin at its parent's."""
    return int(re.search(r"VmHWM:\s*(\d+)", Path("/proc/self/status").read_text())[1]) / 1024


def _run(name, size):
    """In a process of its own, where the kernels are loaded first."""
    warnings.simplefilter("ignore")
    kind, results, making, hinting = load(name), [], [], []
    warm_kind(kind)
    sampler = kind(*size) if isinstance(size, tuple) else kind(size=size)
    while len(results) < _MOST_BOARDS and sum(making) + sum(hinting) < _ENOUGH_SECONDS:
        making.append(cpu_time(lambda: results.append(fairgen.generate(sampler, seed=len(results)))))
        hinting.append(cpu_time(fairgen.hint, *fairgen.parse(results[-1].id)))
    memory, cells = _megabytes(), results[0].board.solution.size
    explaining = spell(cpu_time(fairgen.explain, results[0])) if cells < _TOO_MANY_TO_EXPLAIN else ""
    fair = f"{sum(each.fair for each in results)} of {len(results)}"
    return fair, spell(mean(making)), spell(mean(hinting)), f"{memory:.0f} MB", explaining


def measure():
    yield "Kind", "Size", "Fair", "A board", "Its first hint", "Peak memory", "`explain`"
    for name, sizes in SIZES.items():
        for size in sizes:
            with release.process(release.sources()[0]) as process:
                figures = process.submit(_run, name, size).result()
            yield f"`{name}`", "{}x{}".format(*(size if isinstance(size, tuple) else (size, size))), *figures
