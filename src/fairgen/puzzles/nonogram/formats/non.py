"""Keys with values, and two blocks of clues. It comes in Steve Simpson's dialect and in nonogram-db's."""

import html
import re
from collections.abc import Iterator, Sequence
from dataclasses import replace

import numpy as np

from fairgen import Grid, InputError, Puzzle, Source
from fairgen.core.words import as_reference, printable
from fairgen.kit import excerpt, first_line, join_lines, located
from fairgen.puzzles.nonogram.formats.building import margins_of, picture_rows, with_goal
from fairgen.puzzles.nonogram.formats.inks import Inks, Kinds, Written, first_uses
from fairgen.puzzles.nonogram.formats.labels import (
    Entry,
    Line,
    clues_of,
    entries_of,
    has_labels,
    parts_of,
    unquote,
)
from fairgen.puzzles.nonogram.lines import LETTERS, spell
from fairgen.puzzles.nonogram.palettes import palette_of

_CREDIT_KEYS = {"title": "title", "author": "by", "copyright": "copyright", "license": "license"}
HOLDS = frozenset(_CREDIT_KEYS)
_BLOCK = re.compile(r"([0-9]++)(?:([A-Za-z])(?![A-Za-z]))?\D*+")
_COLOUR = re.compile(r"(?i)colou?r[\s:=]++([a-z])\b[\s:=]*+(.*)")
_UNLETTERED = "1"  # the name of black, as a goal has it
_ENTITY = re.compile(r"&#?\w{1,32};")
_ESCAPES = str.maketrans({"&": "&amp;", '"': "&quot;"})
_CONTROLS = {as_reference(chr(code)): chr(code) for code in range(0xA0)}  # which HTML drops, or replaces
# Nearly all of SPDX's names have a version.
_SPDX = re.compile(
    r"[A-Za-z][A-Za-z-]*+\d?-?\d\.\d[A-Za-z0-9.+-]*+|MIT(-0)?|ISC|0BSD|BSD-\d-Clause|Unlicense|WTFPL|CC-PDDC"
)


def detect(source: Source) -> bool:
    has_key = re.search(r"(?im)^[ \t]*+(width|height|rows|columns|catalogue)\b", source.text)
    return bool(has_key or has_labels(source)) and not first_line(source).startswith("<")


def detect_colour(source: Source) -> bool:
    return bool(re.search(r"(?m)^[0-9, \t\[(]*[0-9][A-Za-z]", source.text)) and detect(source)


def read(kinds: Kinds, source: Source) -> Iterator[Puzzle]:
    return (_read_one(kinds, source, lines) for lines in parts_of(source))


def _read_one(kinds: Kinds, source: Source, lines: Sequence[Line]) -> Puzzle:
    entries, last_line = entries_of(source, lines), max(line.number for line in lines if line.text)
    rows, columns = (
        [_written(*line) for line in clues_of(source, entries, key, last_line)] for key in ("rows", "columns")
    )
    used = first_uses([*rows, *columns])
    black = {_UNLETTERED: (0, "000")} if _UNLETTERED in used else {}
    inks = Inks(kinds, source, used, _declared(lines) | black)
    margins = inks.margin(rows, len(columns)), inks.margin(columns, len(rows))
    with located(source, max(rows[-1][0], columns[-1][0])):
        puzzle = inks.puzzle(*margins)
    if goal := entries.get("goal"):
        with located(source, goal.line):
            puzzle = with_goal(puzzle, _parse_goal(goal, inks, len(columns), len(rows)))
    texts = {name: _unescape(entries[key].value) for name, key in _CREDIT_KEYS.items() if key in entries}
    return replace(puzzle, credits={name: text for name, text in texts.items() if text})


def write(puzzle: Puzzle) -> bytes:
    margins, credits, palette = margins_of(puzzle), puzzle.credits, palette_of(puzzle)
    lines = [f"{key} {_quoted(name, credits[name])}" for name, key in _CREDIT_KEYS.items() if name in credits]
    lines += [f"width {len(margins.columns)}", f"height {len(margins.rows)}"]
    lines += [f"color {letter} {colour}" for letter, colour in zip(LETTERS[1:], palette, strict=False)]
    lines += ["", "rows", *(spell(clue, ",") for clue in margins.rows)]
    lines += ["", "columns", *(spell(clue, ",") for clue in margins.columns)]
    if puzzle.board is not None:
        rows = picture_rows(puzzle.board.solution, f"0{LETTERS[1:]}" if palette else "01")
        lines += ["", f'goal "{"".join(rows)}"']
    return join_lines(*lines)


def _quoted(name: str, text: str) -> str:
    if name == "license" and _SPDX.fullmatch(text):
        return text
    return f'"{printable(text.translate(_ESCAPES), as_reference)}"'


def _written(number: int, line: str) -> Written:
    """No words, or a lone 0, is an empty line. A letter after a number is its colour; the rest is noise."""
    words = re.findall(r"[^\s,;]+", line)
    matches = (
        [] if words == ["0"] else [(word, _BLOCK.fullmatch(word)) for word in words if re.search(r"\d", word)]
    )
    return number, [
        (match[1], match[2] or _UNLETTERED) if match else (word, _UNLETTERED) for word, match in matches
    ]


def _declared(lines: Sequence[Line]) -> dict[str, tuple[int, str]]:
    matches = ((line.number, _COLOUR.fullmatch(line.text)) for line in lines)
    return {match[1]: (number, unquote(match[2])) for number, match in matches if match}


def _parse_goal(goal: Entry, inks: Inks, width: int, height: int) -> Grid:
    """It may run on over more lines. In black and white, all but 0 is filled."""
    cells = ""
    for line in goal.value, *(line for _, line in goal.block):
        if len(cells) < width * height or line[:1].isdigit():
            cells += re.sub(r'[\s"]', "", line)
    values = {"0": 0} | inks.values if inks.palette else {cell: int(cell != "0") for cell in cells}
    if rest := cells.lstrip("".join(values)):
        raise InputError(f"this goal is written in {' and '.join(values)}; got {excerpt(rest)}")
    if len(cells) != width * height:
        raise InputError(f"the goal has {len(cells)} cells, but {width}x{height} takes {width * height}")
    return np.array([values[cell] for cell in cells], np.int8).reshape(height, width)


def _unescape(text: str) -> str:
    """Only entities with their semicolon: `html.unescape` alone would find one in "cut&copy"."""
    return _ENTITY.sub(lambda match: _CONTROLS.get(match[0]) or html.unescape(match[0]), text)
