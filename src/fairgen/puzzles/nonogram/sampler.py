"""Nonograms as a plugin."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from functools import cached_property
from typing import Annotated, Any, ClassVar, Literal

import numpy as np
from numpy.typing import NDArray

from fairgen import (
    UNKNOWN,
    Board,
    Dial,
    Format,
    Grid,
    InputError,
    Position,
    RejectionSampler,
    Rng,
    Scene,
    Square,
)
from fairgen.jit.bits import Lines, lines_for
from fairgen.kit import (
    MAX_SIDE,
    fraction,
    one_of,
    share,
    two_valued,
    undecided,
    whole_number,
    with_profile,
    with_seek,
)
from fairgen.puzzles.nonogram.driving import cells_to_probe, clues_fit, is_plain, kernels, swap_two
from fairgen.puzzles.nonogram.lines import EMPTY, FILLED
from fairgen.puzzles.nonogram.solver import SYMBOLS, WORDS, Margins, NonogramSolver

# Below a fifth, small grids turn fair again, as whole lines come up empty.
FILL_DIAL = Dial("fill", [percent / 100 for percent in range(90, 19, -1)])
SQUARES = {UNKNOWN: Square(look="blank"), EMPTY: Square(), FILLED: Square(look="solid")}

_RULES = (
    "Shade cells to reveal a picture. The numbers beside a row, or above a column, are the lengths of its "
    "blocks of shaded cells, in order. Between two blocks there is at least one empty cell."
)
_IS_EXACT = {"overlap": False, "line": True, "probe": True}
_NO_CLUES, _NO_COUNTS, _NO_GRID = np.empty((0, 0), np.uint8), np.empty(0, np.int32), np.empty((0, 0), np.int8)
_NO_SOLUTION = Board([[0]]).solution  # read-only like any other, or the kernel would compile twice


@dataclass(frozen=True)
class Nonogram(RejectionSampler[Margins]):
    """Nonograms that can be solved one line at a time."""

    width: Annotated[int, "Columns, up to 255."] = 15
    height: Annotated[int, "Rows, up to 255."] = 15
    fill: Annotated[float, "The fraction of cells that are filled. Lower is harder."] = 0.5
    style: Annotated[Literal["smooth", "noise"], "Blobs, or each cell by its own chance."] = "smooth"

    solver = NonogramSolver()
    metrics = ("sweeps",)
    symbols = SYMBOLS
    words = WORDS
    presets: ClassVar[Mapping[str, Mapping[str, Any]]] = {
        "tiny": {"width": 5, "height": 5, "fill": 0.5},
        "small": {"width": 10, "height": 10, "fill": 0.5},
        "medium": {"width": 15, "height": 15, "fill": 0.5},
        "large": {"width": 25, "height": 25, "fill": 0.5},
        "huge": {"width": 40, "height": 40, "fill": 0.55},
    }

    def __post_init__(self) -> None:
        vars(self).update(
            width=whole_number("width", self.width, 1, MAX_SIDE),
            height=whole_number("height", self.height, 1, MAX_SIDE),
            fill=fraction("fill", self.fill),
            style=one_of("style", self.style, ("smooth", "noise")),
        )

    def draw(self, rng: Rng) -> Board:
        solution = self._grid()
        rng.state = int(kernels.draw(np.uint64(rng.state), self._smooth, self._amount, solution))
        return Board(solution)

    def clues(self, board: Board, known: Grid) -> Margins:
        return Margins.of(board.solution)

    def _count_rounds(self, board: Board, level: str) -> tuple[int, list[int]]:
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

    @with_profile(_count_rounds)
    def judge(self, board: Board, level: str) -> Grid:
        known, _ = self._solve(board, level)
        if level == "probe":
            _probe(self._lines, board.solution, _NO_CLUES, known)
        return known

    def settle(self, position: Position[Margins], level: str) -> Grid:
        margins, known = position.clues, np.array(position.known, np.int8, order="C")
        if _suits_kernel(margins, known):
            clues = np.zeros((sum(known.shape), max(known.shape) // 2 + 1), np.uint8)
            for line, clue in enumerate((*margins.rows, *margins.columns)):
                clues[line, : len(clue)] = clue
            like = lines_for(max(known.shape) + 1)
            holds = (
                kernels.settle(like, _NO_SOLUTION, clues, _IS_EXACT[level], known) != kernels.CONTRADICTION
            )
            if holds and (level != "probe" or _probe(like, _NO_SOLUTION, clues, known)):
                return known
        # From where the kernel stopped, the readable solver says at once what is wrong.
        return super().settle(Position(margins, known), level)

    def _seek(self, key: int, attempts: range, level: str) -> tuple[int, Board] | None:
        if level == "probe":
            return self._seek_by_probing(key, attempts)
        solution = self._grid()
        made = self._play(kernels.SEEK, key, attempts, level, _NO_COUNTS, solution)
        return (attempts[made - 1], Board(solution)) if made else None

    def _seek_by_probing(self, key: int, attempts: range) -> tuple[int, Board] | None:
        """Only a candidate with no plain twin is worth probing."""
        solution = self._grid()
        while made := self._play(kernels.SIFT, key, attempts, "line", _NO_COUNTS, solution):
            if not undecided(self.judge(board := Board(solution), "probe")):
                return attempts[made - 1], board
            attempts = attempts[made:]
        return None

    @with_seek(_seek)
    def scan(self, key: int, attempts: range, level: str, *, stop_at_fair: bool) -> NDArray[np.int32]:
        if level == "probe":
            return super().scan(key, attempts, level, stop_at_fair=stop_at_fair)
        job, counts = (
            kernels.SCAN_TO_FAIR if stop_at_fair else kernels.SCAN,
            np.empty(len(attempts), np.int32),
        )
        return counts[: self._play(job, key, attempts, level, counts, self._grid())]

    def nudge(self, board: Board, rng: Rng, known: Grid | None) -> Board:
        two_valued(board, self.height, self.width)
        return swap_two(board, rng, known, smooth=self._smooth)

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

    @property
    def mixing(self) -> int | None:
        return None if self._smooth else self.width * self.height

    def measure(self, board: Board) -> dict[str, int]:
        return {"sweeps": self._solve(board, "line")[1]}

    def dial(self) -> Dial:
        return FILL_DIAL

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
    def _amount(self) -> int:
        return share(self.fill, self.width * self.height if self._smooth else 2**32)

    @cached_property
    def _lines(self) -> Lines:
        return lines_for(max(self.height, self.width) + 1)

    def _grid(self) -> Grid:
        return np.empty((self.height, self.width), np.int8)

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


def _suits_kernel(margins: Margins, known: Grid) -> bool:
    if known.min() < UNKNOWN or known.max() > FILLED:
        raise InputError("a nonogram's cells are filled, empty or unknown")
    return clues_fit(margins.rows, margins.columns, known)
