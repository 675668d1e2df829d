"""The two rules on a single line, from its clue and what is known of it."""

from functools import lru_cache
from typing import NamedTuple, TypeAlias

from fairgen import UNKNOWN, Cell

EMPTY, FILLED = 0, 1
WORDS = "empty", "filled"

Clue: TypeAlias = tuple[int, ...]
Values: TypeAlias = tuple[int, ...]


class Line(NamedTuple):
    """A row or a column."""

    name: str
    clue: Clue
    cells: tuple[Cell, ...]

    @property
    def spelled(self) -> str:
        """The clue as it is printed."""
        return " ".join(map(str, self.clue or (0,)))


class Part(NamedTuple):
    """A block or a gap, and the cells that it covers in one or another of the arrangements that fit."""

    value: int
    reach: set[int]


def overlap(parts: list[Part]) -> dict[int, int]:
    """The cells that the leftmost and the rightmost arrangement put in the same block, or the same gap.

    Those are the cells that only one part passes over as the line slides from the one to the other.
    """
    return line([Part(value, set(range(min(reach), max(reach) + 1))) for value, reach in parts if reach])


def line(parts: list[Part]) -> dict[int, int]:
    """The cells on which every arrangement agrees."""
    filled = {cell for value, reach in parts if value == FILLED for cell in reach}
    empty = {cell for value, reach in parts if value == EMPTY for cell in reach}
    return {cell: FILLED if cell in filled else EMPTY for cell in sorted(filled ^ empty)}


_RULES = {"overlap": overlap, "line": line}


@lru_cache(maxsize=4096)
def solve(rule: str, clue: Clue, known: Values) -> dict[int, int] | None:
    """What a rule newly decides in one line, or None if no arrangement fits."""
    parts = _parts(clue, known)
    if parts is None:
        return None
    return {cell: value for cell, value in _RULES[rule](parts).items() if known[cell] == UNKNOWN}


def _parts(clue: Clue, known: Values) -> list[Part] | None:
    """A place suits a part if what comes before fits to its left, and what comes after to its right."""
    size = len(known)
    left = _gaps(clue, known)
    if size + 1 not in left[-1]:
        return None
    right = [{size + 1 - at for at in gap} for gap in reversed(_gaps(clue[::-1], known[::-1]))]
    gaps = [before & after for before, after in zip(left, right, strict=True)]
    parts = [Part(EMPTY, {at - 1 for at in gap if 1 <= at <= size}) for gap in gaps]
    for length, before, after in zip(clue, gaps, gaps[1:], strict=False):
        starts = [at for at in before if at + length + 1 in after and EMPTY not in known[at : at + length]]
        parts.append(Part(FILLED, {cell for at in starts for cell in range(at, at + length)}))
    return parts


def _gaps(clue: Clue, known: Values) -> list[set[int]]:
    """For each number of blocks placed from the left, the cells that the next gap can cover.

    Cells count from 1 here, since an empty one is added at each end so that every gap has a cell.
    """
    cells = (EMPTY, *known, EMPTY)

    def spread(seeds: set[int], rest: Clue) -> set[int]:
        """From each seed, as far as leaves room for the `rest` of the blocks."""
        gap, end = set(), len(cells) - sum(rest) - len(rest)
        for at in seeds:
            while at < end and cells[at] != FILLED and at not in gap:
                gap.add(at)
                at += 1
        return gap

    gaps = [spread({0}, clue)]
    for placed, length in enumerate(clue, 1):
        after = {at + length + 1 for at in gaps[-1] if EMPTY not in cells[at + 1 : at + length + 1]}
        gaps.append(spread(after, clue[placed:]))
    return gaps
