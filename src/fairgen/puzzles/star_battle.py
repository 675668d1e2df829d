"""Star Battle: as many stars in each row, column and region, with none touching."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from functools import lru_cache
from itertools import combinations
from typing import Annotated, Any, ClassVar

from fairgen import UNKNOWN, Cell, Grid, InputError, Scene, Square, kit
from fairgen.constraints import One, Sum, Suppose, Table
from fairgen.puzzles.queens import LARGEST, STAR, UNITS, Queens, QueensSolver, Regions

__all__ = ["StarBattle"]

RULES = (
    "Put as many stars in each row, each column and each region as the label below the grid says. "
    "No two may touch, even at a corner."
)
SMALL = 12  # cells, of a region whose ways a player can list


class StarBattleSolver(QueensSolver):
    places = kit.Places()
    rules: ClassVar = {
        "star": One(*UNITS, "touch", only="at_most"),
        "last": One(*UNITS, only="at_least"),
        "fit": One("fit"),
        "block": Suppose(1),
        "pair": Sum(4, *UNITS),
        "trial": Suppose(2),
        "chain": Suppose(4),
    }
    levels: ClassVar = kit.cumulative(rules, dict.fromkeys(["star", "last", "fit"], "block"))

    def constraints(self, clues: Regions) -> Iterator[Any]:
        yield from super().constraints(clues)
        yield from (fits(cells, clues.stars) for cells in kit.cells_by(clues.labels) if len(cells) <= SMALL)


@lru_cache(maxsize=256)
def fits(cells: Sequence[Cell], stars: int) -> Table:
    def are_apart(some: Sequence[Cell]) -> bool:
        return all(max(abs(a[0] - b[0]), abs(a[1] - b[1])) > 1 for a, b in combinations(some, 2))

    rows = [[int(cell in some) for cell in cells] for some in combinations(cells, stars) if are_apart(some)]
    says = "the stars of the region at {at} fit in no other way"
    return Table(cells, rows, family="fit", says=says, broken="the region at {at} has no room for its stars")


@dataclass(frozen=True)
class StarBattle(Queens):
    """As many stars in each row, column and region, with none touching."""

    size: Annotated[int, f"Cells to a side, from 5 to {LARGEST}."] = 10
    stars: Annotated[int, "In each row, column and region, from 1 to 3."] = 2

    name = "star-battle"
    solver = StarBattleSolver()
    budget = Queens.budget
    symbols = ".*"
    words = "empty", "star"
    presets: ClassVar = {
        "tiny": {"size": 6, "stars": 1},
        "small": {"size": 8, "stars": 1},
        "medium": {"size": 10, "stars": 2},
    }

    def __post_init__(self) -> None:
        super().__post_init__()
        vars(self).update(stars=kit.whole_number("stars", self.stars, 1, 3))
        if self.size < (least := 4 * self.stars + 1):
            raise InputError(f"{self.stars} stars need a size of {least} or more; got {self.size}")

    def scene(self, clues: Regions, known: Grid) -> Scene:
        looks = {UNKNOWN: Square(look="blank"), 0: Square(), STAR: Square("★")}
        squares, label = [[looks[value] for value in row] for row in known], [f"{clues.stars}★"]
        return Scene(squares, regions=clues.labels, bottom=[*[[]] * (self.size - 1), label], rules=RULES)
