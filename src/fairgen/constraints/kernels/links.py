"""What a loop, or a network that must be connected, proves alone."""

from fairgen.constraints.arrays import Array, Net, wide
from fairgen.constraints.kernels.work import HELD, OPEN, STRUCK, Work, say
from fairgen.jit import inline, paste


@paste
def _run(net: Net, part: int) -> tuple[int, int, int]:
    """Where its links begin and end, and its nodes."""
    return wide(net.starts[part] + 1), wide(net.starts[part + 1]), wide(net.data[net.starts[part]])


@paste
def _link(net: Net, at: int) -> tuple[int, int, int]:
    """The fact that it is blank, and its nodes."""
    return wide(net.data[at]), wide(net.data[at + 1]), wide(net.data[at + 2])


@inline
def _root(parent: Array, node: int) -> int:
    while parent[node] != node:
        parent[node] = parent[parent[node]]
        node = parent[node]
    return node


@paste
def look_at_loop(net: Net, work: Work, loop: int, must_close: bool) -> bool:
    """A search also asks that a loop with no link left open has closed."""
    first, end, nodes = _run(net, loop)
    parent, degree = work.spare[:nodes], work.spare[nodes:]
    for node in range(nodes):
        parent[node], degree[node] = node, 0
    paths, is_closed, branches, has_open = 0, False, False, False
    for at in range(first, end, 3):
        blank, one, other = _link(net, at)
        has_open |= work.state[blank] == OPEN
        if work.state[blank] == STRUCK:
            for node in one, other:
                paths += degree[node] == 0
                degree[node] += 1
                branches |= degree[node] > 2
            one, other = _root(parent, one), _root(parent, other)
            parent[one] = other
            paths -= one != other
            is_closed |= one == other
    is_one_line = paths == 1 and not branches
    for at in range(first, end, 3):
        blank, one, other = _link(net, at)
        if work.state[blank] == OPEN:
            joins_the_ends = is_one_line and degree[one] == 1 and degree[other] == 1
            if is_closed or (_root(parent, one) == _root(parent, other) and not joins_the_ends):
                say(work, 2 * blank)
    return is_one_line if is_closed else has_open or not must_close


@paste
def look_at_network(net: Net, work: Work, network: int) -> bool:
    """Grow a tree of possible links. Each is the only way, unless another link makes a cycle with it."""
    first, end, nodes = _run(net, network)
    depth, way_up, is_spared = work.spare[:nodes], work.spare[nodes : 2 * nodes], work.spare[2 * nodes :]
    for node in range(nodes):
        depth[node], way_up[node], is_spared[node] = node == 0, 0, 0
    reached, before = min(nodes, 1), 0
    while reached > before:
        before = reached
        for at in range(first, end, 3):
            blank, one, other = _link(net, at)
            if work.state[blank] != HELD and (depth[one] == 0) != (depth[other] == 0):
                new = other if depth[one] else one
                depth[new], way_up[new] = depth[one] + depth[other] + 1, at
                reached += 1
    if reached < nodes:
        return False
    for at in range(first, end, 3):
        blank, one, other = _link(net, at)
        if work.state[blank] != HELD and way_up[one] != at and way_up[other] != at:
            while one != other:
                if depth[one] < depth[other]:
                    one, other = other, one
                is_spared[one] = 1
                _, upper, lower = _link(net, way_up[one])
                one = upper + lower - one
    for node in range(1, nodes):
        blank = net.data[way_up[node]]
        if not is_spared[node] and work.state[blank] == OPEN:
            say(work, 2 * blank + 1)
    return True
