"""Tango: two shapes, with signs between cells. This plugin shows rules by hand, and digging."""

from collections.abc import Iterator
from dataclasses import dataclass
from functools import cache
from itertools import pairwise, product
from typing import Annotated, ClassVar

import numpy as np

from fairgen import (
    UNKNOWN,
    Board,
    Cell,
    Contradiction,
    Deduction,
    Diggable,
    Grid,
    InputError,
    RejectionSampler,
    Rng,
    Scene,
    Square,
    WeakSolver,
)
from fairgen.kit import Places, numeral, place

SAME, DIFFERENT = "=", "\N{MULTIPLICATION SIGN}"
SHAPES = "○●"

# A board has two extras. Each is 1 where a cell shows the sign between itself and the next one that way.
WAYS = {"across": (0, 1), "down": (1, 0)}

Signs = dict[tuple[Cell, Cell], str]
Piece = tuple[str, Cell]


class TangoSolver(WeakSolver[Signs]):
    places = Places()
    levels: ClassVar = {"easy": ("sign", "three", "half"), "hard": ("sign", "three", "half", "line")}

    def deduce(self, rule: str, clues: Signs, known: Grid) -> Iterator[Deduction]:
        values = known.tolist()
        for name, cells in lines_of(*known.shape).items():
            line = [values[row][column] for row, column in cells]
            for news, reason, used in RULES[rule](name, line, [clues.get(pair) for pair in pairwise(cells)]):
                if found := {cells[at]: value for at, value in news.items() if line[at] != value}:
                    yield Deduction(found, f"{reason}, so {conclusion(found)}.", cells[used])


def conclusion(cells: dict[Cell, int]) -> str:
    facts = (f"{place(cell, in_full=True)} is {SHAPES[value]}" for cell, value in cells.items())
    return ", and ".join(facts)


# Each rule looks at one line and the signs along it. It yields new values, why, and the part that it used.

Found = Iterator[tuple[dict[int, int], str, slice]]


def sign(name: str, line: list[int], signs: list[str | None]) -> Found:
    for at, mark in enumerate(signs):
        for one, other in (at, at + 1), (at + 1, at):
            if mark and line[one] != UNKNOWN and line[other] != (value := line[one] ^ (mark == DIFFERENT)):
                reason = f"Cells joined by {mark} are {'the same' if mark == SAME else 'different'}"
                yield {other: value}, reason, slice(at, at + 2)


def three(name: str, line: list[int], signs: list[str | None]) -> Found:
    for at in range(len(line) - 2):
        for one, two, last in (at, at + 1, at + 2), (at, at + 2, at + 1), (at + 1, at + 2, at):
            if line[one] == line[two] != UNKNOWN and line[last] != 1 - line[one]:
                yield (
                    {last: 1 - line[one]},
                    f"There cannot be three {SHAPES[line[one]]} together",
                    slice(at, at + 3),
                )


def half(name: str, line: list[int], signs: list[str | None]) -> Found:
    for value, shape in enumerate(SHAPES):
        if line.count(value) > len(line) / 2:
            raise Contradiction(f"{name} has too many {shape}.")
        if line.count(value) == len(line) / 2 and UNKNOWN in line:
            news = {at: 1 - value for at, each in enumerate(line) if each == UNKNOWN}
            yield news, f"{name} has all its {shape}", slice(None)


def whole_line(name: str, line: list[int], signs: list[str | None]) -> Found:
    ways = [
        way
        for way in fillings(len(line))
        if all(value in (UNKNOWN, each) for value, each in zip(line, way, strict=True))
        and all(mark in (None, sign_between(*pair)) for mark, pair in zip(signs, pairwise(way), strict=True))
    ]
    if not ways:
        raise Contradiction(f"{name} cannot be filled in.")
    news = {at: values[0] for at, values in enumerate(zip(*ways, strict=True)) if len(set(values)) == 1}
    yield news, f"Every way to fill in {name.lower()} agrees", slice(None)


RULES = {"sign": sign, "three": three, "half": half, "line": whole_line}


def sign_between(one: int, other: int) -> str:
    return SAME if one == other else DIFFERENT


def lines_of(height: int, width: int) -> dict[str, tuple[Cell, ...]]:
    rows = {f"Row {numeral(row)}": tuple((row, column) for column in range(width)) for row in range(height)}
    return rows | {f"Column {numeral(n)}": cells for n, cells in enumerate(zip(*rows.values(), strict=True))}


@cache
def fillings(length: int) -> list[tuple[int, ...]]:
    """Every line that has as many of each shape, and no three alike together."""
    lines = (line for line in product((0, 1), repeat=length) if 2 * sum(line) == length)
    return [line for line in lines if all(sum(line[at : at + 3]) % 3 for at in range(length - 2))]


@dataclass(frozen=True)
class Tango(Diggable, RejectionSampler[Signs]):
    """Two shapes, evenly shared, with signs between cells."""

    width: Annotated[int, "Columns: 4, 6, 8 or 10."] = 6
    height: Annotated[int, "Rows: 4, 6, 8 or 10."] = 6

    solver = TangoSolver()
    symbols = "ox"
    words = tuple(SHAPES)

    def __post_init__(self) -> None:
        if not {self.width, self.height} <= {4, 6, 8, 10}:
            raise InputError(f"each side must be 4, 6, 8 or 10; got {self.width}x{self.height}")

    def draw(self, rng: Rng) -> Board:
        """A full grid with every cell given, and a sign on half of the edges, for digging."""
        beginnings = {line[:end] for line in fillings(self.height) for end in range(self.height + 1)}
        rows: list[tuple[int, ...]] = []
        while len(rows) < self.height:
            fitting = [
                row for row in fillings(self.width) if beginnings.issuperset(zip(*rows, row, strict=True))
            ]
            rows = [*rows, fitting[rng.below(len(fitting))]] if fitting else []
        signs = {
            way: [[rng.below(2) for _ in range(self.width - across)] for _ in range(self.height - down)]
            for way, (down, across) in WAYS.items()
        }
        return Board(rows, np.ones_like(rows), signs)

    def pieces(self, board: Board) -> list[Piece]:
        masks = {"given": board.given, **board.extras}
        return [(name, (row, column)) for name in masks for row, column in np.argwhere(masks[name]).tolist()]

    def without(self, board: Board, piece: Piece) -> Board:
        masks = {name: mask.copy() for name, mask in {"given": board.given, **board.extras}.items()}
        masks[piece[0]][piece[1]] = 0
        return Board(board.solution, masks.pop("given"), masks)

    def clues(self, board: Board, known: Grid) -> Signs:
        pairs = [
            ((row, column), (row + down, column + across))
            for way, (down, across) in WAYS.items()
            for row, column in np.argwhere(board.extras[way]).tolist()
        ]
        return {
            (one, other): sign_between(board.solution[one], board.solution[other]) for one, other in pairs
        }

    def validate(self, board: Board) -> None:
        sizes = {way: (self.height - down, self.width - across) for way, (down, across) in WAYS.items()}
        if {way: grid.shape for way, grid in board.extras.items()} != sizes:
            raise InputError(f"a {self.width}x{self.height} Tango has extras of these shapes: {sizes}")
        for lines, length in (board.solution, self.width), (board.solution.T, self.height):
            if not set(map(tuple, lines.tolist())) <= set(fillings(length)):
                raise InputError(f"this is not the solution of a {self.width}x{self.height} Tango")

    def scene(self, clues: Signs, known: Grid) -> Scene:
        squares = [
            [Square(look="blank") if v == UNKNOWN else Square(SHAPES[v]) for v in row] for row in known
        ]
        rules = (
            "Draw ○ or ● in every cell, so that each row and column has as many of one as of the other, and "
            f"never three alike together. Cells joined by {SAME} are the same, and by {DIFFERENT} different."
        )
        return Scene(squares, signs=clues, rules=rules)
