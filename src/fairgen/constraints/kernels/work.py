"""What the kernels write on as they reason."""

from typing import NamedTuple

import numpy as np

from fairgen.constraints.arrays import Array, Net
from fairgen.jit import helper, inline, paste

OPEN, HELD, STRUCK = range(3)
"""The states of a fact. A claim that comes true gives its fact the state `1 + claim % 2`."""

TRAIL, FOUND, DUE = range(3)
"""The lists whose lengths are in `Work.lengths`."""

SUPPOSED = 3
"""The place there of the fact that was last refuted."""

INTACT, TRACED, LOGGED, CLOSERS, PATHS, CYCLES, BRANCHES = range(4, 11)
"""The counts that follow, for `loops.py`. INTACT is how much of the trail is as it last saw it."""

PATH_ROWS = 13


class Work(NamedTuple):
    state: Array
    truth: Array
    """The state of each fact in the solution."""

    slack: Array
    uses: Array
    """As in the net, but 0 for a part whose piece is away."""

    lengths: Array
    trail: Array
    """The claims that have come true, in order."""

    found: Array
    """Those that are about to."""

    due: Array
    """The parts to look at in the next round."""

    is_due: Array
    woken: Array

    proved: Array
    """For each fact, the state that a round of one rule gives it."""

    spare: Array
    """Room for one function at a time."""

    stack: Array
    """Room for one that calls those."""

    paths: Array
    """Those of the loop that was last looked at."""


@paste
def new_work(net: Net) -> Work:
    facts, parts = len(net.needs) * net.values, len(net.form)
    most = facts + len(net.data) + len(net.watchers) + 1
    return Work(
        np.zeros(facts, np.uint8),
        np.zeros(facts, np.uint8),
        net.slack.copy(),
        net.uses.copy(),
        np.zeros(BRANCHES + 1, np.int64),
        np.empty(facts, np.uint32),
        np.empty(most, np.uint32),
        np.empty(parts, np.uint32),
        np.zeros(parts, np.uint8),
        np.empty(len(net.watchers) + 1, np.uint32),
        np.zeros(facts, np.uint8),
        np.empty(3 * facts + 6 * len(net.needs), np.int32),
        np.empty(max(parts, facts), np.int32),
        np.empty((PATH_ROWS, max(facts, 3 * len(net.needs))), np.int32),
    )


@inline
def state_after(claim: int) -> int:
    return 1 + (claim & 1)


@inline
def say(work: Work, claim: int) -> None:
    """It comes true at the next `follow`."""
    work.found[work.lengths[FOUND]] = claim
    work.lengths[FOUND] += 1


@inline
def wake(work: Work, part: int) -> None:
    if not work.is_due[part]:
        work.is_due[part] = 1
        work.due[work.lengths[DUE]] = part
        work.lengths[DUE] += 1


@paste
def is_finished(net: Net, work: Work, part: int) -> bool:
    """An exact count that has no slack on either side has no open fact."""
    return bool(work.slack[part] | work.slack[net.twin[part]] == 0)


@helper
def wake_all(net: Net, work: Work, rules: int) -> None:
    """Each part of these rules that may have something to say."""
    for part in range(len(work.uses)):
        if work.slack[part] <= 0 and work.uses[part] & rules and not is_finished(net, work, part):
            wake(work, part)


@helper
def say_cells(net: Net, work: Work, cells: Array) -> None:
    for cell in range(net.board):
        if cells[cell] >= 0:
            say(work, 2 * (cell * net.values + cells[cell]))


@helper
def read_cells(net: Net, work: Work, cells: Array) -> None:
    for cell in range(net.board):
        for value in range(net.values):
            if work.state[cell * net.values + value] == HELD:
                cells[cell] = value


@helper
def is_cleared(net: Net, work: Work) -> bool:
    for cell in range(net.board):  # noqa: SIM110
        if work.slack[net.needs[cell]]:
            return False
    return True


@helper
def undo(net: Net, work: Work, mark: int) -> None:
    """Back to when the trail had that length."""
    for at in range(mark, work.lengths[TRAIL]):
        claim = work.trail[at]
        work.state[claim >> 1] = OPEN
        for watch in range(net.watch_starts[claim], net.watch_starts[claim + 1]):
            work.slack[net.watchers[watch]] += 1
    cut_trail(work, mark)


@inline
def cut_trail(work: Work, mark: int) -> None:
    work.lengths[TRAIL], work.lengths[INTACT] = mark, min(mark, work.lengths[INTACT])


@inline
def copy(source: Array, target: Array) -> None:
    for at in range(len(target)):
        target[at] = source[at]
