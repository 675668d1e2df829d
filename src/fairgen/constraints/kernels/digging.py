"""Digging by halves, which keeps the very pieces that trying them one by one would.

To settle a run of pieces, all that comes before and after it is on the board. Add its later half and settle
the earlier; undo that, add what was kept, and settle the later half. So most deductions are made once for
many pieces. Once the board is cleared, every piece that is left in the run can go.
"""

import numpy as np

from fairgen.constraints.arrays import AT_ONCE, BIT, NO_LIMIT, NO_VALUE, Array, Net, wide
from fairgen.constraints.kernels.one import follow
from fairgen.constraints.kernels.rounds import bits_of_one, has_sum, run_rounds
from fairgen.constraints.kernels.search import SOLVED, find_another, find_truth
from fairgen.constraints.kernels.work import (
    TRAIL,
    Work,
    copy,
    cut_trail,
    is_cleared,
    new_work,
    say,
    say_cells,
    undo,
    wake,
    wake_all,
)
from fairgen.jit import inline, kernel, paste

_DEAD_ENDS = 60  # in the search for a second solution
_SHORTEST_SHARED = 4  # pieces
_DEEPEST = 24  # halvings


@kernel
def dig(
    net: Net,
    rules: Array,
    known: Array,
    solution: Array,
    starts: Array,
    items: Array,
    surplus: int,
    kept: Array,
) -> bool:
    """Take each piece that can go out of `kept` and `known`, but no more than `surplus` given cells.

    A piece is a run of `items`. Each is a cell, or the complement of a part's number.
    """
    work, ones, nothing = new_work(net), AT_ONCE + bits_of_one(rules), np.empty(0, np.int64)
    if find_truth(net, work, known, solution) != SOLVED:
        return False
    has_slow_rules = False
    for row in range(len(rules)):
        has_slow_rules |= not rules[row, BIT] & ones
    others = known.copy()
    for item in items:
        if item >= 0:
            others[item] = NO_VALUE
    _take_away(work, items, starts[0], starts[-1])
    say_cells(net, work, others)
    wake_all(net, work, ones)

    runs, depth, first, end = np.empty((_DEEPEST, 3), np.int64), 0, 0, len(kept)
    # To copy the state back is quicker than to undo the long trail of half a run.
    states, slacks = (
        np.empty((_DEEPEST, len(work.state)), np.uint8),
        np.empty((_DEEPEST, len(work.slack)), np.int32),
    )
    while True:
        follow(net, work, ones, NO_VALUE, NO_LIMIT)
        is_single = end - first <= 1
        # Sums cost too much to apply to a run that they will seldom clear, and suppositions to a short one.
        if has_slow_rules and not is_cleared(net, work):
            pays = is_single or (end - first >= _SHORTEST_SHARED and not has_sum(rules))
            if pays and not (has_sum(rules) and _is_ambiguous(net, work)):
                run_rounds(net, work, rules, ones, nothing, nothing)
        can_go = is_cleared(net, work)
        if not (can_go or is_single):
            runs[depth, 0], runs[depth, 1], runs[depth, 2] = first, end, work.lengths[TRAIL]
            copy(work.state, states[depth])
            copy(work.slack, slacks[depth])
            depth += 1
            middle = (first + end) // 2
            _add(net, work, known, starts, items, kept, middle, end, ones)
            end = middle
            continue
        for piece in range(first, end if can_go else first):
            surplus = _let_go(known, items[starts[piece] : starts[piece + 1]], surplus, kept[piece:])
        if depth == 0:
            return True
        depth -= 1
        copy(states[depth], work.state)
        copy(slacks[depth], work.slack)
        cut_trail(work, runs[depth, 2])
        first, end = end, runs[depth, 1]
        _take_away(work, items, starts[first], starts[end])
        _add(net, work, known, starts, items, kept, runs[depth, 0], first, ones)


@inline
def _add(
    net: Net,
    work: Work,
    known: Array,
    starts: Array,
    items: Array,
    kept: Array,
    first: int,
    end: int,
    ones: int,
) -> None:
    for piece in range(first, end):
        for at in range(starts[piece], starts[piece + 1] if kept[piece] else 0):
            item = items[at]
            if item < 0:
                work.uses[~item] = net.uses[~item]
                if work.uses[~item] & ones:
                    wake(work, ~item)
            elif known[item] >= 0:
                say(work, 2 * (item * net.values + known[item]))


@inline
def _let_go(known: Array, items: Array, surplus: int, kept: Array) -> int:
    """Of the piece that is first in `kept`, unless it has too many given cells. Returns the surplus."""
    left = surplus
    for item in items:
        left -= item >= 0 and known[item] >= 0
    if left < 0:
        return surplus
    kept[0] = False
    for item in items:
        if item >= 0:
            known[item] = NO_VALUE
    return left


@inline
def _take_away(work: Work, items: Array, first: int, end: int) -> None:
    for at in range(first, end):
        if items[at] < 0:
            work.uses[~items[at]] = 0


@paste
def _is_ambiguous(net: Net, work: Work) -> bool:
    """Most pieces stay for this reason, which a short search shows far sooner than the slow rules fail."""
    mark = work.lengths[TRAIL]
    outcome = find_another(net, work, wide(_DEAD_ENDS))
    undo(net, work, mark)
    return outcome == SOLVED
