"""Slitherlink: one loop along the edges, past as many sides of each square as its number says."""

from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass
from functools import cache
from itertools import chain, product
from typing import Annotated, Any, ClassVar

import numpy as np

import fairgen
from fairgen import UNKNOWN, Board, Cell, Format, Grid, InputError, Position, Puzzle, Rng, Scene, Square, kit
from fairgen.constraints import ConstraintSolver, Helper, Loop, Number, One, Suppose, Table

__all__ = ["Slitherlink"]

EDGES, LINE, LARGEST = kit.Edges(), 1, 60
SIGHT = "number", "dot", "loop", "corner"
LOOKS: Any = {UNKNOWN: "blank", 0: "plain", LINE: "solid"}
RULES = "Join dots to make one loop that never touches itself. A number counts the lines around its square."


class SlitherlinkSolver(ConstraintSolver[Grid]):
    places = EDGES
    rules: ClassVar = {
        **{family: One(family) for family in SIGHT},
        "glance": Suppose(1, *SIGHT),
        "trial": Suppose(2, *SIGHT),
        "side": One("side"),
        "colouring": Suppose(4),
    }
    levels: ClassVar = kit.cumulative(rules, {**dict.fromkeys(SIGHT[:3], "count"), "side": "colouring"})
    grades: ClassVar = {"easy": "count", "medium": "corner", "hard": "glance", "expert": "colouring"}

    def values(self, clues: Grid) -> tuple[int, int]:
        return 0, LINE

    def shared(self, height: int, width: int) -> Iterator[Number | Table | Loop]:
        shape = height, width
        for square in product(range(1, height, 2), range(1, width, 2)):
            yield Number(kit.beside(square, shape), LINE, at=square, family="number")
            yield from corners(square, shape)
        for dot in product(range(0, height, 2), range(0, width, 2)):
            edges = kit.beside(dot, shape)
            says, broken = "the loop cannot end or branch at {at}", "a line ends or branches at {at}"
            yield Table(edges, even(range(len(edges))), family="dot", at=dot, says=says, broken=broken)
        edges = kit.cells_of(EDGES.mask(shape))
        yield Loop({edge: EDGES.dots(edge) for edge in edges}, family="loop")
        for edge in edges:
            names = [EDGES.name([square], shape) for square in EDGES.squares(edge, shape)]
            cells = edge, *(Helper(name, ("outside the loop", "inside the loop")) for name in names)
            says = "a line, and nothing else, parts the inside from the outside"
            broken = f"{EDGES.name([edge], shape)} must both part the inside from the outside, and not"
            yield Table(cells, even(range(len(cells))), family="side", says=says, broken=broken)


def corners(square: Cell, shape: tuple[int, int]) -> Iterator[Table]:
    """For each number, the ways past a square that also suit its four dots."""
    row, column = square
    dots = [kit.beside(dot, shape) for dot in product((row - 1, row + 1), (column - 1, column + 1))]
    edges = [*dict.fromkeys(chain(kit.beside(square, shape), *dots))]
    every = even(*(tuple(map(edges.index, dot)) for dot in dots))
    for number in range(4):
        rows = [way for way in every if sum(way[:4]) == number]
        way = f"way past the {number} at {{at}} suits its corners"
        says, broken = f"no other {way}", f"no {way}"
        yield Table(edges, rows, family="corner", at=square, when=number, says=says, broken=broken)


@cache
def even(*groups: Sequence[int]) -> list[tuple[int, ...]]:
    """The ways to fill some cells so that each group of them has no 1, or two."""
    every = product((0, 1), repeat=1 + max(chain(*groups)))
    return [way for way in every if all(sum(way[at] for at in group) in (0, 2) for group in groups)]


@dataclass(frozen=True)
class Slitherlink(kit.HiddenNumbers, fairgen.RejectionSampler[Grid]):
    """Slitherlink, from the first glance to inside and outside."""

    width: Annotated[int, f"Squares across, from 2 to {LARGEST}."] = 7
    height: Annotated[int, f"Squares down, from 2 to {LARGEST}."] = 7

    solver = SlitherlinkSolver()
    words = "blank", "a line"
    metrics = "numbers", "length"
    presets: ClassVar = kit.sizes(tiny=(4, 4), small=(7, 7), medium=(10, 10), large=(18, 10), huge=(30, 20))

    def __post_init__(self) -> None:
        kit.check_sides(self, 2, LARGEST)

    def draw(self, rng: Rng) -> Board:
        loop = kit.draw_loop(self.height, self.width, rng)
        return self.showing_all(loop, ~EDGES.mask(loop.shape))

    def numbers(self, solution: Grid) -> Grid:
        across, down = solution[::2, 1::2], solution[1::2, ::2]
        return EDGES.around(across[:-1] + across[1:] + down[:, :-1] + down[:, 1:])

    def can_need(self, level: str) -> bool:
        return self.width * self.height > 4 or level in ("count", "corner")

    def measure(self, board: Board) -> Mapping[str, int]:
        return {"numbers": int(board.extras["shown"].sum()), "length": int(board.solution.sum())}

    def printed_clues(self, board: Board) -> Any:
        return self.clues(board, board.solution)[1::2, 1::2].tolist()

    def validate(self, board: Board) -> None:
        edges = EDGES.mask(EDGES.shape(self.height, self.width))
        if board.given.shape != edges.shape or (board.solution + ~board.given)[~edges].any():
            raise InputError(f"this is not a {self.width}x{self.height} board with lines on its edges alone")
        super().validate(board)
        self.solver.validate(self.clues(board, board.solution), board.solution)

    def scene(self, clues: Grid, known: Grid) -> Scene:
        def square(row: int, column: int) -> Square:
            if (row + column) % 2:
                return Square(look=LOOKS[known[row, column]], ends=EDGES.dots((row, column)))
            number = clues[row, column]
            return Square("" if number == UNKNOWN else str(number), "plain" if row % 2 else "dot")

        squares = [[square(row, column) for column in range(known.shape[1])] for row in range(len(known))]
        return Scene(squares, lattice="edges", grid=False, rules=RULES)

    @classmethod
    @cache
    def formats(cls: Any) -> Sequence[Format]:
        def make(numbers: Grid) -> Puzzle:
            clues = EDGES.around(numbers)
            known = -EDGES.mask(clues.shape).astype(np.int8)
            return Puzzle(cls(*numbers.shape[::-1]), position=Position(clues, known))

        loopy: Any = {"game": "Loopy", "pattern": r"\d+x\d+t\d\w*[:#]", "variant": "t0"}
        return kit.number_formats(cls.name, range(5), make, links=["slither", "slitherlink"], **loopy)
