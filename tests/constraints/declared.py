"""Small declared puzzles."""

from dataclasses import dataclass
from functools import cache
from itertools import groupby, product
from typing import ClassVar

import numpy as np

from fairgen import UNKNOWN, Board, Diggable, RejectionSampler, Scene, Square
from fairgen.constraints import ConstraintSolver, Count, Helper, Loop, One, Sum, Suppose, Table
from fairgen.core.replay import Replay
from fairgen.kit import cells_of

SUPPOSITIONS = {f"suppose-{rounds}": Suppose(rounds) for rounds in (1, 2, 3, None)}


def beside_one(rules):
    """A level for each rule. They do not hold one another, as the levels of a real kind must."""
    return {name: tuple(dict.fromkeys(["one", name])) for name in rules}


def by_rules(sampler, start, level):
    return Replay(sampler, start, sampler.solver.levels[level]).finish().known


def by_kernel(sampler, start, level):
    known = sampler.solver._engine(level).stop(sampler, start)
    assert known is not None, "the kernel left it to a replay"
    return known


def around(cell, shape):
    near = product(*(range(max(at - 1, 0), min(at + 2, side)) for at, side in zip(cell, shape, strict=True)))
    return [each for each in near if each != cell]


class MinesSolver(ConstraintSolver):
    rules: ClassVar = {
        "one": One(),
        **{f"sum-{size}": Sum(size, "number") for size in (2, 3)},
        **{name: Suppose(rule.rounds, "number") for name, rule in SUPPOSITIONS.items()},
    }
    levels: ClassVar = beside_one(rules)

    def values(self, clues):
        return 0, 1

    def constraints(self, clues):
        shape, total, numbers = clues
        yield Count(np.ndindex(shape), 1, exactly=total, name="the board")
        for cell, number in numbers.items():
            yield Count(
                around(cell, shape), 1, exactly=number, name=f"the {number} at {cell}", family="number"
            )


@dataclass(frozen=True)
class Mines(RejectionSampler):
    """Its clues appear in play."""

    solver = MinesSolver()
    words = "safe", "mine"
    reveals = (0,)

    def draw(self, rng):
        return self.board(
            (4, 6), rng.shuffled(sorted({*np.ndindex(4, 6)} - {(0, 0), *around((0, 0), (4, 6))}))[:5]
        )

    def board(self, shape, mines):
        solution, given = np.zeros((2, *shape), np.int8)
        solution[tuple(np.transpose(mines))] = given[0, 0] = 1
        return Board(solution, given)

    def clues(self, board, known):
        safe, mines = [*map(tuple, np.argwhere(known == 0).tolist())], board.solution
        numbers = {cell: sum(int(mines[each]) for each in around(cell, mines.shape)) for cell in safe}
        return mines.shape, int(mines.sum()), numbers


class LampsSolver(ConstraintSolver):
    rules: ClassVar = {"plain": One(), "overlap": Sum(3, "number"), "what-if": Suppose(2)}
    levels: ClassVar = {"easy": ("plain",), "medium": ("plain", "overlap"), "hard": tuple(rules)}

    def values(self, clues):
        return 0, 1

    def constraints(self, clues):
        for cell, number in clues.items():
            near = [cell, *around(cell, (3, 4))]
            yield Count(near, 1, exactly=number, name=f"the {number} at {cell}", family="number", piece=cell)


@dataclass(frozen=True)
class Lamps(Diggable, RejectionSampler):
    """A number counts the lamps in its own cell and those around it, on a 4x3 board."""

    solver = LampsSolver()
    words = "dark", "lamp"

    def draw(self, rng):
        lamps = np.reshape([rng.below(2) for _ in range(12)], (3, 4))
        return Board(lamps, extras={"shown": np.ones_like(lamps)})

    def pieces(self, board):
        return cells_of(board.extras["shown"])

    def without(self, board, piece):
        shown = board.extras["shown"].copy()
        shown[piece] = 0
        return Board(board.solution, extras={"shown": shown})

    def clues(self, board, known):
        lamps = board.solution
        return {
            at: sum(int(lamps[each]) for each in [at, *around(at, (3, 4))])
            for at in Lamps.pieces(self, board)
        }


def blocks(line):
    return tuple(len([*run]) for filled, run in groupby(line) if filled)


@cache
def lines_with(clue, length):
    return [line for line in product((0, 1), repeat=length) if blocks(line) == clue]


def lines_of(height, width):
    rows = [[(row, column) for column in range(width)] for row in range(height)]
    return [*rows, *zip(*rows, strict=True)]


class PictureSolver(ConstraintSolver):
    rules: ClassVar = {"one": One(), **SUPPOSITIONS}
    levels: ClassVar = beside_one(rules)

    def values(self, clues):
        return 0, 1

    def constraints(self, clues):
        for cells, clue in zip(lines_of(3, 4), clues, strict=True):
            yield Table(cells, lines_with(clue, len(cells)))


@dataclass(frozen=True)
class Picture(RejectionSampler):
    """A 4x3 nonogram."""

    solver = PictureSolver()

    def draw(self, rng):
        return Board(np.reshape([rng.below(2) for _ in range(12)], (3, 4)))

    def clues(self, board, known):
        return [blocks(board.solution[cell] for cell in line) for line in lines_of(3, 4)]


def sides(cell, shape):
    row, column = cell
    near = (row - 1, column), (row, column - 1), (row, column + 1), (row + 1, column)
    return [(row, column) for row, column in near if 0 <= row < shape[0] and 0 <= column < shape[1]]


def outline(inside):
    """The edges of some squares, on the doubled lattice."""
    edges = np.zeros([2 * side + 1 for side in inside.shape], np.int8)
    padded = np.pad(inside, 1)
    edges[::2, 1::2] = padded[1:, 1:-1] != padded[:-1, 1:-1]
    edges[1::2, ::2] = padded[1:-1, 1:] != padded[1:-1, :-1]
    return edges


def is_one_loop(edges):
    lines = {*map(tuple, np.argwhere(edges).tolist())}
    dots = {
        line: [dot for dot in sides(line, edges.shape) if dot[0] % 2 == dot[1] % 2 == 0] for line in lines
    }
    touching = {
        line: {each for dot in dots[line] for each in sides(dot, edges.shape)} & lines for line in lines
    }
    seen = set([*lines][:1])
    for _ in lines:
        seen = seen.union(*(touching[line] for line in seen))
    return bool(lines) and seen == lines and all(len(each) == 3 for each in touching.values())


class LoopSolver(ConstraintSolver):
    rules: ClassVar = {"one": One(), **SUPPOSITIONS}
    levels: ClassVar = beside_one(rules)

    def values(self, clues):
        return 0, 1

    def shared(self, height, width):
        links = {}
        for cell in np.ndindex(height, width):
            near = sides(cell, (height, width))
            if sum(cell) % 2:
                links[cell] = [dot for dot in near if dot[0] % 2 == 0 == dot[1] % 2]
            elif cell[0] % 2 == 0:
                ways = [way for way in product((0, 1), repeat=len(near)) if sum(way) in (0, 2)]
                yield Table(near, ways, name=f"the dot at {cell}", family="dot")
        yield Loop(links, family="loop")

    def constraints(self, clues):
        for cell, number in clues.items():
            name = f"the {number} at {cell}"
            yield Count(sides(cell, (99, 99)), 1, exactly=number, name=name, family="number", piece=cell)


@dataclass(frozen=True)
class Slither(Diggable, RejectionSampler):
    """Slitherlink. Its pieces are numbers, and only its dots and squares are given."""

    width: int = 4
    height: int = 3

    solver = LoopSolver()
    words = "blank", "line"

    def draw(self, rng):
        while True:
            inside = np.reshape([rng.below(2) for _ in range(self.height * self.width)], (self.height, -1))
            if is_one_loop(outline(inside)):
                return self.board(outline(inside), np.ones_like(inside))

    def board(self, edges, shown):
        return Board(edges, np.indices(edges.shape).sum(0) % 2 == 0, {"shown": shown})

    def pieces(self, board):
        return [(2 * row + 1, 2 * column + 1) for row, column in np.argwhere(board.extras["shown"]).tolist()]

    def without(self, board, piece):
        shown = board.extras["shown"].copy()
        shown[piece[0] // 2, piece[1] // 2] = 0
        return self.board(board.solution, shown)

    def clues(self, board, known):
        edges = board.solution
        return {
            cell: sum(int(edges[each]) for each in sides(cell, (99, 99)))
            for cell in Slither.pieces(self, board)
        }

    def scene(self, clues, known):
        def square(cell):
            look = {UNKNOWN: "blank", 0: "plain", 1: "solid"}[known[cell]]
            return Square(str(clues.get(cell, "")), look)

        return Scene(
            [[square((row, column)) for column in range(known.shape[1])] for row in range(len(known))]
        )


class SidedSolver(LoopSolver):
    """A hidden cell for each square says whether it lies inside the loop."""

    rules: ClassVar = {"one": One("dot", "number", "loop"), "side": One("side"), "what-if": Suppose(1)}
    levels: ClassVar = {"easy": ("one",), "medium": ("one", "side"), "hard": ("one", "side", "what-if")}

    def shared(self, height, width):
        yield from super().shared(height, width)
        for cell in (cell for cell in np.ndindex(height, width) if sum(cell) % 2):
            squares = [
                Helper(f"the square at {at}", ("outside", "inside"))
                for at in sides(cell, (height, width))
                if at[0] % 2 == 1 == at[1] % 2
            ]
            ways = [way for way in product((0, 1), repeat=1 + len(squares)) if sum(way) % 2 == 0]
            yield Table([cell, *squares], ways, name=f"the crossing at {cell}", family="side")


@dataclass(frozen=True)
class Sided(Slither):
    solver = SidedSolver()
