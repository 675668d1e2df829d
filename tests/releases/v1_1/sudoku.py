"""Sudoku as a newspaper prints it. This plugin shows digging, pencil marks and a file format."""

import re
from collections import defaultdict
from collections.abc import Container, Iterable, Iterator, Mapping, Set
from dataclasses import dataclass
from functools import lru_cache, partial
from itertools import combinations, permutations
from operator import itemgetter
from typing import Annotated, ClassVar

import numpy as np

from fairgen import (
    UNKNOWN,
    Board,
    Cell,
    Contradiction,
    Deduction,
    Diggable,
    Format,
    Grid,
    InputError,
    PencilSolver,
    Position,
    Puzzle,
    RejectionSampler,
    Rng,
    Scene,
    Source,
    Square,
)
from fairgen.kit import each_line, first_line, join_lines, whole_number

Options = Mapping[Cell, frozenset[int]]

DIGITS = range(1, 10)
CELLS = [(row, column) for row in range(9) for column in range(9)]
ROWS = {f"row {n}": tuple(cell for cell in CELLS if cell[0] == n) for n in range(9)}
COLUMNS = {f"column {n}": tuple(cell for cell in CELLS if cell[1] == n) for n in range(9)}
BOXES = {
    f"the {height} {side} box".replace("middle centre", "centre"): tuple(
        (row, column) for row, column in CELLS if (row // 3, column // 3) == (down, across)
    )
    for down, height in enumerate(["top", "middle", "bottom"])
    for across, side in enumerate(["left", "centre", "right"])
}
UNITS = BOXES | ROWS | COLUMNS
UNITS_OF = {cell: {name for name, unit in UNITS.items() if cell in unit} for cell in CELLS}
PEERS = {cell: {peer for name in UNITS_OF[cell] for peer in UNITS[name]} - {cell} for cell in CELLS}


# The rules. The first four look at one unit: a row, a column or a box.


def naked(name: str, unit: Options) -> Iterator[Deduction]:
    """A digit that is placed cannot come again."""
    placed = {cell: min(digits) for cell, digits in unit.items() if len(digits) == 1}
    digits = set(placed.values())
    if len(digits) < len(placed):
        raise Contradiction(f"A digit comes twice in {name}.", unit)
    if out := {cell: unit[cell] & digits for cell in unit if cell not in placed and unit[cell] & digits}:
        reason = f"{name.capitalize()} already has {spell(set().union(*out.values()))}."
        yield Deduction({}, reason, tuple(placed), ruled_out=out)


def hidden(name: str, unit: Options) -> Iterator[Deduction]:
    """A digit with one place left goes there."""
    for digit, cells in places(unit).items():
        if len(cells) == 1:
            yield Deduction({cells[0]: digit}, f"{name.capitalize()} has one place for {digit}.", tuple(unit))


def pair(name: str, unit: Options) -> Iterator[Deduction]:
    """Two cells with the same two options use them up. Two digits with the same two places fill them."""
    for cells in combinations([cell for cell in unit if len(unit[cell]) == 2], 2):
        if (digits := unit[cells[0]]) == unit[cells[1]]:
            reason = f"In {name}, {spell(cells)} must hold {spell(digits)}, so no other cell can."
            yield Deduction({}, reason, cells, ruled_out=strike(digits, unit, sparing=cells))
    twice = {digit: cells for digit, cells in places(unit).items() if len(cells) == 2}
    for digits in combinations(twice, 2):
        if (cells := twice[digits[0]]) == twice[digits[1]]:
            reason = f"In {name}, {spell(digits)} fit only {spell(cells)}, so nothing else goes there."
            yield Deduction({}, reason, tuple(unit), ruled_out=strike({*DIGITS} - {*digits}, cells))


def pointing(name: str, unit: Options) -> Iterator[Deduction]:
    """If a box has a digit only on one line, the rest of the line lacks it; and the other way about."""
    for digit, cells in places(unit).items():
        for other in sorted(set.intersection(*map(UNITS_OF.get, cells)) - {name}):
            reason = f"The {digit} of {name} must lie in {other}, which can have no other."
            yield Deduction({}, reason, cells, ruled_out=strike({digit}, UNITS[other], sparing=cells))


def wing(rule: str, options: Options) -> Iterator[Deduction]:
    """Two rows, or two columns, each have two places for a digit, and two of the four are in line.

    Those cannot both hold it, so one of the other two does. In an X-wing these are in line too, and in
    its leaning cousin, the skyscraper, they are not.
    """
    for lines, axis in (ROWS, 1), (COLUMNS, 0):
        seen: dict[tuple[int, int], list[tuple[str, Cell, Cell]]] = defaultdict(list)
        for name, line in lines.items():
            for digit, cells in places({cell: options[cell] for cell in line}).items():
                for foot, tip in permutations(cells) if len(cells) == 2 else ():
                    for other, other_foot, other_tip in seen[digit, foot[axis]]:
                        if (tip[axis] == other_tip[axis]) != (rule == "x-wing"):
                            continue
                        reason = (
                            f"The {digit}s of {other} and {name} cannot be at both {other_foot} and {foot}, "
                            f"so one is at {other_tip} or {tip}."
                        )
                        out = strike({digit}, sorted(PEERS[tip] & PEERS[other_tip]))
                        yield Deduction({}, reason, (other_foot, foot, other_tip, tip), ruled_out=out)
                    seen[digit, foot[axis]].append((name, foot, tip))


def places(unit: Options) -> dict[int, tuple[Cell, ...]]:
    """Where each digit may go, of those that the unit still lacks."""
    lacking = [digit for digit in DIGITS if {digit} not in unit.values()]
    found = {digit: tuple([cell for cell in unit if digit in unit[cell]]) for digit in lacking}
    if () in found.values():
        raise Contradiction(f"There is no place left for {min(found, key=found.get)}.", unit)
    return found


def strike(digits: Set[int], cells: Iterable[Cell], sparing: Container[Cell] = ()) -> dict[Cell, Set[int]]:
    return {cell: digits for cell in cells if cell not in sparing}


def spell(items: Iterable[object]) -> str:
    *others, last = map(str, sorted(items))
    return f"{', '.join(others)} and {last}" if others else last


UNIT_RULES = {"naked": naked, "hidden": hidden, "pair": pair, "pointing": pointing}
LEVELS = {rule: tuple(UNIT_RULES)[:count] for count, rule in enumerate(UNIT_RULES, 1)}


@lru_cache(maxsize=10_000)  # digging meets the same unit again and again
def in_unit(rule: str, name: str, options: tuple[frozenset[int], ...]) -> list[Deduction]:
    return list(UNIT_RULES[rule](name, dict(zip(UNITS[name], options, strict=True))))


class SudokuSolver(PencilSolver[None]):
    # An X-wing alone makes the difference to about one dug grid in 500, so its level has the skyscraper too.
    levels: ClassVar = LEVELS | {"x-wing": (*UNIT_RULES, "x-wing", "skyscraper")}

    def values(self, clues: None) -> range:
        return DIGITS

    def narrow(self, rule: str, clues: None, options: Options) -> Iterable[Deduction]:
        if rule not in UNIT_RULES:
            return wing(rule, options)
        return [
            each for name, unit in UNITS.items() for each in in_unit(rule, name, itemgetter(*unit)(options))
        ]


# The puzzle.


@dataclass(frozen=True)
class Sudoku(Diggable, RejectionSampler[None]):
    """Symmetric Sudoku, from singles to the X-wing and the skyscraper."""

    givens: Annotated[int, "Leave at least this many cells given. More is easier."] = 17

    solver = SudokuSolver()
    metrics = ("blanks",)

    def __post_init__(self) -> None:
        whole_number("givens", self.givens, 17, 81)

    def draw(self, rng: Rng) -> Board:
        """A full grid with every cell given, for digging."""
        digits: dict[Cell, int] = {}
        fill(digits, rng)
        return Board(np.reshape([digits[cell] for cell in CELLS], (9, 9)), np.ones((9, 9)))

    def pieces(self, board: Board) -> list[tuple[Cell, Cell]]:
        """A cell goes with its opposite, which keeps the pattern symmetric."""
        return [
            (cell, opposite)
            for cell, opposite in zip(CELLS[:41], CELLS[::-1], strict=False)
            if board.given[cell]
        ]

    def without(self, board: Board, piece: tuple[Cell, Cell]) -> Board:
        dug = super().without(board, piece)
        return dug if dug.given.sum() >= self.givens else board

    def clues(self, board: Board, known: Grid) -> None:
        """There is nothing to see but the known digits."""

    def measure(self, board: Board) -> dict[str, int]:
        return {"blanks": int((~board.given).sum())}

    def validate(self, board: Board) -> None:
        grid = board.solution
        if grid.shape != (9, 9) or any({grid[cell] for cell in unit} != {*DIGITS} for unit in UNITS.values()):
            raise InputError("a Sudoku is 9x9, with 1 to 9 in every row, column and box")

    def scene(self, clues: None, known: Grid) -> Scene:
        squares = [[Square(look="blank") if d == UNKNOWN else Square(str(d)) for d in row] for row in known]
        rules = "Fill in the grid so that every row, every column and every box holds each digit from 1 to 9."
        return Scene(squares, box=(3, 3), rules=rules)

    @classmethod
    def formats(cls) -> list[Format]:
        read = partial(each_line, read_line)
        return [Format("line", (".sdm",), write_line, is_line, read, frozenset({"given"}), one_line=True)]


def fill(digits: dict[Cell, int], rng: Rng) -> bool:
    """Complete a grid at random. Drawing may search; only the solver may not."""
    if len(digits) == 81:
        return True
    cell = CELLS[len(digits)]
    for digit in rng.shuffled(sorted({*DIGITS}.difference(map(digits.get, PEERS[cell])))):
        digits[cell] = digit
        if fill(digits, rng):
            return True
    digits.pop(cell, None)
    return False


# The usual format: 81 characters to a line, with . or 0 for a blank.


def is_line(source: Source) -> bool:
    return bool(re.fullmatch(r"[0-9.]{60,100}", first_line(source)))  # near misses get their own error


def read_line(line: str) -> Puzzle:
    if stranger := line.strip(".0123456789")[:1]:
        raise InputError(f"a cell is a digit or a dot; got {stranger!r}")
    if len(line) != 81:
        raise InputError(f"a Sudoku has 81 cells; got {len(line)}")
    known = np.array([UNKNOWN if char in ".0" else int(char) for char in line], np.int8)
    return Puzzle(Sudoku(), position=Position(None, known.reshape(9, 9)))


def write_line(puzzle: Puzzle) -> bytes:
    return join_lines(
        "".join("." if digit == UNKNOWN else str(digit) for digit in puzzle.first_view().known.flat)
    )
