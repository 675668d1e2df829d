"""Text with keys and labelled blocks of clues, as `non` has it and as people write it without knowing."""

import re
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field
from typing import NamedTuple, TypeAlias

from fairgen import Source
from fairgen.kit import MAX_SIDE, excerpt, located, parse_number
from fairgen.puzzles.nonogram.formats.building import clues_among, every_line
from fairgen.storage.sheets import credit_in

Lines: TypeAlias = Sequence[tuple[int, str]]

MAX_LINES = 10_000

_SIDES = {"rows": "height", "columns": "width"}
_SYNONYMS = {"name": "title", "author": "by", "licence": "license"}
_CREDITS = {"by", "author", "copyright", "license", "licence"}
_SINGLE = {*_SIDES, *_SIDES.values(), "goal", "title", "by", "copyright", "license"}
_KEYWORDS = {*_SINGLE, *_SYNONYMS, "catalogue", "color", "colour", "maxrule", "saved", "solution", "answer"}
_KEY_LINE = re.compile(r"([A-Za-z][\w-]*+)\s*+[:=]?\s*+(.*)")
_LABEL = re.compile(
    r"(?i)[#\[\s]*+(?P<side>rows?|col(?:umn)?s?)(?:[ _]?(?:clue|hint)s?)?\]?\s*+(?:\((?P<count>\d++)\))?"
    r"\s*+[:=]?\s*+(?:(?P<clues>[\[(].*)|(?:#|//).*|)"
)
_COMMENT = re.compile(r"(#|//|--|%).*|\(\s*+[A-Za-z][^()]*+\)|^- (?=[\[\d])")
_EMPTY = re.compile(r"(?i)-|\(?(empty|none)\)?")
_BRACKETED = re.compile(r"[\[(]([^\[\]()]*+)[\])]")


class Line(NamedTuple):
    """One that begins with a keyword has its `key` and `value`."""

    number: int
    text: str
    key: str = ""
    value: str = ""


@dataclass(frozen=True)
class Entry:
    """A key's line and value, and the numbered lines from there to the next keyword."""

    line: int
    value: str
    block: list[tuple[int, str]] = field(default_factory=list)


def has_labels(source: Source) -> bool:
    labels = (_LABEL.fullmatch(line) for _, line in source.lines[:MAX_LINES])
    return len({label["side"][0].lower() for label in labels if label}) == 2


def parts_of(source: Source) -> Iterator[Sequence[Line]]:
    """The lines of each puzzle. They are parted by ====, or with no width or height they just follow on."""
    is_strict = all(re.search(rf"(?im)^[ \t]*+{side}[ \t:=\d]*+$", source.text) for side in _SIDES)
    part, keys = list[Line](), list[str]()
    for number, text in every_line(source):
        keyed, labels = _keyed(number, text, is_strict), sum(map(keys.count, _SIDES))
        is_sized = "width" in keys or "height" in keys
        if labels and re.fullmatch("={4,}", text):
            yield part
            part, keys = [], []
            continue
        if labels == 2 and keyed[0].key in _SIDES and not is_sized:
            yield part[: (end := _end_of(part))]
            part, keys = part[end:], []
        part += keyed
        keys += [keyed[0].key] * (keyed[0].key in _SINGLE and keys.count(keyed[0].key) < 2)
        if len(part) > MAX_LINES:
            raise source.error(f"a non file has at most {MAX_LINES} lines to a puzzle", number)
    if any(each.key or _is_clue(each.text) for each in part) or len(part) == number:
        yield part


def _keyed(number: int, text: str, is_strict: bool) -> list[Line]:
    """A label with its clues on the same line makes two. Where the usual labels are, no others count."""
    label, match = _LABEL.fullmatch(text), _KEY_LINE.fullmatch(text)
    if label and (not is_strict or (match and match[1].lower() in _SIDES)):
        key = "rows" if label["side"][0] in "rR" else "columns"
        return [
            Line(number, text, key, label["count"] or ""),
            *[Line(number, label["clues"])] * bool(label["clues"]),
        ]
    if match and match[1].lower() in _KEYWORDS:
        return [Line(number, text, match[1].lower(), unquote(match[2]))]
    return [Line(number, text)]


def _end_of(part: Sequence[Line]) -> int:
    """A puzzle ends with its last clue and any credits right under that. The rest is the next one's."""
    end = max(place for place, line in enumerate(part, 1) if line.key in _SIDES or _is_clue(line.text))
    while end < len(part) and part[end].key in _CREDITS:
        end += 1
    return end


def entries_of(source: Source, lines: Sequence[Line]) -> dict[str, Entry]:
    """With no size, a line of words above the clues is the title."""
    entries, entry = dict[str, Entry](), Entry(0, "")
    preamble = entry.block
    for number, text, key, value in lines:
        if not key:
            entry.block.append((number, text))
        elif entries.setdefault(key, entry := Entry(number, value)) is not entry and key in _SINGLE:
            raise source.error(f"{key} was already given on line {entries[key].line}", number)
    spares = {key: entries[other] for other, key in _SYNONYMS.items() if other in entries}
    if not any(entries[key].value for key in entries.keys() & {*_SIDES, *_SIDES.values()}):
        for number, text in preamble:
            if re.search(r"[^\W\d_x]", text) and (title := credit_in(text).get("title")):
                spares.setdefault("title", Entry(number, title))
    return spares | entries


def clues_of(source: Source, entries: dict[str, Entry], key: str, last_line: int) -> Lines:
    """A line for each clue of the rows or the columns. What is no clue, such as a comment, is passed over."""
    if key not in entries:
        raise source.error(f"the file ends with no {key}", last_line)
    entry, count = entries[key], _count(source, entries, key)
    lines = [
        (number, "0" if _EMPTY.fullmatch(line) else _COMMENT.sub("", line))
        for number, line in entry.block
        if not line or _is_clue(line)
    ]
    if any(_BRACKETED.search(line) for _, line in lines):
        lines = [(number, clue.strip() or "0") for number, line in lines for clue in _bracketed(line)]
    if count is None:
        return _uncounted(source, entries, key, lines)
    # A key that we do not know may have numbers of its own.
    stop = next((number for number, line in entry.block if _KEY_LINE.fullmatch(line)), last_line + 1)
    for choice in [each for each in lines if each[0] < stop], lines:
        if len(clues := clues_among(choice, count)) == count:
            return clues
    raise source.error(f"the {_SIDES[key]} is {count}, but {len(clues)} {key} follow", entry.line)


def _is_clue(line: str) -> bool:
    """It begins with a number or with brackets, and is no title such as 5x5 Heart."""
    is_title = re.match(r"\d++x\d++\b", line)
    return bool(line and not is_title and re.match(r"(- )?[\[(\s]*+(-?\d|[\])]|$)", line)) or bool(
        _EMPTY.fullmatch(line)
    )


def _bracketed(line: str) -> list[str]:
    """The clues on one line. Among brackets, a clue may still lack its own."""
    return _BRACKETED.findall(line) or [line.strip("[](), ")] * bool(line.strip("[](), "))


def _uncounted(source: Source, entries: dict[str, Entry], key: str, lines: Lines) -> Lines:
    """With no count to check against, nothing may be passed over that could have been a clue."""
    entry, written = entries[key], [(number, line) for number, line in lines if line]
    if not 1 <= len(written) <= MAX_SIDE:
        raise source.error(f"a puzzle has 1 to {MAX_SIDE} {key}; got {len(written)}", entry.line)
    first, last = written[0][0], written[-1][0]
    for number, line in entry.block:
        if first < number < last and _COMMENT.sub("", line).strip() and not _is_clue(line):
            raise source.error(f"a clue is numbers, or 0 for none; got {excerpt(line)}", number)
    is_spaced = all(
        side in entries and not any(line for _, line in entries[side].block[:1]) for side in _SIDES
    )
    inside = [(number, line) for number, line in lines if (first if is_spaced else 0) <= number <= last]
    blanks = [number for number, line in inside if not line]
    is_double_spaced = is_spaced and not any(line for _, line in inside[1::2])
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
