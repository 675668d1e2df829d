"""Judging candidates, and passing over those that plainly have a second solution."""

from typing import cast

import numpy as np
from numpy.typing import NDArray

from fairgen import Grid
from fairgen.jit import helper, inline, kernel, stream
from fairgen.jit.bits import Line, Lines, load, lowest, nothing, some
from fairgen.puzzles.nonogram.kernels.drawing import make_canvas, paint
from fairgen.puzzles.nonogram.kernels.line import run_backward, run_forward
from fairgen.puzzles.nonogram.kernels.space import Space, copy_out, make_space, pack
from fairgen.puzzles.nonogram.kernels.sweeps import play

SCAN = 0  # fill `counts` with the cells undecided in each attempt
SCAN_TO_FAIR = 1  # the same, up to the first fair one
SEEK = 2  # put the first fair candidate in `solution`
SIFT = 3  # put there the first that has no plain second solution, fair or not

# numba would compile a function anew for each plain literal that is passed to it.
_ZERO, _ONE, _SEEK = cast("list[int]", np.array([0, 1, SEEK]))


@inline
def _destinations(line: Line, cell: Line, inside: Line) -> Line:
    """Where a filled cell could go with no change to its line's clue.

    From one end of a block it can go to the other, which slides the block. Alone, it can roam its gap.
    """
    rest = line ^ cell
    crowded = rest << 1 | rest >> 1
    if not some(cell & crowded):
        free = inside & ~(rest | crowded)
        return (run_forward(cell, free) | run_backward(cell, free)) ^ cell
    if not some(cell & rest << 1):
        return run_forward(cell, line) << 1 & inside & ~(line | line >> 1)
    if not some(cell & rest >> 1):
        return run_backward(cell, line) >> 1 & ~(line | line << 1)
    return line & 0


@helper
def _has_second_solution(space: Space) -> bool:
    """Whether two filled cells can move to the other corners of their rectangle, and keep all four clues."""
    grid, one = space.grid, nothing(space.grid) | 1
    in_row, in_column = (one << space.width) - 1, (one << space.height) - 1
    for top in range(space.height - 1):
        upper = load(grid, top)
        # The upper cell must end a block in its row, and begin one in its column.
        corners = upper & ~(upper << 1 & upper >> 1) & ~(load(grid, top - 1) if top else upper & 0)
        while some(corners):
            column = lowest(corners)
            corners &= corners - 1
            across = _destinations(upper, one << column, in_row)
            bottoms = (
                _destinations(load(grid, space.first_column + column), one << top, in_column) >> top << top
            )
            while some(bottoms):
                bottom = lowest(bottoms)
                bottoms &= bottoms - 1
                lower = load(grid, bottom)
                partners = across & lower
                while some(partners):
                    partner = lowest(partners)
                    partners &= partners - 1
                    upright = load(grid, space.first_column + partner)
                    if some(_destinations(lower, one << partner, in_row) & one << column) and some(
                        _destinations(upright, one << bottom, in_column) & one << top
                    ):
                        return True
    return False


@kernel
def scan(
    job: int,
    key: int,
    first: int,
    stride: int,
    attempts: int,
    like: Lines,
    smooth: bool,
    amount: int,
    exact: bool,
    counts: NDArray[np.int32],
    solution: Grid,
) -> int:
    """Do one of the jobs above. Returns the attempts made, or 0 if it seeks and finds none."""
    (height, width), seeking = solution.shape, job in (SEEK, SIFT)
    space, canvas = make_space(height, width, like), make_canvas(height, width)
    for done in range(attempts):
        paint(stream(key, first + done * stride), smooth, amount, canvas, space.cells)
        pack(space)
        if seeking and _has_second_solution(space):
            continue
        undecided = 0 if job == SIFT else play(space, exact)
        if not seeking:
            counts[done] = undecided
        if job != SCAN and undecided == 0:
            copy_out(space.cells, solution)
            return done + 1
    return 0 if seeking else attempts


@kernel
def seek_each(
    keys: NDArray[np.int64],
    attempts: int,
    like: Lines,
    smooth: bool,
    amount: int,
    exact: bool,
    made: NDArray[np.int32],
    solutions: Grid,
) -> None:
    """For each key, what a seek returns and its solution."""
    for at, key in enumerate(keys):
        made[at] = scan(_SEEK, key, _ZERO, _ONE, attempts, like, smooth, amount, exact, made, solutions[at])
