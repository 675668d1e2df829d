"""The rules one round at a time, for a profile. Elsewhere the columns see what the rows have just found."""

import numpy as np
from numpy.typing import NDArray

from fairgen import Grid
from fairgen.jit import helper, kernel
from fairgen.jit.bits import Lines, lanes, load, load_bundle, lowest, some, store
from fairgen.puzzles.nonogram.kernels.line import solve_lines
from fairgen.puzzles.nonogram.kernels.space import Space, read_out
from fairgen.puzzles.nonogram.kernels.sweeps import decide, set_up


@helper
def _round(space: Space, exact: bool, news: Lines) -> bool:
    """Apply a rule to every line, and only then decide the cells. Says whether there were any."""
    for line in range(0, space.lines, lanes(news)):
        unknown = load_bundle(space.fillable, line) & load_bundle(space.clearable, line)
        filled = empty = unknown
        if some(unknown):
            size = space.width if line < space.first_column else space.height
            filled, empty = solve_lines(space, line, size, exact)
        store(news, line, unknown & ~filled)
        store(news, space.lines + line, unknown & ~empty)
    moved = False
    for at in range(2 * space.lines):
        cells, (value, line) = load(news, at), divmod(at, space.lines)
        while some(cells):
            if line < space.first_column:
                decide(space, line, lowest(cells), value)
            else:
                decide(space, lowest(cells), line - space.first_column, value)
            cells &= cells - 1
            moved = True
    return moved


@kernel
def count_rounds(
    like: Lines, solution: Grid, clues: NDArray[np.uint8], known: Grid, rounds: NDArray[np.int64]
) -> None:
    """Fill in `known`, and add to the rounds of `overlap`, and of `line` if there is room for it."""
    space = set_up(like, solution, clues, known)
    news, rule = np.empty(2 * space.lines, like.dtype), 0
    while rule < min(len(rounds), 2):
        moved = _round(space, rule > 0, news)
        rounds[rule] += moved
        rule = 0 if moved else rule + 1
    read_out(space, known)
