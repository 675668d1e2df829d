"""Bridges: islands, each with as many bridges as its number says, joined into one network.

A span lies between two islands that face each other. Its cell is the edge right of or below the first.
"""

from collections import defaultdict
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from functools import cache
from itertools import pairwise, product
from typing import Annotated, Any, ClassVar

import numpy as np

import fairgen
from fairgen import UNKNOWN, Board, Cell, Format, Grid, InputError, Position, Puzzle, Rng, Scene, Square, kit
from fairgen.constraints import Connected, ConstraintSolver, One, Suppose, Table

__all__ = ["Bridges"]

LARGEST, APART = 30, [way for way in product(range(3), repeat=2) if not all(way)]
LOOKS: Any = {UNKNOWN: "blank", 0: "plain", 1: "solid", 2: "double"}
RULES = (
    "Join all the islands into one network, with one or two straight bridges between a pair. "
    "A number counts an island's bridges. Bridges run across or down, and never cross."
)


class Spans(kit.Edges):
    noun = "span"

    def squares(self, edge: Cell, shape: tuple[int, ...]) -> list[Cell]:
        """A span is named after its first island."""
        return super().squares(edge, shape)[:1]


SPANS = Spans()


class BridgesSolver(ConstraintSolver[Grid]):
    """Its clues are like the board, with each island's number, and UNKNOWN elsewhere."""

    places = SPANS
    rules: ClassVar = {
        "island": One("island"),
        "crossing": One("crossing"),
        "network": One("network"),
        "isolation": Suppose(1),
        "trial": Suppose(2),
        "chain": Suppose(6),
    }
    levels: ClassVar = kit.cumulative(rules, {"crossing": "island", "network": "isolation"})

    def values(self, clues: Grid) -> range:
        return range(3)

    def constraints(self, clues: Grid) -> Iterator[Table | Connected]:
        spans, passing, meeting = spans_of(clues), dict[Cell, Cell](), defaultdict(list)
        for span, (one, other) in spans.items():
            meeting[one].append(span)
            meeting[other].append(span)
        for island in kit.cells_of(clues != UNKNOWN):
            own, name = meeting[island], f"the {clues[island]} at {{at}}"
            words: Any = {"says": f"{name} has no other way to reach its number", "at": island}
            yield Table(own, ways(len(own), clues[island]), name=name, family="island", **words)
        says, broken = "bridges cannot cross at {at}", "bridges cross at {at}"
        for span, ((top, left), (bottom, right)) in spans.items():
            for water in [*product(range(top, bottom + 1, 2), range(left, right + 1, 2))][1:-1]:
                if (other := passing.setdefault(water, span)) != span:
                    yield Table((other, span), APART, family="crossing", at=water, says=says, broken=broken)
        yield Connected(spans, family="network")


@cache
def ways(spans: int, bridges: int) -> list[tuple[int, ...]]:
    return [way for way in product(range(3), repeat=spans) if sum(way) == bridges]


def spans_of(clues: Grid) -> dict[Cell, tuple[Cell, Cell]]:
    """Each one's cell, and its two islands."""
    by_row = kit.cells_of(clues != UNKNOWN)
    by_column = sorted(by_row, key=lambda island: island[::-1])
    across = {(a[0], a[1] + 1): (a, b) for a, b in pairwise(by_row) if a[0] == b[0]}
    return across | {(a[0] + 1, a[1]): (a, b) for a, b in pairwise(by_column) if a[1] == b[1]}


def start_of(clues: Grid) -> Grid:
    known = np.zeros_like(clues)
    for span in spans_of(clues):
        known[span] = UNKNOWN
    return known


@dataclass(frozen=True)
class Bridges(fairgen.Rebuildable, fairgen.RejectionSampler[Grid]):
    """Bridges, also called Hashi, from counting to chains."""

    width: Annotated[int, f"Squares across, from 3 to {LARGEST}."] = 10
    height: Annotated[int, f"Squares down, from 3 to {LARGEST}."] = 10

    solver = BridgesSolver()
    words = "empty", "a single bridge", "a double bridge"
    builds_up = True
    presets: ClassVar = kit.sizes(tiny=(5, 5), small=(7, 7), medium=(10, 10), large=(15, 15), huge=(25, 25))

    def __post_init__(self) -> None:
        kit.check_sides(self, 3, LARGEST)

    def draw(self, rng: Rng) -> Board:
        links = kit.draw_network(self.height, self.width, rng)
        clues, solution = links // 2 + UNKNOWN, np.zeros_like(links)
        for span, (one, other) in spans_of(clues).items():
            solution[span] = bridges = links[span] * (1 + (rng.below(5) < 2))
            clues[one] += bridges
            clues[other] += bridges
        return self.rebuild(Position(clues, start_of(clues)), solution)

    def rebuild(self, position: Position[Grid], solution: Grid) -> Board:
        return Board(solution, position.known != UNKNOWN, {"islands": position.clues[1::2, 1::2].clip(0)})

    def clues(self, board: Board, known: Grid) -> Grid:
        return SPANS.around(board.extras["islands"] - (board.extras["islands"] == 0))

    def can_need(self, level: str) -> bool:
        room = ((self.width + 1) // 2) * ((self.height + 1) // 2)  # about the most islands that it holds
        return room >= {"trial": 8, "chain": 12}.get(level, 0)

    def validate(self, board: Board) -> None:
        islands, size = board.extras.get("islands", board.solution), (self.height, self.width)
        fits = (islands.shape, board.given.shape) == (size, SPANS.shape(*size))
        if not (fits and islands.any() and islands.min() >= 0):
            raise InputError(f'this is not a {self.width}x{self.height} board with its "islands" as extras')
        if (board.solution + ~board.given)[start_of(clues := self.clues(board, board.solution)) == 0].any():
            raise InputError("a bridge can lie only between two islands")
        self.solver.validate(clues, board.solution)

    def scene(self, clues: Grid, known: Grid) -> Scene:
        squares = [[Square(str(n), "circle") if n > 0 else Square() for n in row] for row in clues.tolist()]
        for (row, column), ends in spans_of(clues).items():
            squares[row][column] = Square(look=LOOKS[known[row, column]], ends=ends)
        return Scene(squares, lattice="edges", rules=RULES)

    @classmethod
    @cache
    def formats(cls: Any) -> Sequence[Format]:
        def make(numbers: Grid) -> Puzzle:
            sampler, clues = cls(*numbers.shape[::-1]), SPANS.around(numbers)
            if not spans_of(clues):
                raise InputError("no two islands face each other")
            return Puzzle(sampler, position=Position(clues, start_of(clues)))

        ids: Any = {"game": "Bridges", "pattern": r"\d+x\d+(?:i\d+e\d+)?m\d\w*[:#][^_]*$", "variant": "m2"}
        return kit.number_formats(cls.name, range(1, 9), make, links=["hashi", "hashikake"], **ids)
