"""Light Up, also called Akari: bulbs that light every cell, and never one another."""

from collections.abc import Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass
from functools import cache, lru_cache
from typing import Annotated, Any, ClassVar

import numpy as np

import fairgen
from fairgen import UNKNOWN, Board, Format, Grid, InputError, Position, Puzzle, Rng, Scene, Square, kit
from fairgen.constraints import ConstraintSolver, Groups, Number, One, Sum, Suppose

__all__ = ["LightUp"]

BULB, WALL, LARGEST, DENSITY, LIT = 1, 5, 30, 0.2, "#fff3b0"
IDS = r"(?!2x2)\d+x\d+(?:b\d+\w*[:#]|:(?!u[\da-f]+$)(?:[0-4a-z]+|[\da-z]*B\w*)$)"  # not Solo's or Mines'
RULES = (
    "Place bulbs so that every white cell is lit. A bulb lights its row and column up to a black cell, "
    "and may not light another bulb. A number counts the bulbs on its four sides."
)


class LightUpSolver(ConstraintSolver[Grid]):
    """Its clues are like the board, with each black cell's number or else WALL, and UNKNOWN elsewhere."""

    places = kit.Places()
    rules: ClassVar = {
        **{family: One(family) for family in ("line", "number", "light")},
        "glance": Suppose(1),
        "pair": Sum(2, "line", "number", "light"),
        "trial": Suppose(2),
        "chain": Suppose(),
    }
    levels: ClassVar = kit.cumulative(rules, {"line": "light", "number": "light", "pair": "glance"})

    def values(self, clues: Grid) -> tuple[int, int]:
        return 0, BULB

    def shared(self, height: int, width: int) -> Iterator[Number]:
        for cell in np.ndindex(height, width):
            yield Number(kit.beside(cell, (height, width)), BULB, at=cell, family="number")

    def numbers(self, clues: Grid) -> Grid:
        return np.where(clues == WALL, UNKNOWN, clues)

    def constraints(self, clues: Grid) -> Sequence[Groups]:
        return sight((clues != UNKNOWN).tobytes(), clues.shape)


@lru_cache(maxsize=4)
def sight(black: bytes, shape: tuple[int, int]) -> tuple[Groups, ...]:
    walls, (rows, columns) = np.ndarray(shape, bool, black), np.indices(shape)
    across = np.where(walls, -1, walls.cumsum(1) + rows * shape[1])
    down = np.where(walls, -1, walls.cumsum(0) + columns * shape[0])
    return (
        Groups(across, BULB, at_most=1, name="the line across from {at}", family="line"),
        Groups(down, BULB, at_most=1, name="the line down from {at}", family="line"),
        Groups([across, down], BULB, at_least=1, name="the view from {at}", family="light"),
    )


def lighting(walls: kit.Mask, cells: Iterable[int]) -> Grid:
    """A bulb in each of these cells that is still dark in its turn."""
    across, down = (each.labels.ravel().tolist() for each in sight(walls.tobytes(), walls.shape)[:2])
    bulbs, rows, columns = np.zeros(walls.size, np.int8), {-1}, set[int]()
    for at in cells:
        if across[at] not in rows and down[at] not in columns:
            bulbs[at] = BULB
            rows.add(across[at])
            columns.add(down[at])
    return bulbs.reshape(walls.shape)


@dataclass(frozen=True)
class LightUp(kit.HiddenNumbers, fairgen.RejectionSampler[Grid]):
    """Light Up, also called Akari, with symmetric walls."""

    width: Annotated[int, f"Cells across, from 3 to {LARGEST}."] = 10
    height: Annotated[int, f"Cells down, from 3 to {LARGEST}."] = 10

    name = "light-up"
    solver = LightUpSolver()
    words = "empty", "bulb"
    metrics = "numbers", "bulbs"
    presets: ClassVar = kit.sizes(tiny=(5, 5), small=(7, 7), medium=(10, 10), large=(14, 14), huge=(25, 25))

    def __post_init__(self) -> None:
        kit.check_sides(self, 3, LARGEST)

    def draw(self, rng: Rng) -> Board:
        """Bulbs go beside walls first. Where even all the numbers do not find them, a wall is added."""
        walls = kit.draw_walls(self.height, self.width, DENSITY, rng)
        known = np.zeros(walls.shape, np.int8)
        while True:
            order = np.array(kit.draw_order(walls.size, rng))
            is_late = (kit.count_beside(walls) == 0) + 2 * (known != BULB)
            bulbs = lighting(walls, order[np.argsort(is_late.ravel()[order], kind="stable")].tolist())
            known = self.judge(board := Board(bulbs, walls, {"shown": walls}), "light")
            if not (stuck := np.flatnonzero(known == UNKNOWN).tolist()):
                return board
            walls.flat[[at := stuck[rng.below(len(stuck))], -1 - at]] = True

    def numbers(self, solution: Grid) -> Grid:
        return kit.count_beside(solution)

    def clues(self, board: Board, known: Grid) -> Grid:
        walls = np.where(board.given, np.int8(WALL), np.int8(UNKNOWN))
        return np.where(board.extras["shown"], self.numbers(board.solution), walls)

    def rebuild(self, position: Position[Grid], solution: Grid) -> Board:
        return super().rebuild(Position(self.solver.numbers(position.clues), position.known), solution)

    def can_need(self, level: str) -> bool:
        return self.width * self.height > 12 or level in ("light", "glance")

    def measure(self, board: Board) -> Mapping[str, int]:
        return {"numbers": int(board.extras["shown"].sum()), "bulbs": int(board.solution.sum())}

    def validate(self, board: Board) -> None:
        super().validate(board)
        if board.given.shape != (self.height, self.width) or (board.extras["shown"] > board.given).any():
            raise InputError(f"this is not a {self.width}x{self.height} board with numbers only on walls")
        if board.solution[board.given].any():
            raise InputError("a given cell is black, and holds no bulb")
        self.solver.validate(self.clues(board, board.solution), board.solution)

    def scene(self, clues: Grid, known: Grid) -> Scene:
        def square(number: int, value: int, is_lit: bool) -> Square:
            if number != UNKNOWN:
                return Square("" if number == WALL else str(number), "solid")
            look: Any = "blank" if value == UNKNOWN else "plain"
            return Square("●" if value == BULB else "", look, fill=LIT if is_lit else None)

        lines = self.solver.constraints(clues)[-1].labels
        lit = np.any([np.isin(each, each[known == BULB]) for each in lines], axis=0)
        return Scene([[*map(square, *rows)] for rows in zip(clues, known, lit, strict=True)], rules=RULES)

    @classmethod
    @cache
    def formats(cls: Any) -> Sequence[Format]:
        def make(clues: Grid) -> Puzzle:
            known = np.where(clues == UNKNOWN, clues, 0)
            return Puzzle(cls(*clues.shape[::-1]), position=Position(clues, known))

        links = "akari", "lightup"
        return kit.number_formats(cls.name, range(6), make, links=links, game="Light Up", pattern=IDS)
