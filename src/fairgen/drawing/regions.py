"""Regions that each hold some marked cells, as Queens has: grown at random, then reshaped until fair."""

from typing import Any

import numpy as np

from fairgen.core.board import UNKNOWN, Board, Grid, Mask, undecided
from fairgen.core.errors import PluginError
from fairgen.core.rng import Rng
from fairgen.core.sampler import Sampler
from fairgen.core.words import alternatives, counted
from fairgen.drawing.grids import draw_order, kernels

_TRIES = 1000  # to group the marks into regions that are large enough
_PATIENCE = 60  # tries that gain nothing, for each 100 cells
_CELLS_PER_MOVE = 25  # that are undecided, for each more move that one try may make


def draw_regions(marks: Mask, rng: Rng, *, each: int = 1, smallest: int = 1) -> Grid:
    """Connected regions that cover the grid, numbered from 0. Each has `each` marks, and `smallest` cells."""
    count = int(np.count_nonzero(marks))
    for _ in range(_TRIES * (0 < count <= 128 * each and not count % each)):
        plots = np.full(marks.shape, -1)
        plots[marks != 0] = range(count)
        rng.state = int(kernels.spread(np.uint64(rng.state), plots, count))
        regions = _joined(plots, count, each, rng) if each > 1 else plots
        if regions.min() >= 0 and np.bincount(regions.ravel()).min() >= smallest:
            return regions.astype(np.int8)
    raise PluginError(
        f"{count} marks make no regions of {each} marks and at least {counted(smallest, 'cell')}"
    )


def _joined(plots: Any, count: int, each: int, rng: Rng) -> Any:
    """Neighbours in groups of `each`, or -1 where that fails. Those with least choice go first."""
    near: dict[int, set[int]] = {plot: set() for plot in draw_order(count, rng)}
    for one, other in (plots[1:], plots[:-1]), (plots[:, 1:], plots[:, :-1]):
        for pair in zip(one[one != other].tolist(), other[one != other].tolist(), strict=True):
            near[pair[0]].add(pair[1])
            near[pair[1]].add(pair[0])
    regions = np.full(count, -1)
    for region in range(count // each):
        beside = set[int]()
        for taken in range(each):
            if not (free := [plot for plot in near if plot in beside or not taken]):
                return regions
            plot = min(free, key=lambda plot: len(near[plot] & near.keys()))
            regions[plot], beside = region, beside | near.pop(plot)
    return regions[plots]


def fit_regions(sampler: Sampler, board: Board, level: str, rng: Rng, *, smallest: int = 1) -> Board:
    """The board with its extra "regions" reshaped, until the level clears it or no move has helped for long.

    Only cells that hold 0 change region. A move is kept if it leaves no more cells undecided.
    """
    if level not in sampler.solver.levels or "regions" not in board.extras:
        levels = alternatives(sampler.solver.levels)
        raise PluginError(f'fit_regions takes a board with the extra "regions", and the level {levels}')
    may_move, patience = board.solution == 0, _PATIENCE * board.solution.size // 100

    def moved(board: Board, is_open: Mask, moves: int) -> Board:
        regions = board.extras["regions"].copy()
        rng.state = int(
            kernels.move_borders(np.uint64(rng.state), regions, may_move, is_open, smallest, moves)
        )
        return Board(board.solution, board.given, {**board.extras, "regions": regions})

    board = moved(board, may_move, patience)  # even regions leave the rules nowhere to begin
    known, idle = sampler.judge(board, level), 0
    while (left := undecided(known)) and idle < patience:
        trial = moved(board, known == UNKNOWN, 1 + rng.below(1 + left // _CELLS_PER_MOVE))
        after = sampler.judge(trial, level)
        idle = 0 if undecided(after) < left else idle + 1
        if undecided(after) <= left:
            board, known = trial, after
    return board
