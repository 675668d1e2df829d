"""JSON: its documents, and the pictures and lists of clues in them, under whatever keys."""

import json
import re
from collections import Counter
from collections.abc import Iterator, Mapping
from dataclasses import replace
from itertools import chain
from typing import Any, TypeAlias

from fairgen.core.board import MAX_SIDE
from fairgen.core.formats import Source, excerpt, is_binary, line_among_many
from fairgen.core.stopping import checkpoint
from fairgen.storage.tables import BLANKS, INKS, INVISIBLE, MINES, ClueLists, Table, symbol_of

Shape: TypeAlias = Table | ClueLists

MAX_CONTAINERS, MAX_VALUES, MAX_DEPTH = 50_000, 300_000, 32

_OPENING = re.compile(r'\s*+(\[\s*+)*+(\{\s*+("|\}|$)|(?<=[\[\s])([-0-9"\]]|true|false|null|$))')
_CREDITS = {
    "title": "title",
    "name": "title",
    "author": "author",
    "copyright": "copyright",
    "license": "license",
}
_SIDES = re.compile(r"\brow"), re.compile(r"\bcol(?!ou?r)")
_ANSWERS = re.compile(r"solution|goal|answer", re.IGNORECASE)


def is_json(source: Source) -> bool:
    opens = source.text.lstrip()[:1] in ("{", "[") and _OPENING.match(source.text)
    return bool(opens) and not is_binary(source)  # a binary format may well begin with "{"


def documents(source: Source, noun: str, opening: re.Pattern[str]) -> Iterator[tuple[int, str, Any]]:
    """Each one's first line, text and value. `opening` finds where the next begins."""
    text, decoder = source.text, json.JSONDecoder()
    line, end = 1, 0
    while found := opening.search(text, end):
        line += text.count("\n", end, found.start())
        try:
            value, end = decoder.raw_decode(text, found.start())
        except (ValueError, RecursionError) as error:
            cause = getattr(error, "msg", "it nests too deeply, or a number is too long").removesuffix(" at")
            at = line_among_many(source, getattr(error, "lineno", line) if noun == "JSON" else line)
            raise source.error(f"the {noun} is cut short or damaged: {cause}", at) from None
        yield line, text[found.start() : end], value
        line += text.count("\n", found.start(), end)


def shapes_in(source: Source) -> list[Shape]:
    count = source.text.count
    if count("[") + count("{") > MAX_CONTAINERS or count(",") > MAX_VALUES:
        limits = f"{MAX_CONTAINERS:,} lists and objects, or of {MAX_VALUES:,} values"
        raise source.error(f"the JSON is over the limit of {limits}")
    values = []
    for line, _, value in documents(source, "JSON", re.compile(r"[^\s\ufeff]")):
        if not isinstance(value, list | dict):
            raise source.error("something stray follows the JSON", line_among_many(source, line))
        values.append(value)
    if shapes := _search(source, values[0] if len(values) == 1 else values, "", 0):
        return shapes
    raise source.error('the JSON holds no picture, and no lists of clues such as "rows" and "columns"')


def _search(source: Source, value: Any, path: str, depth: int) -> list[Shape]:
    checkpoint()
    if depth > MAX_DEPTH:
        raise source.error(f"the JSON nests deeper than the limit of {MAX_DEPTH}")
    if rows := _rows(value):
        return [Table(source, rows, path=path)]
    if not isinstance(value, dict | list):
        return []
    # Only these can hold anything. A list's items go by their places.
    items = value.items() if isinstance(value, dict) else enumerate(value)
    parts = {str(key): each for key, each in items if isinstance(each, dict | list) or _rows(each)}
    paths = {
        key: f"{path}[{key}]" if isinstance(value, list) else f"{path}.{key:.40}".lstrip(".") for key in parts
    }
    clues = _clue_lists(source, parts, paths) if isinstance(value, dict) or len(value) == 2 else None
    found = {
        key: shapes
        for key, each in parts.items()
        if not (clues and paths[key] in (clues.rows.path, clues.columns.path))
        and (shapes := _search(source, each, paths[key], depth + 1))
    }
    if isinstance(value, list):
        return [clues] if clues else [*chain(*found.values())]
    tables = {
        key: each for key, (each, *_) in found.items() if isinstance(each, Table) and each.path == paths[key]
    }
    deeper = [shape for key, shapes in found.items() if key not in tables for shape in shapes]
    return _credited(_choose(clues, tables, deeper, _size_in(value)), value)


def _choose(
    clues: ClueLists | None, tables: Mapping[str, Table], deeper: list[Shape], size: tuple[int, int] | None
) -> list[Shape]:
    """The puzzles of one object, from its own clues and tables, and the puzzles that lie deeper in it."""
    answers = {key: table for key, table in tables.items() if _ANSWERS.search(key)}
    if isinstance(lists := clues or (deeper[0] if len(deeper) == 1 else None), ClueLists):
        return [replace(lists, answer=next(iter(answers.values()), lists.answer))]
    pictures = answers or {key: table for key, table in tables.items() if _is_like_a_picture(table)}
    if len(pictures) > 1:
        return [*(replace(table, credits={"title": key}) for key, table in pictures.items()), *deeper]
    own = pictures or ({} if deeper else tables)  # if none is a picture, the first will say what is wrong
    return [*(replace(table, size=size) for table in own.values()), *deeper]


def _credited(shapes: list[Shape], holder: Mapping[str, Any]) -> list[Shape]:
    """A set lends its puzzles all but its title."""
    texts = ((_CREDITS.get(key.lower()), text) for key, text in holder.items())
    credits = {name: text for name, text in texts if name and isinstance(text, str) and text}
    if len(shapes) > 1:
        credits.pop("title", None)
    return [replace(each, credits=credits | each.credits) for each in shapes]


def _size_in(holder: Mapping[str, Any]) -> tuple[int, int] | None:
    sides = [side for key, side in holder.items() if key.lower() in ("width", "height") and type(side) is int]
    return (sides[0], sides[1]) if len(sides) == 2 else None


def _rows(value: Any) -> list[list[str]] | None:
    """Of lists of plain values, or of text that is drawn and not written."""
    if isinstance(value, str) and 0 < value.strip().count("\n") <= 2 * MAX_SIDE:
        value = value.strip("\n").split("\n")
    if not (isinstance(value, list) and any(value)):
        return None
    if all(isinstance(row, list) and not any(isinstance(cell, list | dict) for cell in row) for row in value):
        return [[*map(symbol_of, row)] for row in value]
    if not all(isinstance(row, str) for row in value) or sum(map(len, value)) > MAX_VALUES:
        return None
    counts = Counter("".join(value).lower().translate(INVISIBLE))
    if len(counts.keys() - {" "}) > 1:  # then a space is no blank
        del counts[" "]
    common = dict(counts.most_common(2))
    is_drawn = 5 * sum(common.values()) >= 4 * counts.total() and not common.keys().isdisjoint(BLANKS | INKS)
    if not (is_drawn or ("*" in counts and counts.keys() <= set("*.012345678"))):
        return None
    return [[symbol_of(char) for char in row.lower() if char in counts] for row in value]


def _is_like_a_picture(table: Table) -> bool:
    """As a palette or a list of cells is not."""
    is_layout = table.has_numbers and not set(MINES).isdisjoint(table.symbols)
    return len(table.symbols) <= 2 or is_layout or not any(map(str.isdigit, table.symbols))


def _clue_lists(source: Source, parts: Mapping[str, Any], paths: Mapping[str, str]) -> ClueLists | None:
    lists = {key: Table(source, words, path=paths[key]) for key in parts if (words := _clues(parts[key]))}
    spelled = {key: re.sub(r"(?<=[a-z])(?=[A-Z])|_", " ", key).lower() for key in lists}
    rows, columns = ([key for key in lists if side.search(spelled[key])] for side in _SIDES)
    nested = [key for key in lists if _rows(parts[key])]
    if source.rows is not None and source.rows in lists:
        rows = [source.rows]
        columns = [key for key in columns if key not in rows] or [key for key in nested if key not in rows]
    if len(rows) == len(columns) == 1 and rows != columns:
        return ClueLists(lists[rows[0]], lists[columns[0]])
    if rows and columns:
        keys = ", ".join(map(excerpt, [*dict.fromkeys(rows + columns)][:6]))
        raise source.error(f"too many keys could hold the clues, so keep two of {keys}")
    if len(nested) == 2 and _could_be_clues(*(lists[key] for key in nested)):
        one, other = map(excerpt, nested)
        raise source.error(f"cannot tell which of {one} and {other} holds the rows: name it with --rows")
    return None


def _clues(value: Any) -> list[list[str]] | None:
    """The words of each. A clue is a list, a lone number or text, and an object may wrap them all."""
    if isinstance(value, dict):
        inner = [each for each in value.values() if isinstance(each, list)]
        value = inner[0] if len(inner) == 1 else None
    if not (isinstance(value, list) and value):
        return None
    clues = []
    for each in value:
        words = each if isinstance(each, list) else str(each).replace(",", " ").split(None, MAX_SIDE)
        if not all(
            type(word) in (int, float) or (type(word) is str and word[:1].isdigit()) for word in words
        ):
            return None
        clues.append([*map(symbol_of, words)])
    return clues


def _could_be_clues(one: Table, other: Table) -> bool:
    """Two pictures would have zeros among their cells, and even rows."""
    for clue in *one.rows, *other.rows:
        if not all(word.isdecimal() and len(word) < 4 for word in clue) or ("0" in clue and len(clue) > 1):
            return False
    totals = {sum(map(int, chain(*each.rows))) for each in (one, other)}
    return len(totals) == 1 or any(len(set(map(len, each.rows))) > 1 for each in (one, other))
