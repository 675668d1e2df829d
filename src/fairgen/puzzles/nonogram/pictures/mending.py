"""The search for the cheapest edits that make a drawing fair.

A rough pass makes sure of a fair board within a few hundred attempts, and the rest of the budget goes on
finding a cheaper one. The result is the best that was seen, with no proof that it is the best there is.
"""

from contextlib import suppress
from typing import NamedTuple

import numpy as np

from fairgen.board import UNKNOWN, Board, Mask
from fairgen.puzzles.nonogram.pictures.edits import UNIT, Editor
from fairgen.puzzles.nonogram.sampler import Nonogram
from fairgen.rng import Rng

_FEW = 4  # the most edits that are redone at once
_BREADTH = 24  # the cells tried for each edit that is redone
_PATIENCE = 40  # the rounds of redoing without a gain, before stopping


class Trial(NamedTuple):
    """A judged board. Its edits are indices into the flattened grid."""

    undecided: int
    cost: int
    edits: frozenset[int]
    board: Board
    unknown: Mask


def default_budget(sampler: Nonogram) -> int:
    """About a second's worth up to 40x40. Larger boards take longer, since they need no fewer attempts."""
    return 1_200 + 5_000_000 // (sampler.width * sampler.height + 500)


def mend(sampler: Nonogram, level: str, editor: Editor, budget: int) -> tuple[Trial, int]:
    """The cheapest of the boards with the fewest cells undecided, and the attempts used."""
    search = _Search(sampler, level, editor, budget)
    with suppress(_BudgetSpent):
        search.run()
    return search.best, budget - search.left


class _BudgetSpent(Exception):
    """Ends the search wherever it has got to."""


class _Search:
    def __init__(self, sampler: Nonogram, level: str, editor: Editor, budget: int) -> None:
        self.sampler, self.level, self.editor, self.left = sampler, level, editor, budget
        self.costs = editor.costs.ravel()
        self.rng = Rng(0)
        self.jitter = np.array([self.rng.below(2**16) for _ in self.costs]) / 2**16
        self.start = self.best = self.judge(frozenset())

    def run(self) -> None:
        if not self.start.undecided:
            return
        rough = len(self.prune(self.rush(self.start)).edits)
        if self.left > 12 * rough:
            # The first edit is sought most widely, since one is often enough, or opens most of the board.
            first = self.climb(self.start, self.left // 4, most=1)
            self.prune(self.rush(self.climb(first, self.left // (2 * rough), most=2 * rough)))
        self.polish()

    def judge(self, edits: frozenset[int]) -> Trial:
        if not self.left:
            raise _BudgetSpent
        self.left -= 1
        cells = np.fromiter(edits, int, len(edits))
        mask = np.zeros(self.editor.costs.shape, bool)
        mask.put(cells, True)
        board = self.editor.apply(mask)
        unknown = self.sampler.judge(board, self.level) == UNKNOWN
        return Trial(int(np.count_nonzero(unknown)), int(self.costs[cells].sum()), edits, board, unknown)

    def attempt(self, edits: frozenset[int]) -> Trial:
        trial = self.judge(edits)
        self.best = min(self.best, trial, key=lambda each: (each.undecided, each.cost))
        return trial

    def rank(self, cells: Mask, board: Board, spread: int) -> list[int]:
        """The cells, most promising first. `spread` is how far chance may outweigh a difference in cost."""
        indices = np.flatnonzero(cells)
        chance = np.roll(self.jitter, self.rng.below(cells.size))
        keys = (self.costs - self.editor.promise(board).ravel() + spread * chance)[indices]
        return [*map(int, indices[np.argsort(keys, kind="stable")])]

    def rush(self, trial: Trial) -> Trial:
        """Make safe edits, ever more at a time, until the board is fair."""
        while trial.undecided:
            cells = self.rank(self.editor.safe(trial.board, trial.unknown), trial.board, spread=1)
            trial = self.attempt(trial.edits.symmetric_difference(cells[: 1 + len(trial.edits) // 16]))
        return trial

    def climb(self, trial: Trial, breadth: int, most: int) -> Trial:
        """Add the best of `breadth` edits, again and again, until the board is fair or has `most` of them."""
        while trial.undecided and len(trial.edits) < most:
            useful = self.editor.useful(trial.unknown).copy()
            useful.put(list(trial.edits), False)
            if not (cells := self.rank(useful, trial.board, spread=UNIT + 2)[:breadth]):
                break
            trial = self.best_step(trial, cells)
        return trial

    def best_step(self, trial: Trial, cells: list[int]) -> Trial:
        """The cheapest further edit that finishes the job, or else the one that decides most for its cost."""
        return max(
            (self.attempt(trial.edits | {cell}) for cell in cells),
            key=lambda step: (
                not step.undecided,
                (trial.undecided - step.undecided) / (step.cost - trial.cost),
            ),
        )

    def prune(self, trial: Trial) -> Trial:
        """Undo what a fair board does not need, dearest first: in batches, then singly until nothing goes."""
        batch = max(1, len(trial.edits) // 24)
        while batch:
            order = sorted(trial.edits, key=lambda cell: (-self.costs[cell], cell))
            for first in range(0, len(order), batch):
                if not (
                    fewer := self.attempt(trial.edits.difference(order[first : first + batch]))
                ).undecided:
                    trial = fewer
            batch = batch // 3 or int(batch > 1 or len(trial.edits) < len(order))
        return trial

    def polish(self) -> None:
        """Undo a few edits and climb back by another way, for as long as that pays."""
        current, idle = self.best, 0
        while idle < _PATIENCE and len(self.best.edits) > 1:
            record = self.best.cost
            kept = self.rng.shuffled(sorted(current.edits))[1 + self.rng.below(_FEW) :]
            trial = self.climb(self.attempt(frozenset(kept)), _BREADTH, most=len(current.edits) + 1)
            # Taking a slightly dearer board now and then is the way out of a rut.
            if not trial.undecided and (trial := self.prune(trial)).cost < current.cost + UNIT // 2:
                current = trial
            idle = 0 if self.best.cost < record else idle + 1
