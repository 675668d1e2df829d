"""Readers of the shapes that people make up. Each reads a file exactly, or says why not.

So a reader accounts for all of its input: whatever could be a puzzle, a row, a clue or a colour is read, or
named in a message. Where two readings give different puzzles, it names both, and the way to settle it.
"""

from collections.abc import Sequence
from functools import lru_cache

from fairgen.core.formats import Source
from fairgen.storage.shapes.grids import grids_in, is_grid
from fairgen.storage.shapes.objects import is_json, shapes_in_json
from fairgen.storage.shapes.tables import Shape


@lru_cache(maxsize=1)  # each kind asks
def detect_shapes(source: Source) -> str:
    return "JSON" if is_json(source) else "a grid" * is_grid(source)


@lru_cache(maxsize=1)
def shapes_in(source: Source) -> Sequence[Shape]:
    return shapes_in_json(source) if is_json(source) else grids_in(source)
