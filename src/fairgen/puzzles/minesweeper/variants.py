"""Minesweeper on other neighbourhoods, with declared rules."""

from collections.abc import Iterator
from dataclasses import dataclass
from functools import lru_cache
from typing import ClassVar

import numpy as np

from fairgen import Board, Grid
from fairgen.constraints import ConstraintSolver, Count, Number, One, Sum, uncovering
from fairgen.kit import Dear, Places
from fairgen.puzzles.minesweeper.field import Minefield
from fairgen.puzzles.minesweeper.layout import HEXAGONAL, MINE, SAFE, WRAPPING, Neighbourhood
from fairgen.puzzles.minesweeper.sampler import Minesweeper
from fairgen.puzzles.minesweeper.solver import View

_BASIC = "satisfied", "full", "finish"
_ADVANCED = *_BASIC, "count", "pair"


class MinefieldSolver(ConstraintSolver[View]):
    places = Places()
    rules: ClassVar = {
        "satisfied": One("number", only="at_most"),
        "full": One("number", only="at_least"),
        "finish": One("total", only="at_least"),
        "count": One("total", only="at_most"),
        "pair": Sum(2, "number"),
        "triple": Sum(3, "number"),
        "chain": Sum(4, "number"),
    }
    levels: ClassVar = {
        "basic": _BASIC,
        "advanced": _ADVANCED,
        "triple": Dear((*_ADVANCED, "triple"), cost=2),
        "chain": Dear((*_ADVANCED, "triple", "chain"), cost=2),
    }

    def __init__(self, neighbourhood: Neighbourhood) -> None:
        self.neighbourhood = neighbourhood

    def values(self, clues: View) -> tuple[int, int]:
        return SAFE, MINE

    def shared(self, height: int, width: int) -> Iterator[Number]:
        for cell in np.ndindex(height, width):
            yield Number(self.neighbourhood.around(cell, (height, width)), MINE, at=cell, family="number")

    def numbers(self, clues: View) -> Grid:
        return clues.numbers

    def constraints(self, clues: View) -> list[Count]:
        return [_total(clues.numbers.shape, clues.mines)]


class _HexSolver(MinefieldSolver):
    """On hexagons, three numbers hardly ever prove what two cannot."""

    levels: ClassVar = {"basic": _BASIC, "advanced": _ADVANCED}
    grades: ClassVar = {"easy": "basic", "medium": "advanced"}


@lru_cache(maxsize=8)
def _total(shape: tuple[int, ...], mines: int) -> Count:
    return Count(np.ndindex(shape), MINE, exactly=mines, name="the board", family="total")


@dataclass(frozen=True)
class DeclaredMinefield(Minefield):
    @uncovering
    def clues(self, board: Board, known: Grid) -> View:
        return super().clues(board, known)


@dataclass(frozen=True)
class HexMinesweeper(DeclaredMinefield):
    """Minesweeper on hexagons, each with six neighbours. Odd rows lie half a cell to the right."""

    name = "hex-minesweeper"
    solver = _HexSolver(HEXAGONAL)
    _neighbourhood = HEXAGONAL


@dataclass(frozen=True)
class WrapMinesweeper(DeclaredMinefield):
    """Minesweeper whose opposite edges touch, so that every cell has eight neighbours."""

    name = "wrap-minesweeper"
    solver = MinefieldSolver(WRAPPING)
    _neighbourhood = WRAPPING
    _rules = f"{Minefield._rules} The top edge touches the bottom, and the left touches the right."


MINEFIELDS: tuple[type[Minefield], ...] = Minesweeper, HexMinesweeper, WrapMinesweeper
