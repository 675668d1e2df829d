"""Colour nonograms as a plugin."""

import warnings
from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from functools import lru_cache
from typing import TYPE_CHECKING, Annotated

import numpy as np
from numpy.typing import NDArray

from fairgen import UNKNOWN, Board, Format, Grid, InputError, Rng, Scene, Square
from fairgen.jit import Kernels
from fairgen.jit.bits import lines_for
from fairgen.kit import counted, undecided, whole_number
from fairgen.puzzles.nonogram.base import SQUARES, BaseNonogram, cells_to_probe
from fairgen.puzzles.nonogram.lines import EMPTY, LETTERS, Blocks
from fairgen.puzzles.nonogram.palettes import MOST_COLOURS, PAPER, USUAL, Palette, parse_colour
from fairgen.puzzles.nonogram.sampler import Nonogram
from fairgen.puzzles.nonogram.solver import COLOUR_WORDS, ColourSolver, Margins

if TYPE_CHECKING:
    from fairgen.puzzles.nonogram import colour_kernels as kernels
else:
    kernels = Kernels("fairgen.puzzles.nonogram.colour_kernels")

_RULES = (
    "Colour cells to reveal a picture. The clues beside a row, or above a column, give its blocks in order: "
    "3a is three cells of colour a. Two blocks of one colour have at least one empty cell between them, but "
    "blocks of different colours may touch."
)
_USUAL_COLOURS = 3
_VALUE_OF_MARKS = np.full(2 ** len(LETTERS), UNKNOWN, np.int8)
_VALUE_OF_MARKS[1 << np.arange(len(LETTERS))] = range(len(LETTERS))


@dataclass(frozen=True)
class ColourNonogram(BaseNonogram):
    """Nonograms in up to 15 colours, whose unlike blocks may touch."""

    colours: Annotated[int | None, "Beside the background, up to 15. By default 3, or the palette's."] = None
    fill: Annotated[float, "The fraction of cells that are coloured. Lower is harder."] = 0.5
    palette: Annotated[Palette, "The colours in hex, such as d03020,2050c0."] = ()

    name = "colour-nonogram"
    solver = ColourSolver()
    symbols = LETTERS
    words = COLOUR_WORDS

    def __post_init__(self) -> None:
        super().__post_init__()
        palette = _choose_palette(self.colours, self.palette)
        vars(self).update(colours=len(palette), palette=palette)

    def draw(self, rng: Rng) -> Board:
        solution = self._grid()
        rng.state = int(kernels.draw(np.uint64(rng.state), self._amount, len(self.palette), solution))
        return Board(solution)

    def clues(self, board: Board, known: Grid) -> Margins:
        return _margins(board, len(self.palette))

    def count_rounds(self, board: Board, level: str) -> tuple[int, list[int]]:
        known, rounds = self._solve(board, level, together=True)
        return undecided(known), rounds[: len(self.solver.levels[level])]

    def judge(self, board: Board, level: str) -> Grid:
        return self._solve(board, level)[0]

    def _settles(self, margins: Margins, known: Grid, level: str) -> bool:
        colours = {block.colour for clue in (*margins.rows, *margins.columns) for block in clue}
        if margins.colours > MOST_COLOURS or not colours <= set(range(1, margins.colours + 1)):
            raise InputError(f"a block has a colour of the palette, which holds up to {MOST_COLOURS}")
        across, down = _laid_out(margins.rows, known.shape[1]), _laid_out(margins.columns, len(known))
        grids = Board(across).solution, Board(down.T).solution  # read-only, so as not to compile twice
        found, rounds = _narrow(*grids, margins.colours + 1, known, level)
        known[:] = found if rounds else known
        return bool(rounds)

    def scan(self, key: int, attempts: range, level: str, *, stop_at_fair: bool) -> NDArray[np.int32]:
        if level == "probe":
            return super().scan(key, attempts, level, stop_at_fair=stop_at_fair)
        counts = np.empty(len(attempts), np.int32)
        setting = self._lines, self._amount, len(self.palette), stop_at_fair
        return counts[: kernels.scan(key, attempts.start, attempts.step, *setting, counts, self._grid())]

    @property
    def budget(self) -> int:
        return 15_000_000 // (self.width * self.height + 10)

    def can_need(self, level: str) -> bool:
        """The clues across a single line give each of its cells."""
        return level == "line" or min(self.width, self.height) > 1

    def measure(self, board: Board) -> dict[str, int]:
        return {"sweeps": self._solve(board, "line")[1][0]}

    def scene(self, clues: Margins, known: Grid) -> Scene:
        def painted(colour: int, text: str = "") -> Square:
            return Square(text, "solid", fill=self.palette[colour - 1], mark=LETTERS[colour])

        is_lettered = undecided(known) > 0  # since a coloured cell is then a clue
        looks = SQUARES | {at: painted(at, LETTERS[at] * is_lettered) for at, _ in enumerate(self.palette, 1)}
        squares = [[looks[value] for value in row] for row in known.tolist()]
        left, top = (
            [[painted(colour, str(length)) for length, colour in clue] or [Square("0")] for clue in margin]
            for margin in (clues.rows, clues.columns)
        )
        return Scene(squares, left, top, (5, 5), rules=_RULES)

    def printed_clues(self, board: Board) -> dict[str, list[list[list[int | str]]]]:
        margins = self.clues(board, board.solution)
        return {
            side: [[[length, LETTERS[colour]] for length, colour in clue] for clue in margin]
            for side, margin in (("rows", margins.rows), ("columns", margins.columns))
        }

    def validate(self, board: Board) -> None:
        if board.solution.shape != (self.height, self.width) or board.solution.max() > len(self.palette):
            colours = counted(len(self.palette), "colour")
            raise InputError(f"the board is not a {self.width}x{self.height} grid in {colours}")

    @classmethod
    def formats(cls) -> Sequence[Format]:
        from fairgen.puzzles.nonogram.formats import colour_formats_for

        return colour_formats_for(Nonogram, ColourNonogram)

    def _solve(self, board: Board, level: str, *, together: bool = False) -> tuple[Grid, list[int]]:
        self.validate(board)
        return _narrow(board.solution, board.solution, len(self.palette) + 1, board.known(), level, together)


def _choose_palette(colours: int | None, given: Iterable[str]) -> Palette:
    if isinstance(given, str) or not isinstance(given, Iterable):
        raise InputError(f"palette must be a list of colours; got {given!r}")
    # From the command line, colours with commas between arrive as one.
    palette = tuple(parse_colour(colour) for each in given for colour in str(each).split(","))
    wanted = (len(palette) or _USUAL_COLOURS) if colours is None else colours
    count = whole_number("colours", wanted, 1, MOST_COLOURS)
    if palette == USUAL[: len(palette)]:
        return USUAL[:count]
    if len(palette) != count:
        raise InputError(f"colours is {count}, but the palette has {len(palette)}")
    for place, colour in enumerate(palette):
        if colour in (PAPER, *palette[:place]):
            like = "the paper" if colour == PAPER else "an earlier one"
            warnings.warn(f"colour {LETTERS[place + 1]} ({colour}) cannot be told from {like}", stacklevel=1)
    return palette


def _narrow(
    across: Grid, down: Grid, values: int, known: Grid, level: str, together: bool = False
) -> tuple[Grid, list[int]]:
    """What is known when the rules stop, and the passes of each rule, or none at a contradiction."""
    setting, passes = (lines_for(max(known.shape) + 1), across, down, values), [0, 0]
    marks = np.array([*(1 << value for value in range(values)), 2**values - 1], np.int32).take(known)
    while (made := kernels.settle(*setting, together, marks)) >= 0:
        passes[0] += made
        known, left = _VALUE_OF_MARKS.take(marks), marks.copy()
        for cells in cells_to_probe(known, weight=values) if level == "probe" else ():
            kernels.probe(*setting, cells, marks, left)
        if left.tobytes() == marks.tobytes():
            return known, passes
        marks, passes[1] = left, passes[1] + 1
    return known, []


def _laid_out(margin: Sequence[Blocks], size: int) -> Grid:
    """Rows that have these clues, with their blocks as far left as they go."""
    rows = np.zeros((len(margin), size), np.int8)
    for row, blocks in zip(rows, margin, strict=True):
        at, previous = 0, EMPTY
        for length, colour in blocks:
            at += length + (colour == previous)
            row[at - length : at] = previous = colour
    return rows


@lru_cache(maxsize=4)
def _margins(board: Board, colours: int) -> Margins:
    """A replay asks for them after each round."""
    return Margins.of(board.solution, colours)
