"""Text with keys and labelled blocks of clues, as `non` has it and as people write it without knowing."""

import re
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field
from itertools import groupby
from typing import TypeAlias

from fairgen import Source
from fairgen.kit import MAX_SIDE, located, parse_number
from fairgen.puzzles.nonogram.formats.building import clues_among, every_line

Lines: TypeAlias = Sequence[tuple[int, str]]

MAX_LINES = 10_000

_SIDES = {"rows": "height", "columns": "width"}
_SINGLE = {*_SIDES, *_SIDES.values(), "goal", "title", "by", "copyright", "license"}
_KEYWORDS = {*_SINGLE, "catalogue", "color", "colour", "maxrule", "saved"}
_SYNONYMS = {
    "row": "rows",
    "column": "columns",
    "cols": "columns",
    "col": "columns",
    "name": "title",
    "author": "by",
}
_KEY_LINE = re.compile(r"([A-Za-z][\w-]*+)\s*+[:=]?\s*+(.*)")
_LABEL = re.compile(r"(?i)[#\[\s]*+(rows?|col(?:umn)?s?)(?:[ _]?(?:clue|hint)s?)?\]?\s*+[:=]?\s*+([\[(].*|)")
_COMMENT = re.compile(r"(#|//|--|%).*")
_BRACKETED = re.compile(r"[\[(]([^\[\]()]*+)[\])]")


@dataclass(frozen=True)
class Entry:
    """A key's line and value, and the numbered lines from there to the next keyword."""

    line: int
    value: str
    block: list[tuple[int, str]] = field(default_factory=list)


def has_labels(source: Source) -> bool:
    labels = (_LABEL.fullmatch(line) for _, line in source.lines[:MAX_LINES])
    return len({label[1][0].lower() for label in labels if label}) == 2


def parts_of(source: Source) -> Iterator[Lines]:
    """The lines of each puzzle. They are parted by ====, or with no sizes they just follow each other."""
    for is_divider, group in groupby(every_line(source), lambda each: bool(re.fullmatch("={4,}", each[1]))):
        lines = list(group)
        if not is_divider and any(line for _, line in lines):
            has_size = any(re.match(r"(?i)(width|height)\b", line) for _, line in lines)
            for part in [lines] if has_size else _at_each_third_label(lines):
                if len(part) > MAX_LINES:
                    raise source.error(
                        f"a non file has at most {MAX_LINES} lines to a puzzle; got {len(part)}"
                    )
                yield part


def _at_each_third_label(lines: Lines) -> Iterator[Lines]:
    """A puzzle ends with its last clue, so that what stands above the next one is that one's."""
    start = end = labels = 0
    for place, (_, line) in enumerate(lines):
        labels += bool(_LABEL.fullmatch(line))
        if labels == 3:
            yield lines[start:end]
            start, labels = end, 1
        if _LABEL.fullmatch(line) or _is_clue(line):
            end = place + 1
    yield lines[start:]


def entries_of(source: Source, lines: Lines) -> dict[str, Entry]:
    """With no size, a line of words above the clues is the title."""
    entries, entry = dict[str, Entry](), Entry(0, "")
    preamble = entry.block
    for number, line in lines:
        match = (label := _LABEL.fullmatch(line)) or _KEY_LINE.fullmatch(line)
        word = match[1].lower() if match else ""
        key = _SYNONYMS.get(word, word) if label or re.match(r"(name|author)\s*+[:=]", line.lower()) else word
        if not match or key not in _KEYWORDS:
            entry.block.append((number, line))
            continue
        entry = (
            Entry(number, "", [(number, match[2])] * bool(match[2]))
            if label
            else Entry(number, unquote(match[2]))
        )
        if key in _SINGLE and entries.setdefault(key, entry) is not entry and (word == key or label):
            raise source.error(f"{key} was already given on line {entries[key].line}", number)
    is_sized = any(entries[key].value for key in entries.keys() & {*_SIDES, *_SIDES.values()})
    if not is_sized and (words := [(number, line) for number, line in preamble if line[:1].isalpha()]):
        entries.setdefault("title", Entry(*words[0]))
    return entries


def clues_of(source: Source, entries: dict[str, Entry], key: str, last_line: int) -> Lines:
    """A line for each clue of the rows or the columns. What is no clue, such as a comment, is passed over."""
    if key not in entries:
        raise source.error(f"the file ends with no {key}", last_line)
    entry, count = entries[key], _count(source, entries, key)
    lines = [(number, _COMMENT.sub("", line)) for number, line in entry.block if not line or _is_clue(line)]
    if any(_BRACKETED.search(line) for _, line in lines):
        lines = [(number, clue.strip() or "0") for number, line in lines for clue in _bracketed(line)]
    if count is None:
        return _uncounted(source, entry, key, lines)
    # A key that we do not know may have numbers of its own.
    stop = next((number for number, line in entry.block if _KEY_LINE.fullmatch(line)), last_line + 1)
    for choice in [each for each in lines if each[0] < stop], lines:
        if len(clues := clues_among(choice, count)) == count:
            return clues
    raise source.error(f"the {_SIDES[key]} is {count}, but {len(clues)} {key} follow", entry.line)


def _is_clue(line: str) -> bool:
    return bool(re.match(r"[\[(\s]*+(-?\d|[\])]|$)", line)) and bool(line)


def _bracketed(line: str) -> list[str]:
    """The clues on one line. Among brackets, a clue may still lack its own."""
    return _BRACKETED.findall(line) or [line.strip("[](), ")] * bool(line.strip("[](), "))


def _uncounted(source: Source, entry: Entry, key: str, lines: Lines) -> Lines:
    written = [(number, line) for number, line in lines if line]
    if not 1 <= len(written) <= MAX_SIDE:
        raise source.error(f"a puzzle has 1 to {MAX_SIDE} {key}; got {len(written)}", entry.line)
    inside = [(number, line) for number, line in lines if written[0][0] <= number <= written[-1][0]]
    is_double_spaced = not any(line for _, line in (lines[0], *inside[1::2]))
    blanks = [number for number, line in inside if not line]
    if blanks and not is_double_spaced and all(line != "0" for _, line in written):
        cause = f"this blank line could be an empty clue or a spacer: write 0, or give the {_SIDES[key]}"
        raise source.error(cause, blanks[0])
    return written


def _count(source: Source, entries: dict[str, Entry], key: str) -> int | None:
    """How many clues a block has, from `height N` or `rows N`, say."""
    counts, side = set(), _SIDES[key]
    for entry in entries.get(side), entries[key]:
        if entry and entry.value:
            with located(source, entry.line):
                counts.add(parse_number(f"the {side}", entry.value))
    if len(counts) > 1:
        raise source.error(f"the {side} is given as both {min(counts)} and {max(counts)}", entries[key].line)
    return min(counts, default=None)


def unquote(value: str) -> str:
    return value[1:-1] if len(value) > 1 and value[0] == value[-1] == '"' else value
