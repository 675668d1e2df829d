"""Queens: one in each row, column and region, with none touching. Star Battle has more than one."""

import re
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from functools import cache
from itertools import product
from typing import Annotated, Any, ClassVar, NamedTuple

import numpy as np

import fairgen
from fairgen import (
    UNKNOWN,
    Board,
    Format,
    Grid,
    InputError,
    Position,
    Puzzle,
    Rng,
    Scene,
    Square,
    kit,
)
from fairgen.constraints import ConstraintSolver, Count, Groups, One, Sum, Suppose

__all__ = ["Queens"]

STAR, LARGEST, UNITS = 1, 16, ("region", "row", "column")
TINTS = "ffd9b0cfe2ffd5f2c2f8c9d4e2d3f5fff3a8c4eeeae4e4e4e8d9c0f5d0f2ffb8a1a9c8f5b1dca0c9b6eae6dd7f96d9d2"


class Regions(NamedTuple):
    labels: Grid
    stars: int

    def __repr__(self) -> str:
        return f"<Regions: {len(self.labels)} to a side, {self.stars} in each>"


class QueensSolver(ConstraintSolver[Regions]):
    places = kit.Places()
    rules: ClassVar[Any] = {
        "queen": One(only="at_most"),
        "last": One(only="at_least"),
        "block": Suppose(1),
        "pair": Sum(4, *UNITS),
        "share": Sum(6, *UNITS),
        "trial": Suppose(2),
        "chain": Suppose(5),
    }
    names = tuple(rules)
    levels: ClassVar = {"easy": names[:3], "medium": names[:4], "hard": names[:5], "expert": names}

    def values(self, clues: Regions) -> tuple[int, int]:
        return 0, STAR

    def shared(self, height: int, width: int) -> Iterator[Count]:
        for row, column in np.ndindex(height - 1, width - 1):
            block = product((row, row + 1), (column, column + 1))
            yield Count(block, STAR, at_most=1, name="the 2x2 square at {at}", family="touch")

    def constraints(self, clues: Regions) -> Iterator[Any]:
        yield Groups(clues.labels, STAR, exactly=clues.stars, name="the region at {at}", family="region")
        yield from lines(len(clues.labels), clues.stars)


@cache
def lines(size: int, stars: int) -> list[Groups]:
    grids = zip(np.indices((size, size)), ("row", "column"), strict=True)
    return [Groups(grid, STAR, exactly=stars, name=f"{way} {{{way}}}", family=way) for grid, way in grids]


@dataclass(frozen=True)
class Queens(fairgen.Rebuildable, fairgen.RejectionSampler[Regions]):
    """One queen in each row, column and region, with none touching."""

    size: Annotated[int, f"Cells to a side, from 5 to {LARGEST}."] = 8

    solver = QueensSolver()
    symbols = ".Q"
    words: ClassVar[tuple[str, ...]] = "empty", "queen"
    presets: ClassVar = kit.sizes(tiny=5, small=6, medium=8, large=10, huge=12)
    stars = 1

    def __post_init__(self) -> None:
        kit.check_sides(self, 5, LARGEST)

    @property
    def budget(self) -> int:
        return max(500, 4_000_000 // self.size**4)

    def draw(self, rng: Rng) -> Board:
        """Regions grow around the queens, and are then fitted to the rules of a random level."""
        shape, smallest, levels = (self.size, self.size), 2 * self.stars + 2, [*self.solver.levels]
        solution = self.solver.draw(Regions(np.full(shape, -1), self.stars), shape, rng)
        regions = kit.draw_regions(solution == STAR, rng, each=self.stars, smallest=smallest)
        board, level = Board(solution, extras={"regions": regions}), levels[rng.below(len(levels))]
        return kit.fit_regions(self, board, level, rng, smallest=smallest)

    def can_need(self, level: str) -> bool:
        return self.size > 5 or level != "hard"

    def clues(self, board: Board, known: Grid) -> Regions:
        return Regions(board.extras["regions"], self.stars)

    def rebuild(self, position: Position[Regions], solution: Grid) -> Board:
        return Board(solution, position.known != UNKNOWN, {"regions": position.clues.labels})

    def validate(self, board: Board) -> None:
        regions, size = board.extras.get("regions", np.empty(0)), self.size
        if not regions.shape == board.given.shape == (size, size) or {*regions.flat} != {*range(size)}:
            raise InputError(f'this is not a {size}x{size} board with the extra "regions", numbered from 0')
        self.solver.validate(self.clues(board, board.solution), board.solution)

    def scene(self, clues: Regions, known: Grid) -> Scene:
        def square(region: int, value: int) -> Square:
            tint = f"#{TINTS[6 * region :][:6]}"
            return Square("♛" * (value == STAR), "blank" if value == UNKNOWN else "plain", fill=tint)

        squares = [[*map(square, *rows)] for rows in zip(clues.labels, known.tolist(), strict=True)]
        rules = "Put one queen in each row, each column and each region. No two may touch, even at a corner."
        return Scene(squares, regions=clues.labels, rules=rules)

    @classmethod
    @cache
    def formats(cls: Any) -> Sequence[Format]:
        def make(labels: Grid, stars: int) -> Puzzle:
            sampler = cls(size := len(labels), *[stars] * (not is_queens))
            if (found := (labels.shape[1], int(labels.max()) + 1, stars)) != (size, size, sampler.stars):
                wanted = f"{size} rows need as many columns and regions, with {sampler.stars} to a region"
                raise InputError("{}; got {}, {} and {}".format(wanted, *found))
            return Puzzle(sampler, position=Position(Regions(labels, stars), np.full_like(labels, UNKNOWN)))

        def read(shape: tuple[int, int], body: str) -> Puzzle:
            stars, _, borders = body.partition("/")
            return make(kit.parse_link_regions(borders, shape), kit.parse_number("the stars", stars))

        def write(puzzle: Puzzle) -> tuple[tuple[int, ...], str]:
            labels, stars = puzzle.first_view().clues
            return labels.shape, f"{stars}/{kit.spell_link_regions(labels)}"

        def read_letters(labels: Grid, heading: str) -> Puzzle:
            if not ((stated := re.search(r"(?i)\b(\d) ?(stars?\b|[★*])", heading)) or is_queens):
                raise InputError('write how many stars on a line above the regions, such as "2 stars"')
            return make(labels, int(stated[1]) if stated else 1)

        def write_letters(puzzle: Puzzle) -> tuple[Grid, str]:
            labels, stars = puzzle.first_view().clues
            return labels, "" if is_queens else kit.counted(stars, "star")

        is_queens = "stars" not in cls.__dataclass_fields__
        link = kit.link_format(["starbattle"], read, write, body="1/" if is_queens else "(?!1/)")
        return link, kit.letter_format(cls.name, read_letters, write_letters)
