"""Reading a player's position from a file, to go with a puzzle that is already loaded."""

import os
from pathlib import Path

import numpy as np

from fairgen.core.board import UNKNOWN, Grid
from fairgen.core.formats import Source, located
from fairgen.core.puzzle import Puzzle
from fairgen.core.rows import parse_rows
from fairgen.reasoning.solving import shows_same_clues
from fairgen.storage.detection import is_record
from fairgen.storage.lines import MAX_BYTES
from fairgen.storage.reading import parse


def read_marks(path: str | os.PathLike[str], puzzle: Puzzle) -> Grid:
    """A grid of marks, or a saved game: a record, or in one of the puzzle's own formats."""
    with Path(path).open("rb") as file:
        source = Source(os.fspath(path), file.read(MAX_BYTES + 1))
    if not source.lines:
        raise source.error("empty")
    sampler = puzzle.sampler
    formats = (each for each in sampler.formats() if "marks" in each.holds or each.one_line)
    if is_record(source.text) or any(each.detect(source) for each in formats):
        saved = parse(source.data, type(sampler), name=source.name)[0]
        seen = saved.first_view()
        # A game under way has no layout to show which clues a later position should have.
        if not (puzzle.is_under_way or shows_same_clues(sampler, puzzle.board or puzzle.first_view(), seen)):
            raise source.error("this position is from another board")
        return seen.known if saved.marks is None else np.where(seen.known == UNKNOWN, saved.marks, seen.known)
    with located(source):
        # `?` is no mark, as is `.`, `-` or `_` if the puzzle has no use for it.
        return parse_rows(["".join(line.split()) for _, line in source.lines], sampler.symbols, "?.-_")
