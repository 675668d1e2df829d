"""A plugin as somebody wrote it for 1.0. Its fields have names that later releases use too."""

from dataclasses import dataclass
from typing import Annotated, ClassVar

import numpy as np

from fairgen import UNKNOWN, Board, Deduction, Dial, RejectionSampler, Scene, Square, WeakSolver


class TraySolver(WeakSolver):
    levels: ClassVar = {"easy": ("spent",), "hard": ("spent", "last")}

    def deduce(self, rule, clues, known):
        trays, totals = clues
        for tray, total in enumerate(totals):
            cells = [tuple(cell) for cell in np.argwhere((trays == tray) & (known == UNKNOWN)).tolist()]
            left = total - int(known[(trays == tray) & (known != UNKNOWN)].sum())
            if rule == "spent" and left == 0:
                yield Deduction(dict.fromkeys(cells, 0), "This tray has all its beads.")
            if rule == "last" and len(cells) == 1:
                yield Deduction({cells[0]: left}, "The last cell of a tray takes what is left.")


@dataclass(frozen=True)
class Trays(RejectionSampler):
    """Beads in trays, each of which shows its total."""

    pieces: Annotated[int, "How many trays."] = 6
    values: Annotated[int, "A cell holds fewer beads than this."] = 3
    ramp: Annotated[float, "The share of cells that are given."] = 0.7
    exact: Annotated[bool, "Give exactly that share."] = False

    solver = TraySolver()
    metrics = ("last",)  # named like one of its rules
    presets: ClassVar = {"small": {"pieces": 4, "values": 2}}

    def draw(self, rng):
        def grid(n):
            return np.array([[rng.below(n) for _ in range(5)] for _ in range(3)])

        ranks = np.reshape(rng.shuffled(range(15)), (3, 5)) if self.exact else grid(15)
        return Board(grid(self.values), ranks < 15 * self.ramp, {"trays": grid(self.pieces)})

    def clues(self, board, known):
        trays = board.extras["trays"]
        return trays, [int(board.solution[trays == tray].sum()) for tray in range(self.pieces)]

    def nudge(self, board, rng, known):
        given = board.given.copy()
        one, other = rng.below(15), rng.below(15)
        given.flat[one], given.flat[other] = given.flat[other], given.flat[one]
        return Board(board.solution, given, board.extras)

    def measure(self, board):
        return {"last": int(board.solution[-1].sum())}

    def dial(self):
        return Dial("ramp", [tenths / 10 for tenths in range(10, 0, -1)])

    def scene(self, clues, known):
        return Scene([[Square("" if value == UNKNOWN else str(value)) for value in row] for row in known])
