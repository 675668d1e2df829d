"""Minesweeper: the samplers, a solver, and a game to embed."""

from fairgen.puzzles.minesweeper.game import Game
from fairgen.puzzles.minesweeper.reviews import Review, review
from fairgen.puzzles.minesweeper.sampler import Minesweeper
from fairgen.puzzles.minesweeper.solver import MinesweeperSolver, View
from fairgen.puzzles.minesweeper.variants import HexMinesweeper, WrapMinesweeper

__all__ = [
    "Game",
    "HexMinesweeper",
    "Minesweeper",
    "MinesweeperSolver",
    "Review",
    "View",
    "WrapMinesweeper",
    "review",
]
