"""A picture in, a fair nonogram out."""

import os
from collections.abc import Callable
from dataclasses import dataclass, replace
from typing import Any

from fairgen import Board, Cell, InputError, Puzzle
from fairgen.kit import (
    MAX_SIDE,
    MOST_ATTEMPTS,
    Shortfall,
    cells_of,
    choose_level,
    fall_back,
    fraction,
    puzzle_record,
    whole_number,
)
from fairgen.puzzles.nonogram.pictures.cells import Greys, Shape, best_threshold, dark_cells, fit, shrink
from fairgen.puzzles.nonogram.pictures.edits import Flipper, Giver
from fairgen.puzzles.nonogram.pictures.loading import load, naming, open_source
from fairgen.puzzles.nonogram.pictures.mending import default_budget, mend
from fairgen.puzzles.nonogram.sampler import Nonogram

SMALL_IMAGE = 100
DEFAULT_SIDE = 40


@dataclass(frozen=True)
class Picture:
    """A nonogram made from a picture. It is fair exactly when `missed` is empty."""

    puzzle: Puzzle

    before: Board
    """The drawing as the threshold left it."""

    threshold: float
    """The fraction of white that parts dark from light."""

    undecided: int

    attempts: int
    """The attempts used."""

    _budget: int

    @property
    def board(self) -> Board:
        assert self.puzzle.board is not None
        return self.puzzle.board

    @property
    def changes(self) -> tuple[Cell, ...]:
        """The cells that were flipped, in reading order."""
        return tuple(cells_of(self.board.solution != self.before.solution))

    @property
    def fair(self) -> bool:
        return self.undecided == 0

    @property
    def missed(self) -> tuple[str, ...]:
        return self.puzzle.missed

    def record(self) -> dict[str, Any]:
        """The JSON record: that of a generated board, and the changes."""
        return {
            **puzzle_record(self.puzzle),
            "seed": None,
            "index": 0,
            "method": "picture",
            "request": {"min_level": None, "bands": {}, "max_attempts": self._budget, "mix": 0},
            "attempts": self.attempts,
            "changes": [
                {"cell": list(cell), "value": int(self.board.solution[cell])} for cell in self.changes
            ],
        }


def picture(
    image: str | os.PathLike[str] | bytes,
    *,
    width: int | None = None,
    height: int | None = None,
    threshold: float | None = None,
    invert: bool = False,
    keep: bool = False,
    level: str | None = None,
    attempts: int | None = None,
    strict: bool = False,
    progress: Callable[[int, int], object] | None = None,
) -> Picture:
    """A fair nonogram that looks like `image`: the path or bytes of an image, a text grid or a nonogram file.

    width, height   The board fits within these, in proportion. With neither, an image of up to 100 pixels a
                    side is taken pixel for cell, as is any grid, and a larger one is fitted within 40x40.
    threshold       Cells darker than this fraction of white are filled. By default it suits the picture.
    invert          Fill the light cells instead.
    keep            Leave the drawing as it is, and give a few cells at the start.
    level           The rules that must be enough to solve it.
    attempts        The budget. If it ends with no fair board, the best comes back with a FallbackWarning.
    strict          Raise FallbackError in place of that warning.
    progress        Gets the attempts used so far, and the budget.
    """
    width = None if width is None else whole_number("width", width, 1, MAX_SIDE)
    height = None if height is None else whole_number("height", height, 1, MAX_SIDE)
    threshold = None if threshold is None else fraction("threshold", threshold)
    attempts = None if attempts is None else whole_number("attempts", attempts, 1, MOST_ATTEMPTS)
    level = choose_level(Nonogram.solver, level)

    source = open_source(image)
    greys, original = load(source)
    if not (width or height or original) and max(greys.shape) > SMALL_IMAGE:
        width = height = DEFAULT_SIDE
    with naming(source):
        shape = fit(greys.shape, width, height)
        threshold = best_threshold(greys) if threshold is None else threshold
        drawing = _drawing(greys, shape, threshold, invert, original)

    editor = Giver(drawing) if keep else Flipper(drawing, shrink(greys, shape), threshold)
    sampler = Nonogram(width=shape[1], height=shape[0])
    budget = attempts or default_budget(sampler, level)
    best, used = mend(sampler, level, editor, budget, progress)
    missed = ("fair",) if best.undecided else ()
    fill = round(float(best.board.solution.mean()), 3)
    puzzle = Puzzle(replace(sampler, fill=fill), best.board, level=level, missed=missed)
    if original:
        puzzle = replace(puzzle, credits=original.credits, notes=original.notes)
    result = Picture(puzzle, drawing, threshold, best.undecided, used, budget)
    if result.missed:
        shortfall = Shortfall(
            attempts=used, level=level, undecided=best.undecided, remedies=["a smaller size"]
        )
        fall_back(shortfall, result, strict)
    return result


def _drawing(greys: Greys, shape: Shape, threshold: float, invert: bool, original: Puzzle | None) -> Board:
    cells = dark_cells(greys, shape, threshold) ^ bool(invert)
    if cells.all() or not cells.any():
        darkest, lightest = greys.min(), greys.max()
        if darkest == lightest:
            raise InputError("the picture is blank: it is all one colour")
        remedy = (
            "a larger size"
            if darkest < threshold <= lightest
            else f"a threshold between {darkest:.2f} and {lightest:.2f}"
        )
        raise InputError(
            f"the picture is blank at {shape[1]}x{shape[0]} with threshold {threshold:g}, "
            f"since every cell is {'filled' if cells.any() else 'empty'}: try {remedy}"
        )
    if original and original.board and original.board.given.shape == shape:
        return Board(cells, original.board.given)
    return Board(cells)
