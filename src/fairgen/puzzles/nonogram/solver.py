"""What a nonogram player can deduce: one line at a time, or by a supposition that breaks a line."""

from collections import defaultdict
from collections.abc import Callable, Collection, Iterator, Mapping, Sequence
from dataclasses import dataclass, field
from itertools import chain, groupby
from typing import Any, ClassVar, Self

import numpy as np

from fairgen import UNKNOWN, Cell, Deduction, Grid, PencilSolver, Step, WeakSolver
from fairgen.kit import Dear, Encodable, Formula, Places, alternatives, numeral
from fairgen.puzzles.nonogram.encoding import encode_lines
from fairgen.puzzles.nonogram.lines import EMPTY, FILLED, LETTERS, Block, Line, Options, lines_of, solve
from fairgen.puzzles.nonogram.probing import probe
from fairgen.puzzles.nonogram.stretches import Strikes, Sweeper

SYMBOLS = ".#"
WORDS = "empty", "filled"
COLOUR_WORDS = "empty", *(f"colour {letter}" for letter in LETTERS[1:])

_OPTIONS = {UNKNOWN: frozenset((EMPTY, FILLED)), EMPTY: frozenset((EMPTY,)), FILLED: frozenset((FILLED,))}


@dataclass(frozen=True)
class Margins:
    """The blocks in each row and each column: their lengths, or if there are `colours` each a Block."""

    rows: tuple[tuple[Any, ...], ...]
    columns: tuple[tuple[Any, ...], ...]
    colours: int = field(default=0, kw_only=True)

    def __repr__(self) -> str:
        return f"<Margins: {len(self.columns)}x{len(self.rows)}>"

    @classmethod
    def of(cls, solution: Grid, colours: int = 0) -> Self:
        read = _blocks if colours else _lengths
        return cls(read(solution), read(solution.T), colours=colours)

    def lines(self) -> list[Line]:
        return lines_of(tuple(self.rows), tuple(self.columns))


class _Lines(Encodable[Margins]):
    def encode(self, clues: Margins, known: Grid, formula: Formula) -> None:
        encode_lines(clues.lines(), known, formula)


class NonogramSolver(WeakSolver[Margins], _Lines):
    """In black and white, a cell that loses one value has the other."""

    places = Places()
    levels: ClassVar[Mapping[str, tuple[str, ...]]] = {
        "overlap": ("overlap",),
        "line": ("overlap", "line"),
        "probe": Dear(("overlap", "line", "probe"), cost=100),
    }

    def deduce(self, rule: str, clues: Margins, known: Grid) -> Iterator[Deduction]:
        rows = [tuple(_OPTIONS.get(value, frozenset()) for value in row) for row in known.tolist()]
        for found in _apply(rule, clues, [*rows, *zip(*rows, strict=True)]):
            cells = {cell: FILLED if EMPTY in lost else EMPTY for cell, lost in found.ruled_out.items()}
            yield Deduction(cells, found.reason, found.evidence)


class ColourSolver(PencilSolver[Margins], _Lines):
    """In colour, the player keeps for each cell the colours that it may still be."""

    places = Places()
    levels: ClassVar[Mapping[str, tuple[str, ...]]] = {
        "line": ("line",),
        "probe": Dear(("line", "probe"), cost=100),
    }

    def values(self, clues: Margins) -> range:
        return range(clues.colours + 1)

    def narrow(
        self, rule: str, clues: Margins, options: Mapping[Cell, frozenset[int]]
    ) -> Iterator[Deduction]:
        return _apply(rule, clues, _by_line(clues, options))

    def _narrower(self, briefly: bool) -> Callable[..., Iterator[Deduction]]:
        sweeper: Sweeper | None = None
        swept: Margins | None = None

        def narrow(rule: str, clues: Margins, options: Mapping[Cell, frozenset[int]]) -> Iterator[Deduction]:
            nonlocal sweeper, swept
            if rule != "line":
                sweeper = None
                return self.narrow(rule, clues, options)
            if not sweeper or clues != swept:
                sweeper, swept = Sweeper(clues.lines(), _by_line(clues, options)), clues
            return (_colour_deduction(rule, *found, options) for found in sweeper.sweep())

        return narrow

    def _retold(self, clues: Margins, step: Step) -> str:
        line = next((line for line in clues.lines() if line.cells == step.evidence), None)
        if step.rule != "line" or not line:
            return step.reason
        said = {cell: {value} for cell, value in step.cells.items()} or step.ruled_out
        return _reason("line", line, _in_colour(line, said, is_left=bool(step.cells)))


def _by_line(clues: Margins, options: Mapping[Cell, frozenset[int]]) -> list[Options]:
    return [tuple(map(options.__getitem__, line.cells)) for line in clues.lines()]


def _apply(rule: str, clues: Margins, options: Sequence[Options]) -> Iterator[Deduction]:
    """What a rule takes from the options of each row, and then of each column."""
    if rule == "probe":
        words = COLOUR_WORDS if clues.colours else WORDS
        for (cell, value), reason, evidence in probe(clues.lines(), options, words):
            yield Deduction({}, reason, evidence, ruled_out={cell: {value}})
        return
    for line, values in zip(clues.lines(), options, strict=True):
        if (lost := solve(rule, line.blocks, values)) is None:
            raise line.contradiction()
        if lost:
            ruled_out = {line.cells[at]: each for at, each in lost.items()}
            if clues.colours:
                yield _colour_deduction(rule, line, ruled_out, dict(zip(line.cells, values, strict=True)))
            else:
                reason = _reason(rule, line, _in_black_and_white(rule, lost))
                yield Deduction({}, reason, line.cells, ruled_out=ruled_out)


def _colour_deduction(
    rule: str, line: Line, ruled_out: Strikes, options: Mapping[Cell, frozenset[int]]
) -> Deduction:
    decided = {cell: left for cell, lost in ruled_out.items() if len(left := options[cell] - lost) == 1}
    outcome = _in_colour(line, decided or ruled_out, is_left=bool(decided))
    return Deduction({}, _reason(rule, line, outcome), line.cells, ruled_out=ruled_out)


def _reason(rule: str, line: Line, outcome: str) -> str:
    if not line.blocks:
        return f"{line.name.capitalize()} has no blocks, so it is empty."
    if rule == "overlap":
        slide = f"slide the clue {line.spelled} as far as it goes one way, then the other"
        return f"In {line.name}, {slide}. {outcome}"
    return f"In {line.name}, try every way that the clue {line.spelled} still fits. {outcome}"


def _in_black_and_white(rule: str, lost: Mapping[int, frozenset[int]]) -> str:
    if rule == "overlap":
        if_lost = "what the same block covers both times is filled", "what no block can reach is empty"
    else:
        if_lost = "what all of them cover is filled", "what none of them covers is empty"
    outcomes = [if_lost[value] for value in sorted(frozenset().union(*lost.values()))]
    return f"{', and '.join(outcomes).capitalize()}."


def _in_colour(line: Line, values: Mapping[Cell, Collection[int]], is_left: bool) -> str:
    """Which cells take which colour, or else which colours they cannot take."""
    across, axis = ("column", 1) if line.side == "row" else ("row", 0)
    places = defaultdict(list)
    for cell in sorted(values):
        places[alternatives(COLOUR_WORDS[value] for value in sorted(values[cell]))].append(
            numeral(cell[axis])
        )
    facts = (
        (f"{across}s {_spans(each)} are" if each[1:] else f"{across} {each[0]} is")
        + f" {'' if is_left else 'not '}{colours}"
        for colours, each in places.items()
    )
    return f"In all of them, {'; '.join(facts)}."


def _spans(places: Sequence[int]) -> str:
    """Such as "0, 1 and 4 to 7"."""
    runs = [[at for _, at in run] for _, run in groupby(enumerate(places), lambda each: each[1] - each[0])]
    parts = [[f"{run[0]} to {run[-1]}"] if len(run) > 2 else map(str, run) for run in runs]
    return alternatives(chain(*parts), "and")


def _lengths(lines: Grid) -> tuple[tuple[int, ...], ...]:
    """With a space for each empty cell, a line's blocks are its words."""
    text, size = lines.astype(np.int8).tobytes().replace(b"\0", b" "), lines.shape[1]
    return tuple([tuple(map(len, text[at : at + size].split())) for at in range(0, len(text), size)])


def _blocks(lines: Grid) -> tuple[tuple[Block, ...], ...]:
    return tuple(
        tuple(Block(len(list(run)), colour) for colour, run in groupby(line) if colour)
        for line in lines.tolist()
    )
