"""The rule Sum.

A sum that proves something has no slack, so the solution meets each of its limits exactly, and every claim
that is true in the solution cancels. So start from one such limit, find a true claim that is not cancelled,
and add a limit that has its opposite.
"""

from fairgen.constraints.arrays import Array, Net
from fairgen.constraints.kernels.work import OPEN, Work, state_after
from fairgen.jit import helper, paste

_NO_CLAIM = -1


@helper
def add_up(net: Net, work: Work, rule: int, size: int, ones: int, is_wide: bool) -> None:
    """Put what the smallest sums prove in `work.proved`. The rules in `ones` have had their say.

    If `is_wide`, put there every fact that those sums count.
    """
    facts = len(work.state)
    weight, proved_at = work.spare[:facts], work.spare[facts : 2 * facts]
    weight[:] = 0
    proved_at[:] = 0
    is_usable = work.is_due  # which is all zeros between rounds
    for limit in range(len(work.uses)):
        is_spent = work.slack[limit] == 0 and work.uses[limit] & ones != 0
        is_usable[limit] = work.uses[limit] & rule != 0 and not is_spent and _is_exact(net, work, limit)
    # For each limit of the group, where to look for the next, and where to stop.
    group, places = work.stack, work.woken
    for first in range(len(work.uses)):
        count, added = 0, first if is_usable[first] else -1
        while added >= 0 or count:
            if added >= 0:
                group[count] = added
                is_usable[added] = 0
                _weigh(net, work, weight, added, 1)
                count += 1
                claim = _uncancelled(net, work, weight, group[:count])
                if claim == _NO_CLAIM and _conclude(net, weight, group[:count], proved_at):
                    size = count
                    for limit in group[: count * is_wide]:
                        for at in range(net.starts[limit], net.starts[limit + 1]):
                            proved_at[net.data[at] >> 1] = count
                grows = claim != _NO_CLAIM and count < size
                places[2 * count - 2] = net.watch_starts[claim ^ 1] if grows else 0
                places[2 * count - 1] = net.watch_starts[(claim ^ 1) + 1] if grows else 0
            added, at = -1, 2 * count - 2
            while added < 0 and places[at] < places[at + 1] and count < size:
                if is_usable[net.watchers[places[at]]]:
                    added = net.watchers[places[at]]
                places[at] += 1
            if added < 0:
                count -= 1
                is_usable[group[count]] = 1
                _weigh(net, work, weight, group[count], -1)
        is_usable[first] = 0  # every group that holds it has been tried
    for fact in range(facts):
        if proved_at[fact] == size:
            work.proved[fact] = work.truth[fact]


@paste
def _is_exact(net: Net, work: Work, limit: int) -> bool:
    """Whether the solution uses up all its slack, and some open claim is false there."""
    unknown = true = 0
    for at in range(net.starts[limit], net.starts[limit + 1]):
        claim = net.data[at]
        is_open = work.state[claim >> 1] == OPEN
        unknown += is_open
        true += is_open & (work.truth[claim >> 1] == state_after(claim))
    return bool(true == work.slack[limit] and unknown > true)


@paste
def _weigh(net: Net, work: Work, weight: Array, limit: int, times: int) -> None:
    """Add a limit to the group, or take it out. A fact's weight is its true claims, less its false ones."""
    for at in range(net.starts[limit], net.starts[limit + 1]):
        claim = net.data[at]
        sign = 2 * (work.truth[claim >> 1] == state_after(claim)) - 1
        weight[claim >> 1] += times * sign * (work.state[claim >> 1] == OPEN)


@paste
def _uncancelled(net: Net, work: Work, weight: Array, group: Array) -> int:
    for limit in group:
        for at in range(net.starts[limit], net.starts[limit + 1]):
            fact = net.data[at] >> 1
            if weight[fact] > 0:
                return int(2 * fact + work.truth[fact] - 1)
    return _NO_CLAIM


@paste
def _conclude(net: Net, weight: Array, group: Array, proved_at: Array) -> bool:
    """Note the size of this sum beside each fact that it proves. Returns whether there is any."""
    proves = False
    for limit in group:
        for at in range(net.starts[limit], net.starts[limit + 1]):
            fact = net.data[at] >> 1
            if weight[fact] < 0:
                proved_at[fact], proves = len(group), True
    return proves
