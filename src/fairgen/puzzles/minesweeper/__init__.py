"""Minesweeper: the sampler, its solver, and a game to embed."""

from fairgen.puzzles.minesweeper.game import Game
from fairgen.puzzles.minesweeper.reviews import Review, review
from fairgen.puzzles.minesweeper.sampler import Minesweeper
from fairgen.puzzles.minesweeper.solver import MinesweeperSolver, View

__all__ = ["Game", "Minesweeper", "MinesweeperSolver", "Review", "View", "review"]
