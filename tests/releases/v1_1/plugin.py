"""A plugin as somebody wrote it for 1.1: pencil marks, digging, extras, a dear level and exact diagnosis."""

from dataclasses import dataclass
from typing import ClassVar

import numpy as np

from fairgen import (
    UNKNOWN,
    Board,
    Deduction,
    Diggable,
    PencilSolver,
    Rebuildable,
    RejectionSampler,
    Scene,
    Square,
)
from fairgen.kit import Dear, Encodable, spend

ROWS, COLUMNS = 3, 4
LINES = [[(row, column) for column in range(COLUMNS)] for row in range(ROWS)]
LINES += [*map(list, zip(*LINES, strict=True))]


class ShelfSolver(PencilSolver, Encodable):
    levels: ClassVar = {"easy": ("seen",), "hard": Dear(("seen", "odd"), cost=2)}

    def values(self, clues):
        return range(1, COLUMNS + 1)

    def narrow(self, rule, clues, options):
        spend(len(options))
        for cell, values in options.items():
            if rule == "seen" and len(values) == 1:
                others = {each for line in LINES if cell in line for each in line} - {cell}
                yield Deduction(
                    {}, "No line repeats.", (cell,), ruled_out=dict.fromkeys(sorted(others), values)
                )
            if rule == "odd" and clues[cell]:
                yield Deduction({}, "A shaded cell is odd.", (cell,), ruled_out={cell: {2, 4}})

    def encode(self, clues, known, formula):
        for line in LINES:
            for value in self.values(clues):
                holders = [formula.holds(cell, value) for cell in line]
                formula.exactly(1, holders if len(line) == COLUMNS else [*holders, formula.fresh()])
        for cell in np.argwhere(clues).tolist():
            formula.exactly(1, [formula.holds(tuple(cell), value) for value in (1, 3)])


@dataclass(frozen=True)
class Shelf(Diggable, Rebuildable, RejectionSampler):
    """No number repeats in a line, and shaded cells are odd."""

    solver = ShelfSolver()

    def draw(self, rng):
        solution = np.add.outer(rng.shuffled(range(4))[:ROWS], rng.shuffled(range(4))) % 4 + 1
        shaded = solution % 2 * np.reshape([rng.below(2) for _ in solution.flat], solution.shape)
        return Board(solution, np.ones(solution.shape), extras={"shaded": shaded})

    def clues(self, board, known):
        return board.extras["shaded"]

    def rebuild(self, position, solution):
        return Board(solution, position.known != UNKNOWN, extras={"shaded": position.clues})

    def scene(self, clues, known):
        def square(value, is_shaded):
            return Square("" if value == UNKNOWN else str(value), fill="#cccccc" if is_shaded else None)

        squares = [[*map(square, *rows)] for rows in zip(known, clues, strict=True)]
        return Scene(squares, rules=self.__doc__)
