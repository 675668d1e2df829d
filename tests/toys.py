"""Small plain-Python plugins for testing the core."""

import time
from dataclasses import dataclass
from pathlib import Path
from typing import Annotated, ClassVar

import numpy as np

from fairgen import UNKNOWN, Board, Deduction, Dial, Diggable, PencilSolver, RejectionSampler, WeakSolver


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


class ChainSolver(WeakSolver):
    levels: ClassVar = {"next": ("next",)}

    def deduce(self, rule, clues, known):
        return [Deduction({(0, at): value}, "The cell before it says so.") for at, value in clues.items()]


@dataclass(frozen=True)
class Chain(RejectionSampler):
    """Each proved cell shows the next, so its clues grow during play. It does not declare that."""

    length: int

    solver = ChainSolver()

    def draw(self, rng):
        return Board([[rng.below(3) for _ in range(self.length)]], [np.arange(self.length) == 0])

    def clues(self, board, known):
        return {at: int(board.solution[0, at]) for at in range(1, self.length) if known[0, at - 1] != UNKNOWN}

    def scene(self, clues, known):
        return super().scene(clues, known)


@dataclass(frozen=True)
class Sleeping(Regions):
    def draw(self, rng):
        Path("asleep").touch()
        for _ in range(10**6):
            time.sleep(0.01)


class LatinSolver(PencilSolver):
    """Its rules give no evidence, and say again what is known."""

    levels: ClassVar = {"seen": ("seen",), "only": ("seen", "only")}

    def values(self, clues):
        return range(5)

    def narrow(self, rule, clues, options):
        for cell, values in options.items():
            row = [other for other in options if other[0] == cell[0] and other != cell]
            column = [other for other in options if other[1] == cell[1] and other != cell]
            if rule == "seen" and len(values) == 1:
                yield Deduction(
                    {}, f"{cell} is {min(values)}.", ruled_out=dict.fromkeys(row + column, values)
                )
            if rule == "only" and (own := values.difference(*map(options.get, row))):
                yield Deduction({cell: min(own)}, f"Row {cell[0]} has one place for {min(own)}.")


@dataclass(frozen=True)
class Latin(Diggable, RejectionSampler):
    """Four rows of a Latin square of five."""

    shown: int = 100

    solver = LatinSolver()
    metrics = ("givens",)

    def draw(self, rng):
        solution = np.add.outer(rng.shuffled(range(5))[:4], rng.shuffled(range(5))) % 5
        return Board(solution, [[rng.below(100) < self.shown for _ in range(5)] for _ in range(4)])

    def clues(self, board, known):
        return None

    def measure(self, board):
        return {"givens": int(board.given.sum())}
