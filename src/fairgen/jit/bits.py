"""Sets of cells as bits. Here each is a Python integer; compiled by `llvm.py`, it is a value in registers.

tile     16 rows of 32 cells, kept as 16 items of a uint32 array
line     32, 64, 128 or 256 cells, kept as one item of an array that is `lines_for` that length
bundle   as many consecutive lines as fit in 512 bits, each in a lane of its own

All take `&`, `|`, `^` and `~`. Lines and bundles also take `+`, `-`, `<<`, `>>` and `min`, lane by lane, with
an integer standing for itself in every lane. A bundle of long lines, or in Python, is just one line.
"""

import struct
from typing import Any, TypeAlias

import numpy as np
from numpy.typing import NDArray

Tile: TypeAlias = Any
Line: TypeAlias = Any
Bundle: TypeAlias = Any
Lines: TypeAlias = NDArray[Any]

TILE_ROWS, TILE_COLUMNS = 16, 32

# Only the size of these types matters. Just one may be a record: numba names records by a counter, so two
# that were cached by different processes can share a name, and one's code is then run for the other.
_HOLDERS: dict[int, Any] = {32: np.int32, 64: np.int64, 128: np.complex128, 256: [("words", np.uint64, (4,))]}
_NO_LINES = {bits: np.empty(0, holder) for bits, holder in _HOLDERS.items()}
_ROWS = struct.Struct(f"<{TILE_ROWS}I")
_ROW, _TILE = 2**TILE_COLUMNS - 1, 2 ** (TILE_ROWS * TILE_COLUMNS) - 1
_FROM_COLUMN = [(_ROW >> column << column) * (_TILE // _ROW) for column in range(TILE_COLUMNS)]
_DIGITS = bytes.maketrans(b"\0\1", b"01")


def lines_for(cells: int) -> Lines:
    """An empty array of the shortest lines that hold that many cells. Each length is compiled apart."""
    return _NO_LINES[max(32, 1 << (cells - 1).bit_length())]


def nothing(array: NDArray[Any]) -> Any:
    """No cells, as the tile or the line that `array` holds."""
    return 0


def some(bits: Any) -> bool:
    return bool(bits)


def count(bits: Any) -> int:
    return int.bit_count(bits)


def pack_row(cells: NDArray[np.int8], index: int) -> int:
    """The 32 zeros and ones that start at `index`, the first in the lowest bit."""
    return int(bytes(cells[index : index + TILE_COLUMNS].tolist()).translate(_DIGITS)[::-1], 2)


# Tiles.


def load_tile(rows: NDArray[np.uint32], index: int) -> Tile:
    return int.from_bytes(_ROWS.pack(*rows[index : index + TILE_ROWS].tolist()), "little")


def store_tile(rows: NDArray[np.uint32], index: int, tile: Tile) -> None:
    rows[index : index + TILE_ROWS] = _ROWS.unpack((tile & _TILE).to_bytes(_ROWS.size, "little"))


def up(tile: Tile) -> Tile:
    return (tile & _TILE) >> TILE_COLUMNS


def down(tile: Tile) -> Tile:
    return tile << TILE_COLUMNS & _TILE


def left(tile: Tile, columns: int) -> Tile:
    return (tile & _FROM_COLUMN[columns]) >> columns


def right(tile: Tile, columns: int) -> Tile:
    return tile << columns & _FROM_COLUMN[columns]


# Lines.


def load(lines: Lines, index: int) -> Line:
    return lines[index]


def store(lines: Lines, index: int, bits: Line | Bundle) -> None:
    lines[index] = bits


def lowest(line: Line) -> int:
    """The index of the lowest set bit, of a line or an integer."""
    return int.bit_length(line & -line) - 1


def capacity(bits: Line | Bundle) -> int:
    """How many cells a line holds, as a constant."""
    return 256


# Bundles. A number in each lane is a bundle too, or an integer if there is one lane.


def lanes(lines: Lines) -> int:
    """How many of these lines make a bundle, as a constant."""
    return 1


def load_bundle(lines: Lines, index: int) -> Bundle:
    return lines[index]


def load_bytes(numbers: NDArray[Any], index: int, lines: Lines) -> Bundle:
    """A byte for each lane of a bundle of `lines`."""
    return numbers[index]


def store_bytes(numbers: NDArray[Any], index: int, each: Bundle) -> None:
    numbers[index] = each


def count_each(bundle: Bundle) -> Bundle:
    """How many bits are set in each lane."""
    return int.bit_count(bundle)


def busy_lanes(bundle: Bundle) -> int:
    """A bit for each lane that has any bit set."""
    return int(bundle != 0)
