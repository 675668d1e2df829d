"""Telling whether one board repeats another, even mirrored or turned."""

import hashlib
import zlib
from collections import defaultdict
from collections.abc import Iterator
from itertools import chain
from typing import Any

import numpy as np
from numpy.typing import NDArray

from fairgen.core.board import Board, Cell, Grid
from fairgen.core.sampler import Sampler
from fairgen.core.scene import Square, TidyScene
from fairgen.core.shortcuts import has
from fairgen.core.tidying import tidy

_TURNS = [(down, across) for down in (1, -1) for across in (1, -1)]

_of_squares: set[tuple[type, bytes]] = set()
"""The samplers whose scenes have shown that their boards are plain grids."""


def fingerprint(sampler: Sampler, board: Board) -> int:
    """64 bits that a board shares with its mirror images and turns, and all but surely with nothing else."""
    return int.from_bytes(hashlib.blake2b(min(views(sampler, board)), digest_size=8).digest())


def views(sampler: Sampler, board: Board, *, in_any_colours: bool = False) -> list[bytes]:
    """The board as it stands, and then in the seven other ways."""
    grids = _grids(sampler, board)
    ways = [
        [each[::down, ::across] for each in turned]
        for turned in (grids, [each.T for each in grids])
        for down, across in _TURNS
    ]
    if in_any_colours and grids[0] is board.solution:
        ways = [[_renumbered(solution), *others] for solution, *others in ways]
    return [b"".join([b"%d,%b" % (len(each), each.tobytes()) for each in way]) for way in ways]


def _renumbered(grid: Grid) -> Grid:
    """Each value but 0 takes a number from 1, in reading order."""
    _, firsts, places = np.unique(grid, return_index=True, return_inverse=True)
    return ((1 + firsts.argsort().argsort()[places]).reshape(grid.shape) * (grid > 0)).astype(np.int8)


def _grids(sampler: Sampler, board: Board) -> list[NDArray[Any]]:
    """Grids that turn as the puzzle does. The board's own do, unless it has extras or is not of squares."""
    key = type(sampler), sampler._identity
    if has(sampler, "scene") and (board.extras or key not in _of_squares):
        known = sampler.first_view(board)
        scene = tidy(sampler.scene(sampler.clues(board, known), known))
        if not board.extras and scene.lattice in ("squares", "wrapping"):
            _of_squares.add(key)
        elif scene.shape == known.shape:
            return [_drawing(scene, board)]
    return [board.solution, board.given, *board.extras.values()]


def _drawing(scene: TidyScene, board: Board) -> NDArray[np.uint32]:
    """A number for all that is at each point of a grid twice as fine as the board.

    The solution is there too, so it does no harm to forget which way a sign points or a margin runs.
    """
    height, width = scene.shape
    drawing = np.zeros((2 * height + 1, 2 * width + 1 + (scene.lattice == "hexagons")), np.uint32)
    marks = defaultdict(list)
    for point, mark in chain(_cells(scene, board), _seams(scene), _margins(scene)):
        marks[point].append(mark)
    for point, each in marks.items():
        drawing[point] = zlib.crc32(repr(sorted(each)).encode())
    return drawing


def _cells(scene: TidyScene, board: Board) -> Iterator[tuple[Cell, str]]:
    """A line is at its middle. A corner's text is on all of its region, and a region's tint is nowhere."""
    regions = scene.regions or np.arange(board.given.size).reshape(scene.shape).tolist()
    corners = defaultdict[int, list[str]](list)
    for (row, column), square in scene.cells():
        corners[regions[row][column]] += [square.corner] * bool(square.corner)
    for (row, column), square in scene.cells():
        value, is_given = board.solution.item(row, column), board.given.item(row, column)
        if not (scene.lattice == "edges" and is_given and square == Square()):  # a line may lie there instead
            (top, left), (bottom, right) = square.ends or [(row, column)] * 2
            point = top + bottom + 1, left + right + 1 + (scene.lattice == "hexagons" and row % 2)
            shown = square.text, square.look, None if scene.regions else square.fill
            yield point, repr((value, is_given, shown, sorted(corners[regions[row][column]])))


def _seams(scene: TidyScene) -> Iterator[tuple[Cell, str]]:
    cells = [*np.ndindex(scene.shape)] if scene.regions else []
    pairs = [((row - down, column - 1 + down), (row, column)) for row, column in cells for down in (0, 1)]
    borders = [pair for pair in pairs if min(pair[0]) >= 0 and scene.is_border(*pair)]
    for mark, seams in ("border", borders), ("sign", scene.signs):
        yield from (((one[0] + other[0] + 1, one[1] + other[1] + 1), mark) for one, other in seams)


def _margins(scene: TidyScene) -> Iterator[tuple[Cell, str]]:
    """A label stays where it is however the puzzle is turned."""
    for side, margin in enumerate(() if scene.has_label else scene.margins):
        for at, clues in enumerate(margin):
            middle, edge = 4 * at + 3 if scene.lattice == "edges" else 2 * at + 1, -(side > 1)
            yield from (((edge, middle) if side % 2 else (middle, edge), clue.text) for clue in clues)
