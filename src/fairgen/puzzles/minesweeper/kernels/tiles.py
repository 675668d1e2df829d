"""A board of any size as overlapping tiles, settled one at a time until none has news for another.

A plane holds a bit for each cell, in strips 32 columns wide with a uint32 for each row. A tile is any 16
rows of a strip. Tiles overlap by four cells, so that any two numbers that share a neighbour lie, with all
their neighbours, inside one tile.
"""

from typing import NamedTuple, TypeAlias

import numpy as np
from numpy.typing import NDArray

from fairgen.board import UNKNOWN, Grid
from fairgen.jit.bits import TILE_COLUMNS, TILE_ROWS, Tile, count, down, load, nothing, some, store, up
from fairgen.jit.policy import brief_kernel, helper, inline
from fairgen.puzzles.minesweeper.kernels.rules import STANDARD, settle_tile

Plane: TypeAlias = NDArray[np.uint32]

_OVERLAP = 4
_ROW_STEP, _COLUMN_STEP = TILE_ROWS - _OVERLAP, TILE_COLUMNS - _OVERLAP


class Tiles(NamedTuple):
    """Working space for boards of one size and one start."""

    strips: int
    bands: int
    """Tiles to a strip."""
    pitch: int
    """Rows to a strip."""
    inside: Plane
    covered: Plane
    """Hidden at the start."""
    layout: Plane
    hidden: Plane
    stale: Plane
    """For each tile, at the index of its first row: whether it has changed since it was last settled."""


@brief_kernel
def make_tiles(height: int, width: int) -> Tiles:
    """Tiles with every cell covered."""
    strips = max(1, (width - _OVERLAP - 1) // _COLUMN_STEP + 1)
    bands = max(1, (height - _OVERLAP - 1) // _ROW_STEP + 1)
    pitch = bands * _ROW_STEP + _OVERLAP
    space = np.empty((5, strips * pitch), np.uint32)
    for strip in range(strips):
        columns = (1 << min(TILE_COLUMNS, width - strip * _COLUMN_STEP)) - 1
        for row in range(pitch):
            for plane in range(5):
                space[plane, strip * pitch + row] = columns if plane < 2 and row < height else 0
    return Tiles(strips, bands, pitch, space[0], space[1], space[2], space[3], space[4])


@inline
def toggle(tiles: Tiles, plane: Plane, row: int, column: int) -> None:
    """Flip one cell, in each strip that holds it."""
    for strip in range(tiles.strips):
        bit = column - strip * _COLUMN_STEP
        if 0 <= bit < TILE_COLUMNS:
            plane[strip * tiles.pitch + row] ^= 1 << bit


@helper
def lay_out(tiles: Tiles, solution: Grid) -> None:
    height, width = solution.shape
    for strip in range(tiles.strips):
        left = strip * _COLUMN_STEP
        for row in range(height):
            word = np.uint32(0)
            for bit in range(min(TILE_COLUMNS, width - left)):
                word = np.uint32(word | np.uint32(solution[row, np.uint64(left + bit)]) << np.uint32(bit))
            tiles.layout[strip * tiles.pitch + row] = word


@helper
def read_out(tiles: Tiles, solution: Grid, known: Grid) -> None:
    height, width = solution.shape
    for strip in range(tiles.strips):
        left = strip * _COLUMN_STEP
        for row in range(height):
            word = tiles.hidden[strip * tiles.pitch + row]
            for bit in range(min(TILE_COLUMNS, width - left)):
                column = np.uint64(left + bit)
                known[row, column] = UNKNOWN if word >> bit & 1 else solution[row, column]


@inline
def _readable(tiles: Tiles, strip: int, band: int) -> Tile:
    """The cells of a tile that have no neighbour outside it."""
    cells, everything = load(tiles.inside, strip * tiles.pitch + band * _ROW_STEP), ~nothing(tiles.inside)
    if strip > 0:
        cells &= everything << 1
    if strip < tiles.strips - 1:
        cells &= everything >> 1
    if band > 0:
        cells &= down(everything)
    if band < tiles.bands - 1:
        cells &= up(everything)
    return cells


@inline
def _share(tiles: Tiles, strip: int, band: int, decided: Tile) -> None:
    """Take the cells that one tile decided off a strip, and wake the tiles there that hold any of them."""
    if some(decided):
        at = strip * tiles.pitch + band * _ROW_STEP
        store(tiles.hidden, at, load(tiles.hidden, at) & ~decided)
        tiles.stale[at] = 1
        everything = ~nothing(tiles.inside)
        if band > 0 and some(decided & ~down(down(down(down(everything))))):
            tiles.stale[at - _ROW_STEP] = 1
        if band < tiles.bands - 1 and some(decided & ~up(up(up(up(everything))))):
            tiles.stale[at + _ROW_STEP] = 1


@inline
def _settle_at(tiles: Tiles, strip: int, band: int, level: int) -> None:
    at = strip * tiles.pitch + band * _ROW_STEP
    hidden = load(tiles.hidden, at)
    decided = hidden ^ settle_tile(hidden, load(tiles.layout, at), _readable(tiles, strip, band), level)
    _share(tiles, strip, band, decided)
    tiles.stale[at] = 0
    if strip > 0:
        _share(tiles, strip - 1, band, decided << _COLUMN_STEP)
    if strip < tiles.strips - 1:
        _share(tiles, strip + 1, band, decided >> _COLUMN_STEP)


@inline
def _tally(tiles: Tiles, level: int) -> int:
    """The cells undecided, after the two rules that look at the whole board and end the game."""
    undecided, mines, safe = 0, nothing(tiles.hidden), nothing(tiles.hidden)
    for strip in range(tiles.strips):
        for band in range(tiles.bands):
            at = strip * tiles.pitch + band * _ROW_STEP
            hidden, layout = load(tiles.hidden, at), load(tiles.layout, at)
            mines |= hidden & layout
            safe |= hidden & ~layout
            hidden = hidden >> _OVERLAP if strip else hidden  # an overlap is counted with the earlier tile
            undecided += count(up(up(up(up(hidden)))) if band else hidden)
    finish_rule, count_rule = not some(safe), level >= STANDARD and not some(mines)
    return 0 if finish_rule or count_rule else undecided


@helper
def settle(tiles: Tiles, level: int) -> int:
    """Play the layout from its start, and return the cells undecided."""
    for strip in range(tiles.strips):
        for band in range(tiles.bands):
            at = strip * tiles.pitch + band * _ROW_STEP
            covered = load(tiles.covered, at)
            store(tiles.hidden, at, covered)
            tiles.stale[at] = some(covered ^ load(tiles.inside, at))
    busy = True
    while busy:
        busy = False
        for strip in range(tiles.strips):
            for band in range(tiles.bands):
                if tiles.stale[strip * tiles.pitch + band * _ROW_STEP]:
                    _settle_at(tiles, strip, band, level)
                    busy = True
    return _tally(tiles, level)
