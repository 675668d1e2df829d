"""The rule One, a round at a time."""

from fairgen.constraints.arrays import AT_ONCE, EVERY, LIMIT, LOOP, NO_VALUE, TABLE, Net, wide
from fairgen.constraints.kernels.links import look_at_loop, look_at_network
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
from fairgen.jit import helper, paste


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
                is_whole = look_at(net, work, part, rules)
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
        return _look_at_table(net, work, part)
    if net.form[part] == LOOP:
        return look_at_loop(net, work, part, rules & EVERY != 0)
    return look_at_network(net, work, part)


@paste
def _look_at_table(net: Net, work: Work, table: int) -> bool:
    start = net.starts[table]
    width, cells, is_used, has_a_way = net.data[start], start + 2, work.spare, False
    for at in range(width):
        for value in range(net.values):
            is_used[net.data[cells + at] + value] = 0
    for way in range(net.data[start + 1]):
        row, fits = cells + (way + 1) * width, 0
        while fits < width and work.state[net.data[row + fits]] != STRUCK:
            fits += 1
        if fits == width:
            has_a_way = True
            for at in range(width):
                is_used[net.data[row + at]] = 1
    for at in range(width):
        for value in range(net.values):
            fact = net.data[cells + at] + value
            if work.state[fact] == OPEN and not is_used[fact]:
                say(work, 2 * fact + 1)
    return has_a_way
