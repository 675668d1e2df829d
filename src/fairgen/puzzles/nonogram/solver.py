"""What a nonogram player can deduce: one line at a time, or by a supposition that breaks a line."""

from collections.abc import Iterator, Mapping
from dataclasses import dataclass
from typing import ClassVar, Self

import numpy as np

from fairgen import UNKNOWN, Deduction, Grid, WeakSolver
from fairgen.kit import Dear, Encodable, Formula
from fairgen.puzzles.nonogram.encoding import encode_lines
from fairgen.puzzles.nonogram.lines import EMPTY, FILLED, Clue, Line, lines_of, solve
from fairgen.puzzles.nonogram.probing import probe

SYMBOLS = ".#"
WORDS = "empty", "filled"

_OPTIONS = {UNKNOWN: frozenset((EMPTY, FILLED)), EMPTY: frozenset((EMPTY,)), FILLED: frozenset((FILLED,))}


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
        lines = lines_of(tuple(clues.rows), tuple(clues.columns))
        rows = [tuple(_OPTIONS.get(value, frozenset()) for value in row) for row in known.tolist()]
        options = [*rows, *zip(*rows, strict=True)]
        if rule == "probe":
            for (cell, value), reason, evidence in probe(lines, options, WORDS):
                yield Deduction({cell: 1 - value}, reason, evidence)
            return
        for line, values in zip(lines, options, strict=True):
            if (lost := solve(rule, line.blocks, values)) is None:
                raise line.contradiction()
            if news := {at: FILLED if EMPTY in each else EMPTY for at, each in lost.items()}:
                cells = {line.cells[at]: value for at, value in news.items()}
                yield Deduction(cells, _reason(rule, line, news), line.cells)

    def encode(self, clues: Margins, known: Grid, formula: Formula) -> None:
        encode_lines(lines_of(tuple(clues.rows), tuple(clues.columns)), known, formula)


def _reason(rule: str, line: Line, news: dict[int, int]) -> str:
    if not line.blocks:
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
