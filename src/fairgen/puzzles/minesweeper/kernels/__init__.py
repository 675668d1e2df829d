"""Minesweeper's kernels."""

from fairgen.puzzles.minesweeper.kernels.boards import (
    GRADE,
    JUDGE,
    PROVE,
    SCAN,
    SCAN_TO_FAIR,
    SEEK,
    draw,
    play,
)
from fairgen.puzzles.minesweeper.kernels.metrics import measure
from fairgen.puzzles.minesweeper.kernels.moves import nudge, walk
from fairgen.puzzles.minesweeper.kernels.rounds import count_rounds

__all__ = [
    "GRADE",
    "JUDGE",
    "PROVE",
    "SCAN",
    "SCAN_TO_FAIR",
    "SEEK",
    "count_rounds",
    "draw",
    "measure",
    "nudge",
    "play",
    "walk",
]
