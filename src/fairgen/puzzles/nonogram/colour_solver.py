"""What the player of a colour nonogram can deduce, keeping for each cell the colours that it may still be."""

from collections.abc import Iterator, Mapping
from dataclasses import dataclass
from itertools import groupby
from typing import ClassVar, Self

from fairgen import Cell, Deduction, Grid, PencilSolver
from fairgen.kit import Dear, Encodable, Formula
from fairgen.puzzles.nonogram.encoding import encode_lines
from fairgen.puzzles.nonogram.lines import LETTERS, Block, Blocks, Line, lines_of, solve
from fairgen.puzzles.nonogram.probing import probe

WORDS = "empty", *(f"colour {letter}" for letter in LETTERS[1:])


@dataclass(frozen=True)
class ColourMargins:
    """The blocks in each row and each column, and how many colours the palette has."""

    rows: tuple[Blocks, ...]
    columns: tuple[Blocks, ...]
    colours: int

    @classmethod
    def of(cls, solution: Grid, colours: int) -> Self:
        return cls(_blocks(solution), _blocks(solution.T), colours)


class ColourSolver(PencilSolver[ColourMargins], Encodable[ColourMargins]):
    levels: ClassVar[Mapping[str, tuple[str, ...]]] = {
        "line": ("line",),
        "probe": Dear(("line", "probe"), cost=100),
    }

    def values(self, clues: ColourMargins) -> range:
        return range(clues.colours + 1)

    def narrow(
        self, rule: str, clues: ColourMargins, options: Mapping[Cell, frozenset[int]]
    ) -> Iterator[Deduction]:
        lines = lines_of(clues.rows, clues.columns)
        marks = [tuple(options[cell] for cell in line.cells) for line in lines]
        if rule == "probe":
            for (cell, value), reason, evidence in probe(lines, marks, WORDS):
                yield Deduction({}, reason, evidence, ruled_out={cell: {value}})
            return
        for line, values in zip(lines, marks, strict=True):
            if (lost := solve(rule, line.blocks, values)) is None:
                raise line.contradiction()
            if lost:
                ruled_out = {line.cells[at]: each for at, each in lost.items()}
                yield Deduction({}, _reason(line), line.cells, ruled_out=ruled_out)

    def encode(self, clues: ColourMargins, known: Grid, formula: Formula) -> None:
        encode_lines(lines_of(clues.rows, clues.columns), known, formula)


def _reason(line: Line) -> str:
    if not line.blocks:
        return f"{line.name.capitalize()} has no blocks, so it is empty."
    return (
        f"In {line.name}, try every way that the clue {line.spelled} still fits. "
        "What none of them puts in a cell is ruled out there."
    )


def _blocks(lines: Grid) -> tuple[Blocks, ...]:
    return tuple(
        tuple(Block(len(list(run)), colour) for colour, run in groupby(line) if colour)
        for line in lines.tolist()
    )
