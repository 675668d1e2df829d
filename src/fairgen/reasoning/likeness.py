"""Whether two sets of clues are the same, as far as a player could tell."""

from typing import Any

from fairgen.core.board import Board, Position
from fairgen.core.sampler import Sampler
from fairgen.core.scene import tidy


def shows_same_clues(sampler: Sampler, source: Board | Position[Any], seen: Position[Any]) -> bool:
    """Whether `source` would look as `seen` does. Clues need have no `==`, so their scenes are compared."""
    if seen.known.shape != (source.solution if isinstance(source, Board) else source.known).shape:
        return False
    clues = sampler.clues(source, seen.known) if isinstance(source, Board) else source.clues
    return tidy(sampler.scene(clues, seen.known)) == tidy(sampler.scene(seen.clues, seen.known))
