"""Nonograms as a plugin."""

from collections.abc import Sequence
from dataclasses import dataclass
from functools import cached_property
from typing import Annotated, Literal

import numpy as np
from numpy.typing import NDArray

from fairgen import Board, Format, Grid, Rng, Scene
from fairgen.jit.bits import Lines, lines_for
from fairgen.kit import one_of, two_valued, undecided
from fairgen.puzzles.nonogram.base import SQUARES, BaseNonogram, cells_to_probe, is_plain, kernels
from fairgen.puzzles.nonogram.solver import SYMBOLS, WORDS, Margins, NonogramSolver

_RULES = (
    "Shade cells to reveal a picture. The numbers beside a row, or above a column, are the lengths of its "
    "blocks of shaded cells, in order. Between two blocks there is at least one empty cell."
)
_IS_EXACT = {"overlap": False, "line": True, "probe": True}
_NO_CLUES, _NO_COUNTS, _NO_GRID = np.empty((0, 0), np.uint8), np.empty(0, np.int32), np.empty((0, 0), np.int8)
_NO_SOLUTION = Board([[0]]).solution  # read-only like any other, or the kernel would compile twice


@dataclass(frozen=True)
class Nonogram(BaseNonogram):
    """Nonograms that can be solved one line at a time."""

    fill: Annotated[float, "The fraction of cells that are filled. Lower is harder."] = 0.5
    style: Annotated[Literal["smooth", "noise"], "Blobs, or each cell by its own chance."] = "smooth"

    solver = NonogramSolver()
    symbols = SYMBOLS
    words = WORDS

    def __post_init__(self) -> None:
        super().__post_init__()
        one_of("style", self.style, ("smooth", "noise"))

    def draw(self, rng: Rng) -> Board:
        solution = self._grid()
        rng.state = int(kernels.draw(np.uint64(rng.state), self._smooth, self._amount, solution))
        return Board(solution)

    def clues(self, board: Board, known: Grid) -> Margins:
        return Margins.of(board.solution)

    def count_rounds(self, board: Board, level: str) -> tuple[int, list[int]]:
        given = self._lines, two_valued(board, self.height, self.width), _NO_CLUES
        known, rounds = board.known(), np.zeros(len(self.solver.levels[level]), np.int64)
        while True:
            kernels.count_rounds(*given, known, rounds)
            left = undecided(known)
            if level == "probe" and left:
                _probe_once(*given, known.copy(), aside=known)
            if undecided(known) == left:
                return left, rounds.tolist()
            rounds[-1] += 1

    def judge(self, board: Board, level: str) -> Grid:
        known, _ = self._solve(board, level)
        if level == "probe":
            _probe(self._lines, board.solution, _NO_CLUES, known)
        return known

    def _settles(self, margins: Margins, known: Grid, level: str) -> bool:
        clues = np.zeros((sum(known.shape), max(known.shape) // 2 + 1), np.uint8)
        for line, clue in enumerate((*margins.rows, *margins.columns)):
            clues[line, : len(clue)] = clue
        given = lines_for(max(known.shape) + 1), _NO_SOLUTION, clues
        holds = kernels.settle(*given, _IS_EXACT[level], known) != kernels.CONTRADICTION
        return holds and (level != "probe" or _probe(*given, known))

    def seek_fair(self, key: int, attempts: range, level: str) -> tuple[int, Board] | None:
        """At `probe`, the kernel only passes over the candidates that are not worth probing."""
        solution, job = self._grid(), kernels.SIFT if level == "probe" else kernels.SEEK
        while made := self._play(job, key, attempts, level, _NO_COUNTS, solution):
            (board,) = self._blank._with_each(solution)
            if level != "probe" or not undecided(self.judge(board, level)):
                return attempts[made - 1], board
            attempts = attempts[made:]
        return None

    def _seek_each(
        self, keys: NDArray[np.int64], attempts: int, level: str
    ) -> list[tuple[int, Board] | None]:
        if level == "probe":
            return super()._seek_each(keys, attempts, level)
        made, grids = np.empty(len(keys), np.int32), np.empty((len(keys), self.height, self.width), np.int8)
        setting = self._lines, self._smooth, self._amount, _IS_EXACT[level]
        kernels.seek_each(keys, attempts, *setting, made, grids)
        boards = self._blank._with_each(grids)
        return [(n - 1, board) if n else None for n, board in zip(made.tolist(), boards, strict=True)]

    def scan(self, key: int, attempts: range, level: str, *, stop_at_fair: bool) -> NDArray[np.int32]:
        if level == "probe":
            return super().scan(key, attempts, level, stop_at_fair=stop_at_fair)
        job = kernels.SCAN_TO_FAIR if stop_at_fair else kernels.SCAN
        counts = np.empty(len(attempts), np.int32)
        return counts[: self._play(job, key, attempts, level, counts, self._grid())]

    def walk(
        self, board: Board, key: int, steps: range, level: str, *, climb: bool
    ) -> tuple[Board, int, int]:
        if level == "probe" or is_plain(two_valued(board, self.height, self.width)):
            return super().walk(board, key, steps, level, climb=climb)
        solution = board.solution.copy()
        setting = self._smooth, self._lines, _IS_EXACT[level]
        undecided, taken = kernels.walk(key, steps.start, len(steps), *setting, climb, solution, self._grid())
        return Board(solution), undecided, taken

    @property
    def budget(self) -> int:
        return 30_000_000 // (self.width * self.height + 10)

    def can_need(self, level: str) -> bool:
        """Trying every picture shows that `line` is first needed at 5x3 and 7x2, and `probe` at 4x2."""
        short, long = sorted((self.width, self.height))
        least = {"line": 7 if short == 2 else 5, "probe": 4}
        return level not in least or (short > 1 and long >= least[level])

    def measure(self, board: Board) -> dict[str, int]:
        return {"sweeps": self._solve(board, "line")[1]}

    def scene(self, clues: Margins, known: Grid) -> Scene:
        squares = [[SQUARES[value] for value in row] for row in known.tolist()]
        left, top = ([clue or (0,) for clue in margin] for margin in (clues.rows, clues.columns))
        return Scene(squares, left, top, box=(5, 5), rules=_RULES)

    def printed_clues(self, board: Board) -> dict[str, list[list[int]]]:
        margins = Margins.of(board.solution)
        return {"rows": [*map(list, margins.rows)], "columns": [*map(list, margins.columns)]}

    def validate(self, board: Board) -> None:
        two_valued(board, self.height, self.width)

    @classmethod
    def formats(cls) -> Sequence[Format]:
        from fairgen.puzzles.nonogram.formats import formats_for

        return formats_for(Nonogram)

    @cached_property
    def _smooth(self) -> bool:
        return self.style == "smooth"

    @cached_property
    def _blank(self) -> Board:
        return Board(np.zeros((self.height, self.width), np.int8))

    def _play(
        self, job: int, key: int, attempts: range, level: str, counts: NDArray[np.int32], grid: Grid
    ) -> int:
        setting = self._lines, self._smooth, self._amount, _IS_EXACT[level]
        return kernels.scan(job, key, attempts.start, attempts.step, len(attempts), *setting, counts, grid)

    def _solve(self, board: Board, level: str) -> tuple[Grid, int]:
        """What is known when the rules stop, and the sweeps that it took."""
        solution, known = two_valued(board, self.height, self.width), board.known()
        return known, kernels.settle(self._lines, solution, _NO_CLUES, _IS_EXACT[level], known)


def _probe(like: Lines, solution: Grid, clues: NDArray[np.uint8], known: Grid) -> bool:
    """Go over the grid until a whole pass proves nothing. Returns False at a contradiction."""
    before = known.size + 1
    while (left := undecided(known)) < before:
        if not _probe_once(like, solution, clues, known):
            return False
        before = left
    return True


def _probe_once(
    like: Lines, solution: Grid, clues: NDArray[np.uint8], known: Grid, aside: Grid = _NO_GRID
) -> bool:
    return all(kernels.probe(like, solution, clues, cells, known, aside) for cells in cells_to_probe(known))
