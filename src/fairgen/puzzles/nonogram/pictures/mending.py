"""The search for the cheapest edits that make a drawing fair.

A rough pass makes sure of a fair board within a few hundred attempts, and the rest of the budget goes on
finding a cheaper one. The result is the best that was seen, with no proof that it is the best there is.
"""

from collections.abc import Callable
from contextlib import suppress
from typing import Any, NamedTuple, TypeAlias

import numpy as np

from fairgen import UNKNOWN, Board, RejectionSampler, Rng
from fairgen.core.levels import cost_of
from fairgen.kit import Mask
from fairgen.puzzles.nonogram.pictures.edits import UNIT, Editor

Sampler: TypeAlias = RejectionSampler[Any]
Progress: TypeAlias = Callable[[int, int], object] | None

_FEW = 4  # the most edits that are redone at once
_BREADTH = 24  # the cells tried for each edit that is redone
_FIRST_BATCHES = 24  # the parts in which edits are first undone
_PATIENCE = 40  # the rounds of redoing without a gain, before stopping


class Trial(NamedTuple):
    """A judged board. Its edits are indices into the flattened grid."""

    undecided: int
    cost: int
    edits: frozenset[int]
    board: Board
    unknown: Mask


def default_budget(sampler: Sampler, cells: int, level: str) -> int:
    """About a second's worth up to 40x40. Larger boards take longer, since they need no fewer attempts."""
    return 1_200 + 5_000_000 // (cells + 500) // cost_of(sampler.solver, level)


def mend(sampler: Sampler, level: str, editor: Editor, budget: int, progress: Progress) -> tuple[Trial, int]:
    """The cheapest of the boards with the fewest cells undecided, and the attempts used."""
    search = _Search(sampler, level, editor, budget, progress)
    with suppress(_BudgetSpent):
        search.run()
    return search.best, budget - search.left


class _BudgetSpent(Exception):
    """Ends the search wherever it has got to."""


class _Search:
    def __init__(self, sampler: Sampler, level: str, editor: Editor, budget: int, progress: Progress) -> None:
        self.sampler, self.level, self.editor, self.left = sampler, level, editor, budget
        self.budget, self.progress = budget, progress
        self.costs = editor.costs.ravel()
        self.rng = Rng(0)
        self.jitter = np.array([self.rng.below(2**16) for _ in self.costs]) / 2**16
        self.start = self.best = self.judge(frozenset())

    def run(self) -> None:
        if not self.start.undecided:
            return
        rough = len(self.prune(self.rush(self.start)).edits) or 1
        if self.left > 12 * rough:
            # The first edit is sought most widely, since one is often enough, or opens most of the board.
            first = self.climb(self.start, self.left // 4, most=1)
            self.prune(self.rush(self.climb(first, self.left // (2 * rough), most=2 * rough)))
        self.polish()

    def judge(self, edits: frozenset[int]) -> Trial:
        if not self.left:
            raise _BudgetSpent
        self.left -= 1
        if self.progress:
            self.progress(self.budget - self.left, self.budget)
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
        """Those not locked, most promising first. `spread` is how far chance may outweigh a cost."""
        indices = np.flatnonzero(cells & ~self.editor.locked)
        chance = np.roll(self.jitter, self.rng.below(cells.size))
        keys = (self.costs - self.editor.promise(board).ravel() + spread * chance)[indices]
        return [int(index) for index in indices[np.argsort(keys, kind="stable")]]

    def rush(self, trial: Trial) -> Trial:
        """Make safe edits, ever more at a time, until the board is fair or has none left to make."""
        while trial.undecided:
            if cells := self.rank(self.editor.safe(trial.board, trial.unknown), trial.board, spread=1):
                trial = self.attempt(trial.edits.symmetric_difference(cells[: 1 + len(trial.edits) // 16]))
            elif (further := self.around_locks(trial)).undecided < trial.undecided:
                trial = further
            else:
                break
        return trial

    def around_locks(self, trial: Trial) -> Trial:
        """With every safe edit locked, the best that changes the clue of a line that is stuck."""
        in_line = np.logical_or.outer(trial.unknown.any(axis=1), trial.unknown.any(axis=0))
        in_line.put(list(trial.edits), False)
        cells = self.rank(in_line, trial.board, spread=UNIT + 2)[: 8 * _BREADTH]
        return self.best_step(trial, cells) if cells else trial

    def climb(self, trial: Trial, breadth: int, most: int) -> Trial:
        """Add the best of `breadth` edits, again and again, until the board is fair or has `most` of them."""
        while trial.undecided and len(trial.edits) < most:
            useful = self.editor.useful(trial.unknown).copy()
            useful.put(list(trial.edits), False)
            cells = self.rank(useful, trial.board, spread=UNIT + 2)[:breadth]
            if not cells:
                break
            trial = self.best_step(trial, cells)
        return trial

    def best_step(self, trial: Trial, cells: list[int]) -> Trial:
        """The cheapest further edit that finishes the job, or else the one that decides most for its cost."""

        def merit(step: Trial) -> tuple[bool, float]:
            return step.undecided == 0, (trial.undecided - step.undecided) / (step.cost - trial.cost)

        return max((self.attempt(trial.edits | {cell}) for cell in cells), key=merit)

    def prune(self, trial: Trial) -> Trial:
        """Undo what a fair board does not need: in ever smaller batches, then singly until nothing goes."""
        batch = len(trial.edits) // _FIRST_BATCHES
        while batch > 1:
            trial = self.undo_each(trial, batch)
            batch //= 3
        while True:
            fewer = self.undo_each(trial, 1)
            if fewer.edits == trial.edits:
                return trial
            trial = fewer

    def undo_each(self, trial: Trial, batch: int) -> Trial:
        """Try undoing each batch of edits, dearest first, and keep it undone if the board stays fair."""
        order = sorted(trial.edits, key=lambda cell: (-self.costs[cell], cell))
        for first in range(0, len(order), batch):
            fewer = self.attempt(trial.edits.difference(order[first : first + batch]))
            if not fewer.undecided:
                trial = fewer
        return trial

    def polish(self) -> None:
        """Undo a few edits and climb back by another way, for as long as that pays."""
        current, idle = self.best, 0
        while idle < _PATIENCE and len(self.best.edits) > 1:
            cheapest = self.best.cost
            kept = self.rng.shuffled(sorted(current.edits))[1 + self.rng.below(_FEW) :]
            trial = self.climb(self.attempt(frozenset(kept)), _BREADTH, most=len(current.edits) + 1)
            if not trial.undecided:
                trial = self.prune(trial)
                if trial.cost < current.cost + UNIT // 2:  # a slightly dearer board is the way out of a rut
                    current = trial
            idle = 0 if self.best.cost < cheapest else idle + 1
