"""Finding the few groups of numbers that prove something, among the many that a frontier holds."""

from collections import Counter
from collections.abc import Iterator, Mapping, Sequence
from typing import NamedTuple

from fairgen import Cell
from fairgen.kit import spend
from fairgen.puzzles.minesweeper.frontier import Frontier, Number, by_cell

MOST = 4
"""Numbers in a group."""


def apart(shares: Mapping[Number, int], total: int) -> Iterator[tuple[Number, ...]]:
    """Each group with no unknown neighbour in common whose shares add up to `total`."""

    def extend(group: tuple[Number, ...], left: int, rest: list[Number]) -> Iterator[tuple[Number, ...]]:
        spend(20 + 3 * len(rest))
        if left == 0:
            yield tuple(sorted(group))
        for index, a in enumerate(rest):
            if shares[a] <= left <= shares[a] * (MOST - len(group)):
                others = [b for b in rest[index + 1 :] if a.unknown.isdisjoint(b.unknown)]
                yield from extend((*group, a), left - shares[a], others)

    distinct = {a.unknown: a for a in reversed(list(shares))}.values()
    return extend((), total, sorted(distinct, key=lambda a: -shares[a]))


class Sides(NamedTuple):
    """A cell's weight is how many numbers of the first side touch it, less how many of the second."""

    first: frozenset[Number]
    second: frozenset[Number]

    slack: int
    """The sum of the positive weights, less what the first side needs beyond the second."""

    def weights(self) -> Counter[Cell]:
        weights = Counter(cell for a in self.first for cell in a.unknown)
        weights.subtract(cell for b in self.second for cell in b.unknown)
        return weights


def tight(frontier: Frontier, size: int) -> set[Sides]:
    """The groups of that size with no slack, apart from some that a smaller group explains."""
    seeds, nobody = frontier.numbers(), frozenset[Number]()
    groups = {Sides(frozenset([a]), nobody, len(a.unknown) - a.need) for a in seeds}
    groups |= {Sides(nobody, frozenset([b]), b.need) for b in seeds}
    touching = by_cell(frontier.all_numbers())
    for members in range(2, size + 1):
        groups = {larger for sides in groups for larger in _grown(sides, touching, is_last=members == size)}
    return groups


def _grown(sides: Sides, touching: Mapping[Cell, Sequence[Number]], is_last: bool) -> Iterator[Sides]:
    """Only a number that touches a cell which leans the other way can take up slack."""
    spend(500)
    first, second, slack = sides
    weights, members = sides.weights(), first | second
    heavy = {cell for cell, weight in weights.items() if weight > 0}
    light = {cell for cell, weight in weights.items() if weight < 0}
    for a in {a for cell in light for a in touching[cell]} - members:
        left = slack + len(a.unknown - light) - a.need
        if left == 0 or not is_last:
            yield Sides(first | {a}, second, left)
    for b in {b for cell in heavy for b in touching[cell]} - members:
        left = slack + b.need - len(b.unknown & heavy)
        if left == 0 or not is_last:
            yield Sides(first, second | {b}, left)
