"""What the formats share: from clues or a picture to a puzzle, with the checks on the way."""

import re
from collections import Counter
from collections.abc import Callable, Iterable, Mapping, Sequence
from dataclasses import replace
from itertools import chain
from typing import Any, TypeAlias

import numpy as np

from fairgen import UNKNOWN, Board, Grid, InputError, Position, Puzzle, RejectionSampler, Source
from fairgen.kit import MAX_SIDE, excerpt, located, numeral, parse_number
from fairgen.puzzles.nonogram.lines import FILLED, Blocks, Clue, blocks_of, span, spell
from fairgen.puzzles.nonogram.palettes import Palette
from fairgen.puzzles.nonogram.solver import Margins

Kind: TypeAlias = Callable[..., RejectionSampler[Any]]
"""The class whose puzzles a reader makes. It is handed in, since that class lists these formats."""

TWO_SIDES = re.compile(r"(\d+)[\s,]+(\d+)")
"""The first line of both nin and mk."""


def colour_error(evidence: str) -> InputError:
    return InputError(f"this is a colour puzzle ({evidence}), and it was read as black and white")


def parse_clue(words: Sequence[str], size: int) -> Clue:
    """The blocks of a line of `size` cells. No words, or a lone 0, is an empty line."""
    if list(words) == ["0"]:
        return ()
    if len(words) > MAX_SIDE:
        raise InputError(f"a clue has {len(words):,} blocks, but its line has {size} cells")
    for word in words:
        if re.fullmatch(r"[0-9]+[A-Za-z]+", word):
            raise colour_error(f"it has the block {excerpt(word)}")
    clue = tuple(parse_number("a block", word) for word in words)
    require_room(blocks_of(clue), " ".join(words), size)
    return clue


def require_room(blocks: Blocks, spelled: str, size: int) -> None:
    if span(blocks) > size:
        raise InputError(f"the clue {excerpt(spelled)} needs {span(blocks)} cells, but its line has {size}")


def parse_margin(source: Source, lines: Iterable[tuple[int, str]], size: int) -> tuple[Clue, ...]:
    """A clue from each numbered line, with spaces or commas between its blocks."""
    clues = []
    for number, line in lines:
        with located(source, number):
            clues.append(parse_clue(line.replace(",", " ").split(), size))
    return tuple(clues)


def every_line(source: Source) -> list[tuple[int, str]]:
    """As `source.lines`, but with those that are blank."""
    return [*enumerate(map(str.strip, source.text.removesuffix("\n").split("\n")), 1)]


def parse_sides(source: Source, *names: str) -> list[int]:
    """The two numbers on the first line."""
    number, line = source.lines[0]
    with located(source, number):
        if not (match := TWO_SIDES.fullmatch(line)):
            raise InputError(f"the file must begin with {' and '.join(names)}; got {excerpt(line)}")
        return [parse_number(name, text) for name, text in zip(names, match.groups(), strict=True)]


def from_lines(
    kind: Kind, source: Source, rows: Sequence[tuple[int, str]], columns: Sequence[tuple[int, str]]
) -> Puzzle:
    """The puzzle with a clue on each of these numbered lines."""
    margins = Margins(parse_margin(source, rows, len(columns)), parse_margin(source, columns, len(rows)))
    with located(source, max(rows[-1][0], columns[-1][0])):
        return from_clues(kind, margins)


def from_clues(
    kind: Kind, margins: Margins, known: Grid | None = None, palette: Mapping[str, str] | None = None
) -> Puzzle:
    """In colour, `palette` has each colour after the name that the file gives it."""
    shape = len(margins.rows), len(margins.columns)
    across, down = _totals(margins.rows), _totals(margins.columns)
    for value, name in enumerate(palette or [""], 1):
        if across[value] != down[value]:
            of = f" of colour {excerpt(name)}" if palette else ""
            totals = f"the rows total {across[value]}{of} but the columns total {down[value]}"
            raise InputError(f"{totals}: a clue is wrong or missing")
    # The blank takes no memory, since a small file can hold thousands of large grids.
    position = Position(margins, np.broadcast_to(np.int8(UNKNOWN), shape) if known is None else known)
    return Puzzle(_sampler(kind, shape, across.total(), (*(palette or {}).values(),)), position=position)


def from_picture(kind: Kind, picture: Grid, palette: Palette = ()) -> Puzzle:
    return Puzzle(_sampler(kind, picture.shape, int(np.count_nonzero(picture)), palette), Board(picture))


def with_goal(puzzle: Puzzle, goal: Grid) -> Puzzle:
    """The goal as the solution if it has these clues. If not, the clues stand, with a note."""
    board = Board(goal)
    stated, drawn = margins_of(puzzle), puzzle.sampler.clues(board, goal)
    if goal.shape != (len(stated.rows), len(stated.columns)):
        sizes = (f"{len(each.columns)}x{len(each.rows)}" for each in (drawn, stated))
        raise InputError("the goal is {}, but the clues are for {}".format(*sizes))
    for side, clues, found in ("row", stated.rows, drawn.rows), ("column", stated.columns, drawn.columns):
        for index, (clue, blocks) in enumerate(zip(clues, found, strict=True)):
            if clue != blocks:
                fault = f"{side} {numeral(index)} has {spell(blocks)} where its clue is {spell(clue)}"
                return noted(puzzle, f"the goal disagrees with the clues and is ignored: {fault}")
    return replace(puzzle, board=board, position=None)


def margins_of(puzzle: Puzzle) -> Margins:
    margins: Margins = puzzle.first_view().clues
    return margins


def noted(puzzle: Puzzle, note: str) -> Puzzle:
    return replace(puzzle, notes=(*puzzle.notes, note))


def _sampler(kind: Kind, shape: tuple[int, ...], filled: int, palette: Palette) -> RejectionSampler[Any]:
    (height, width), colours = shape, {"palette": palette} if palette else {}
    return kind(width, height, fill=round(filled / (width * height), 3), **colours)


def _totals(margin: Iterable[Clue | Blocks]) -> Counter[int]:
    totals = Counter[int]()
    for block in chain(*margin):
        length, colour = block if isinstance(block, tuple) else (block, FILLED)
        totals[colour] += length
    return totals
