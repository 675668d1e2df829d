"""A square of digits with blanks, as people keep a Sudoku: all on one line, or a line for each row."""

import re
from collections.abc import Callable, Collection, Iterable, Iterator, Sequence
from contextlib import suppress
from dataclasses import dataclass, replace
from math import isqrt
from typing import NamedTuple

import numpy as np

from fairgen.core.board import UNKNOWN, Grid
from fairgen.core.errors import InputError
from fairgen.core.formats import Format, Source, excerpt, join_lines, line_among_many, located
from fairgen.core.puzzle import Notice, Puzzle
from fairgen.core.stopping import checkpoint
from fairgen.core.words import alternatives
from fairgen.storage.peers.codecs import grid_of
from fairgen.storage.shapes.lines import Lines, credit_in, fields, unquoted
from fairgen.storage.shapes.tables import INVISIBLE

_SYMBOLS, _BLANKS = "0123456789ABCDEFGHIJKLMNOP", {*".·-_X*?", ""}
_RUN, _DIGIT_OR_DOT = re.compile(r"[\w.·*-]++"), re.compile(r"[\d.]")
_WORD = re.compile(r"[^\W\d_xX]{3}")
_FRAME = re.compile(r"[|!+\[\]\"'\u2500-\u257f]")
_RULE = re.compile(r"(?=.*[-=\u2500-\u257f]{3})[-=+|!*:.'\s\u2500-\u257f]++")
_AROUND_ARRAY = re.compile(r'^\s*+(?:\{\s*+$|\{?\s*+"\w++"\s*+:\s*+(?=\[))|\}\s*+$')  # of a JSON object
_PROGRESS = re.compile(r"(?im)^[ \t]*+\[(?:state|pencilmarks)\]")  # the sections of a .sdk after its puzzle

_LONGEST_LINE, _LONGEST_ID, _SAMPLE = 4000, 32, 40
_SLIPS = 4  # repeated digits that a large grid may have, and still be taken for one unasked
_DASHES = "this line could be a rule or a blank row, since a blank is - too: write blanks as dots"


def digit_formats(name: str, sizes: Collection[int], make: Callable[[Grid], Puzzle]) -> list[Format]:
    """The formats "line" and "grid" of a kind. `make` gets the digits, with UNKNOWN for a blank."""
    reader, holds = _Reader(name, sizes, make), frozenset({"given"})
    return [
        Format("line", (".sdm",), _write_line, reader.has_lines, reader.lines, holds, one_line=True),
        Format("grid", (".sdk", ".ss"), _write_grid, reader.has_grids, reader.grids, holds),
    ]


class _Square(NamedTuple):
    line: int
    cells: list[str]
    credits: dict[str, str]


@dataclass(frozen=True)
class _Reader:
    name: str
    sizes: Collection[int]
    make: Callable[[Grid], Puzzle]

    # Detection. Unless the kind was asked for, digits must look like its own, and not like another kind's.

    def has_lines(self, source: Source) -> bool:
        lines = [self._cells_of_line(text) for text in _sample(source) if not _RULE.fullmatch(text)]
        if not lines or source.mines is not None:
            return False
        first, is_asked = lines[0], source.puzzle == self.name
        if len(first) <= max(self.sizes):  # which could also be the first row of a larger grid
            return all(self._fits(cells, is_asked) for cells in lines)
        is_near = sum(cell.isdigit() or cell in _BLANKS for cell in first) > 0.9 * len(first)
        is_varied = len({*first}) > 1 and not {*first} <= {"0", "1"}
        is_alone = len(lines) == 1 and len(first) in self._areas and is_varied
        is_long = len(first) > 60 and (is_alone or _has_nine([first]))
        return self._fits(first, is_asked) or (is_near and (is_asked or is_long))

    def has_grids(self, source: Source) -> bool:
        if source.mines is not None or self.has_lines(source):
            return False
        if not (rows := [row for row in map(_cells_of_row, _sample(source)) if len(row) in self.sizes]):
            return False
        with suppress(InputError, StopIteration):  # a near miss has an error of its own
            if self._fits(next(self._squares(source)).cells, source.puzzle == self.name):
                return True
        return len(rows) > 1 if source.puzzle == self.name else len(rows) > 6 and _has_nine(rows)

    def _fits(self, cells: Sequence[str], is_asked: bool) -> bool:
        """Unasked, it must have one blank and nearly every digit, and hardly any twice in a line."""
        try:
            known, _ = self._digits(cells)
        except InputError:
            return False
        size, lines = len(known), (*known.tolist(), *known.T.tolist())
        repeats = sum(len(line) - line.count(UNKNOWN) - len({*line} - {UNKNOWN}) for line in lines)
        blanks = {cell for cell, value in zip(cells, known.flat, strict=True) if value == UNKNOWN}
        is_varied = len({*known.flat} - {UNKNOWN}) >= size - 1 - (size > 6)
        is_sound = repeats <= _SLIPS if size > 6 else not repeats and len(blanks) < 2
        return is_asked or (is_varied and is_sound)

    # Reading.

    def lines(self, source: Source) -> Iterator[Puzzle]:
        _refuse_long_lines(source)
        lines = _content(source)
        for number, line in lines[len(lines) > 1 and _is_heading(lines[0][1]) :]:
            checkpoint()
            with located(source, line_among_many(source, number)):
                puzzle = self._puzzle(self._cells_of_line(line))
                self._refuse_another(line, puzzle.first_view().known)
            yield puzzle

    def grids(self, source: Source) -> Iterator[Puzzle]:
        _refuse_long_lines(source)
        notes = (Notice("the player's progress was left out"),) * bool(_PROGRESS.search(source.text))
        for square in self._squares(source):
            checkpoint()
            with located(source, square.line):
                puzzle = self._puzzle(square.cells)
            yield replace(puzzle, credits=square.credits, notes=puzzle.notes + notes)

    @property
    def _areas(self) -> list[int]:
        return [size * size for size in self.sizes]

    def _cells_of_line(self, line: str) -> Sequence[str]:
        """Set apart, or else in its longest run, with no more beside that than an ID, a rating or a link."""
        runs = _RUN.findall(line)
        longest = max(runs, key=len, default="")
        others = sum(len(_DIGIT_OR_DOT.findall(run)) for run in runs if len(run) < len(longest))
        if len(longest) in self._areas and others < len(longest):
            return longest.upper()
        cells = _cells_of_row(line)
        return longest.upper() if len(cells) not in self._areas and others < len(longest) > 16 else cells

    def _refuse_another(self, line: str, known: Grid) -> None:
        """A line may also have the solution, which the rules will find for themselves."""
        runs = _RUN.findall(line)
        if any(_LONGEST_ID < len(_DIGIT_OR_DOT.findall(run)) == len(run) < known.size for run in runs):
            raise InputError("this line has part of a second grid: give each puzzle a line of its own")
        for run in [run for run in runs if len(run) == known.size][1:]:
            other, _ = self._digits(run.upper())
            if UNKNOWN in other or (other != known)[known != UNKNOWN].any():
                raise InputError("this line has a second grid that is not the solution of the first")

    def _squares(self, source: Source) -> Iterator[_Square]:
        rows, first, credits = list[list[str]](), 0, dict[str, str]()
        for number, text in self._rows_and_headings(source):
            if _is_heading(text):
                if rows:
                    raise source.error(f"{excerpt(text)} is no row, and stands inside a grid", number)
                credits |= {} if text.startswith("[") else credit_in(text, after_title=bool(credits))
                continue
            row, widths = _cells_of_row(text), [len(rows[0])] if rows else self.sizes
            if len(row) not in widths:
                expected = alternatives(map(str, widths))
                raise source.error(f"a row of this {self.name} has {expected} cells; got {len(row)}", number)
            first, rows = first if rows else number, [*rows, row]
            if len(rows) == len(row):
                yield _Square(first, [cell for row in rows for cell in row], credits)
                rows, credits = [], {}
        if rows:
            raise source.error(f"the grid that begins here has {len(rows)} of its {len(rows[0])} rows", first)

    def _rows_and_headings(self, source: Source) -> Lines:
        """Where a blank is a dash, a line of dashes is a row only if that makes just one grid."""
        lines = [(number, text) for number, text in _content(source) if text.strip("[], ") or "," * 3 in text]
        plain = [(number, text) for number, text in lines if not _RULE.fullmatch(text)]
        rows = [_cells_of_row(text) for _, text in plain if not _is_heading(text)]
        blank = ["-"] * len(rows[0]) if any("-" in row for row in rows) else None
        doubts = [line for line in lines if blank and "+" not in line[1] and _cells_of_row(line[1]) == blank]
        if doubts and len(rows) + len(doubts) == len(rows[0]):
            return sorted({*plain, *doubts})
        if doubts and len(rows) != len(rows[0]):
            raise source.error(_DASHES, doubts[0][0])
        return plain

    def _puzzle(self, cells: Sequence[str]) -> Puzzle:
        known, notes = self._digits(cells)
        return replace(self.make(known), notes=notes) if notes else self.make(known)

    def _digits(self, cells: Sequence[str]) -> tuple[Grid, tuple[str, ...]]:
        """Past 9, letters follow the digits, unless they must begin at A. A 0 is a blank if it can be."""
        size, marks, values = isqrt(len(cells)), set(cells) - _BLANKS, dict[str, int]()
        if len(cells) not in self._areas:
            areas = alternatives(map(str, self._areas))
            raise InputError(f"a {self.name} has {areas} cells; got {len(cells)}")
        for cell in sorted(marks):
            if not (re.fullmatch("[0-9]{1,2}", cell) or (size > 9 and len(cell) == 1 and cell in _SYMBOLS)):
                raise InputError(f"a cell is a digit, or for a blank one of . 0 _ - x *; got {excerpt(cell)}")
            values[cell] = int(cell) if cell.isdigit() else _SYMBOLS.index(cell)
        most, shift, notes = max(values.values(), default=0), 0, tuple[str, ...]()
        if most > size and all(map(str.isalpha, marks - {"0"})):
            shift, notes = -9, (Notice("the letters were read as numbers, from A as 1"),)
        elif size > 9 and "0" in marks and most < size and not _BLANKS.isdisjoint(cells):
            shift, notes = 1, (Notice("the digits begin at 0, so each was read as one more"),)
        numbers = {cell: value + shift for cell, value in values.items() if value + shift > 0}
        known = grid_of((numbers.get(cell, UNKNOWN) for cell in cells), (size, size), range(1, size + 1))
        return known, notes


def _refuse_long_lines(source: Source) -> None:
    """Detection only looks at how each begins."""
    for number, line in source.lines:
        if len(line) > _LONGEST_LINE:
            raise source.error(f"this line is over the limit of {_LONGEST_LINE:,} characters", number)


def _content(source: Source, most: int = -1) -> Lines:
    """Without comments. A row from a spreadsheet keeps its tabs, which stand for blanks."""
    text = _PROGRESS.split(source.text, maxsplit=1)[0]
    cut = enumerate((line[:_LONGEST_LINE].translate(INVISIBLE) for line in text.split("\n", most)), 1)
    lines = ((number, _AROUND_ARRAY.sub("", line).replace("null", "0")) for number, line in cut)
    kept = ((number, line.strip(" ")) for number, line in lines if line.strip() or line.count("\t") > 2)
    return [(number, line) for number, line in kept if not unquoted(line).startswith(("#", "//"))]


def _sample(source: Source) -> list[str]:
    lines = [text for _, text in _content(source, 10 * _SAMPLE) if "\n" not in text]
    return [text for text in lines[:_SAMPLE] if not _is_heading(text)]


def _has_nine(rows: Iterable[Sequence[str]]) -> bool:
    """Whether they have most of the digits, and a 9, which no Minesweeper has."""
    digits = {cell for row in rows for cell in row} & {*"123456789"}
    return "9" in digits and len(digits) > 6


def _is_heading(text: str) -> bool:
    """It has a word, and too few digits to be a puzzle. Letters of one case could also be cells."""
    if not _WORD.search(text) or len(_DIGIT_OR_DOT.findall(text)) >= 30:
        return False
    cells, letters = _cells_of_row(text), re.sub("(?i)x", "", text)
    are_cells = len(cells) >= 12 and all(cell in _BLANKS or cell in _SYMBOLS for cell in cells)
    return not (are_cells and (letters.isupper() or letters.islower()))


def _cells_of_row(text: str) -> list[str]:
    """Fields, words or characters, whichever it is written in."""
    text = _FRAME.sub(" ", text.upper().removesuffix("],")).strip(" ")
    separator = max(",;\t", key=text.count)
    if text.count(separator) > 2:
        cells = [re.sub(r"(?<=\d)\.0$", "", field.strip()) for field in fields(text, separator)]
        return cells[:-1] if cells[-1] == "" and len(cells) in (5, 7, 10, 13, 17) else cells
    words = text.strip(",;").split()
    are_numbers = len(words) in (12, 16, 144, 256) and max(map(len, words)) == 2
    return words if are_numbers else [*"".join(words)]


def _rows(puzzle: Puzzle) -> list[str]:
    return ["".join(row) for row in np.array([*_SYMBOLS, "."])[puzzle.first_view().known]]


def _write_line(puzzle: Puzzle) -> bytes:
    return join_lines("".join(_rows(puzzle)))


def _write_grid(puzzle: Puzzle) -> bytes:
    return join_lines(*_rows(puzzle))
