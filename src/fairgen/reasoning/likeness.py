"""Whether two sets of clues are the same, as far as a player could tell."""

from typing import Any

from fairgen.core.board import Board, Position
from fairgen.core.sampler import Sampler
from fairgen.core.scene import tidy


def shows_same_clues(sampler: Sampler, board: Board, seen: Position[Any]) -> bool:
    """Whether `board` would look as `seen` does. Clues need have no `==`, so their scenes are compared."""
    known = seen.known
    if known.shape != board.solution.shape:
        return False
    true, shown = (tidy(sampler.scene(clues, known)) for clues in (sampler.clues(board, known), seen.clues))
    return true == shown
