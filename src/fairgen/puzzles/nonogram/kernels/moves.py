"""The walk's move, which swaps a filled cell with an unlike one, and its loop."""

from fairgen import UNKNOWN, Grid
from fairgen.jit import State, below, brief_kernel, helper, inline, kernel, stream
from fairgen.jit.bits import Lines
from fairgen.puzzles.nonogram.kernels.space import Space, copy_in, make_space, pack, read_out
from fairgen.puzzles.nonogram.kernels.sweeps import play

_SMOOTH_TRIES = 6


@inline
def _exposure(solution: Grid, cell: int) -> int:
    """How many of a cell's four sides lie on an outline."""
    height, width = solution.shape
    row, column = divmod(cell, width)
    above, beneath = solution[max(row - 1, 0), column], solution[min(row + 1, height - 1), column]
    left, right = solution[row, max(column - 1, 0)], solution[row, min(column + 1, width - 1)]
    own = solution[row, column]
    return int(above != own) + int(beneath != own) + int(left != own) + int(right != own)


@helper
def _choose(
    state: State, solution: Grid, known: Grid, aimed: bool, smooth: bool, unlike: int
) -> tuple[State, int]:
    """A cell that is not `unlike`, unknown if `aimed`. For a smooth grid, the most exposed of a few."""
    best, tries = -1, _SMOOTH_TRIES if smooth else 1
    while tries:
        state, cell = below(state, solution.size)
        if solution.flat[cell] != unlike and (not aimed or known.flat[cell] == UNKNOWN):
            tries -= 1
            if best < 0 or _exposure(solution, cell) > _exposure(solution, best):
                best = cell
    return state, best


@helper
def _choose_pair(
    state: State, solution: Grid, known: Grid, aimed: bool, smooth: bool
) -> tuple[State, int, int]:
    """There is always such a pair, since a line whose unknown cells were all alike would be decided."""
    state, filled = _choose(state, solution, known, aimed, smooth, 0)
    state, other = _choose(state, solution, known, aimed, smooth, int(solution.flat[filled]))
    return state, filled, other


@brief_kernel
def nudge(state: State, smooth: bool, solution: Grid, known: Grid, aimed: bool) -> State:
    state, one, other = _choose_pair(state, solution, known, aimed, smooth)
    solution.flat[one], solution.flat[other] = solution.flat[other], solution.flat[one]
    return state


@inline
def _judge(space: Space, solution: Grid, exact: bool) -> int:
    copy_in(space, solution)
    pack(space)
    return play(space, exact)


@kernel
def walk(
    key: int,
    first: int,
    steps: int,
    smooth: bool,
    like: Lines,
    exact: bool,
    climb: bool,
    solution: Grid,
    known: Grid,
) -> tuple[int, int]:
    """Walk `solution` in place. Returns the cells undecided and the steps taken."""
    space = make_space(solution.shape[0], solution.shape[1], like)
    undecided = _judge(space, solution, exact)
    read_out(space, known)
    for taken in range(steps):
        if climb and undecided == 0:
            return 0, taken
        _, filled, empty = _choose_pair(stream(key, first + taken), solution, known, climb, smooth)
        solution.flat[filled], solution.flat[empty] = 0, 1
        after = _judge(space, solution, exact)
        if after > undecided:
            solution.flat[filled], solution.flat[empty] = 1, 0
        else:
            undecided = after
            read_out(space, known)
    return undecided, steps
