"""A board of any size as overlapping tiles, settled one at a time until none has news for another.

A plane holds a bit for each cell, in strips 32 columns wide with a uint32 for each row. A tile is any 16
rows of a strip. Tiles overlap by four cells, so that any two numbers that share a neighbour lie, with all
their neighbours, inside one tile.
"""

from typing import NamedTuple, TypeAlias

import numpy as np
from numpy.typing import NDArray

from fairgen import Grid
from fairgen.jit import helper, inline, paste
from fairgen.jit.bits import (
    TILE_COLUMNS,
    TILE_ROWS,
    Tile,
    count,
    down,
    left,
    load_tile,
    nothing,
    pack_row,
    right,
    some,
    store_tile,
    up,
)
from fairgen.kit import Mask
from fairgen.puzzles.minesweeper.kernels.rules import STANDARD, coin_tosses, settle_tile

Plane: TypeAlias = NDArray[np.uint32]

_OVERLAP = 4
ROW_STEP, COLUMN_STEP = TILE_ROWS - _OVERLAP, TILE_COLUMNS - _OVERLAP


class Tiles(NamedTuple):
    """Working space for boards of one size and one start."""

    height: int
    width: int
    strips: int
    bands: int
    """Tiles to a strip."""
    pitch: int
    """Rows to a strip."""
    cells: Grid
    """The layout as a flat array of bytes, with room to read a whole row of a tile past its end."""
    inside: Plane
    shown: Plane
    """The cells that show their number once they are proved safe."""
    given: Plane
    layout: Plane
    hidden: Plane
    stale: Plane
    """For each tile, at the index of its first row: whether it has changed since it was last settled."""


@helper
def pack(tiles: Tiles, plane: Plane) -> None:
    """Fill a plane from `cells`."""
    for strip in range(tiles.strips):
        for row in range(tiles.height):
            at = np.uint64(strip * tiles.pitch + row)
            plane[at] = pack_row(tiles.cells, row * tiles.width + strip * COLUMN_STEP) & tiles.inside[at]


@paste
def tiling(height: int, width: int) -> tuple[int, int]:
    """The strips of a board, and the tiles to a strip."""
    return (width - _OVERLAP - 1) // COLUMN_STEP + 1 or 1, (height - _OVERLAP - 1) // ROW_STEP + 1 or 1


@paste
def make_tiles(given: Mask) -> Tiles:
    height, width = given.shape
    strips, bands = tiling(height, width)
    pitch = bands * ROW_STEP + _OVERLAP
    cells, planes = np.empty(given.size + TILE_COLUMNS, np.int8), np.empty((6, strips * pitch), np.uint32)
    inside, shown, layout, hidden, stale = planes[0], planes[1], planes[2], planes[3], planes[4]
    tiles = Tiles(height, width, strips, bands, pitch, cells, inside, shown, planes[5], layout, hidden, stale)
    for at in range(strips * pitch):
        strip, row = divmod(at, pitch)
        columns = width - strip * COLUMN_STEP if row < height else 0
        tiles.inside[at] = tiles.shown[at] = (1 << min(columns, TILE_COLUMNS)) - 1
        tiles.given[at] = tiles.layout[at] = 0
    for at in range(given.size):
        cells[at] = given.flat[at]
    for at in range(TILE_COLUMNS):
        cells[given.size + at] = 0
    pack(tiles, tiles.given)
    return tiles


@helper
def copy_in(tiles: Tiles, solution: Grid) -> None:
    for at in range(solution.size):
        tiles.cells[at] = solution.flat[at]


@paste
def show_only(tiles: Tiles, spots: NDArray[np.uint16]) -> None:
    for at in range(len(tiles.cells)):
        tiles.cells[at] = 0
    for spot in spots:
        tiles.cells[spot] = 1
    pack(tiles, tiles.shown)


@inline
def toggle(tiles: Tiles, spot: int) -> None:
    """Add or remove one mine, in each strip that holds its cell."""
    tiles.cells[spot] ^= 1
    row, column = divmod(spot, tiles.width)
    for strip in range(tiles.strips):
        bit = column - strip * COLUMN_STEP
        if 0 <= bit < TILE_COLUMNS:
            tiles.layout[strip * tiles.pitch + row] ^= 1 << bit


@paste
def reveal(tiles: Tiles, row: int, column: int) -> None:
    """Decide one cell, and wake the tiles that hold it."""
    for strip in range(tiles.strips):
        bit = column - strip * COLUMN_STEP
        if 0 <= bit < TILE_COLUMNS:
            tiles.hidden[strip * tiles.pitch + row] &= ~(1 << bit)
            for band in range(max(row - _OVERLAP, 0) // ROW_STEP, min(row // ROW_STEP + 1, tiles.bands)):
                tiles.stale[strip * tiles.pitch + band * ROW_STEP] = 1


@helper
def read_out(tiles: Tiles, known: Grid, undecided: int) -> None:
    for at in range(known.size):
        known.flat[at] = tiles.cells[at]
    if undecided == 0:  # the rules that end the game leave `hidden` as it was
        return
    for strip in range(tiles.strips):
        first = strip * COLUMN_STEP
        end = tiles.width if strip == tiles.strips - 1 else first + COLUMN_STEP
        for row in range(tiles.height):
            hidden = tiles.hidden[strip * tiles.pitch + row]
            for column in range(end - first):
                known[row, np.uint64(first + column)] |= -(hidden >> column & 1)  # UNKNOWN is all ones


@inline
def readable(tiles: Tiles, strip: int, band: int) -> Tile:
    """The cells of a tile that can show a number, and have no neighbour outside it."""
    cells, everything = (
        load_tile(tiles.shown, strip * tiles.pitch + band * ROW_STEP),
        ~nothing(tiles.inside),
    )
    if strip > 0:
        cells &= right(everything, 1)
    if strip < tiles.strips - 1:
        cells &= left(everything, 1)
    if band > 0:
        cells &= down(everything)
    if band < tiles.bands - 1:
        cells &= up(everything)
    return cells


@inline
def _share(tiles: Tiles, strip: int, band: int, decided: Tile) -> None:
    """Take the cells that one tile decided off a strip, and wake the tiles there that hold any of them."""
    if some(decided):
        at = strip * tiles.pitch + band * ROW_STEP
        store_tile(tiles.hidden, at, load_tile(tiles.hidden, at) & ~decided)
        tiles.stale[at] = 1
        everything = ~nothing(tiles.inside)
        if band > 0 and some(decided & ~down(down(down(down(everything))))):
            tiles.stale[at - ROW_STEP] = 1
        if band < tiles.bands - 1 and some(decided & ~up(up(up(up(everything))))):
            tiles.stale[at + ROW_STEP] = 1


@paste
def take_off(tiles: Tiles, strip: int, band: int, decided: Tile) -> None:
    """What one tile has decided is no longer hidden, in its own strip or those beside it."""
    _share(tiles, strip, band, decided)
    if strip > 0:
        _share(tiles, strip - 1, band, right(decided, COLUMN_STEP))
    if strip < tiles.strips - 1:
        _share(tiles, strip + 1, band, left(decided, COLUMN_STEP))


@paste
def _settle_at(tiles: Tiles, strip: int, band: int, level: int) -> None:
    at = strip * tiles.pitch + band * ROW_STEP
    hidden = load_tile(tiles.hidden, at)
    decided = hidden ^ settle_tile(hidden, load_tile(tiles.layout, at), readable(tiles, strip, band), level)
    take_off(tiles, strip, band, decided)
    tiles.stale[at] = 0


@inline
def tally(tiles: Tiles) -> tuple[int, bool, bool]:
    """How many cells are hidden, whether any is a mine, and whether any is safe."""
    undecided, mines, safe = 0, nothing(tiles.hidden), nothing(tiles.hidden)
    for strip in range(tiles.strips):
        for band in range(tiles.bands):
            at = strip * tiles.pitch + band * ROW_STEP
            hidden, layout = load_tile(tiles.hidden, at), load_tile(tiles.layout, at)
            mines |= hidden & layout
            safe |= hidden & ~layout
            # An overlap is counted with the earlier tile.
            hidden = left(hidden, _OVERLAP) if strip else hidden
            undecided += count(up(up(up(up(hidden)))) if band else hidden)
    return undecided, some(mines), some(safe)


@helper
def has_coin_toss(tiles: Tiles) -> bool:
    """Whether a drawn layout plainly has a second solution. The start touches no mine, so plays no part."""
    for strip in range(tiles.strips):
        for band in range(tiles.bands):
            at = strip * tiles.pitch + band * ROW_STEP
            layout, inside = load_tile(tiles.layout, at), load_tile(tiles.inside, at)
            if some(coin_tosses(layout, inside, readable(tiles, strip, band))):
                return True
    return False


@paste
def begin(tiles: Tiles) -> None:
    """Hide all but the given cells."""
    for strip in range(tiles.strips):
        for band in range(tiles.bands):
            at = strip * tiles.pitch + band * ROW_STEP
            given = load_tile(tiles.given, at)
            store_tile(tiles.hidden, at, load_tile(tiles.inside, at) & ~given)
            tiles.stale[at] = some(given)


@paste
def settle(tiles: Tiles, level: int) -> int:
    """Apply the rules on one or two numbers until none moves, and return the cells undecided."""
    busy = True
    while busy:
        busy = False
        for strip in range(tiles.strips):
            for band in range(tiles.bands):
                if tiles.stale[strip * tiles.pitch + band * ROW_STEP]:
                    _settle_at(tiles, strip, band, level)
                    busy = True
    undecided, has_mines, has_safe = tally(tiles)
    finish_rule, count_rule = not has_safe, level >= STANDARD and not has_mines
    return 0 if finish_rule or count_rule else undecided
