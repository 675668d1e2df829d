"""Keys with values, and two blocks of clues. It comes in Steve Simpson's dialect and in nonogram-db's."""

import html
import re
from collections.abc import Iterator, Sequence
from dataclasses import replace

import numpy as np

from fairgen import Grid, InputError, Puzzle, Source
from fairgen.core.rows import spell_rows
from fairgen.core.words import as_reference, printable
from fairgen.kit import excerpt, first_line, join_lines, located
from fairgen.puzzles.nonogram.formats.building import margins_of, with_goal
from fairgen.puzzles.nonogram.formats.inks import Inks, Kinds, Written, first_uses
from fairgen.puzzles.nonogram.lines import LETTERS, spell
from fairgen.puzzles.nonogram.palettes import palette_of
from fairgen.storage.shapes.labels import Line, Part, is_label, parts_in
from fairgen.storage.shapes.objects import is_json

_CREDIT_KEYS = {"title": "title", "author": "by", "copyright": "copyright", "license": "license"}
HOLDS = frozenset(_CREDIT_KEYS)
_SYNONYMS = {"name": "title", "author": "by", "licence": "license"}
_BLOCK = re.compile(r"([0-9]++)(?: ?([A-Za-z])(?![A-Za-z]))?\??(?:[\s,;]++|$|(?<=[A-Za-z]))")
_COLOUR = re.compile(r'([A-Za-z])\b[\s:=]*+"?(.*?)"?')
_UNLETTERED = "1"  # the name of black, as a goal has it
_FIRST_LINES = 1000  # in which a label is looked for
_ENTITY = re.compile(r"&#?\w{1,32};")
_ESCAPES = str.maketrans({"&": "&amp;", '"': "&quot;"})
_CONTROLS = {as_reference(chr(code)): chr(code) for code in range(0xA0)}  # which HTML drops, or replaces
# Nearly all of SPDX's names have a version.
_SPDX = re.compile(
    r"[A-Za-z][A-Za-z-]*+\d?-?\d\.\d[A-Za-z0-9.+-]*+|MIT(-0)?|ISC|0BSD|BSD-\d-Clause|Unlicense|WTFPL|CC-PDDC"
)


def detect(source: Source) -> bool:
    has_key = re.search(r"(?im)^[ \t]*+((width|height)[ \t]++\d|catalogue\b)", source.text)
    has_label = has_key or any(is_label(line) for _, line in source.lines[:_FIRST_LINES])
    return bool(has_label) and not (first_line(source).startswith("<") or is_json(source))


def detect_colour(source: Source) -> bool:
    return bool(re.search(r"\d ?[A-Za-z](?![A-Za-z])", source.text)) and detect(source)


def read(kinds: Kinds, source: Source) -> Iterator[Puzzle]:
    return (_read_one(kinds, source, part) for part in parts_in(source))


def _read_one(kinds: Kinds, source: Source, part: Part) -> Puzzle:
    rows, columns = ([_written(source, *line) for line in lines] for lines in (part.rows, part.columns))
    used = first_uses([*rows, *columns])
    colours = (line for key in ("color", "colour") for line in part.keys.get(key, ()) if line.kind == key)
    matches = ((line.number, _COLOUR.fullmatch(line.text)) for line in colours)
    declared = {match[1]: (number, match[2]) for number, match in matches if match}
    inks = Inks(kinds, source, used, declared | ({_UNLETTERED: (0, "000")} if _UNLETTERED in used else {}))
    margins = inks.margin(rows, len(columns)), inks.margin(columns, len(rows))
    with located(source, max(rows[-1][0], columns[-1][0])):
        puzzle = inks.puzzle(*margins)
    if goal := part.keys.get("goal"):
        with located(source, goal[0].number):
            puzzle = with_goal(puzzle, _parse_goal(goal, inks, len(columns), len(rows)))
    keys = {key: part.keys[other] for other, key in _SYNONYMS.items() if other in part.keys} | part.keys
    texts = {name: _unescape(keys[key][0].text) for name, key in _CREDIT_KEYS.items() if key in keys}
    return replace(puzzle, credits={name: text for name, text in texts.items() if text})


def write(puzzle: Puzzle) -> bytes:
    margins, credits, palette = margins_of(puzzle), puzzle.credits, palette_of(puzzle)
    lines = [f"{key} {_quoted(name, credits[name])}" for name, key in _CREDIT_KEYS.items() if name in credits]
    lines += [f"width {len(margins.columns)}", f"height {len(margins.rows)}"]
    lines += [f"color {letter} {colour}" for letter, colour in zip(LETTERS[1:], palette, strict=False)]
    lines += ["", "rows", *(spell(clue, ",") for clue in margins.rows)]
    lines += ["", "columns", *(spell(clue, ",") for clue in margins.columns)]
    if puzzle.board is not None:
        rows = spell_rows(puzzle.board.solution, f"0{LETTERS[1:]}" if palette else "01")
        lines += ["", f'goal "{"".join(rows)}"']
    return join_lines(*lines)


def _quoted(name: str, text: str) -> str:
    if name == "license" and _SPDX.fullmatch(text):
        return text
    return f'"{printable(text.translate(_ESCAPES), as_reference)}"'


def _written(source: Source, number: int, line: str) -> Written:
    """No words, or a lone 0, is an empty line. A letter after a number is its colour."""
    if rest := _BLOCK.sub("", line).strip(",; "):
        cause = f"a block must be a whole number, with any colour as one letter; got {excerpt(rest)}"
        raise source.error(cause, number)
    blocks = [(length, letter or _UNLETTERED) for length, letter in _BLOCK.findall(line)]
    return number, [] if blocks == [("0", _UNLETTERED)] else blocks


def _parse_goal(lines: Sequence[Line], inks: Inks, width: int, height: int) -> Grid:
    """It may run on over more lines. In black and white, all but 0 is filled."""
    cells = ""
    for line in lines:
        if len(cells) < width * height or line.kind == "clue":
            cells += re.sub(r'[\s"]', "", line.text)
    values = {"0": 0} | inks.values if inks.palette else {cell: int(cell != "0") for cell in cells}
    if rest := cells.lstrip("".join(values)):
        raise InputError(f"this goal is written in {' and '.join(values)}; got {excerpt(rest)}")
    if len(cells) != width * height:
        raise InputError(f"the goal has {len(cells)} cells, but {width}x{height} takes {width * height}")
    return np.array([values[cell] for cell in cells], np.int8).reshape(height, width)


def _unescape(text: str) -> str:
    """Only entities with their semicolon: `html.unescape` alone would find one in "cut&copy"."""
    return _ENTITY.sub(lambda match: _CONTROLS.get(match[0]) or html.unescape(match[0]), text)
