"""The nonogram's kernels."""

from fairgen.puzzles.nonogram.kernels.boards import SCAN, SCAN_TO_FAIR, SEEK, SIFT, scan
from fairgen.puzzles.nonogram.kernels.drawing import draw
from fairgen.puzzles.nonogram.kernels.moves import nudge, walk
from fairgen.puzzles.nonogram.kernels.probing import probe
from fairgen.puzzles.nonogram.kernels.rounds import count_rounds
from fairgen.puzzles.nonogram.kernels.sweeps import CONTRADICTION, settle

__all__ = [
    "CONTRADICTION",
    "SCAN",
    "SCAN_TO_FAIR",
    "SEEK",
    "SIFT",
    "count_rounds",
    "draw",
    "nudge",
    "probe",
    "scan",
    "settle",
    "walk",
]
