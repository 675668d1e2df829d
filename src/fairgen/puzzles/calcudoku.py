"""Calcudoku: a Latin square, cut into cages whose numbers each make a result."""

import re
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from functools import cache, lru_cache
from itertools import combinations, product
from math import prod
from typing import Annotated, Any, ClassVar, TypeAlias

import numpy as np

import fairgen
from fairgen import UNKNOWN, Board, Cell, Format, Grid, InputError, Position, Puzzle, Rng, Scene, Square, kit
from fairgen.constraints import ConstraintSolver, Distinct, One, Sum, Suppose, Table

__all__ = ["Calcudoku"]

ADD, SUBTRACT, MULTIPLY, DIVIDE = range(4)
SIGNS, LETTERS = "+\N{MINUS SIGN}\N{MULTIPLICATION SIGN}÷", "asmd"
RESULTS: Any = (
    sum,
    lambda way: abs(way[0] - way[-1]),
    prod,
    lambda way: np.maximum(way[0] / way[-1], way[-1] / way[0]),
)
RULES = (
    "Fill each row and column with the numbers from 1 up to its length. A cage is a group of cells in a "
    "heavy outline. Its corner shows what its numbers make when they are added, subtracted, multiplied or "
    "divided, with the larger first. A number may come twice in a cage."
)

Cages: TypeAlias = tuple[tuple[tuple[Cell, ...], int, int], ...]
"""Each is its cells, its sign and its result, in the order of their first cells."""


class CalcudokuSolver(ConstraintSolver[Cages]):
    places = kit.Places()
    rules: ClassVar = {
        "line": One("row", "column"),
        "cage": One("cage"),
        "glance": Suppose(1),
        "pair": [Sum(4, "cell", line) for line in ("row", "column")],
        "trial": Suppose(2),
        "chain": Suppose(5),
    }
    levels: ClassVar = kit.cumulative(rules, {"line": "cage", "pair": "trial"})

    def values(self, clues: Cages) -> range:
        return range(1, 2 + max([cells[-1][0] for cells, _, _ in clues]))

    def shared(self, height: int, width: int) -> Iterator[Distinct]:
        for n in range(height):
            yield Distinct(product([n], range(width)), name="row {row}", family="row")
            yield Distinct(product(range(height), [n]), name="column {column}", family="column")

    def constraints(self, clues: Cages) -> Iterator[Table]:
        size = len(self.values(clues))
        return ((table if len(cage[0]) < 5 else table.__wrapped__)(size, *cage) for cage in clues)


@lru_cache(maxsize=2**13)  # but no large cage, which may have tens of thousands of ways
def table(size: int, cells: Sequence[Cell], sign: int, result: int) -> Table:
    if len(cells) > 6 or (sign in (SUBTRACT, DIVIDE) and len(cells) != 2):
        raise InputError(f"a cage has up to six cells, or two to subtract or divide; not so at {cells[0]}")
    pairs = combinations(enumerate(cells), 2)
    apart = tuple((at, to) for (at, one), (to, other) in pairs if one[0] == other[0] or one[1] == other[1])
    rows = (ways if len(cells) < 5 else ways.__wrapped__)(size, len(cells), apart, sign, result)
    return Table(cells, rows, name=f"the {result}{SIGNS[sign]} cage at {{at}}", family="cage")


@lru_cache(maxsize=2**12)
def ways(size: int, cells: int, apart: Sequence[tuple[int, int]], sign: int, result: int) -> list[Any]:
    every = np.indices([size] * cells, np.int32).reshape(cells, -1) + 1
    fits = np.all([RESULTS[sign](every) == result, *(every[at] != every[to] for at, to in apart)], axis=0)
    return [*zip(*every[:, fits].tolist(), strict=True)]


@lru_cache(maxsize=4)
def cages_of(board: Board) -> Cages:
    signed = ((cells, board.extras["signs"].item(cells[0])) for cells in kit.cells_by(board.extras["cages"]))
    return tuple((at, sign, int(RESULTS[sign]([*map(board.solution.item, at)]))) for at, sign in signed)


def grids_of(cages: Cages, size: int) -> dict[str, Grid]:
    labels = {cell: (number, sign) for number, (cells, sign, _) in enumerate(cages) for cell in cells}
    grids = np.array([labels[cell] for cell in sorted(labels)], np.int8).T.reshape(2, size, size)
    return {"cages": grids[0], "signs": grids[1]}


@dataclass(frozen=True)
class Calcudoku(fairgen.Rebuildable, fairgen.RejectionSampler[Cages]):
    """A Latin square with arithmetic in its cages."""

    size: Annotated[int, "Cells to a side, from 3 to 9."] = 6

    solver = CalcudokuSolver()
    presets: ClassVar = kit.sizes(tiny=4, small=5, medium=6, large=9)

    def __post_init__(self) -> None:
        kit.check_sides(self, 3, 9)

    def draw(self, rng: Rng) -> Board:
        solution, signs = kit.draw_latin(self.size, rng), []
        cages = kit.draw_cages(solution, (2, 2, 2, 2, 3, 3, 3, 4), rng)
        for cells, roll in zip(kit.cells_by(cages), kit.draw_order(cages.size, rng), strict=False):
            low, *_, high = sorted(map(solution.item, cells))
            choices = [ADD, MULTIPLY, *[SUBTRACT, *[DIVIDE] * 3 * (not high % low)] * (len(cells) == 2)]
            signs.append(choices[roll % len(choices)])
        return Board(solution, extras={"cages": cages, "signs": np.array(signs, np.int8)[cages]})

    def can_need(self, level: str) -> bool:
        return self.size >= {"glance": 4, "trial": 4, "chain": 5}.get(level, 0)

    def clues(self, board: Board, known: Grid) -> Cages:
        return cages_of(board)

    def rebuild(self, position: Position[Cages], solution: Grid) -> Board:
        return Board(solution, position.known != UNKNOWN, grids_of(position.clues, self.size))

    def validate(self, board: Board) -> None:
        cages, signs = (board.extras.get(name, np.empty(0)) for name in ("cages", "signs"))
        fits = cages.shape == signs.shape == board.given.shape == (self.size, self.size)
        is_sound = fits and (kit.regions_of(cages) == cages).all() and {*signs.flat} <= {*range(len(SIGNS))}
        if not (is_sound and board.solution.all()):
            raise InputError('it needs connected "cages", "signs" from 0 to 3 and numbers, all of its size')
        self.solver.validate(cages_of(board), board.solution)

    def scene(self, clues: Cages, known: Grid) -> Scene:
        corners = {cells[0]: f"{result}{SIGNS[sign] * (len(cells) > 1)}" for cells, sign, result in clues}
        faces: Any = {UNKNOWN: ("", "blank"), **{n: (str(n), "plain") for n in range(1, 10)}}
        cells = [[(row, column) for column in range(self.size)] for row in range(self.size)]
        squares = [[Square(*faces[known[at]], corner=corners.get(at, "")) for at in row] for row in cells]
        return Scene(squares, regions=grids_of(clues, self.size)["cages"], rules=RULES)

    @classmethod
    @cache
    def formats(cls: Any) -> Sequence[Format]:
        def read(params: str, body: str) -> Puzzle:
            size = cls(kit.parse_number("the size", re.sub(r"(?:d[a-z])?m?$", "", params))).size
            walls, _, rest = body.partition(",")
            cages, clues = kit.cells_by(kit.parse_id_regions(walls, size)), re.findall(r"[asmd]\d{1,9}", rest)
            if len(clues) != len(cages) or "".join(clues) != rest:
                raise InputError(f"{len(cages)} cages need as many clues; got {kit.excerpt(rest)}")
            pairs = zip(cages, clues, strict=True)
            caged = tuple((cells, LETTERS.index(clue[0]), int(clue[1:])) for cells, clue in pairs)
            [*cls.solver.constraints(caged)]  # which refuses a cage that it cannot list
            return Puzzle(cls(size), position=Position(caged, np.full((size, size), UNKNOWN, np.int8)))

        def write(puzzle: Puzzle) -> tuple[str, str]:
            cages, size = puzzle.first_view().clues, puzzle.shape[0]
            results = "".join(f"{LETTERS[sign]}{result}" for _, sign, result in cages)
            return str(size), f"{kit.spell_id_regions(grids_of(cages, size)['cages'])},{results}"

        return [kit.id_format("Keen", r"\d+(?:d[a-z])?m?(?:#\d|:[_a-z][_a-z\d]*(?:,[^/]*)?$)", read, write)]
