"""Reading links, and what a network that must be connected proves alone."""

from fairgen.constraints.arrays import Net, wide
from fairgen.constraints.kernels.work import HELD, OPEN, Work, say
from fairgen.jit import helper, paste


@paste
def run_of(net: Net, part: int) -> tuple[int, int, int]:
    """Where its links begin and end, and its nodes."""
    return wide(net.starts[part] + 1), wide(net.starts[part + 1]), wide(net.data[net.starts[part]])


@paste
def link_at(net: Net, at: int) -> tuple[int, int, int]:
    """The fact that it is blank, and its nodes."""
    return wide(net.data[at]), wide(net.data[at + 1]), wide(net.data[at + 2])


@helper
def look_at_network(net: Net, work: Work, network: int) -> bool:
    """Grow a tree of possible links. Each is the only way, unless another link makes a cycle with it."""
    first, end, nodes = run_of(net, network)
    depth, way_up, is_spared = work.spare[:nodes], work.spare[nodes : 2 * nodes], work.spare[2 * nodes :]
    for node in range(nodes):
        depth[node], way_up[node], is_spared[node] = node == 0, 0, 0
    reached, before = min(nodes, 1), 0
    while reached > before:
        before = reached
        for at in range(first, end, 3):
            blank, one, other = link_at(net, at)
            if work.state[blank] != HELD and (depth[one] == 0) != (depth[other] == 0):
                new = other if depth[one] else one
                depth[new], way_up[new] = depth[one] + depth[other] + 1, at
                reached += 1
    if reached < nodes:
        return False
    for at in range(first, end, 3):
        blank, one, other = link_at(net, at)
        if work.state[blank] != HELD and way_up[one] != at and way_up[other] != at:
            while one != other:
                if depth[one] < depth[other]:
                    one, other = other, one
                is_spared[one] = 1
                _, upper, lower = link_at(net, way_up[one])
                one = upper + lower - one
    for node in range(1, nodes):
        blank = net.data[way_up[node]]
        if not is_spared[node] and work.state[blank] == OPEN:
            say(work, 2 * blank + 1)
    return True
