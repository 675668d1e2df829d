"""Small plain-Python plugins for testing the core."""

from dataclasses import dataclass
from typing import Annotated, ClassVar

import numpy as np

from fairgen import UNKNOWN, Board, Deduction, Dial, RejectionSampler, WeakSolver


class RegionSolver(WeakSolver):
    levels: ClassVar = {"even": ("even",), "last": ("even", "last")}

    def deduce(self, rule, clues, known):
        regions, totals = clues
        for region, total in enumerate(totals):
            cells = [tuple(cell) for cell in np.argwhere((regions == region) & (known == UNKNOWN)).tolist()]
            left = total - np.count_nonzero((regions == region) & (known == 1))
            if rule == "even" and left == 0:
                yield Deduction(dict.fromkeys(cells, 0), "This region has all its stones.")
            if rule == "last" and left == len(cells):
                yield Deduction(dict.fromkeys(cells, 1), "Every cell left in this region is a stone.")


@dataclass(frozen=True)
class Regions(RejectionSampler):
    """Stones counted by region. The regions are random, so the clues do not follow from the solution."""

    width: Annotated[int, "Columns."] = 5
    shown: float = 0.7
    last_row: bool = True

    solver = RegionSolver()

    def draw(self, rng):
        def grid(n):
            return np.array([[rng.below(n) for _ in range(self.width)] for _ in range(2 + self.last_row)])

        return Board(grid(2), grid(100) < 100 * self.shown, {"regions": grid(4)})

    def clues(self, board, known):
        regions = board.extras["regions"]
        return regions, [int(board.solution[regions == region].sum()) for region in range(4)]

    def dial(self):
        return Dial("shown", [percent / 100 for percent in range(100, 0, -5)])


@dataclass(frozen=True)
class Crashing(Regions):
    def draw(self, rng):
        return 1 / 0
