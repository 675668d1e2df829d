"""What nonograms share in black and white and in colour. Each has its own kernels, which check nothing."""

from abc import abstractmethod
from collections.abc import Iterable, Iterator, Mapping
from dataclasses import dataclass
from functools import cached_property
from typing import TYPE_CHECKING, Annotated, Any, ClassVar

import numpy as np
from numpy.typing import NDArray

from fairgen import UNKNOWN, Board, Dial, Grid, InputError, Position, RejectionSampler, Rng, Square, Step
from fairgen.jit import Kernels
from fairgen.jit.bits import Lines, lines_for
from fairgen.kit import MAX_SIDE, check_sides, fraction, share, spend
from fairgen.puzzles.nonogram.lines import EMPTY, FILLED, Blocks, Clue, blocks_of, span
from fairgen.puzzles.nonogram.narration import narrate
from fairgen.puzzles.nonogram.solver import Margins

if TYPE_CHECKING:
    from fairgen.puzzles.nonogram import kernels as kernels
else:
    kernels = Kernels("fairgen.puzzles.nonogram.kernels")

SQUARES = {UNKNOWN: Square(look="blank"), EMPTY: Square(), FILLED: Square(look="solid")}

_CHUNK = 100_000  # units of work, to one call of a kernel that probes


@dataclass(frozen=True)
class BaseNonogram(RejectionSampler[Margins]):
    width: Annotated[int, "Columns, up to 255."] = 15
    height: Annotated[int, "Rows, up to 255."] = 15

    metrics = ("sweeps",)
    presets: ClassVar[Mapping[str, Mapping[str, Any]]] = {
        "tiny": {"width": 5, "height": 5, "fill": 0.5},
        "small": {"width": 10, "height": 10, "fill": 0.5},
        "medium": {"width": 15, "height": 15, "fill": 0.5},
        "large": {"width": 25, "height": 25, "fill": 0.5},
        "huge": {"width": 40, "height": 40, "fill": 0.55},
    }

    def __post_init__(self: Any) -> None:
        check_sides(self, 1, MAX_SIDE)
        vars(self).update(fill=fraction("fill", self.fill))

    def settle(self, position: Position[Margins], level: str) -> Grid:
        margins, known = position.clues, np.array(position.known, np.int8, order="C")
        if known.min() < UNKNOWN or known.max() > max(margins.colours, FILLED):
            raise InputError("a nonogram's cells are unknown, empty, or filled in one of its colours")
        if _clues_fit(margins, known) and self._settles(margins, known, level):
            return known
        # From where the kernel stopped, the readable solver says at once what is wrong.
        return super().settle(Position(margins, known), level)

    @abstractmethod
    def _settles(self, margins: Margins, known: Grid, level: str) -> bool:
        """Fill in `known` with a kernel. Returns False at a contradiction."""

    def nudge(self, board: Board, rng: Rng, known: Grid | None) -> Board:
        """With two unlike cells exchanged: unknown ones, if there are such."""
        self.validate(board)
        if is_plain(board.solution):
            return board
        solution = board.solution.copy()
        aimed = known is not None and not is_plain(solution[known == UNKNOWN])
        aim = np.array(known if aimed else solution, np.int8, order="C")
        rng.state = int(kernels.nudge(np.uint64(rng.state), self._smooth, solution, aim, aimed))
        return Board(solution, board.given, board.extras)

    @property
    def mixing(self) -> int | None:
        return None if self._smooth else self.width * self.height

    def dial(self) -> Dial:
        # Below a fifth, small grids turn fair again, as whole lines come up empty.
        return Dial("fill", [percent / 100 for percent in range(90, 19, -1)])

    def _narrate(self, start: Board | Position[Margins], rounds: Iterable[list[Step]]) -> Iterable[Step]:
        if isinstance(start, Board):
            start = Position(self.clues(start, start.known()), start.known())
        if not isinstance(margins := start.clues, Margins):
            return super()._narrate(start, rounds)
        return narrate(rounds, margins.lines(), start.known, self.symbols[: max(margins.colours, FILLED) + 1])

    @cached_property
    def _smooth(self) -> bool:
        return True

    @cached_property
    def _amount(self: Any) -> int:
        """The cells to fill, or for noise each cell's chance out of 2**32."""
        return share(self.fill, self.width * self.height if self._smooth else 2**32)

    @cached_property
    def _lines(self) -> Lines:
        return lines_for(max(self.height, self.width) + 1)

    def _grid(self) -> Grid:
        return np.empty((self.height, self.width), np.int8)


def is_plain(cells: Grid) -> bool:
    """Whether the cells are all alike, which leaves nothing to swap."""
    data = cells.tobytes()
    return not data.strip(data[:1])


def cells_to_probe(known: Grid, weight: int = 1) -> Iterator[NDArray[np.intp]]:
    """The unknown cells by flat index, paid for in advance, in chunks between which the work can stop."""
    cells = np.flatnonzero(known == UNKNOWN)
    units = len(cells) * sum(known.shape) * weight
    spend(units)
    for chunk in np.array_split(cells, units // _CHUNK + 1):
        spend(0)
        yield chunk


def _clues_fit(margins: Margins, known: Grid) -> bool:
    """Whether each clue has room in its line."""
    rows, columns, (height, width) = margins.rows, margins.columns, known.shape
    if (len(rows), len(columns)) != known.shape or max(known.shape) > MAX_SIDE:
        raise InputError(
            f"a {width}x{height} position needs a clue for each line, and sides up to {MAX_SIDE}"
        )
    return all(_fits(clue, width) for clue in rows) and all(_fits(clue, height) for clue in columns)


def _fits(clue: Clue | Blocks, size: int) -> bool:
    lengths = [block for block in clue if isinstance(block, int)]
    if len(lengths) == len(clue):  # making a Block of each would take longer than solving the puzzle
        return min(lengths, default=1) > 0 and sum(lengths) + len(lengths) - 1 <= size
    blocks = blocks_of(clue)
    return all(block.length > 0 for block in blocks) and span(blocks) <= size
