"""The rule One, a round at a time."""

from typing import Any

import numpy as np

from fairgen.constraints.arrays import AT_ONCE, EVERY, LIMIT, LOOP, NO_VALUE, TABLE, Net, wide
from fairgen.constraints.kernels.links import look_at_network
from fairgen.constraints.kernels.loops import look_at_loop
from fairgen.constraints.kernels.work import (
    DUE,
    FOUND,
    OPEN,
    STRUCK,
    TRAIL,
    Work,
    is_finished,
    say,
    state_after,
)
from fairgen.jit import helper, inline, paste


@helper
def follow(net: Net, work: Work, rules: int, value: int, rounds: int) -> bool:
    """Take in what has been said, then apply the parts of `rules` for that many rounds, or NO_LIMIT.

    Given a `value`, only its limits take part. Returns whether nothing broke. Either way nothing is left due.
    """
    is_whole, found, due = True, work.lengths[FOUND], work.lengths[DUE]
    while True:
        while found:
            woken, found = _take(net, work, found), wide(0)
            for at in range(woken):
                part = wide(work.woken[at])
                if work.uses[part] & AT_ONCE:
                    is_whole &= work.slack[part] == 0
                    found = _fill(net, work, part, found) if is_whole else found
                elif work.uses[part] & rules and not work.is_due[part]:
                    work.is_due[part] = 1
                    work.due[due] = part
                    due += 1
            found *= is_whole
        for at in range(due):
            part = wide(work.due[at])
            work.is_due[part] = 0
            if not is_whole or (value != NO_VALUE and net.value[part] != value):
                continue
            if net.form[part] == LIMIT:  # as `look_at` would, without the call
                is_whole = work.slack[part] >= 0
                if rounds and work.slack[part] == 0:
                    found = _fill(net, work, part, found)
            else:
                work.lengths[FOUND] = found
                if net.form[part] == TABLE:
                    is_whole = _look_at_table(net, work, part, rounds != 0)
                else:
                    is_whole = _look_at_links(net, work, part, rules)
                found = work.lengths[FOUND]
        due = 0
        if not (is_whole and found and rounds):
            work.lengths[FOUND] = work.lengths[DUE] = 0
            return is_whole
        rounds -= 1


@paste
def _take(net: Net, work: Work, found: int) -> int:
    """Make the claims true, and list the parts that are left with no slack, and are not finished.

    A claim whose opposite came first is dropped: the part that made it is then found broken.
    """
    top, woken = work.lengths[TRAIL], 0
    for at in range(found):
        claim = work.found[at]
        if work.state[claim >> 1] == OPEN:
            work.state[claim >> 1] = state_after(claim)
            work.trail[top] = claim
            top += 1
            for watch in range(net.watch_starts[claim], net.watch_starts[claim + 1]):
                part = net.watchers[watch]
                slack = work.slack[part] - 1
                work.slack[part] = slack
                work.woken[woken] = part  # always written and seldom kept, which saves a branch
                woken += slack <= 0
    work.lengths[TRAIL], kept = top, 0
    for at in range(woken):
        work.woken[kept] = work.woken[at]
        kept += not is_finished(net, work, work.woken[at])
    return kept


@paste
def _fill(net: Net, work: Work, limit: int, found: int) -> int:
    """A limit with no slack makes its open claims false."""
    for at in range(net.starts[limit], net.starts[limit + 1]):
        claim = net.data[at]
        work.found[found] = claim ^ 1
        found += work.state[claim >> 1] == OPEN
    return found


@helper
def look_at(net: Net, work: Work, part: int, rules: int) -> bool:
    """Say what one part proves. Returns whether it is not broken."""
    if net.form[part] == LIMIT:
        if work.slack[part] == 0:
            work.lengths[FOUND] = _fill(net, work, part, work.lengths[FOUND])
        return bool(work.slack[part] >= 0)
    if net.form[part] == TABLE:
        return _look_at_table(net, work, part, part >= 0)
    return _look_at_links(net, work, part, rules)


@inline
def _look_at_links(net: Net, work: Work, part: int, rules: int) -> bool:
    if net.form[part] == LOOP:
        return look_at_loop(net, work, part, rules & EVERY != 0)
    return look_at_network(net, work, part)


@paste
def _look_at_table(net: Net, work: Work, table: int, speaks: bool) -> bool:
    """A struck fact takes away the rows that use it, and a fact that has no row left is struck."""
    count, facts = wide(net.data[net.starts[table]]), wide(net.starts[table] + 1)
    unused, listed, ways, is_first = work.spare, 0, np.uint64(0), speaks
    for word in range(facts + count, net.starts[table + 1], 2 * count + 2):
        left = _rows_at(net, word + 2 * count)
        for at in range(count):
            state = work.state[net.data[np.uint64(facts + at)]]
            left &= ~(_rows_at(net, word + 2 * at) * np.uint64(state == STRUCK))
            unused[np.uint64(listed)] = at
            listed += is_first & (state == OPEN)
        before, listed, is_first = listed, 0, False
        for at in range(before):
            unused[np.uint64(listed)] = place = unused[np.uint64(at)]
            listed += _rows_at(net, word + 2 * place) & left == 0
        ways |= left
    for at in range(listed):
        say(work, 2 * net.data[facts + unused[at]] + 1)
    return bool(ways)


@inline
def _rows_at(net: Net, at: int) -> Any:
    """An unsigned index spares numba its test for a negative one."""
    return np.uint64(net.data[np.uint64(at)]) | np.uint64(net.data[np.uint64(at + 1)]) << np.uint64(32)
