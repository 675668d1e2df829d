"""What a nonogram player can deduce: one line at a time, or by a supposition that breaks a line."""

from collections.abc import Iterator, Mapping
from dataclasses import dataclass
from functools import lru_cache
from typing import ClassVar, Self

import numpy as np

from fairgen import Contradiction, Deduction, Grid, WeakSolver
from fairgen.kit import Dear, Encodable, Formula
from fairgen.puzzles.nonogram.encoding import encode_lines
from fairgen.puzzles.nonogram.lines import EMPTY, FILLED, Clue, Line, solve
from fairgen.puzzles.nonogram.probing import probe

SYMBOLS = ".#"


@dataclass(frozen=True)
class Margins:
    """The lengths of the blocks in each row and each column."""

    rows: tuple[Clue, ...]
    columns: tuple[Clue, ...]

    @classmethod
    def of(cls, solution: Grid) -> Self:
        return cls(_blocks(solution), _blocks(solution.T))


class NonogramSolver(WeakSolver[Margins], Encodable[Margins]):
    levels: ClassVar[Mapping[str, tuple[str, ...]]] = {
        "overlap": ("overlap",),
        "line": ("overlap", "line"),
        "probe": Dear(("overlap", "line", "probe"), cost=100),
    }

    def deduce(self, rule: str, clues: Margins, known: Grid) -> Iterator[Deduction]:
        lines = _lines(tuple(clues.rows), tuple(clues.columns))
        if rule == "probe":
            yield from probe(lines, known)
            return
        for line, values in zip(lines, [*known.tolist(), *known.T.tolist()], strict=True):
            news = solve(rule, line.clue, tuple(values))
            if news is None:
                raise Contradiction(f"The clue {line.spelled} no longer fits {line.name}.", line.cells)
            if news:
                cells = {line.cells[at]: value for at, value in news.items()}
                yield Deduction(cells, _reason(rule, line, news), line.cells)

    def encode(self, clues: Margins, known: Grid, formula: Formula) -> None:
        encode_lines(_lines(tuple(clues.rows), tuple(clues.columns)), known, formula)


@lru_cache(maxsize=4)
def _lines(rows: tuple[Clue, ...], columns: tuple[Clue, ...]) -> list[Line]:
    """The rows, then the columns."""
    cells = [tuple((row, column) for column in range(len(columns))) for row in range(len(rows))]
    return [
        Line(f"{side} {index}", clue, each)
        for side, margin, grid in (("row", rows, cells), ("column", columns, zip(*cells, strict=True)))
        for index, (clue, each) in enumerate(zip(margin, grid, strict=True))
    ]


def _reason(rule: str, line: Line, news: dict[int, int]) -> str:
    if not line.clue:
        return f"{line.name.capitalize()} has no blocks, so it is empty."
    if rule == "overlap":
        opening = f"In {line.name}, slide the clue {line.spelled} as far as it goes one way, then the other."
        facts = {
            FILLED: "what the same block covers both times is filled",
            EMPTY: "what no block can reach is empty",
        }
    else:
        opening = f"In {line.name}, try every way that the clue {line.spelled} still fits."
        facts = {FILLED: "what all of them cover is filled", EMPTY: "what none of them covers is empty"}
    outcome = ", and ".join(fact for value, fact in facts.items() if value in news.values())
    return f"{opening} {outcome.capitalize()}."


def _blocks(lines: Grid) -> tuple[Clue, ...]:
    """With a space for each empty cell, a line's blocks are its words."""
    text, size = lines.astype(np.int8).tobytes().replace(b"\0", b" "), lines.shape[1]
    return tuple([tuple(map(len, text[at : at + size].split())) for at in range(0, len(text), size)])
