"""What every Minesweeper shares, whatever its neighbourhood."""

from collections.abc import Iterable, Mapping, Sequence
from dataclasses import InitVar, dataclass, replace
from functools import cached_property, lru_cache
from itertools import combinations
from math import comb
from typing import TYPE_CHECKING, Annotated, Any, ClassVar, Self

import numpy as np
from numpy.typing import NDArray

from fairgen import (
    UNKNOWN,
    Board,
    Cell,
    Dial,
    Grid,
    InputError,
    Position,
    RejectionSampler,
    Rng,
    Scene,
    Square,
    Step,
)
from fairgen.jit import Kernels
from fairgen.kit import (
    MAX_SIDE,
    Mask,
    cells_of,
    check_sides,
    counted,
    fraction,
    on_board,
    share,
    two_valued,
    undecided,
    whole_number,
)
from fairgen.puzzles.minesweeper.layout import MINE, SAFE, Neighbourhood
from fairgen.puzzles.minesweeper.narration import narrate
from fairgen.puzzles.minesweeper.play import marks_after
from fairgen.puzzles.minesweeper.solver import View

if TYPE_CHECKING:
    from fairgen.puzzles.minesweeper import kernels as kernels
else:
    kernels = Kernels("fairgen.puzzles.minesweeper.kernels")

AUTO: Any = None
"""The default of a field that `__post_init__` works out from the others."""

_FEW_LAYOUTS = 60
_COLOURS = ("#1d5fd0", "#1b7f37", "#cf222e", "#6639ba", "#953800", "#0a7c86", "#bf3989", "#6e7781")


@dataclass(frozen=True)
class Minefield(RejectionSampler[View]):
    width: Annotated[int, "Columns, up to 255."] = 9
    height: Annotated[int, "Rows, up to 255."] = 9
    mines: Annotated[int, "How many mines. By default, 12.3% of the cells."] = AUTO
    start: Annotated[Cell | tuple[()], "The first click, as ROW,COL from 0. By default, the centre."] = AUTO
    density: InitVar[Annotated[float, "The mines as a fraction of the cells."]] = AUTO

    _neighbourhood: ClassVar[Neighbourhood]
    _rules = "Open every cell that has no mine. A number counts the mines that touch it at a side or corner."

    metrics = ("3bv", "openings", "islands")
    symbols = ".*"
    words = ("safe", "mine")
    reveals = (SAFE,)
    presets: ClassVar[Mapping[str, Mapping[str, Any]]] = {
        "beginner": {"width": 9, "height": 9, "mines": 10},
        "intermediate": {"width": 16, "height": 16, "mines": 40},
        "expert": {"width": 30, "height": 16, "mines": 99},
        "evil": {"width": 30, "height": 20, "mines": 130},
        "easy": {"density": 0.123},
        "medium": {"density": 0.156},
        "hard": {"density": 0.188},
        "extreme": {"density": 0.206},
    }

    def __post_init__(self, density: float | None) -> None:
        check_sides(self, 1, MAX_SIDE)
        width, height = self.width, self.height
        if self._neighbourhood.wraps and min(width, height) < 3:
            raise InputError(
                f"a wrapping board needs sides of 3 or more, for eight neighbours; got {width}x{height}"
            )
        if self.mines is not AUTO and density is not AUTO:
            raise InputError("mines and density both set the number of mines: give one, counting a preset's")
        if self.mines is AUTO:
            density = self.presets["easy"]["density"] if density is AUTO else density
            mines = share(fraction("density", density), width * height)
        else:
            mines = whole_number("mines", self.mines, 0)
        start = (height // 2, width // 2) if self.start is AUTO else self.start
        start = () if isinstance(start, tuple) and not start else on_board("start", start, (height, width))
        vars(self).update(mines=mines, start=start)
        if mines > len(self._spots):
            where = f" with the start at {start[0]},{start[1]}" if start else ""
            raise InputError(f"{width}x{height}{where} holds at most {len(self._spots)} mines; got {mines}")

    def draw(self, rng: Rng) -> Board:
        solution = np.empty((self.height, self.width), np.int8)
        rng.state = int(kernels.draw(np.uint64(rng.state), self._spots, self.mines, solution))
        return Board(solution, self._given)

    def clues(self, board: Board, known: Grid) -> View:
        numbers = self._neighbourhood.count(board.solution == MINE)
        shown = (numbers - UNKNOWN) * (known == SAFE) + UNKNOWN  # `np.where`, with no branches
        return View(shown, self.mines)

    def nudge(self, board: Board, rng: Rng, known: Grid | None) -> Board:
        if self._has_no_move(board):
            return board
        solution = board.solution.copy()
        aimed = known is not None and bool((known == UNKNOWN).any())
        aim = np.array(known if aimed else solution, np.int8, order="C").reshape(solution.shape)
        rng.state = int(kernels.nudge(np.uint64(rng.state), self._spots, solution, aim, aimed))
        return Board(solution, board.given, board.extras)

    @property
    def mixing(self) -> int:
        return 10 * self.mines

    def measure(self, board: Board) -> dict[str, int]:
        """A lone cell is a safe one that no opening uncovers. 3BV counts those, and the openings."""
        near, mines = self._neighbourhood, self._layout(board) == MINE
        zeros = near.count(mines) == 0
        lone = ~mines & (near.count(zeros) == 0)
        openings, islands = (len([*near.groups(each)]) for each in (zeros, lone))
        return {"3bv": openings + int(lone.sum()), "openings": openings, "islands": islands}

    def can_need(self, level: str) -> bool:
        """Where the layouts are few, it tries them all."""
        spots = self._spots
        is_large = 0 < self.mines < len(spots) > _FEW_LAYOUTS  # where counting them would itself take long
        if not self.start or is_large or comb(len(spots), self.mines) > _FEW_LAYOUTS:
            return True
        cells = np.arange(self.height * self.width).reshape(self.height, self.width)
        boards = (Board(np.isin(cells, mines), self._given) for mines in combinations(spots, self.mines))
        return any(
            not undecided(self.judge(each, level)) and self.lowest_level(each, level) == level
            for each in boards
        )

    def dial(self) -> Dial:
        # Far past half, boards turn fair again, as the first opening becomes all that is safe.
        most = min(self.width * self.height // 2, len(self._spots))
        return Dial("mines", range(most + 1), worst_case={"start": (0, 0)})

    def first_view(self, board: Board) -> Grid:
        known, zeros = board.known(), self._neighbourhood.zeros(self, board)
        for cell in cells_of(board.given):
            self._neighbourhood.uncover(zeros, known, cell)
        return known

    def scene(self, clues: View, known: Grid) -> Scene:
        def square(cell: Cell) -> Square:
            if known[cell] != SAFE:
                return Square(look="covered" if known[cell] == UNKNOWN else "mine")
            number = int(clues.numbers[cell])
            text, colour = (str(number), _COLOURS[number - 1]) if number > 0 else ("", None)
            return Square(text, "start" if cell == self.start else "plain", colour)

        squares = [[square((row, column)) for column in range(self.width)] for row in range(self.height)]
        total = f"The board has {counted(self.mines, 'mine')} in all."
        rules = f"{self._rules} An open cell with no number is a 0. {total}"
        return Scene(squares, lattice=self._neighbourhood.lattice, rules=rules)

    def validate(self, board: Board) -> None:
        if (solution := self._layout(board)).sum() != self.mines:
            raise InputError(f"the board has {solution.sum()} mines, not {self.mines} as stated")
        for row, column in cells_of(board.given & (solution == MINE)):
            raise InputError(f"row {row}, column {column} is a mine, so play cannot start there")
        if self.start and not board.given[self.start]:
            raise InputError("the start is not among the given cells")

    def starts(self, board: Board) -> list[list[Cell]]:
        return [*self._neighbourhood.groups(self._neighbourhood.count(board.solution == MINE) == 0)]

    def start_at(self, board: Board, cell: Cell) -> tuple[Self, Board]:
        sampler = replace(self, start=cell)
        return sampler, Board(board.solution, sampler._given)

    @cached_property
    def _given(self) -> Mask:
        if not self.start:
            raise InputError("a board cannot be generated without a start")
        return _geometry(self._neighbourhood, self.height, self.width, self.start)[0]

    @cached_property
    def _spots(self) -> NDArray[np.uint16]:
        return _geometry(self._neighbourhood, self.height, self.width, self.start)[1]

    @cached_property
    def _cleared(self) -> NDArray[np.intp]:
        """The few cells that are not `_spots`."""
        return np.delete(np.arange(self.height * self.width), self._spots)

    def _marks_after(self, board: Board, moves: Sequence[Any]) -> Grid:
        return marks_after(self, self._neighbourhood, board, moves)

    def _narrate(self, start: Board | Position[View], rounds: Iterable[list[Step]]) -> Iterable[Step]:
        steps = super()._narrate(start, rounds)
        if isinstance(start, Board) and isinstance(view := self.clues(start, start.solution), View):
            return narrate(steps, self._neighbourhood, view.numbers, start.known())
        return steps

    def _layout(self, board: Board) -> Grid:
        return two_valued(board, self.height, self.width)

    def _has_no_move(self, board: Board) -> bool:
        layout = self._layout(board)
        movable = np.count_nonzero(layout) - np.count_nonzero(layout.take(self._cleared))
        return movable in (0, len(self._spots))


@lru_cache(maxsize=64)
def _geometry(
    near: Neighbourhood, height: int, width: int, start: Cell | tuple[()]
) -> tuple[Mask, NDArray[np.uint16]]:
    """The start as a mask, and the flat index of each cell that is neither it nor its neighbour."""
    given = np.zeros((height, width), bool)
    if start:
        given[start] = True
    shared = Board(np.zeros_like(given), given).given  # a board's own mask is never copied again
    return shared, np.flatnonzero(near.count(given) == 0).astype(np.uint16)
