"""Keys with values, and two blocks of clues. It comes in Steve Simpson's dialect and in nonogram-db's."""

import html
import re
from collections.abc import Iterator
from dataclasses import dataclass, field, replace

from fairgen import Grid, InputError, Puzzle, Source
from fairgen.kit import excerpt, first_line, join_lines, located, parse_number, parse_rows
from fairgen.puzzles.nonogram.formats.building import (
    Kind,
    colour_error,
    from_lines,
    margins_of,
    picture_rows,
    spell,
    with_goal,
)

MAX_LINES = 10_000

_CREDIT_KEYS = {"title": "title", "author": "by", "copyright": "copyright", "license": "license"}
HOLDS = frozenset(_CREDIT_KEYS)
_KEYS = {"width", "height", "rows", "columns", "goal", *_CREDIT_KEYS.values()}
_KEY_LINE = re.compile(r"([A-Za-z][\w-]*)\s*[:=]?\s*(.*)")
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


def read(kind: Kind, source: Source) -> Iterator[Puzzle]:
    if (count := source.text.count("\n")) > MAX_LINES:
        raise source.error(f"a non file has at most {MAX_LINES} lines; got {count}")
    entries = _entries(source)
    rows, columns = _block(source, entries, "rows", "height"), _block(source, entries, "columns", "width")
    puzzle = from_lines(kind, source, rows, columns)
    if goal := entries.get("goal"):
        with located(source, goal.line):
            puzzle = with_goal(kind, puzzle, _parse_goal(goal, len(columns), len(rows)))
    texts = {name: _unescape(entries[key].value) for name, key in _CREDIT_KEYS.items() if key in entries}
    yield replace(puzzle, credits={name: text for name, text in texts.items() if text})


def write(puzzle: Puzzle) -> bytes:
    margins, credits = margins_of(puzzle), puzzle.credits
    lines = [
        f'{key} "{credits[name].translate(_ESCAPES)}"'
        for name, key in _CREDIT_KEYS.items()
        if name in credits
    ]
    lines += [f"width {len(margins.columns)}", f"height {len(margins.rows)}"]
    lines += ["", "rows", *(spell(clue, ",") for clue in margins.rows)]
    lines += ["", "columns", *(spell(clue, ",") for clue in margins.columns)]
    if puzzle.board is not None:
        lines += ["", f'goal "{"".join(picture_rows(puzzle.board.solution, "01"))}"']
    return join_lines(*lines)


def _entries(source: Source) -> dict[str, _Entry]:
    entries: dict[str, _Entry] = {}
    entry = _Entry(0, "")
    for number, line in enumerate(map(str.strip, source.text.split("\n")), 1):
        if match := _KEY_LINE.fullmatch(line):
            key, entry = match[1].lower(), _Entry(number, _unquote(match[2]))
            if key in ("color", "colour"):
                raise source.error(colour_error(f"it has a {key} line"), number)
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


def _parse_goal(goal: _Entry, width: int, height: int) -> Grid:
    cells = re.sub(r'[\s"]', "", goal.value + "".join(line for _, line in goal.block))
    if rest := cells.lstrip("01"):
        raise InputError(f"a black and white goal is written in 0 and 1; got {excerpt(rest)}")
    if len(cells) != width * height:
        raise InputError(f"the goal has {len(cells)} cells, but {width}x{height} takes {width * height}")
    return parse_rows([cells[start : start + width] for start in range(0, len(cells), width)], "01")


def _unquote(value: str) -> str:
    return value[1:-1] if len(value) > 1 and value[0] == value[-1] == '"' else value


def _unescape(text: str) -> str:
    """Only entities with their semicolon: `html.unescape` alone would find one in "cut&copy"."""
    return _ENTITY.sub(lambda match: html.unescape(match[0]), text)
