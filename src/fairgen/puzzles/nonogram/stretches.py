"""The rule `line`, sweep after sweep, with no second look at what is settled.

Where no place of one block can meet a place of the next, nothing on one side bears on the other. So a line is
kept as the stretches between such cuts, and a stretch is solved again only when its cells have changed.
"""

from collections.abc import Iterator, Sequence
from typing import NamedTuple

from fairgen import Cell
from fairgen.puzzles.nonogram.lines import Blocks, Cells, Line, Options, losses, parts_of, where_allowed

Strikes = dict[Cell, frozenset[int]]


class _Stretch(NamedTuple):
    blocks: Blocks
    first: int
    size: int


class _OpenLine:
    def __init__(self, line: Line, options: Options) -> None:
        self.line, self._allowed = line, where_allowed(options)
        self._stretches = [_Stretch(line.blocks, 0, len(options))]
        self.changed: Cells = -1

    def strike(self, at: int, values: frozenset[int]) -> None:
        for value in values:
            self.changed |= self._allowed[value] & 1 << at
            self._allowed[value] &= ~(1 << at)

    def solve(self) -> Strikes:
        struck = Strikes()
        self._stretches = [each for stretch in self._stretches for each in self._solve(stretch, struck)]
        self.changed = 0
        return struck

    def _solve(self, stretch: _Stretch, struck: Strikes) -> Iterator[_Stretch]:
        """Add to `struck`, and yield what is still open."""
        blocks, first, size = stretch
        whole = (1 << size) - 1
        if not self.changed >> first & whole:
            yield stretch
            return
        allowed = {value: cells >> first & whole for value, cells in self._allowed.items()}
        if (parts := parts_of(blocks, allowed, size)) is None:
            raise self.line.contradiction()
        for at, lost in losses("line", parts, allowed).items():
            struck[self.line.cells[first + at]] = lost
            self.strike(first + at, lost)
        reaches, begins = [reach for _, reach in parts[1::2]], 0
        for ends, reach in enumerate(reaches, 1):
            if ends < len(blocks):
                gap = blocks[ends].colour == blocks[ends - 1].colour
                if reaches[ends] & (1 << reach.bit_length() + gap) - 1:
                    continue
            if ends - begins > 1 or reach.bit_count() > blocks[begins].length:  # else it has its one place
                low = (reaches[begins] & -reaches[begins]).bit_length() - 1
                yield _Stretch(blocks[begins:ends], first + low, reach.bit_length() - low)
            begins = ends


class Sweeper:
    """It keeps the options itself, so no other rule may move between its sweeps."""

    def __init__(self, lines: Sequence[Line], options: Sequence[Options]) -> None:
        self._lines, self._height = [*map(_OpenLine, lines, options)], len(options[-1])

    def sweep(self) -> Iterator[tuple[Line, Strikes]]:
        """What each line rules out, before it hears from those that cross it."""
        found = []
        for each in self._lines:
            if each.changed and (struck := each.solve()):
                found.append((each.line.side, struck))
                yield each.line, struck
        for side, struck in found:
            for (row, column), values in struck.items():
                crossing, at = (self._height + column, row) if side == "row" else (row, column)
                self._lines[crossing].strike(at, values)
