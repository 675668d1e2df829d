"""Sudoku as a newspaper prints it."""

import re
import warnings
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass
from functools import cache
from itertools import product
from typing import Annotated, Any, ClassVar, Literal

import numpy as np

import fairgen
from fairgen import UNKNOWN, Board, Cell, Format, Grid, InputError, Position, Puzzle, Rng, Scene, Square, kit
from fairgen.constraints import ConstraintSolver, Distinct, One, Sum, Suppose

__all__ = ["Sudoku", "SudokuSolver"]

BOXES = {4: (2, 2), 6: (2, 3), 9: (3, 3), 12: (3, 4), 16: (4, 4)}  # for each size, their rows and columns
FEWEST_GIVENS = {4: 4, 6: 8, 9: 17, 12: 30, 16: 55}  # of any puzzle that is known to have one solution
UNITS = "box", "row", "column"
SQUARES = {UNKNOWN: Square(look="blank"), **{n: Square(str(n)) for n in range(128)}}


class SudokuSolver(ConstraintSolver[int]):
    """Its clues are just the size: the rest is in the given cells."""

    places = kit.Places()
    rules: ClassVar = {
        "naked": One(only="at_most"),
        "hidden": One(),
        "pair": [Sum(4, "cell", unit) for unit in UNITS],
        "pointing": Sum(2, *UNITS),
        "x-wing": Sum(4, "row", "column"),
        "skyscraper": Suppose(2, same_value=True),
        "triple": [Sum(6, "cell", unit) for unit in UNITS],
        "swordfish": Sum(6, "row", "column"),
        "xy-wing": Suppose(2, only="at_most"),
        "chain": Suppose(3),
    }
    # An X-wing alone seldom makes the difference, so its level has the skyscraper too.
    levels: ClassVar = kit.cumulative(rules, {"skyscraper": "x-wing"})
    grades: ClassVar = {"easy": "naked", "medium": "hidden", "hard": "pointing", "expert": "chain"}

    def values(self, clues: int) -> range:
        return range(1, clues + 1)

    def shared(self, height: int, width: int) -> Iterator[Distinct]:
        tall, wide = BOXES[height]
        for top, left in product(range(0, height, tall), range(0, width, wide)):
            cells = product(range(top, top + tall), range(left, left + wide))
            yield Distinct(cells, name=box_name(height, top, left), family="box")
        for n in range(height):
            yield Distinct(product([n], range(width)), name="row {row}", family="row")
        for n in range(width):
            yield Distinct(product(range(height), [n]), name="column {column}", family="column")


def box_name(size: int, top: int, left: int) -> str:
    tall, wide = BOXES[size]
    down = "top" if top == 0 else "bottom" if top + tall == size else "middle"
    across = "left" if left == 0 else "right" if left + wide == size else "centre"
    place = f"{down} {across}".replace("middle centre", "centre")
    return f"the {place} box" if size <= 9 else "the box that begins at {at}"


@dataclass(frozen=True)
class Sudoku(fairgen.Diggable, fairgen.RejectionSampler[int]):
    """Symmetric Sudoku, from singles to short chains."""

    givens: Annotated[int | None, "Leave at least this many cells given. More is easier."] = None
    size: Annotated[Literal[4, 6, 9, 12, 16], "Cells to a side: 4, 6, 9, 12 or 16."] = 9

    solver = SudokuSolver()
    metrics = ("blanks",)

    def __post_init__(self) -> None:
        if self.size not in BOXES:
            raise InputError(f"size must be {kit.alternatives(map(str, BOXES))}; got {self.size!r}")
        size = kit.whole_number("size", self.size, 4)
        givens = FEWEST_GIVENS[size] if self.givens is None else self.givens
        vars(self).update(size=size, givens=kit.whole_number("givens", givens, FEWEST_GIVENS[size], size**2))

    @property
    def fewest_givens(self) -> int:
        return self.givens or 0

    def draw(self, rng: Rng) -> Board:
        """A full grid with every cell given, for digging."""
        shape = self.size, self.size
        return Board(self.solver.draw(self.size, shape, rng), np.ones(shape, bool))

    def pieces(self, board: Board) -> list[tuple[Cell, Cell]]:
        """A cell goes with its opposite, which keeps the pattern symmetric."""
        given = board.given.tobytes()
        return [pair for at, pair in enumerate(opposites(self.size)) if given[at]]

    def clues(self, board: Board, known: Grid) -> int:
        return self.size

    def can_need(self, level: str) -> bool:
        return self.size > 4 or level == "naked"

    def measure(self, board: Board) -> Mapping[str, int]:
        return {"blanks": int((~board.given).sum())}

    def validate(self, board: Board) -> None:
        grid, size, (tall, wide) = board.solution, self.size, BOXES[self.size]
        if grid.shape == (size, size):
            boxes = grid.reshape(wide, tall, tall, wide).swapaxes(1, 2).reshape(size, size)
            if (np.sort([grid, grid.T, boxes]) == np.arange(1, size + 1)).all():
                return
        raise InputError(f"this Sudoku is {size}x{size}, with 1 to {size} in every row, column and box")

    def scene(self, clues: int, known: Grid) -> Scene:
        squares = [[SQUARES[n] for n in row] for row in known.tolist()]
        what = f"each {'digit' if clues < 10 else 'number'} from 1 to {clues}"
        rules = f"Fill in the grid so that every row, every column and every box holds {what}."
        return Scene(squares, box=BOXES[clues], rules=rules)

    @classmethod
    @cache
    def formats(cls: Any) -> Sequence[Format]:
        def make(known: Grid) -> Puzzle:
            return Puzzle(cls(size=len(known)), position=Position(len(known), known))

        def read_link(shape: tuple[int, int], body: str) -> Puzzle:
            if shape[0] != shape[1]:
                raise InputError(f"a Sudoku is square; got {shape[1]}x{shape[0]}")
            return make(kit.parse_link(body, shape, range(1, shape[0] + 1)))

        def read_id(params: str, body: str) -> Puzzle:
            sizes = {f"{tall}x{wide}": size for size, (tall, wide) in BOXES.items()}
            if not (size := sizes.get(re.sub(r"(?:d[a-z]|[mr]d?\d|a)*$", "", params[:20]))):
                shapes = kit.alternatives(sizes)
                raise InputError(f"only plain Solo is read, at {shapes}; got {kit.excerpt(params)}")
            return make(kit.parse_id(body, (size, size), range(1, size + 1)))

        return (
            *kit.digit_formats(cls.name, BOXES, make),
            kit.link_format(["sudoku"], read_link, write_link),
            kit.id_format("Solo", r"\d+j\w*:|[2-6]x[2-6](?!t\d)\w{0,9}(?:[kj]\w*:|:\w+$)", read_id, write_id),
        )


def write_link(puzzle: Puzzle) -> tuple[tuple[int, ...], str]:
    if puzzle.shape == (12, 12):
        warnings.warn("puzz.link may draw a 12x12 with the wrong boxes", fairgen.DroppedWarning, stacklevel=1)
    return puzzle.shape, kit.spell_link(puzzle.first_view().known)


def write_id(puzzle: Puzzle) -> tuple[str, str]:
    return "{}x{}".format(*BOXES[puzzle.shape[0]]), kit.spell_id(puzzle.first_view().known)


@cache
def opposites(size: int) -> list[tuple[Cell, Cell]]:
    cells = [*product(range(size), range(size))]
    return [*zip(cells[: (size**2 + 1) // 2], reversed(cells), strict=False)]
