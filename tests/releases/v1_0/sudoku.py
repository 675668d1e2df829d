"""The Sudoku example of 1.0, as somebody copied it."""

from collections.abc import Iterator
from dataclasses import dataclass
from typing import Annotated, ClassVar

import numpy as np

from fairgen import (
    UNKNOWN,
    Board,
    Cell,
    Contradiction,
    Deduction,
    Dial,
    Grid,
    InputError,
    RejectionSampler,
    Rng,
    Scene,
    Square,
    WeakSolver,
)

DIGITS = frozenset(range(1, 10))
CELLS = [(row, column) for row in range(9) for column in range(9)]
UNITS = (
    [("row", [cell for cell in CELLS if cell[0] == n]) for n in range(9)]
    + [("column", [cell for cell in CELLS if cell[1] == n]) for n in range(9)]
    + [("box", [cell for cell in CELLS if cell[0] // 3 * 3 + cell[1] // 3 == n]) for n in range(9)]
)
PEERS = {
    cell: sorted({peer for _, unit in UNITS if cell in unit for peer in unit} - {cell}) for cell in CELLS
}


class Singles(WeakSolver[None]):
    levels: ClassVar = {"naked": ("naked",), "hidden": ("naked", "hidden")}

    def deduce(self, rule: str, clues: None, known: Grid) -> Iterator[Deduction]:
        digits = dict(zip(CELLS, known.ravel().tolist(), strict=True))
        options = {cell: free_digits(digits, cell) for cell in CELLS if digits[cell] == UNKNOWN}
        if rule == "naked":
            for cell, free in options.items():
                seen = tuple(peer for peer in PEERS[cell] if peer not in options)
                if not free:
                    raise Contradiction("One cell has no digit left.", (cell, *seen))
                if len(free) == 1:
                    yield Deduction({cell: min(free)}, f"This cell sees every digit but {min(free)}.", seen)
        else:
            for kind, unit in UNITS:
                for digit in sorted(DIGITS):
                    places = [cell for cell in unit if digit in options.get(cell, ())]
                    if len(places) == 1:
                        yield Deduction(
                            {places[0]: digit}, f"This {kind} has one place for {digit}.", tuple(unit)
                        )


@dataclass(frozen=True)
class Sudoku(RejectionSampler[None]):
    """Sudoku that never needs more than singles."""

    givens: Annotated[int, "How many cells are shown at the start. Fewer is harder."] = 36

    solver = Singles()

    def __post_init__(self) -> None:
        if not 17 <= self.givens <= 81:
            raise InputError(f"givens must be from 17 to 81; got {self.givens}")

    def draw(self, rng: Rng) -> Board:
        digits: dict[Cell, int] = {}
        fill(digits, rng)
        given = np.reshape(rng.shuffled(range(81)), (9, 9)) < self.givens
        return Board(np.reshape([digits[cell] for cell in CELLS], (9, 9)), given)

    def clues(self, board: Board, known: Grid) -> None:
        """There is nothing to see but the known digits."""

    def nudge(self, board: Board, rng: Rng, known: Grid | None) -> Board:
        """Hide one given and show another cell, an unknown one if the walk is climbing."""
        shown = [cell for cell in CELLS if board.given[cell]]
        hidden = [
            cell for cell in CELLS if (not board.given[cell] if known is None else known[cell] == UNKNOWN)
        ]
        given = board.given.copy()
        if hidden:
            given[shown[rng.below(len(shown))]], given[hidden[rng.below(len(hidden))]] = False, True
        return Board(board.solution, given)

    def dial(self) -> Dial:
        return Dial("givens", range(60, 16, -1))

    def scene(self, clues: None, known: Grid) -> Scene:
        squares = [[Square(look="blank") if d == UNKNOWN else Square(str(d)) for d in row] for row in known]
        return Scene(squares, box=(3, 3))


def free_digits(digits: dict[Cell, int], cell: Cell) -> frozenset[int]:
    return DIGITS.difference(map(digits.get, PEERS[cell]))


def fill(digits: dict[Cell, int], rng: Rng) -> bool:
    """Complete a grid at random. Drawing may search; only the solver may not."""
    if len(digits) == 81:
        return True
    cell = CELLS[len(digits)]
    for digit in rng.shuffled(sorted(free_digits(digits, cell))):
        digits[cell] = digit
        if fill(digits, rng):
            return True
    digits.pop(cell, None)
    return False
