"""Finding the puzzles that repeat another, even mirrored or turned."""

from collections.abc import Hashable, Iterator, Sequence

import numpy as np

from fairgen.core.board import Board, Grid
from fairgen.core.puzzle import Puzzle


def repeats(puzzles: Sequence[Puzzle]) -> Iterator[tuple[int, int, bool]]:
    """The index of each, that of the first like it, and whether they are the same way up."""
    seen: dict[Hashable, tuple[int, Hashable]] = {}
    for index, puzzle in enumerate(puzzles):
        if puzzle.board is not None:
            upright, *others = _views(puzzle.board)
            first, view = seen.setdefault((puzzle.sampler.name, min(upright, *others)), (index, upright))
            if first != index:
                yield index, first, view == upright


def _views(board: Board) -> Iterator[tuple[tuple[tuple[int, ...], bytes], ...]]:
    for mirror in np.asarray, np.fliplr:
        for turns in range(4):
            solution, given, *extras = (
                np.rot90(mirror(grid), turns)
                for grid in (board.solution, board.given, *board.extras.values())
            )
            grids = _renumbered(solution) * (solution > 0), given, *map(_renumbered, extras)
            yield tuple((grid.shape, grid.tobytes()) for grid in grids)


def _renumbered(grid: Grid) -> Grid:
    """From 1 in reading order, so that it does not matter what a colour or a region is called."""
    _, firsts, places = np.unique(grid, return_index=True, return_inverse=True)
    return (1 + firsts.argsort().argsort()[places]).reshape(grid.shape).astype(np.int8)
