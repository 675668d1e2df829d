"""What a nonogram player can deduce: one line at a time, from its clue and what is known of it."""

from collections.abc import Iterator, Mapping
from dataclasses import dataclass
from functools import lru_cache
from typing import ClassVar, NamedTuple, Self, TypeAlias

import numpy as np

from fairgen import UNKNOWN, Contradiction, Deduction, Grid, WeakSolver

EMPTY, FILLED = 0, 1
SYMBOLS = ".#"

Clue: TypeAlias = tuple[int, ...]
Line: TypeAlias = tuple[int, ...]


@dataclass(frozen=True)
class Margins:
    """The lengths of the blocks in each row and each column."""

    rows: tuple[Clue, ...]
    columns: tuple[Clue, ...]

    @classmethod
    def of(cls, solution: Grid) -> Self:
        return cls(_blocks(solution), _blocks(solution.T))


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


class NonogramSolver(WeakSolver[Margins]):
    levels: ClassVar[Mapping[str, tuple[str, ...]]] = {"overlap": ("overlap",), "line": ("overlap", "line")}

    def deduce(self, rule: str, clues: Margins, known: Grid) -> Iterator[Deduction]:
        for side, margin, lines in ("row", clues.rows, known), ("column", clues.columns, known.T):
            for index, (clue, values) in enumerate(zip(margin, lines.tolist(), strict=True)):
                news = _apply(rule, clue, tuple(values))
                if news == {}:
                    continue
                name = f"{side} {index}"
                cells = tuple((index, at) if side == "row" else (at, index) for at in range(len(values)))
                if news is None:
                    raise Contradiction(f"The clue {_spell(clue)} no longer fits {name}.", cells)
                yield Deduction(
                    {cells[at]: value for at, value in news.items()}, _reason(rule, name, clue, news), cells
                )


@lru_cache(maxsize=4096)
def _apply(rule: str, clue: Clue, known: Line) -> dict[int, int] | None:
    """What a rule newly decides in one line, or None if no arrangement fits."""
    parts = _parts(clue, known)
    if parts is None:
        return None
    return {cell: value for cell, value in _RULES[rule](parts).items() if known[cell] == UNKNOWN}


def _parts(clue: Clue, known: Line) -> list[Part] | None:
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


def _gaps(clue: Clue, known: Line) -> list[set[int]]:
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


def _reason(rule: str, name: str, clue: Clue, news: dict[int, int]) -> str:
    if not clue:
        return f"{name.capitalize()} has no blocks, so it is empty."
    if rule == "overlap":
        opening = f"In {name}, slide the clue {_spell(clue)} as far as it goes one way, then the other."
        facts = {
            FILLED: "what the same block covers both times is filled",
            EMPTY: "what no block can reach is empty",
        }
    else:
        opening = f"In {name}, try every way that the clue {_spell(clue)} still fits."
        facts = {FILLED: "what all of them cover is filled", EMPTY: "what none of them covers is empty"}
    outcome = ", and ".join(fact for value, fact in facts.items() if value in news.values())
    return f"{opening} {outcome.capitalize()}."


def _spell(clue: Clue) -> str:
    return " ".join(map(str, clue or (0,)))


def _blocks(lines: Grid) -> tuple[Clue, ...]:
    """With a space for each empty cell, a line's blocks are its words."""
    text, size = lines.astype(np.int8).tobytes().replace(b"\0", b" "), lines.shape[1]
    return tuple([tuple(map(len, text[at : at + size].split())) for at in range(0, len(text), size)])
