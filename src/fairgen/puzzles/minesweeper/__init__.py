"""Minesweeper: the samplers, a solver, and a game to embed."""

from pkgutil import resolve_name
from typing import TYPE_CHECKING

from fairgen.puzzles.minesweeper.game import Game
from fairgen.puzzles.minesweeper.reviews import Review, review
from fairgen.puzzles.minesweeper.sampler import Minesweeper
from fairgen.puzzles.minesweeper.solver import MinesweeperSolver, View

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

if TYPE_CHECKING:
    from fairgen.puzzles.minesweeper.variants import HexMinesweeper, WrapMinesweeper
else:

    def __getattr__(name: str) -> object:
        """The variants are loaded on first use, since they bring the declared solver with them."""
        if name not in __all__:
            raise AttributeError(f"module 'fairgen.puzzles.minesweeper' has no attribute {name!r}")
        return resolve_name(f"fairgen.puzzles.minesweeper.variants:{name}")
