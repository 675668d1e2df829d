"""Drawing candidates and judging them."""

import numpy as np
from numpy.typing import NDArray

from fairgen import Grid
from fairgen.jit import State, brief_kernel, helper, inline, kernel, stream
from fairgen.jit.bits import Lines, count, load, nothing
from fairgen.puzzles.nonogram.colour_kernels.space import Space, begin, make_space
from fairgen.puzzles.nonogram.colour_kernels.sweeps import sweep_all
from fairgen.puzzles.nonogram.kernels.drawing import Canvas, Numbers, make_canvas, paint
from fairgen.puzzles.nonogram.kernels.space import copy_out, make_cells


@inline
def _highest_of_threes(values: Numbers, step: int, highest: Numbers) -> None:
    for at in range(len(highest)):
        highest[at] = max(values[at], values[np.uint64(at + step)], values[np.uint64(at + 2 * step)])


@helper
def _paint(state: State, amount: int, colours: int, canvas: Canvas, cells: Grid, solution: Grid) -> State:
    """The blobs of black and white. The highest random value in a cell's 3x3 then chooses its colour."""
    state = paint(state, np.bool_(True), amount, canvas, cells)  # type: ignore[arg-type]
    _highest_of_threes(canvas.values, 1, canvas.sums[:-2])
    _highest_of_threes(canvas.sums, canvas.width + 1, canvas.scores)
    for at in range(len(canvas.scores)):
        cells[at] *= 1 + ((canvas.scores[at] & 255) * colours >> 8)
    copy_out(cells, solution)
    return state


@brief_kernel
def draw(state: State, amount: int, colours: int, solution: Grid) -> State:
    height, width = solution.shape
    return _paint(state, amount, colours, make_canvas(height, width), make_cells(height, width), solution)


@helper
def _undecided(space: Space) -> int:
    total = 0
    for row in range(space.height):
        once = twice = nothing(space.allowed)
        for at in range(row, len(space.allowed), space.lines):
            twice |= once & load(space.allowed, at)
            once |= load(space.allowed, at)
        total += count(twice)
    return total


@kernel
def scan(
    key: int,
    first: int,
    stride: int,
    like: Lines,
    amount: int,
    colours: int,
    stop_at_fair: bool,
    counts: NDArray[np.int32],
    solution: Grid,
) -> int:
    """Fill `counts` with the cells undecided in each attempt. Returns the attempts made."""
    height, width = solution.shape
    space = make_space(height, width, colours + 1, like)
    canvas, cells = make_canvas(height, width), make_cells(height, width)
    for done in range(len(counts)):
        _paint(stream(key, first + done * stride), amount, colours, canvas, cells, solution)
        begin(space, solution, solution)
        sweep_all(space, np.bool_(False))
        counts[done] = _undecided(space)
        if stop_at_fair and counts[done] == 0:
            return done + 1
    return len(counts)
