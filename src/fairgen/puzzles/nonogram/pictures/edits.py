"""The two ways to make a drawing fair, changing cells or giving them, and which cells each prefers."""

from typing import Any, Protocol, TypeAlias

import numpy as np
from numpy.typing import NDArray

from fairgen import Board, Grid
from fairgen.kit import Mask
from fairgen.puzzles.nonogram.pictures.cells import Draft

Costs: TypeAlias = NDArray[np.int64]

UNIT = 10
"""What the least visible edit costs."""

# What a flip costs on top of that. A speck is worse than two flips on an outline.
_FAR_FROM_THRESHOLD = 5
_ROUGH_OUTLINE = 4
_SPECK = 16

# Clockwise, with corners at the even places and sides at the odd.
_RING = ((-1, -1), (-1, 0), (-1, 1), (0, 1), (1, 1), (1, 0), (1, -1), (0, -1))


class Editor(Protocol):
    costs: Costs
    locked: Mask

    def apply(self, edits: Mask) -> Board:
        """The drawing with these cells edited."""

    def safe(self, board: Board, unknown: Mask) -> Mask:
        """Cells whose editing, repeated for as long as any cell is unknown, must end in a fair board."""

    def useful(self, unknown: Mask) -> Mask:
        """The cells worth trying."""

    def promise(self, board: Board) -> Costs:
        """How much to favour trying each cell, in units of cost."""


class Giver:
    """Leaves the drawing alone, and shows some of its cells at the start."""

    def __init__(self, drawing: Board, locked: Mask) -> None:
        self.drawing, self.locked = drawing, locked
        self.costs = np.full(drawing.solution.shape, UNIT, np.int64)

    def apply(self, edits: Mask) -> Board:
        return Board(self.drawing.solution, self.drawing.given | edits)

    def safe(self, board: Board, unknown: Mask) -> Mask:
        return np.logical_and(unknown, board.solution)

    def useful(self, unknown: Mask) -> Mask:
        return unknown

    def promise(self, board: Board) -> Costs:
        return 4 * (board.solution > 0).astype(np.int64)  # a filled cell pins a block down


class Flipper:
    """Changes the drawing where it shows least."""

    def __init__(self, drawing: Board, draft: Draft, locked: Mask) -> None:
        self.drawing, self.others, self.locked = drawing, draft.others, locked
        unlike = ring(drawing.solution) != drawing.solution
        is_junction = (unlike != np.roll(unlike, 1, axis=0)).sum(axis=0) > 2
        in_no_square = (unlike[::2] | unlike[1::2] | np.roll(unlike, 1, axis=0)[::2]).all(axis=0)
        is_thin = (drawing.solution > 0) & in_no_square
        outline = unlike.any(axis=0)
        is_rough = ~unlike[1::2].any(axis=0) | is_junction
        self.costs = UNIT + np.select([is_thin | ~outline, is_rough], [_SPECK, _ROUGH_OUTLINE])
        self.costs += np.rint(_FAR_FROM_THRESHOLD * draft.certainty).astype(np.int64)
        # Rubbing a thin line out is often the quickest way to a fair board, but it leaves no picture.
        self.spared: Mask = is_thin & is_junction

    def apply(self, edits: Mask) -> Board:
        return Board(np.where(edits, self.others, self.drawing.solution), self.drawing.given)

    def safe(self, board: Board, unknown: Mask) -> Mask:
        # Every line that is stuck has an unknown empty cell, and a full grid is fair.
        return np.logical_and(unknown, np.logical_not(board.solution))

    def useful(self, unknown: Mask) -> Mask:
        near: Mask = unknown | ring(unknown)[1::2].any(axis=0)
        return near & ~self.spared

    def promise(self, board: Board) -> Costs:
        """Filling a notch or trimming a bump leaves fewer and longer blocks, which are easier to place."""
        unlike_sides: Costs = (ring(board.solution)[1::2] != board.solution).sum(axis=0)
        return 2 * unlike_sides


def ring(cells: Grid | Mask) -> NDArray[Any]:
    """Each cell's eight neighbours, along a new first axis. Beyond the edge, nothing is set."""
    height, width = cells.shape
    padded = np.zeros((height + 2, width + 2), cells.dtype)
    padded[1:-1, 1:-1] = cells
    return np.array([padded[1 + down :, 1 + right :][:height, :width] for down, right in _RING])
