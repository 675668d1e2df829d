"""Skyscrapers: a Latin square of heights. This plugin shows a declaration, with clues on four sides."""

from collections import defaultdict
from collections.abc import Iterator
from dataclasses import dataclass
from functools import cache
from itertools import accumulate, permutations
from typing import Annotated, Any, ClassVar

import numpy as np

from fairgen import (
    UNKNOWN,
    Board,
    Cell,
    Diggable,
    Grid,
    InputError,
    RejectionSampler,
    Rng,
    Scene,
    Square,
    kit,
)
from fairgen.constraints import ConstraintSolver, Distinct, One, Suppose, Table

SIDES = "left", "top", "right", "bottom"
RULES = (
    "Fill each row and column with towers of every height, from 1 up to its length. "
    "A number counts the towers that can be seen from there, since a taller one hides those behind it."
)


def seen(heights: Any) -> int:
    return len(set(accumulate(heights, max)))


@cache
def skylines(size: int) -> dict[int, list[tuple[int, ...]]]:
    """For each number, the lines that show that many towers."""
    found = defaultdict(list)
    for line in permutations(range(1, size + 1)):
        found[seen(line)].append(line)
    return found


def line_from(side: int, at: int, size: int) -> list[Cell]:
    """The cells that a clue looks along, the nearest first."""
    cells = [(step, at) if side % 2 else (at, step) for step in range(size)]
    return cells[::-1] if side > 1 else cells


class SkyscrapersSolver(ConstraintSolver[Grid]):
    """Its clues have a row for each side, with 0 where no number shows."""

    places = kit.Places()
    rules: ClassVar = {"line": One("line"), "view": One("view"), "glance": Suppose(1), "trial": Suppose(3)}
    levels: ClassVar = kit.cumulative(rules, {"line": "view"})

    def values(self, clues: Grid) -> range:
        return range(1, clues.shape[1] + 1)

    def shared(self, height: int, width: int) -> Iterator[Distinct]:
        for at in range(height):
            yield Distinct(line_from(0, at, width), name="row {row}", family="line")
            yield Distinct(line_from(1, at, height), name="column {column}", family="line")

    def constraints(self, clues: Grid) -> Iterator[Table]:
        size = clues.shape[1]
        for side, at in kit.cells_of(clues > 0):
            line, number = "column {column}" if side % 2 else "row {row}", clues[side, at]
            says = f"no other way shows just {number} in {line} from the {SIDES[side]}"
            rows, piece = skylines(size)[number], (SIDES[side], at)
            yield Table(line_from(side, at, size), rows, name=line, family="view", piece=piece, says=says)


@dataclass(frozen=True)
class Skyscrapers(Diggable, RejectionSampler[Grid]):
    """Towers of every height in each row and column, counted from four sides."""

    size: Annotated[int, "Cells to a side, from 4 to 7."] = 5

    solver = SkyscrapersSolver()
    presets: ClassVar = kit.sizes(small=4, medium=5, large=6)

    def __post_init__(self) -> None:
        kit.check_sides(self, 4, 7)

    def draw(self, rng: Rng) -> Board:
        """It shows every number, and gives a few towers, since the numbers alone are seldom enough."""
        given = np.reshape(kit.draw_order(self.size**2, rng), (self.size, -1)) < (self.size - 3) ** 2
        return Board(kit.draw_latin(self.size, rng), given, {"shown": np.ones((4, self.size))})

    def clues(self, board: Board, known: Grid) -> Grid:
        views = board.solution, board.solution.T, board.solution[:, ::-1], board.solution.T[:, ::-1]
        return board.extras["shown"] * np.array([[*map(seen, view.tolist())] for view in views], np.int8)

    def pieces(self, board: Board) -> list[Any]:
        return [
            *super().pieces(board),
            *((SIDES[side], at) for side, at in kit.cells_of(board.extras["shown"])),
        ]

    def without(self, board: Board, piece: Any) -> Board:
        if piece[0] not in SIDES:
            return super().without(board, piece)
        shown = board.extras["shown"].copy()
        shown[SIDES.index(piece[0]), piece[1]] = 0
        return Board(board.solution, board.given, {"shown": shown})

    def validate(self, board: Board) -> None:
        shown, size = board.extras.get("shown", np.empty(0)), self.size
        if (board.given.shape, shown.shape) != ((size, size), (4, size)) or not {*shown.flat} <= {0, 1}:
            raise InputError(f'this is not a {size}x{size} board with "shown", a row of 0 or 1 for each side')
        self.solver.validate(self.clues(board, board.solution), board.solution)

    def scene(self, clues: Grid, known: Grid) -> Scene:
        squares = [[Square(look="blank") if n == UNKNOWN else Square(str(n)) for n in row] for row in known]
        margins = {
            side: [[n] if n else [] for n in row] for side, row in zip(SIDES, clues.tolist(), strict=True)
        }
        return Scene(squares, **margins, rules=RULES)
