"""Queens: one in each row, column and region, none touching. This plugin shows extras, regions and colour."""

import re
from collections.abc import Iterator
from dataclasses import dataclass
from functools import lru_cache
from itertools import combinations, permutations, product
from string import ascii_uppercase
from typing import Annotated, ClassVar

import numpy as np

from fairgen import (
    UNKNOWN,
    Board,
    Cell,
    Contradiction,
    Deduction,
    Format,
    Grid,
    InputError,
    Position,
    Puzzle,
    Rebuildable,
    RejectionSampler,
    Rng,
    Scene,
    Source,
    Square,
    WeakSolver,
)
from fairgen.kit import first_line, join_lines, parse_cells, whole_number

EMPTY, QUEEN = 0, 1
TINTS = "#ffd9b0 #cfe2ff #d5f2c2 #f8c9d4 #e2d3f5 #fff3a8 #c4eeea #e4e4e4 #e8d9c0 #f5d0f2".split()  # noqa: SIM905

Regions = tuple[tuple[int, ...], ...]
Units = dict[str, list[Cell]]


@lru_cache(maxsize=8)
def units_of(regions: Regions) -> dict[str, Units]:
    """The cells of each row, column and region, by its name. A region is named after its first cell."""
    cells, numbers = list(product(range(len(regions)), repeat=2)), range(len(regions))
    areas = [[(row, column) for row, column in cells if regions[row][column] == n] for n in numbers]
    return {
        "region": {f"the region at {area[0]}": area for area in sorted(areas)},
        "row": {f"row {n}": [cell for cell in cells if cell[0] == n] for n in numbers},
        "column": {f"column {n}": [cell for cell in cells if cell[1] == n] for n in numbers},
    }


@lru_cache(maxsize=1000)
def attacks(regions: Regions, cell: Cell) -> frozenset[Cell]:
    """The cells that a queen here would leave empty."""
    region = regions[cell[0]][cell[1]]
    cells = product(range(len(regions)), repeat=2)
    return frozenset((r, c) for r, c in cells if regions[r][c] == region or clash((r, c), cell)) - {cell}


def clash(one: Cell, other: Cell) -> bool:
    """Whether two cells share a row or a column, or touch at a corner."""
    return abs((one[0] - other[0]) * (one[1] - other[1])) <= 1


class QueensSolver(WeakSolver[Regions]):
    levels: ClassVar = {"easy": ("queen", "last", "block"), "hard": ("queen", "last", "block", "share")}

    def deduce(self, rule: str, clues: Regions, known: Grid) -> Iterator[Deduction]:
        values = known.tolist()
        # Where each unit's queen may stand.
        room = {
            side: {name: [(r, c) for r, c in unit if values[r][c] != EMPTY] for name, unit in units.items()}
            for side, units in units_of(clues).items()
        }
        if rule == "share":
            yield from share(room)
            return
        for name, cells in (room["region"] | room["row"] | room["column"]).items():
            if not cells:
                raise Contradiction(f"{name.capitalize()} has no place for a queen.")
            if rule == "queen" and name in room["row"]:
                for cell in (cell for cell in cells if known[cell] == QUEEN):
                    reason = (
                        f"The queen at {cell} clears her row, column and region, and the cells around her."
                    )
                    yield Deduction(dict.fromkeys(sorted(attacks(clues, cell)), EMPTY), reason, (cell,))
            if rule == "last" and len(cells) == 1:
                yield Deduction({cells[0]: QUEEN}, f"{name.capitalize()} has one place for its queen.")
            if rule == "block":
                blocking = frozenset.intersection(*(attacks(clues, cell) for cell in cells))
                reason = f"A queen here would leave no place for the queen of {name}."
                yield Deduction(dict.fromkeys(sorted(blocking), EMPTY), reason, tuple(cells))


def share(room: dict[str, Units]) -> Iterator[Deduction]:
    """If the queens of two or three units must stand in as many of another sort, those have no others."""
    for (side, units), (other_side, others) in permutations(room.items(), 2):
        home = {cell: name for name, cells in others.items() for cell in cells}
        for count in 2, 3:
            for names in combinations([name for name, cells in units.items() if len(cells) > 1], count):
                cells = [cell for name in names for cell in units[name]]
                if len(taken := {home[cell] for cell in cells}) == count:
                    rest = [cell for cell in home if home[cell] in taken and cell not in cells]
                    reason = f"The queens of these {count} {side}s take up {count} {other_side}s."
                    yield Deduction(dict.fromkeys(rest, EMPTY), reason, tuple(cells))


@dataclass(frozen=True)
class Queens(Rebuildable, RejectionSampler[Regions]):
    """One queen in each row, column and region, with none touching."""

    size: Annotated[int, "Cells to a side, from 5 to 10."] = 8

    solver = QueensSolver()
    symbols = ".Q"
    words = ("empty", "queen")

    def __post_init__(self) -> None:
        whole_number("size", self.size, 5, len(TINTS))

    def draw(self, rng: Rng) -> Board:
        """Place the queens and grow a region from each. Then move borders to spoil other solutions."""
        queens = next(placements([rng.shuffled((n, c) for c in range(self.size)) for n in range(self.size)]))
        regions = grow(queens, rng)
        for _ in range(10 * self.size):
            rooms = [[cell for cell in regions if regions[cell] == n] for n in range(self.size)]
            if rival := next((each for each in placements(rooms) if each != queens), None):
                spoil(regions, [cell for cell in rival if cell not in queens], rng)
            else:
                break
        grid = np.reshape([regions[cell] for cell in sorted(regions)], (self.size, self.size))
        return Board(np.eye(self.size)[[column for _, column in queens]], extras={"regions": grid})

    def clues(self, board: Board, known: Grid) -> Regions:
        return tuple(map(tuple, board.extras["regions"].tolist()))

    def rebuild(self, position: Position[Regions], solution: Grid) -> Board:
        return Board(solution, position.known != UNKNOWN, {"regions": position.clues})

    def validate(self, board: Board) -> None:
        regions, queens = board.extras.get("regions", np.array([])), board.solution == QUEEN
        if not regions.shape == queens.shape == (self.size, self.size):
            raise InputError(f"the solution and its regions must both be {self.size}x{self.size}")
        if not sorted(regions[queens]) == sorted(set(regions.flat)) == list(range(self.size)):
            raise InputError(f"there must be {self.size} regions, numbered from 0, with a queen in each")
        if any(clash(*pair) for pair in combinations(np.argwhere(queens).tolist(), 2)):
            raise InputError("two queens share a row or a column, or touch")

    def scene(self, clues: Regions, known: Grid) -> Scene:
        squares = [
            [
                Square("♛" * (value == QUEEN), "blank" if value == UNKNOWN else "plain", fill=TINTS[region])
                for region, value in zip(*row, strict=True)
            ]
            for row in zip(clues, known.tolist(), strict=True)
        ]
        rules = "Put one queen in each row, each column and each region. No two may touch, even at a corner."
        return Scene(squares, regions=clues, rules=rules)

    @classmethod
    def formats(cls) -> list[Format]:
        return [Format("regions", (".queens",), write_regions, is_regions, read_regions)]


# Drawing may search. Only the solver, which may not, says whether a board is fair.


def placements(rooms: list[list[Cell]]) -> Iterator[list[Cell]]:
    """Every way to put a queen in each of these groups of cells."""
    if not rooms:
        yield []
        return
    smallest, *others = sorted(rooms, key=len)
    for queen in smallest:
        for rest in placements([[cell for cell in room if not clash(cell, queen)] for room in others]):
            yield sorted([queen, *rest])


def grow(queens: list[Cell], rng: Rng) -> dict[Cell, int]:
    regions, frontier = {}, [(queen, row) for row, queen in enumerate(queens)]
    while frontier:
        cell, region = frontier.pop(0 if len(regions) < len(queens) else rng.below(len(frontier)))
        if cell not in regions and 0 <= min(cell) <= max(cell) < len(queens):
            regions[cell] = region
            frontier += [(each, region) for each in neighbours(cell)]
    return regions


def spoil(regions: dict[Cell, int], cells: list[Cell], rng: Rng) -> None:
    """Give one of the cells to a region beside it, if that leaves its own in one piece."""
    moves = [(cell, other) for cell in cells for other in neighbours(cell) if other in regions]
    for cell, other in rng.shuffled(moves):
        rest = {each for each in regions if regions[each] == regions[cell] and each != cell}
        if other not in rest and len(rest) > 1 and is_connected(rest):
            regions[cell] = regions[other]
            return


def is_connected(cells: set[Cell]) -> bool:
    reached = [min(cells)]
    for cell in reached:
        reached += [each for each in neighbours(cell) if each in cells and each not in reached]
    return len(reached) == len(cells)


def neighbours(cell: Cell) -> list[Cell]:
    row, column = cell
    return [(row - 1, column), (row + 1, column), (row, column - 1), (row, column + 1)]


# A file of clues: a row to a line, and a letter for each cell's region.


def is_regions(source: Source) -> bool:
    return bool(re.fullmatch(r"([A-Z]\s*){5,10}", first_line(source)))


def read_regions(source: Source) -> list[Puzzle]:
    rows = parse_cells(source, source.lines, ascii_uppercase)
    letters, size = sorted(set("".join(rows))), len(rows)
    if not size == len(rows[0]) == len(letters):
        raise InputError(
            f"{size} rows need {size} columns and regions; got {len(rows[0])} and {len(letters)}"
        )
    regions = tuple(tuple(map(letters.index, row)) for row in rows)
    return [Puzzle(Queens(size), position=Position(regions, np.full((size, size), UNKNOWN, np.int8)))]


def write_regions(puzzle: Puzzle) -> bytes:
    return join_lines(
        *("".join(ascii_uppercase[region] for region in row) for row in puzzle.first_view().clues)
    )
