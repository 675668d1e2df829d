"""Minesweeper's kernels."""

from fairgen.puzzles.minesweeper.kernels.boards import GRADE as GRADE
from fairgen.puzzles.minesweeper.kernels.boards import JUDGE as JUDGE
from fairgen.puzzles.minesweeper.kernels.boards import PROVE as PROVE
from fairgen.puzzles.minesweeper.kernels.boards import SCAN as SCAN
from fairgen.puzzles.minesweeper.kernels.boards import SCAN_TO_FAIR as SCAN_TO_FAIR
from fairgen.puzzles.minesweeper.kernels.boards import SEEK as SEEK
from fairgen.puzzles.minesweeper.kernels.boards import draw as draw
from fairgen.puzzles.minesweeper.kernels.boards import play as play
from fairgen.puzzles.minesweeper.kernels.boards import seek_each as seek_each
from fairgen.puzzles.minesweeper.kernels.metrics import measure as measure
from fairgen.puzzles.minesweeper.kernels.moves import nudge as nudge
from fairgen.puzzles.minesweeper.kernels.moves import walk as walk
from fairgen.puzzles.minesweeper.kernels.rounds import count_rounds as count_rounds
from fairgen.puzzles.minesweeper.kernels.waves import memory_size as memory_size
