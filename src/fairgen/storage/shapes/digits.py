"""A square of digits with blanks, as people keep a Sudoku: all on one line, or a line for each row."""

import re
from collections.abc import Callable, Collection, Iterable, Iterator, Sequence
from dataclasses import dataclass, replace
from math import isqrt

import numpy as np

from fairgen.core.board import UNKNOWN, Grid
from fairgen.core.errors import InputError
from fairgen.core.formats import Format, Source, excerpt, join_lines, line_among_many, located
from fairgen.core.puzzle import Notice, Puzzle
from fairgen.core.stopping import checkpoint
from fairgen.core.words import alternatives
from fairgen.storage.codecs import grid_of
from fairgen.storage.shapes.lines import Lines, credit_in, fields, unquoted
from fairgen.storage.shapes.tables import INVISIBLE

_SYMBOLS, _BLANKS = "0123456789ABCDEFGHIJKLMNOP", {*".-_X*", ""}
_RUN = re.compile(r"[\w.*-]++")
_FRAME = re.compile(r"[|!+\[\]\"'\u2500-\u257f]")
_RULE = re.compile(r"(?=.*[-=\u2500-\u257f]{3})[-=+|!*:.'\s\u2500-\u257f]++")
_WORD = re.compile(r"[^\W\d_xX]{3}")
_LONGEST_LINE, _SAMPLE = 4000, 40
_SLIPS = 4  # repeated digits that a large grid may have, and still be taken for one unasked


def digit_formats(name: str, sizes: Collection[int], make: Callable[[Grid], Puzzle]) -> list[Format]:
    """The formats "line" and "grid" of a kind. `make` gets the digits, with UNKNOWN for a blank."""
    reader, holds = _Reader(name, sizes, make), frozenset({"given"})
    return [
        Format("line", (".sdm",), _write_line, reader.has_lines, reader.lines, holds, one_line=True),
        Format("grid", (".sdk", ".ss"), _write_grid, reader.has_grids, reader.grids, holds),
    ]


@dataclass(frozen=True)
class _Reader:
    name: str
    sizes: Collection[int]
    make: Callable[[Grid], Puzzle]

    def has_lines(self, source: Source) -> bool:
        """Lines of 16 cells could also be the rows of a 16x16, or of another kind, so all must fit."""
        sample = [
            text for text in _sample(source) if not (_RULE.fullmatch(text) and len(text) not in self._areas)
        ]
        lines = [self._cells_of_line(text[:_LONGEST_LINE]) for text in sample]
        if not lines:
            return False
        is_asked, is_long = source.puzzle == self.name, len(lines[0]) > max(self.sizes)
        try:
            grids = [self._digits(cells)[0] for cells in lines[: 1 if is_long else None]]
        except InputError:  # a near miss has an error of its own
            share = sum(cell.isdigit() or cell in _BLANKS for cell in lines[0]) / max(len(lines[0]), 1)
            return is_long and share > 0.9 and (is_asked or (len(lines[0]) > 60 and _has_nine(lines[:1])))
        return (
            is_asked
            or all(map(_is_plausible, grids))
            or (len(lines) == 1 and len(grids[0]) > 6 and grids[0].max() > 1)
        )

    def has_grids(self, source: Source) -> bool:
        if self.has_lines(source):
            return False
        try:
            known = self._digits(next(self._grids(source))[1])[0]
        except (InputError, StopIteration):
            rows = [row for row in map(_cells_of_row, _sample(source)) if len(row) in self.sizes]
            return len(rows) > 1 if source.puzzle == self.name else len(rows) > 6 and _has_nine(rows)
        return source.puzzle == self.name or _is_plausible(known)

    def lines(self, source: Source) -> Iterator[Puzzle]:
        lines = _content(source)
        for number, line in lines[len(lines) > 1 and _is_heading(lines[0][1]) :]:
            checkpoint()
            with located(source, line_among_many(source, number)):
                puzzle = self._puzzle(self._cells_of_line(line))
                self._refuse_another(line, puzzle.first_view().known)
            yield puzzle

    def grids(self, source: Source) -> Iterator[Puzzle]:
        for number, cells, credits in self._grids(source):
            checkpoint()
            with located(source, number):
                puzzle = self._puzzle(cells)
            yield replace(puzzle, credits=credits)

    @property
    def _areas(self) -> list[int]:
        return [size * size for size in self.sizes]

    def _cells_of_line(self, line: str) -> Sequence[str]:
        """Set apart, or else in its longest run. Whatever stands beside that is an ID, a rating or a link."""
        run = max(_RUN.findall(line), key=len, default="")
        if len(run) in self._areas:
            return run.upper()
        cells = _cells_of_row(line)
        return cells if len(cells) in self._areas or len(run) < max(self.sizes) else run.upper()

    def _refuse_another(self, line: str, known: Grid) -> None:
        """A line may also have the solution, which the rules will find for themselves."""
        for run in [run for run in _RUN.findall(line) if len(run) == known.size][1:]:
            other = self._digits(run.upper())[0]
            if UNKNOWN in other or (other != known)[known != UNKNOWN].any():
                raise InputError("this line has a second grid that is not the solution of the first")

    def _grids(self, source: Source) -> Iterator[tuple[int, list[str], dict[str, str]]]:
        """Each after its first line, with what its heading says."""
        rows, first, credits = list[list[str]](), 0, dict[str, str]()
        lines = _content(source)
        has_dashes = any(
            "-" in text and re.search("[1-9]", text) and not _is_heading(text) for _, text in lines
        )
        for number, text in lines:
            row = _cells_of_row(text[:_LONGEST_LINE])
            if _RULE.fullmatch(text) and not (has_dashes and len(row) in self.sizes and "+" not in text):
                continue
            if not (row or text.strip(",; ").strip("[],")):
                continue
            if _is_heading(text):
                if rows:
                    raise source.error(f"{excerpt(text)} is no row, and stands inside a grid", number)
                credits |= {} if text.startswith("[") else credit_in(text, after_title=bool(credits))
                continue
            if len(row) not in ([len(rows[0])] if rows else self.sizes):
                widths = alternatives(map(str, [len(rows[0])] if rows else self.sizes))
                raise source.error(f"a row of this {self.name} has {widths} cells; got {len(row)}", number)
            first, rows = first if rows else number, [*rows, row]
            if len(rows) == len(row):
                yield first, [cell for row in rows for cell in row], credits
                rows, credits = [], {}
        if rows:
            raise source.error(f"the grid that begins here has {len(rows)} of its {len(rows[0])} rows", first)

    def _puzzle(self, cells: Sequence[str]) -> Puzzle:
        known, notes = self._digits(cells)
        return replace(self.make(known), notes=notes) if notes else self.make(known)

    def _digits(self, cells: Sequence[str]) -> tuple[Grid, tuple[str, ...]]:
        """Past 9, letters follow the digits, unless they must begin at A. A 0 is a blank if it can be."""
        size, seen, notes = isqrt(len(cells)), set(cells), tuple[str, ...]()
        if len(cells) not in self._areas:
            raise InputError(
                f"a {self.name} has {alternatives(map(str, self._areas))} cells; got {len(cells)}"
            )
        values = dict.fromkeys(_BLANKS, UNKNOWN)
        for cell in sorted(seen - _BLANKS):
            if not (re.fullmatch("[0-9]{1,2}", cell) or (size > 9 and len(cell) == 1 and cell in _SYMBOLS)):
                raise InputError(f"a cell is a digit, or for a blank one of . 0 _ - x *; got {excerpt(cell)}")
            values[cell] = int(cell) if cell.isdigit() else _SYMBOLS.index(cell)
        most, shift = max(values.values()), 0
        if most > size and all(map(str.isalpha, seen - _BLANKS - {"0"})):
            shift, notes = -9, (Notice("the letters were read as numbers, from A as 1"),)
        elif size > 9 and "0" in seen and seen & _BLANKS and most < size:
            shift, notes = 1, (Notice("the digits begin at 0, so each was read as one more"),)
        numbers = {
            cell: value + shift if value > 0 or value + shift > 0 else UNKNOWN
            for cell, value in values.items()
        }
        return grid_of(map(numbers.__getitem__, cells), (size, size), range(1, size + 1)), notes


def _content(source: Source) -> Lines:
    """Without comments. A row from a spreadsheet keeps its tabs, which stand for blanks."""
    lines = enumerate(source.text.translate(INVISIBLE).split("\n"), 1)
    kept = ((number, line.strip(" ")) for number, line in lines if line.strip() or line.count("\t") > 2)
    return [(number, line) for number, line in kept if not unquoted(line).startswith(("#", "//"))]


def _sample(source: Source) -> list[str]:
    return [text for _, text in _content(source)[:_SAMPLE] if not _is_heading(text)]


def _has_nine(rows: Iterable[Sequence[str]]) -> bool:
    """Whether they have most of the digits, and a 9, which no Minesweeper has."""
    digits = {cell for row in rows for cell in row} & {*"123456789"}
    return "9" in digits and len(digits) > 6


def _is_heading(text: str) -> bool:
    """It has a word, and no run of cells. Words in capitals could be a row of letters."""
    if len(max(_RUN.findall(text), key=len, default="")) >= 36:
        return False
    return bool(_WORD.search(text)) and not re.fullmatch(
        r"[^a-wyzQ-WYZ]*|[^A-Zq-wyz]*[.\d][^A-Zq-wyz]*", text
    )


def _cells_of_row(text: str) -> list[str]:
    """Fields, words or characters, whichever it is written in."""
    text = _FRAME.sub(" ", text.upper().removesuffix("],")).strip(" ")
    separator = max(",;\t", key=text.count)
    if text.count(separator) > 2:
        cells = [field.strip() for field in fields(text, separator)]
        return cells[:-1] if cells[-1] == "" and len(cells) in (5, 7, 10, 13, 17) else cells
    words = text.strip(",;").split()
    is_numbers = len(words) in (12, 16, 144, 256) and max(map(len, words)) == 2
    return words if is_numbers else [*"".join(words)]


def _is_plausible(known: Grid) -> bool:
    """Whether nearly every digit is there, and hardly any comes twice in a line."""
    size, lines = len(known), (*known.tolist(), *known.T.tolist())
    repeats = sum(len(line) - line.count(UNKNOWN) - len({*line} - {UNKNOWN}) for line in lines)
    return len({*known.flat} - {UNKNOWN}) >= size - 1 - (size > 6) and repeats <= _SLIPS * (size > 6)


def _rows(puzzle: Puzzle) -> list[str]:
    known = puzzle.first_view().known
    return ["".join(row) for row in np.array([*_SYMBOLS, "."])[known]]


def _write_line(puzzle: Puzzle) -> bytes:
    return join_lines("".join(_rows(puzzle)))


def _write_grid(puzzle: Puzzle) -> bytes:
    return join_lines(*_rows(puzzle))
