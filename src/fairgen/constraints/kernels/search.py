"""Searching for a solution: to draw one, to guide the rules, or to show that a board has a second."""

from fairgen.constraints.arrays import ALIEN, EVERY, NO_LIMIT, NO_VALUE, Array, Net, wide
from fairgen.constraints.kernels.one import follow
from fairgen.constraints.kernels.work import (
    HELD,
    OPEN,
    STRUCK,
    TRAIL,
    Work,
    copy,
    cut_trail,
    new_work,
    read_cells,
    say,
    say_cells,
    undo,
    wake_all,
)
from fairgen.jit import State, below, helper, kernel, paste, stream

SOLVED, NONE, GAVE_UP = range(3)

_DEAD_ENDS = 50  # in a first attempt. The next may meet twice as many, the third three times, and so on
_ATTEMPTS_AT_TRUTH = 40


@kernel
def draw(net: Net, key: int, attempt: int, solution: Array) -> int:
    """Seeds rest on every choice that this makes, so none may change."""
    work = new_work(net)
    outcome = search(net, work, stream(key, attempt), _DEAD_ENDS * (attempt + 1))
    read_cells(net, work, solution)
    return outcome


@kernel
def count_solutions(net: Net, known: Array, first: Array, second: Array) -> int:
    """Up to two, which it writes down, or -1 if the search is not short."""
    work = new_work(net)
    outcome = find_truth(net, work, known, first)
    if outcome != SOLVED:
        return 0 if outcome == NONE else -1
    for fact in range(net.board * net.values):
        if work.truth[fact] == HELD:
            first[fact // net.values] = fact % net.values
    say_cells(net, work, known)
    outcome = find_another(net, work, wide(_DEAD_ENDS * _ATTEMPTS_AT_TRUTH))
    read_cells(net, work, second)
    return -1 if outcome == GAVE_UP else 1 + (outcome == SOLVED)


@paste
def find_truth(net: Net, work: Work, known: Array, solution: Array) -> int:
    """Fill in `work.truth` with a solution that has the values of both grids."""
    for cell in range(net.board):
        if known[cell] == ALIEN or solution[cell] == ALIEN:
            return GAVE_UP
    for attempt in range(_ATTEMPTS_AT_TRUTH):
        say_cells(net, work, known)
        say_cells(net, work, solution)
        outcome = search_truth(net, work, attempt)
        if outcome != GAVE_UP:
            return outcome
    return GAVE_UP


@paste
def search_truth(net: Net, work: Work, attempt: int) -> int:
    """One attempt at `work.truth`, from what has been said. It then takes all of that back."""
    outcome = search(net, work, stream(wide(0), attempt), _DEAD_ENDS * (attempt + 1))
    if outcome == SOLVED:
        copy(work.state, work.truth)
    copy(net.slack, work.slack)
    work.state[:] = OPEN
    cut_trail(work, 0)
    return outcome


@paste
def find_another(net: Net, work: Work, dead_ends: int) -> int:
    """A solution with another board than the truth's. The search comes to the truth itself last of all."""
    if search(net, work, stream(wide(0), wide(0)), dead_ends) == SOLVED:
        for fact in range(len(work.state)):
            if work.state[fact] != work.truth[fact]:
                return SOLVED if fact < net.board * net.values else GAVE_UP
        return NONE
    return GAVE_UP


@helper
def search(net: Net, work: Work, random: State, dead_ends: int) -> int:
    """Decide a cell that has the fewest values left, and follow every constraint, until all are decided.

    Values are random unless the truth is known. Then the first strays from it, and the rest keep to it.
    """
    marks, depth = work.stack, 0
    wake_all(net, work, EVERY)
    while True:
        if follow(net, work, EVERY, NO_VALUE, NO_LIMIT):
            cell = _tightest(net, work)
            if cell < 0:
                return SOLVED
            random, skips = below(random, work.slack[net.needs[cell]] + 1)
            marks[depth] = work.lengths[TRAIL]
            say(work, 2 * _choose(net, work, cell, skips, depth > 0))
            depth += 1
        elif depth == 0:
            return NONE
        elif dead_ends == 0:
            return GAVE_UP
        else:
            dead_ends -= 1
            depth -= 1
            choice = work.trail[marks[depth]]
            undo(net, work, wide(marks[depth]))
            say(work, choice ^ 1)


@paste
def _tightest(net: Net, work: Work) -> int:
    best, fewest = -1, net.values
    for cell in range(len(net.needs)):
        others = work.slack[net.needs[cell]]
        if 0 < others < fewest:
            best, fewest = cell, others
            if others == 1:
                break
    return best


@paste
def _choose(net: Net, work: Work, cell: int, skips: int, has_strayed: bool) -> int:
    chosen = -1
    for fact in range(cell * net.values, (cell + 1) * net.values):
        if work.state[fact] == OPEN:
            if work.truth[fact] == (HELD if has_strayed else STRUCK):
                return fact
            chosen = fact if skips == 0 else chosen
            skips -= 1
    return chosen
