"""A player's marks: which of them have uncovered something, and which are only claims."""

from typing import Any, NamedTuple

import numpy as np
from numpy.typing import ArrayLike

from fairgen.core.board import UNKNOWN, Grid, Position
from fairgen.core.cells import cells_of
from fairgen.core.display import sides
from fairgen.core.errors import InputError
from fairgen.core.places import places_of
from fairgen.core.puzzle import Puzzle, size_of
from fairgen.core.rows import parse_rows
from fairgen.core.sampler import Sampler
from fairgen.core.scene import Scene
from fairgen.core.solver import PencilSolver


class Marked(NamedTuple):
    """What the player has seen for certain, and what they only claim."""

    sampler: Sampler
    position: Position[Any]
    claims: Grid

    @property
    def shown(self) -> Grid:
        """Both together, as they lie on the board."""
        return np.where(self.position.known == UNKNOWN, self.claims, self.position.known)

    def scene(self) -> Scene:
        return self.sampler.scene(self.position.clues, self.shown)


def with_marks(puzzle: Puzzle, marks: ArrayLike | None) -> Marked:
    position = puzzle.first_view()
    if isinstance(marks, list | tuple) and all(isinstance(row, str) for row in marks):
        marks = parse_rows(marks, puzzle.sampler.symbols, "?")
    claims = position.known if marks is None else np.asarray(marks)
    if claims.shape != position.known.shape:
        height, width = position.known.shape
        why = ", with a cell for each edge and corner too" * (size_of(puzzle) != (height, width))
        raise InputError(f"the marks are {sides(claims.shape)}, but the puzzle is {width}x{height}{why}")
    if claims.dtype.kind != "i" or claims.min() < UNKNOWN or claims.max() > 127:
        raise InputError("a mark must be a whole number from 0 to 127, or -1 for none")
    claims, solver = claims.astype(np.int8), puzzle.sampler.solver
    if isinstance(solver, PencilSolver):
        for cell in cells_of(~np.isin(claims, [UNKNOWN, *solver.values(position.clues)])):
            where = places_of(solver).name([cell], claims.shape, in_full=True)
            raise InputError(f"the mark at {where} is no value that this puzzle has")
    if puzzle.board is not None:
        right = claims == puzzle.board.solution
        known = np.where(right & np.isin(claims, puzzle.sampler.reveals), claims, position.known)
        # The clues are those that the player has earned, in a puzzle where they grow during play.
        position = Position(puzzle.sampler.clues(puzzle.board, np.where(right, claims, known)), known)
    return Marked(puzzle.sampler, position, claims)
