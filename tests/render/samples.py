"""Small puzzles whose pictures can be worked out by eye."""

from dataclasses import dataclass, replace

import numpy as np

import fairgen
from fairgen import Board, Puzzle, Scene, Square
from fairgen.puzzles.minesweeper import Minesweeper
from fairgen.puzzles.nonogram import Nonogram
from fairgen.puzzles.sudoku import Sudoku

BOOT = ["##.....", "##.....", "###....", "#######", "#######", "##..###"]
NAMES = "Łukasz Erdős Dvořák Ελένη Жуков"


def grid(rows, symbol):
    return np.array([[char == symbol for char in row] for row in rows], np.int8)


def nonogram(rows=BOOT, source="", **credits):
    sampler = Nonogram(width=len(rows[0]), height=len(rows))
    return Puzzle(sampler, Board(grid(rows, "#")), credits=credits, source=source)


def block(width, height, **credits):
    """Every cell is filled, so it is fair at any size."""
    return nonogram(["#" * width] * height, **credits)


def ambiguous(**credits):
    """Either diagonal fits the clues."""
    return nonogram(["#.", ".#"], **credits)


def clues_only(puzzle):
    return replace(puzzle, board=None, position=puzzle.first_view())


def minesweeper(rows=("....*", ".....", "...*.", "*....")):
    mines = grid(rows, "*")
    start = np.zeros(mines.shape, bool)
    start[0, 0] = True
    sampler = Minesweeper(width=len(rows[0]), height=len(rows), mines=int(mines.sum()), start=(0, 0))
    return Puzzle(sampler, Board(mines, start))


def sudoku(givens=50, **credits):
    return replace(fairgen.generate(Sudoku(givens), seed="print").puzzle, credits=credits)


@dataclass(frozen=True)
class Wordy(Nonogram):
    """A plugin that writes a word in every cell."""

    def scene(self, clues, known):
        return Scene([[Square("<b>&word") for _ in row] for row in known])


def wordy(width, height):
    return replace(block(width, height), sampler=Wordy(width, height))
