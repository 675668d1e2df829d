"""Text with keys and labelled blocks of clues, as `non` has it and as people write it without knowing."""

import re
from collections.abc import Iterator
from typing import NamedTuple

from fairgen.core.board import MAX_SIDE
from fairgen.core.formats import Source, excerpt, located, parse_number
from fairgen.storage.shapes.lines import SIZE, Lines, credit_in, single_spaced, unquoted

_MOST_LINES, _LONGEST_LINE = 10_000, 100_000
_SIDES = {"rows": "height", "columns": "width"}
_CREDITS = "by", "author", "copyright", "license", "licence"
_GRIDS = "goal", "saved", "solution", "answer"
_KEY = re.compile(rf"(?i)({'|'.join(_CREDITS + _GRIDS)}|title|name|width|height|colou?r)\b[\s:=,;]*+(.*)")
_LABEL = re.compile(
    r"(?i)[#*\[\s]*+(?P<side>rows?|col(?:umn)?s?)(?:[ _]?(?:clue|hint)s?)?[*\]]*+"
    r"(?:[:=,;(\s]*+(?P<count>\d++)\)?)?\s*+[:=]?[*\s]*+(?:(?P<clues>[\[(].*)|(?:#|//).*|)"
)
_COMMENT = re.compile(r"(#|//|--|%)(?=.*[^\W\d_]|[#/%\s-]*+$).*|\(\s*+(?!empty|none)[A-Za-z][^()]*+\)")
_BULLET = re.compile(r"(?i)[-*•]\s++|(?:(?:r|c|row|col|column)\s*+)?(\d{1,3})\s*+(?::|[.)](?!\S))\s*+")
_BRACKETED = re.compile(r"[\[(]([^\[\]()]*+)[\])]")
_WORD = re.compile(r"[^\W\d_]{2}|[^\0-\u052f]")


class Line(NamedTuple):
    number: int
    kind: str  # its key or its label; or else "clue", "other", or "" if it is empty
    text: str
    place: int | None = None  # the number that stands before a clue, or 0 for a bullet


class Part(NamedTuple):
    """One puzzle: for each key, its own line and those from there to the next; and the clues."""

    keys: dict[str, list[Line]]
    rows: Lines
    columns: Lines


def is_label(text: str) -> bool:
    return len(text) <= _LONGEST_LINE and bool(_LABEL.fullmatch(unquoted(text)))


def parts_in(source: Source) -> Iterator[Part]:
    """Puzzles are parted by ====, or with no width or height they just follow on."""
    lines, kinds, count = list[Line](), set[str](), 0
    for line in _lines(source):
        is_rule = re.fullmatch("={4,}", line.text) and not kinds.isdisjoint(_SIDES)
        if is_rule or (line.kind in _SIDES and kinds & {*_SIDES, "width", "height"} == _SIDES.keys()):
            end = len(lines) if is_rule else _end_of(lines)
            yield _part(source, lines[:end])
            lines, kinds, count = lines[end:], set(), count + 1
        lines += [] if is_rule else [line]
        kinds.add(line.kind)
        if len(lines) > _MOST_LINES:
            raise source.error(f"a non file has at most {_MOST_LINES} lines to a puzzle", line.number)
    if not count or any(line.text for line in lines):
        yield _part(source, lines)


def _lines(source: Source) -> Iterator[Line]:
    """Without the comments. Where both usual labels are, no others count."""
    is_strict = all(re.search(rf"(?im)^[ \t]*+{side}[ \t:=\d]*+$", source.text) for side in _SIDES)
    for number, text in single_spaced(source.text):
        if len(text) > _LONGEST_LINE:
            raise source.error(f"this line is over the limit of {_LONGEST_LINE:,} characters", number)
        text = unquoted(text)
        label = None if _BULLET.match(text) else _LABEL.fullmatch(text)
        if key := _KEY.fullmatch(text):
            yield Line(number, key[1].lower(), re.sub(r'^"(.*)"$', r"\1", key[2]))
        elif label and (not is_strict or text.lower().startswith(tuple(_SIDES))):
            yield Line(number, "rows" if label["side"][0] in "rR" else "columns", label["count"] or "")
            yield from _clues(number, label["clues"] or "")
        else:
            yield from _clues(number, _COMMENT.sub("", text).strip()) if text else [Line(number, "", "")]


def _clues(number: int, text: str) -> list[Line]:
    """One, or one in each pair of brackets, or else the line as it is."""
    bullet = _BULLET.match(text)
    body, place = (text[bullet.end() :], int(bullet[1] or 0)) if bullet else (text, None)
    if text and re.fullmatch(r"(?i)-?|\(?(empty|none)\)?", body):
        return [Line(number, "clue", "0", place)]
    if not _BRACKETED.sub("", body).strip("[](), \t"):
        return [Line(number, "clue", each.strip() or "0", place) for each in _BRACKETED.findall(body)]
    is_clue = re.match(r"[\[(\s]*+-?\d", body) and not re.match(r"\d++x\d++\b", body)
    return [Line(number, "clue", body.strip("[](), "), place) if is_clue else Line(number, "other", text)]


def _end_of(lines: list[Line]) -> int:
    """A puzzle ends with its last clue and any credits right under that. The rest is the next one's."""
    end = max(at for at, line in enumerate(lines, 1) if line.kind in (*_SIDES, "clue"))
    while end < len(lines) and lines[end].kind in _CREDITS:
        end += 1
    return end


def _part(source: Source, lines: list[Line]) -> Part:
    keys, key, titles = dict[str, list[Line]](), "", list[Line]()
    for line in lines:
        if line.kind not in ("clue", "other", ""):
            if (key := line.kind) in keys and not key.startswith("colo"):
                raise source.error(f"{key} was already given on line {keys[key][0].number}", line.number)
        elif not key and _WORD.search(line.text) and (title := credit_in(line.text).get("title")):
            titles.append(line._replace(text=title))
        elif key not in _GRIDS and not (key in _SIDES and line.kind == "clue") and _is_stray(line, key):
            raise source.error(f"{excerpt(line.text)} is no key, and no clue under a label", line.number)
        keys.setdefault(key, []).append(line)
    if missing := [side for side in _SIDES if side not in keys]:
        last = max((line.number for line in lines if line.text), default=None)
        raise source.error(f"the file ends with no {missing[0]}", last)
    counts = {side: _count(source, keys, side) for side in _SIDES}
    if titles and "name" not in keys and not any(counts.values()):
        keys.setdefault("title", titles)
    return Part(keys, *(_block(source, keys, side, counts[side]) for side in _SIDES))


def _is_stray(line: Line, key: str) -> bool:
    """Words are a remark, or a key that is not known. Anything else could be part of a puzzle."""
    is_decor = not line.text.strip("=-") or (not key and SIZE.fullmatch(line.text))
    return not (is_decor or re.search(r"([^\W\d_])(?!\1)[^\W\d_]", line.text))


def _count(source: Source, keys: dict[str, list[Line]], side: str) -> int | None:
    """How many clues a block has, from `height N` or `rows N`, say."""
    counts, name = set(), _SIDES[side]
    for line in (keys[key][0] for key in (name, side) if key in keys and keys[key][0].text):
        with located(source, line.number):
            counts.add(parse_number(f"the {name}", line.text))
    if len(counts) > 1:
        raise source.error(f"the {name} is given as both {min(counts)} and {max(counts)}", line.number)
    return min(counts, default=None)


def _block(source: Source, keys: dict[str, list[Line]], side: str, count: int | None) -> Lines:
    label, *block = keys[side]
    clues = [line for line in block if line.kind == "clue"]
    first = clues[0].place if clues else None
    for at, line in enumerate(clues):
        if any(each.place for each in clues[:2]) and line.place != (first or 0) + at:
            raise source.error(f"the {side} are numbered, and this is out of step", line.number)
    if count is not None:
        found = clues_among([(line.number, line.text) for line in block if line.kind != "other"], count)
        if len(found) != count:
            raise source.error(f"the {_SIDES[side]} is {count}, but {len(found)} {side} follow", label.number)
        return found
    if not 1 <= len(clues) <= MAX_SIDE:
        raise source.error(f"a puzzle has 1 to {MAX_SIDE} {side}; got {len(clues)}", label.number)
    # With no count to check against, nothing may be passed over that could have been a clue.
    spells_empty = first is not None or any(line.text == "0" for each in _SIDES for line in keys[each])
    for line in block:
        if line.kind == "other" and (line.number < clues[-1].number or line.text.isalpha()):
            raise source.error(f"a clue is numbers, or 0 for none; got {excerpt(line.text)}", line.number)
        if not (line.kind or spells_empty) and line.number < clues[-1].number:
            cause = f"this blank line could be an empty clue or a spacer: write 0, or give the {_SIDES[side]}"
            raise source.error(cause, line.number)
    return [(line.number, line.text) for line in clues]


def clues_among(lines: Lines, count: int) -> Lines:
    """A blank line is an empty clue if that makes `count` of them, and otherwise only a spacer."""
    written = [(number, line) for number, line in lines if line]
    has_blank_clues = len(written) < count <= len(lines) and not any(line for _, line in lines[count:])
    return lines[:count] if has_blank_clues else written
