"""The nonogram's kernels."""

from fairgen.puzzles.nonogram.kernels.boards import SCAN as SCAN
from fairgen.puzzles.nonogram.kernels.boards import SCAN_TO_FAIR as SCAN_TO_FAIR
from fairgen.puzzles.nonogram.kernels.boards import SEEK as SEEK
from fairgen.puzzles.nonogram.kernels.boards import SIFT as SIFT
from fairgen.puzzles.nonogram.kernels.boards import scan as scan
from fairgen.puzzles.nonogram.kernels.boards import seek_each as seek_each
from fairgen.puzzles.nonogram.kernels.drawing import draw as draw
from fairgen.puzzles.nonogram.kernels.moves import nudge as nudge
from fairgen.puzzles.nonogram.kernels.moves import walk as walk
from fairgen.puzzles.nonogram.kernels.probing import probe as probe
from fairgen.puzzles.nonogram.kernels.rounds import count_rounds as count_rounds
from fairgen.puzzles.nonogram.kernels.sweeps import CONTRADICTION as CONTRADICTION
from fairgen.puzzles.nonogram.kernels.sweeps import settle as settle
