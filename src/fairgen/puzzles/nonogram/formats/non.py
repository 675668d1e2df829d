"""Keys with values, and two blocks of clues. It comes in Steve Simpson's dialect and in nonogram-db's."""

import html
import re
from collections.abc import Iterator
from dataclasses import dataclass, field, replace

import numpy as np

from fairgen import Grid, InputError, Puzzle, Source
from fairgen.kit import excerpt, first_line, join_lines, located, parse_number
from fairgen.puzzles.nonogram.formats.building import margins_of, picture_rows, with_goal
from fairgen.puzzles.nonogram.formats.inks import Inks, Kinds, Written, first_uses
from fairgen.puzzles.nonogram.lines import LETTERS, spell
from fairgen.puzzles.nonogram.palettes import palette_of

MAX_LINES = 10_000

_CREDIT_KEYS = {"title": "title", "author": "by", "copyright": "copyright", "license": "license"}
HOLDS = frozenset(_CREDIT_KEYS)
_KEYS = {"width", "height", "rows", "columns", "goal", *_CREDIT_KEYS.values()}
_KEY_LINE = re.compile(r"([A-Za-z][\w-]*)\s*[:=]?\s*(.*)")
_BLOCK = re.compile(r"([0-9]+)([A-Za-z])")
_COLOUR = re.compile(r"(?i)colou?r[\s:=]++([a-z])\b[\s:=]*+(.*)")
_UNLETTERED = "1"  # the name of black, as a goal has it
_ENTITY = re.compile(r"&#?\w{1,32};")
_ESCAPES = str.maketrans({"&": "&amp;", '"': "&quot;", "\n": "&#10;", "\r": "&#13;"})


@dataclass(frozen=True)
class _Entry:
    """A key's line and value, and the numbered lines from there to the next key."""

    line: int
    value: str
    block: list[tuple[int, str]] = field(default_factory=list)


def detect(source: Source) -> bool:
    has_key = re.search(r"(?im)^[ \t]*+(width|height|rows|columns|catalogue)\b", source.text)
    return bool(has_key) and not first_line(source).startswith("<")


def detect_colour(source: Source) -> bool:
    return detect(source) and bool(re.search(r"(?m)^[0-9, \t]*[0-9][A-Za-z]", source.text))


def read(kinds: Kinds, source: Source) -> Iterator[Puzzle]:
    if (count := source.text.count("\n")) > MAX_LINES:
        raise source.error(f"a non file has at most {MAX_LINES} lines; got {count}")
    entries = _entries(source)
    rows, columns = (
        [_written(*line) for line in _block(source, entries, key, side)]
        for key, side in (("rows", "height"), ("columns", "width"))
    )
    used = first_uses([*rows, *columns])
    inks = Inks(
        kinds, source, used, _declared(source) | ({_UNLETTERED: (0, "000")} if _UNLETTERED in used else {})
    )
    margins = inks.margin(rows, len(columns)), inks.margin(columns, len(rows))
    with located(source, max(rows[-1][0], columns[-1][0])):
        puzzle = inks.puzzle(*margins)
    if goal := entries.get("goal"):
        with located(source, goal.line):
            puzzle = with_goal(puzzle, _parse_goal(goal, inks, len(columns), len(rows)))
    texts = {name: _unescape(entries[key].value) for name, key in _CREDIT_KEYS.items() if key in entries}
    yield replace(puzzle, credits={name: text for name, text in texts.items() if text})


def write(puzzle: Puzzle) -> bytes:
    margins, credits, palette = margins_of(puzzle), puzzle.credits, palette_of(puzzle)
    lines = [
        f'{key} "{credits[name].translate(_ESCAPES)}"'
        for name, key in _CREDIT_KEYS.items()
        if name in credits
    ]
    lines += [f"width {len(margins.columns)}", f"height {len(margins.rows)}"]
    lines += [f"color {letter} {colour}" for letter, colour in zip(LETTERS[1:], palette, strict=False)]
    lines += ["", "rows", *(spell(clue, ",") for clue in margins.rows)]
    lines += ["", "columns", *(spell(clue, ",") for clue in margins.columns)]
    if puzzle.board is not None:
        rows = picture_rows(puzzle.board.solution, f"0{LETTERS[1:]}" if palette else "01")
        lines += ["", f'goal "{"".join(rows)}"']
    return join_lines(*lines)


def _entries(source: Source) -> dict[str, _Entry]:
    entries: dict[str, _Entry] = {}
    entry = _Entry(0, "")
    for number, line in enumerate(map(str.strip, source.text.split("\n")), 1):
        if match := _KEY_LINE.fullmatch(line):
            key, entry = match[1].lower(), _Entry(number, _unquote(match[2]))
            if key in _KEYS and entries.setdefault(key, entry) is not entry:
                raise source.error(f"{key} was already given on line {entries[key].line}", number)
        elif not line.startswith("#"):
            entry.block.append((number, line))
    return entries


def _block(source: Source, entries: dict[str, _Entry], key: str, side: str) -> list[tuple[int, str]]:
    """The lines that hold the clues. A blank is a spacer if there are clues enough without it."""
    if key not in entries:
        raise source.error(f"the file ends with no {key}", source.lines[-1][0])
    entry, count = entries[key], _count(source, entries, key, side)
    written = [(number, line) for number, line in entry.block if line]
    if len(written) == count:
        return written
    if len(entry.block) >= count and not any(line for _, line in entry.block[count:]):
        return entry.block[:count]
    raise source.error(f"the {side} is {count}, but {len(written)} {key} follow", entry.line)


def _count(source: Source, entries: dict[str, _Entry], key: str, side: str) -> int:
    """How many clues a block has, from `height N` or `rows N`, say."""
    counts = set()
    for entry in entries.get(side), entries[key]:
        if entry and entry.value:
            with located(source, entry.line):
                counts.add(parse_number(f"the {side}", entry.value))
    if len(counts) != 1:
        cause = f"is given as both {min(counts)} and {max(counts)}" if counts else "is not given"
        raise source.error(f"the {side} {cause}", entries[key].line)
    return counts.pop()


def _written(number: int, line: str) -> Written:
    """No words, or a lone 0, is an empty line."""
    words = line.replace(",", " ").split()
    matches = [] if words == ["0"] else [(word, _BLOCK.fullmatch(word)) for word in words]
    return number, [(match[1], match[2]) if match else (word, _UNLETTERED) for word, match in matches]


def _declared(source: Source) -> dict[str, tuple[int, str]]:
    matches = ((number, _COLOUR.fullmatch(line)) for number, line in source.lines)
    return {match[1]: (number, _unquote(match[2])) for number, match in matches if match}


def _parse_goal(goal: _Entry, inks: Inks, width: int, height: int) -> Grid:
    cells = re.sub(r'[\s"]', "", goal.value + "".join(line for _, line in goal.block))
    if not inks.palette:
        cells = cells.translate({ord(name): _UNLETTERED for name in inks.values})
    values = {"0": 0} | (inks.values if inks.palette else {_UNLETTERED: 1})
    if rest := cells.lstrip("".join(values)):
        kind = "this" if inks.palette else "a black and white"
        raise InputError(f"{kind} goal is written in {' and '.join(values)}; got {excerpt(rest)}")
    if len(cells) != width * height:
        raise InputError(f"the goal has {len(cells)} cells, but {width}x{height} takes {width * height}")
    return np.array([values[cell] for cell in cells], np.int8).reshape(height, width)


def _unquote(value: str) -> str:
    return value[1:-1] if len(value) > 1 and value[0] == value[-1] == '"' else value


def _unescape(text: str) -> str:
    """Only entities with their semicolon: `html.unescape` alone would find one in "cut&copy"."""
    return _ENTITY.sub(lambda match: html.unescape(match[0]), text)
