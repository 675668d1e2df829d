"""Constraints on a graph. Each cell is a link between two nodes, and is drawn if it is not 0."""

from collections import Counter, defaultdict
from collections.abc import Hashable, Iterable, Mapping, Sequence, Set
from dataclasses import dataclass, field
from typing import TypeAlias

from fairgen.constraints.base import Constraint, Fact, Marks, Part, Spot, rivals, spots
from fairgen.core.errors import PluginError

BLANK = 0

Node: TypeAlias = Hashable


@dataclass(frozen=True, repr=False)
class Links(Constraint, Part):
    links: Mapping[Spot, Sequence[Node]] = field(hash=False)
    cells: tuple[Spot, ...] = field(init=False)

    def __post_init__(self) -> None:
        try:
            links = {cell: (one, other) for cell, (one, other) in self.links.items()}
        except (AttributeError, TypeError, ValueError):
            raise PluginError(f"{type(self).__name__} takes a dict from each cell to two nodes") from None
        for cell in (cell for cell, (one, other) in links.items() if one == other):
            raise PluginError(f"{type(self).__name__} has the link {cell}, which joins a node to itself")
        vars(self).update(links=links, cells=spots(self, links))

    def parts(self, values: Sequence[int]) -> Iterable[Part]:
        if BLANK not in values:
            raise PluginError(f"{type(self).__name__} needs the value {BLANK}, for a link that is not drawn")
        return [self]

    def drawn(self, marks: Marks) -> list[Spot]:
        return [cell for cell in self.cells if BLANK not in marks[cell]]

    def open(self, marks: Marks) -> list[Spot]:
        return [cell for cell in self.cells if BLANK in marks[cell] and len(marks[cell]) > 1]

    def nodes(self, cells: Iterable[Spot]) -> Counter[Node]:
        """The ends of these links, and how many meet at each."""
        return Counter(node for cell in cells for node in self.links[cell])

    def _numbered_ends(self) -> list[tuple[int, int]]:
        """The two nodes of each link, counted from 0 as they first appear."""
        numbers = {node: number for number, node in enumerate(self.nodes(self.cells))}
        return [(numbers[one], numbers[other]) for one, other in self.links.values()]

    def islands(self, cells: Iterable[Spot], nodes: Iterable[Node]) -> dict[Node, Node]:
        """For each node, the first that these links join it to."""
        neighbours = defaultdict(list)
        for one, other in map(self.links.__getitem__, cells):
            neighbours[one].append(other)
            neighbours[other].append(one)
        island: dict[Node, Node] = {}
        for first in nodes:
            waiting = [first]
            while waiting:
                if (node := waiting.pop()) not in island:
                    island[node] = first
                    waiting += neighbours[node]
        return island


class Loop(Links):
    """The drawn links close just one loop. Another constraint must say that a node has none or two."""

    def strikes(self, marks: Marks) -> list[Fact] | None:
        drawn = self.drawn(marks)
        degrees = self.nodes(drawn)
        island = self.islands(drawn, degrees)
        paths = len({*island.values()})
        is_one_line = paths == 1 and max(degrees.values()) <= 2
        if len(drawn) > len(degrees) - paths:  # more links than it takes to join their nodes: it has closed
            return rivals(marks, [(cell, BLANK) for cell in self.open(marks)]) if is_one_line else None
        ends = {node for node in degrees if degrees[node] == 1} if is_one_line else set()
        closing = [
            (cell, BLANK)
            for cell, (one, other) in self.links.items()
            if one in island and island[one] == island.get(other) and {one, other} != ends
        ]
        return rivals(marks, [(cell, BLANK) for cell, _ in closing if BLANK in marks[cell]])

    def basis(self, marks: Marks, values: Sequence[int], wanted: Set[Fact]) -> set[Fact]:
        """The lines of each path that would close, or has, and one that lies off it."""
        drawn = self.drawn(marks)
        island = self.islands(drawn, self.nodes(drawn))
        sizes, lines = Counter(island.values()), Counter(island[self.links[cell][0]] for cell in drawn)
        closed = [each for each in lines if lines[each] >= sizes[each]][:1]
        paths = closed or [island[self.links[cell][0]] for cell, _ in wanted]
        own = [cell for cell in drawn if island[self.links[cell][0]] in paths]
        others = [cell for cell in drawn if island[self.links[cell][0]] not in paths]
        return {(cell, BLANK) for cell in (*own, *others[:1])}

    def is_met(self, marks: Marks) -> bool:
        return self.is_closed(marks) and self.strikes(marks) is not None

    def is_closed(self, marks: Marks) -> bool:
        return set(self.nodes(self.drawn(marks)).values()) == {2}


class Connected(Links):
    """The drawn links join all the nodes."""

    def strikes(self, marks: Marks) -> list[Fact] | None:
        """In a tree of the possible links, one is the only way if no other leaves its branch."""
        ways: dict[Node, list[tuple[int, Node]]] = defaultdict(list)
        for at, (cell, (one, other)) in enumerate(self.links.items()):
            is_possible = marks[cell] != {BLANK}
            ways[one] += [(at, other)] * is_possible
            ways[other] += [(at, one)] * is_possible
        reached, parents = [*ways][:1], dict[Node, tuple[int, Node]]()
        for node in reached:
            for at, other in ways[node]:
                if other not in parents and other != reached[0]:
                    parents[other] = at, node
                    reached.append(other)
        if len(reached) < len(ways):
            return None
        leaving, only = {node: {at for at, _ in ways[node]} for node in ways}, list[Spot]()
        for node, (at, parent) in reversed(parents.items()):
            only += [self.cells[at]] * (len(leaving[node]) == 1)
            leaving[parent] ^= leaving[node]
        return [(cell, BLANK) for cell in sorted(only, key=self.cells.index) if BLANK in marks[cell]]
