"""What moves do to a board: its open cells, its flags, and whether it is won or lost."""

from collections.abc import Iterable
from typing import Any, Literal, TypeAlias

import numpy as np

from fairgen import UNKNOWN, Board, Cell, Grid, RejectionSampler, Square
from fairgen.kit import cells_of, on_board, one_of
from fairgen.puzzles.minesweeper.layout import MINE, SAFE, Neighbourhood
from fairgen.puzzles.minesweeper.solver import View

Action: TypeAlias = Literal["open", "flag", "chord"]
Move: TypeAlias = tuple[Action, Cell]
State: TypeAlias = Literal["ready", "playing", "won", "lost"]

_FLAG = Square("\N{BLACK FLAG}", "covered", "#cf222e")


class Play:
    """It takes flags at once, and needs a board to be laid before a cell is opened."""

    def __init__(self, shape: tuple[int, ...], neighbourhood: Neighbourhood) -> None:
        self._near = neighbourhood
        self.known = np.full(shape, UNKNOWN, np.int8)
        self.flags: set[Cell] = set()
        self.state: State = "ready"
        self._struck: list[Cell] = []

    def lay(self, sampler: RejectionSampler[Any], board: Board) -> None:
        """One given cell is a start, for the player to open. Several are a position, and are open already."""
        self._sampler, self._board, self._zeros = sampler, board, self._near.zeros(sampler, board)
        self._safe_left = int(np.count_nonzero(board.solution == SAFE))
        if len(given := cells_of(board.given)) > 1:
            self.open(given)

    @property
    def is_over(self) -> bool:
        return self.state in ("won", "lost")

    @property
    def view(self) -> View:
        view: View = self._sampler.clues(self._board, self.known.copy())
        return view

    @property
    def marks(self) -> Grid:
        """What the player has taken each cell for. A mine that they struck, they took for safe."""
        marks = self.known.copy()
        for cell, value in (dict.fromkeys(self.flags, MINE) | dict.fromkeys(self._struck, SAFE)).items():
            marks[cell] = value
        return marks

    def overlay(self, start: Cell | None) -> dict[Cell, Square]:
        """What lies on the covered cells: the mark of a start, the flags, and any mine that was struck."""
        squares = {start: Square(look="start")} if start and self.known[start] == UNKNOWN else {}
        return squares | dict.fromkeys(self.flags, _FLAG) | dict.fromkeys(self._struck, Square(look="mine"))

    def checked(self, action: Action, cell: Cell) -> Move:
        one_of("a move", action, ("open", "flag", "chord"))
        return action, on_board("the cell", cell, self.known.shape)

    def targets(self, move: Move) -> list[Cell]:
        """The cells that a move would open by itself."""
        action, cell = move
        around = self._near.around(cell, self.known.shape)
        if action == "chord" and self.known[cell] == SAFE:
            cells = around if len(self.flags.intersection(around)) == self.view.numbers[cell] else ()
        else:
            cells = (cell,) if action == "open" else ()
        return [each for each in cells if self.known[each] == UNKNOWN and each not in self.flags]

    def make(self, move: Move) -> list[Cell] | None:
        """The safe cells that a move uncovers, or None if it does nothing."""
        action, cell = move
        if self.is_over:
            return None
        if action == "flag" and self.known[cell] == UNKNOWN:
            self.flags ^= {cell}
            return []
        return self.open(targets) if (targets := self.targets(move)) else None

    def open(self, cells: list[Cell]) -> list[Cell]:
        self._struck = [cell for cell in cells if self._board.solution[cell] == MINE]
        if self._struck:
            self.state = "lost"
            return []
        opened = []
        for cell in cells:
            if self.known[cell] == UNKNOWN:
                opened += self._near.uncover(self._zeros, self.known, cell)
        self.flags.difference_update(opened)
        self._safe_left -= len(opened)
        self.state = "playing" if self._safe_left else "won"
        return opened


def marks_after(
    sampler: RejectionSampler[Any], near: Neighbourhood, board: Board, moves: Iterable[Move]
) -> Grid:
    """What these moves have opened and flagged, beyond what the start shows."""
    play = Play(board.solution.shape, near)
    play.lay(sampler, board)
    for move in moves:
        play.make(play.checked(*move))
    return np.where(sampler.first_view(board) == UNKNOWN, play.marks, np.int8(UNKNOWN))
