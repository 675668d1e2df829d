"""What both kinds of nonogram do on the way into a kernel, which checks nothing itself."""

from collections.abc import Iterator, Sequence
from typing import TYPE_CHECKING

import numpy as np
from numpy.typing import NDArray

from fairgen import UNKNOWN, Board, Grid, InputError, Rng
from fairgen.jit import Kernels
from fairgen.kit import MAX_SIDE, spend
from fairgen.puzzles.nonogram.lines import Blocks, Clue, blocks_of, span

if TYPE_CHECKING:
    from fairgen.puzzles.nonogram import kernels as kernels
else:
    kernels = Kernels("fairgen.puzzles.nonogram.kernels")

_CHUNK = 100_000  # units of work, to one call of a kernel that probes


def swap_two(board: Board, rng: Rng, known: Grid | None, *, smooth: bool) -> Board:
    """With two unlike cells exchanged: unknown ones, if there are such."""
    if is_plain(board.solution):
        return board
    solution = board.solution.copy()
    aimed = known is not None and not is_plain(solution[known == UNKNOWN])
    aim = np.array(known if aimed else solution, np.int8, order="C")
    rng.state = int(kernels.nudge(np.uint64(rng.state), smooth, solution, aim, aimed))
    return Board(solution, board.given, board.extras)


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


def clues_fit(rows: Sequence[Clue | Blocks], columns: Sequence[Clue | Blocks], known: Grid) -> bool:
    """Whether each clue has room in its line."""
    height, width = known.shape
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
