"""Playing a layout that is nearly the last one played, by redoing only what its changes reach.

The rules spread from the start in waves. In each wave, every tile takes in what its neighbours had decided by
the wave before, and settles. All of that is kept. So a tile is due again in some wave only if its own mines
have moved, or if it takes in something else there than it did last time.
"""

from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from fairgen.jit import brief_kernel, helper, inline, paste
from fairgen.jit.bits import TILE_ROWS, Tile, down, left, load_tile, nothing, right, some, store_tile, up
from fairgen.puzzles.minesweeper.kernels.rules import settle_tile
from fairgen.puzzles.minesweeper.kernels.tiles import COLUMN_STEP, ROW_STEP, Plane, Tiles, readable, tiling

_WAVES_PER_TILE = 3  # along the board's two sides. The way round the mines is seldom longer
_FEWEST_TILES = 7  # a smaller board is played afresh sooner


class Waves(NamedTuple):
    """Tiles are numbered strip by strip, with a margin of empty ones so that each has eight neighbours."""

    pitch: int
    last: int
    memory: Plane
    """For each tile: what it has decided by each wave from 0 to `last`, then its mines and given cells."""
    moved: NDArray[np.int64]
    """The tiles whose mines or given cells are no longer those in `memory`."""
    due: NDArray[np.int64]
    """The tiles to settle in a wave. Even waves take the first row, and odd ones the second."""
    called: NDArray[np.int64]
    """For each tile, the latest wave that it is due in."""


@brief_kernel
def memory_size(height: int, width: int) -> int:
    """How many zeros to begin with. A small board needs none."""
    strips, bands = tiling(height, width)
    slots = _WAVES_PER_TILE * (strips + bands) + 3
    return (strips + 2) * (bands + 2) * slots * TILE_ROWS if strips * bands >= _FEWEST_TILES else 0


@paste
def make_waves(tiles: Tiles, memory: Plane) -> Waves:
    pitch, last = tiles.bands + 2, _WAVES_PER_TILE * (tiles.strips + tiles.bands)
    lists = np.empty((4, (tiles.strips + 2) * pitch), np.int64)
    return Waves(pitch, last, memory, lists[0], lists[1:3], lists[3])


@inline
def _index(waves: Waves, slot: int, tile: int) -> int:
    return (tile * (waves.last + 3) + slot) * TILE_ROWS


@inline
def _recall(waves: Waves, slot: int, tile: int) -> Tile:
    return load_tile(waves.memory, _index(waves, slot, tile))


@inline
def _keep(waves: Waves, slot: int, tile: int, cells: Tile) -> Tile:
    """Returns the cells that differ from those kept before."""
    changed = cells ^ _recall(waves, slot, tile)
    store_tile(waves.memory, _index(waves, slot, tile), cells)
    return changed


@inline
def _seen_from(cells: Tile, strips: int, bands: int) -> Tile:
    """Those of a tile's cells that a neighbour holds too, as it holds them."""
    if strips:
        cells = left(cells, COLUMN_STEP) if strips > 0 else right(cells, COLUMN_STEP)
    for _ in range(ROW_STEP * abs(bands)):
        cells = up(cells) if bands > 0 else down(cells)
    return cells


@inline
def _taken_in(waves: Waves, wave: int, tile: int) -> Tile:
    """A tile's cells that it or a neighbour has decided by a wave."""
    known = nothing(waves.memory)
    for strips in range(-1, 2):
        for bands in range(-1, 2):
            known |= _seen_from(_recall(waves, wave, tile - strips * waves.pitch - bands), strips, bands)
    return known


@inline
def _call_up(waves: Waves, wave: int, tile: int, due: int) -> int:
    """Make a tile due in a wave, unless it is already. Returns how many then are."""
    waves.due[wave & 1, due] = tile
    is_new: bool = waves.called[tile] < wave
    waves.called[tile] = max(waves.called[tile], wave)
    return due + is_new


@paste
def _find_moved(tiles: Tiles, waves: Waves) -> int:
    moved = 0
    for tile in range(len(waves.called)):
        waves.called[tile] = waves.last + 1  # so the margin is never due
    for strip in range(tiles.strips):
        for band in range(tiles.bands):
            at, tile = strip * tiles.pitch + band * ROW_STEP, (strip + 1) * waves.pitch + band + 1
            changed = _keep(waves, waves.last + 1, tile, load_tile(tiles.layout, at))
            changed |= _keep(waves, waves.last + 2, tile, load_tile(tiles.given, at))
            waves.called[tile], waves.moved[moved] = 0, tile
            moved += some(changed)
    return moved


@paste
def _settled(tiles: Tiles, waves: Waves, wave: int, tile: int, level: int) -> Tile:
    """What a tile has decided by the end of a wave."""
    strip, band = tile // waves.pitch - 1, tile % waves.pitch - 1
    at = strip * tiles.pitch + band * ROW_STEP
    known = _taken_in(waves, wave - 1, tile) | load_tile(tiles.given, at)
    if not some(known ^ _recall(waves, wave - 1, tile)):
        return known
    inside, layout = load_tile(tiles.inside, at), load_tile(tiles.layout, at)
    return inside ^ settle_tile(inside ^ known, layout, readable(tiles, strip, band), level)


@helper
def catch_up(tiles: Tiles, waves: Waves, level: int) -> None:
    """Bring the waves up to date with the layout, and leave the tiles as they stand after the last one."""
    moved, due = _find_moved(tiles, waves), 0
    for wave in range(1, waves.last + 1):
        for each in range(moved):
            due = _call_up(waves, wave, waves.moved[each], due)
        now, due = due, 0
        for each in range(now):
            tile = waves.due[wave & 1, each]
            changed = _keep(waves, wave, tile, _settled(tiles, waves, wave, tile, level))
            if some(changed):
                for strips in range(-1, 2):
                    for bands in range(-1, 2):
                        if some(_seen_from(changed, strips, bands)):
                            due = _call_up(waves, wave + 1, tile + strips * waves.pitch + bands, due)
    for strip in range(tiles.strips):
        for band in range(tiles.bands):
            at, tile = strip * tiles.pitch + band * ROW_STEP, (strip + 1) * waves.pitch + band + 1
            known = _taken_in(waves, waves.last, tile)
            store_tile(tiles.hidden, at, load_tile(tiles.inside, at) ^ known)
            tiles.stale[at] = some(known ^ _recall(waves, waves.last, tile))
