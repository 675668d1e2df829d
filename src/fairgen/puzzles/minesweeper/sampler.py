"""Minesweeper on plain squares, which has kernels of its own."""

from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass
from functools import cached_property
from typing import Any

import numpy as np
from numpy.typing import NDArray

from fairgen import (
    UNKNOWN,
    Board,
    Format,
    Grid,
    Position,
)
from fairgen.kit import (
    Mask,
    spend,
)
from fairgen.puzzles.minesweeper.field import Minefield, kernels
from fairgen.puzzles.minesweeper.layout import SQUARE
from fairgen.puzzles.minesweeper.solver import MinesweeperSolver, View

_PLAIN = "basic", "local", "standard", "advanced"
# For the kernels: the rank of the last level on one or two numbers, and the most numbers on two sides.
_LEVELS: Mapping[str, tuple[int, int | None]] = {
    **{level: (rank, None) for rank, level in enumerate(_PLAIN)},
    **{level: (3, longest) for longest, level in enumerate(("endgame", "triple", "chain"), 2)},
}
_UNITS_PER_CELL = 10  # of work, to judge a board at a dear level
_NO_LAYOUT, _NO_COUNTS = np.empty((0, 0), np.int8), np.empty(0, np.int32)


@dataclass(frozen=True)
class Minesweeper(Minefield):
    """Minesweeper that one marked click is enough to clear.

    `start=()` describes a layout from a file that has no start. It cannot be generated.
    """

    solver = MinesweeperSolver()
    _neighbourhood = SQUARE

    def judge(self, board: Board, level: str) -> Grid:
        known = self._layout(board).copy()
        if _LEVELS[level][1]:
            spend(_UNITS_PER_CELL * known.size)
        self._play(kernels.JUDGE, 0, range(1), level, board.given, _NO_COUNTS, known)
        return known

    def count_rounds(self, board: Board, level: str) -> tuple[int, list[int]]:
        rounds = np.zeros(len(self.solver.levels[level]), np.int64)
        left = kernels.count_rounds(board.given, self._layout(board), _LEVELS[level][1], rounds)
        return left, rounds.tolist()

    def lowest_level(self, board: Board, level: str) -> str:
        layout = self._layout(board).copy()
        tried = self._play(kernels.GRADE, 0, range(len(_PLAIN)), _PLAIN[0], board.given, _NO_COUNTS, layout)
        return _PLAIN[tried - 1] if tried else super().lowest_level(board, level)

    def settle_on(self, board: Board, position: Position[View], level: str) -> Grid:
        spend(_UNITS_PER_CELL * position.known.size)
        known, given = self._layout(board).copy(), Board(board.solution, position.known != UNKNOWN).given
        spots = np.flatnonzero(position.clues.numbers != UNKNOWN).astype(np.uint16)
        kernels.play(kernels.PROVE, 0, 0, 1, 1, spots, self.mines, given, *_LEVELS[level], _NO_COUNTS, known)
        return known

    def scan(self, key: int, attempts: range, level: str, *, stop_at_fair: bool) -> NDArray[np.int32]:
        job = kernels.SCAN_TO_FAIR if stop_at_fair else kernels.SCAN
        counts = np.empty(len(attempts), np.int32)
        return counts[: self._play(job, key, attempts, level, self._given, counts, _NO_LAYOUT)]

    def seek_fair(self, key: int, attempts: range, level: str) -> tuple[int, Board] | None:
        solution = np.empty((self.height, self.width), np.int8)
        made = self._play(kernels.SEEK, key, attempts, level, self._given, _NO_COUNTS, solution)
        return (attempts[made - 1], self._blank._with_each(solution)[0]) if made else None

    def _seek_each(
        self, keys: NDArray[np.int64], attempts: int, level: str
    ) -> list[tuple[int, Board] | None]:
        made, layouts = np.empty(len(keys), np.int32), np.empty((len(keys), self.height, self.width), np.int8)
        setting = self._spots, self.mines, self._given, *_LEVELS[level]
        kernels.seek_each(keys, attempts, *setting, made, layouts)
        boards = self._blank._with_each(layouts)
        return [(n - 1, board) if n else None for n, board in zip(made.tolist(), boards, strict=True)]

    def walk(
        self, board: Board, key: int, steps: range, level: str, *, climb: bool
    ) -> tuple[Board, int, int]:
        if self._has_no_move(board):
            return super().walk(board, key, steps, level, climb=climb)
        solution = board.solution.copy()
        undecided, taken = self._walk(solution, board.given, key, steps, level, climb, self._new_memory())
        return Board(solution, board.given, board.extras), undecided, taken

    def _follower(self, level: str) -> Callable[[Board], int]:
        memory = self._new_memory()

        def follow(board: Board) -> int:
            return self._walk(self._layout(board).copy(), board.given, 0, range(0), level, False, memory)[0]

        return follow if len(memory) else super()._follower(level)

    @property
    def budget(self) -> int:
        return 400_000_000 // (self.width * self.height + 150)

    def measure(self, board: Board) -> dict[str, int]:
        clicks, groups_of_zeros, islands = kernels.measure(self._layout(board))
        return {"3bv": clicks, "openings": groups_of_zeros, "islands": islands}

    @classmethod
    def formats(cls) -> Sequence[Format]:
        from fairgen.puzzles.minesweeper.formats import formats_for

        return formats_for(Minesweeper)

    @cached_property
    def _blank(self) -> Board:
        return Board(np.zeros((self.height, self.width), np.int8), self._given)

    def _play(
        self, job: int, key: int, attempts: range, level: str, given: Mask, counts: NDArray[Any], grid: Grid
    ) -> int:
        first, stride, count, (rank, longest) = attempts.start, attempts.step, len(attempts), _LEVELS[level]
        spots, mines = self._spots, self.mines
        return kernels.play(job, key, first, stride, count, spots, mines, given, rank, longest, counts, grid)

    def _walk(
        self, layout: Grid, given: Mask, key: int, steps: range, level: str, climb: bool, memory: NDArray[Any]
    ) -> tuple[int, int]:
        setting, known = (self._spots, given, *_LEVELS[level], climb), np.empty_like(layout)
        return kernels.walk(key, steps.start, len(steps), *setting, layout, known, memory)

    def _new_memory(self) -> NDArray[np.uint32]:
        return np.zeros(kernels.memory_size(self.height, self.width), np.uint32)
