"""What a loop proves alone.

A supposition draws only a few links, so the paths are kept from one look to the next. A log of the links that
were added lets a look take back those that the trail has lost since.
"""

from fairgen.constraints.arrays import Array, Net
from fairgen.constraints.kernels.links import link_at, run_of
from fairgen.constraints.kernels.work import (
    BRANCHES,
    CLOSERS,
    CYCLES,
    INTACT,
    LOGGED,
    OPEN,
    PATH_ROWS,
    PATHS,
    TRACED,
    TRAIL,
    Work,
    say,
)
from fairgen.jit import inline, paste

# The rows of `Work.paths`. A link is its place in the net's data, and an end is that of one of its nodes.
(
    _LINK,  # for a fact: the link that is blank if it holds, or 0
    _NEXT_END,  # for an end, less the first link: another at the same node, or 0
    _FIRST_END,  # for a node
    _DEGREE,
    _ISLAND,
    _NEXT_NODE,  # the nodes of an island make a ring
    _SIZE,  # for an island
    _CLOSER,  # a stack of the facts of links that lay within one island while they were open
    _LOGGED_LINK,  # the log: a link,
    _DRAWN_AT,  # where on the trail it was drawn,
    _SEEN_AT,  # the trail's length when it was added,
    _ABSORBED,  # the island that it joined to a larger one, or -1,
    _CLOSERS_BEFORE,  # and the height of the stack
) = range(PATH_ROWS)


@inline
def look_at_loop(net: Net, work: Work, loop: int, must_close: bool) -> bool:
    """A search also asks that a loop with no link left open has closed."""
    first, end, nodes = run_of(net, loop)
    counts, paths = work.lengths, work.paths
    if counts[TRACED] != loop + 1:
        _begin(net, work, first, end, nodes)
        counts[TRACED] = loop + 1
    while counts[LOGGED] and paths[_SEEN_AT, counts[LOGGED] - 1] > counts[INTACT]:
        _take_back(net, work)
    for at in range(counts[INTACT], counts[TRAIL]):
        if work.trail[at] & 1 and paths[_LINK, work.trail[at] >> 1]:
            _add(net, work, first, at)
    counts[INTACT] = counts[TRAIL]

    is_one_line = counts[PATHS] == 1 and not counts[BRANCHES]
    if counts[CYCLES]:
        for at in range(first, end if is_one_line else first, 3):
            if work.state[net.data[at]] == OPEN:
                say(work, 2 * net.data[at])
        return bool(is_one_line)
    for at in range(counts[CLOSERS]):
        if work.state[paths[_CLOSER, at]] == OPEN:
            blank, one, other = link_at(net, paths[_LINK, paths[_CLOSER, at]])
            if not (is_one_line and paths[_DEGREE, one] == 1 and paths[_DEGREE, other] == 1):
                say(work, 2 * blank)
    return bool(-3 * work.slack[loop] < end - first or not must_close)  # each decided link took one slack


@paste
def _begin(net: Net, work: Work, first: int, end: int, nodes: int) -> None:
    counts, paths = work.lengths, work.paths
    counts[INTACT] = counts[LOGGED] = counts[CLOSERS] = counts[PATHS] = counts[CYCLES] = counts[BRANCHES] = 0
    for fact in range(len(work.state)):
        paths[_LINK, fact] = 0
    for node in range(nodes):
        paths[_FIRST_END, node] = paths[_DEGREE, node] = 0
        paths[_ISLAND, node], paths[_NEXT_NODE, node], paths[_SIZE, node] = node, node, 1
    for at in range(first, end, 3):
        paths[_LINK, net.data[at]] = at
        for its_end in range(at + 1, at + 3):
            paths[_NEXT_END, its_end - first] = paths[_FIRST_END, net.data[its_end]]
            paths[_FIRST_END, net.data[its_end]] = its_end


@paste
def _add(net: Net, work: Work, first: int, drawn_at: int) -> None:
    counts, paths, entry = work.lengths, work.paths, work.lengths[LOGGED]
    paths[_LOGGED_LINK, entry] = paths[_LINK, work.trail[drawn_at] >> 1]
    _, one, other = link_at(net, paths[_LOGGED_LINK, entry])
    _touch(work, one, 1)
    _touch(work, other, 1)
    small, large = paths[_ISLAND, one], paths[_ISLAND, other]
    if paths[_SIZE, small] > paths[_SIZE, large]:
        small, large = large, small
    paths[_DRAWN_AT, entry], paths[_SEEN_AT, entry] = drawn_at, counts[TRAIL]
    paths[_ABSORBED, entry], paths[_CLOSERS_BEFORE, entry] = -1 if small == large else small, counts[CLOSERS]
    counts[LOGGED] += 1
    if small == large:
        counts[CYCLES] += 1
        return
    node = small
    for _ in range(paths[_SIZE, small]):
        its_end = paths[_FIRST_END, node]
        while its_end:
            blank, one, other = link_at(net, its_end - (its_end - first) % 3)
            if work.state[blank] == OPEN and paths[_ISLAND, one + other - node] == large:
                paths[_CLOSER, counts[CLOSERS]] = blank
                counts[CLOSERS] += 1
            its_end = paths[_NEXT_END, its_end - first]
        node = paths[_NEXT_NODE, node]
    _rename(paths, small, large)
    _splice(work, small, large, 1)


@paste
def _take_back(net: Net, work: Work) -> None:
    counts, paths = work.lengths, work.paths
    counts[LOGGED] -= 1
    entry = counts[LOGGED]
    _, one, other = link_at(net, paths[_LOGGED_LINK, entry])
    _touch(work, one, -1)
    _touch(work, other, -1)
    counts[CLOSERS] = paths[_CLOSERS_BEFORE, entry]
    counts[INTACT] = min(counts[INTACT], paths[_DRAWN_AT, entry])
    small = paths[_ABSORBED, entry]
    if small < 0:
        counts[CYCLES] -= 1
    else:
        _splice(work, small, paths[_ISLAND, one], -1)
        _rename(paths, small, small)


@inline
def _touch(work: Work, node: int, change: int) -> None:
    """One more link meets at the node, or one fewer."""
    lower = work.paths[_DEGREE, node] + min(change, 0)
    work.paths[_DEGREE, node] += change
    work.lengths[PATHS] += change * (lower == 0)
    work.lengths[BRANCHES] += change * (lower == 2)


@inline
def _splice(work: Work, small: int, large: int, change: int) -> None:
    """The same swap makes one ring of two, or two of one."""
    paths = work.paths
    paths[_NEXT_NODE, small], paths[_NEXT_NODE, large] = paths[_NEXT_NODE, large], paths[_NEXT_NODE, small]
    paths[_SIZE, large] += change * paths[_SIZE, small]
    work.lengths[PATHS] -= change


@inline
def _rename(paths: Array, island: int, name: int) -> None:
    node = island
    for _ in range(paths[_SIZE, island]):
        paths[_ISLAND, node] = name
        node = paths[_NEXT_NODE, node]
