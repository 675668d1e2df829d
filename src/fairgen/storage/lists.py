"""What a JSON list may be: the rows of a picture, or the clues of one side."""

import re
from collections import Counter
from collections.abc import Mapping
from itertools import chain
from typing import Any

from fairgen.core.board import MAX_SIDE
from fairgen.core.formats import Source, excerpt
from fairgen.storage.tables import BLANKS, INKS, INVISIBLE, ClueLists, Table, symbol_of

MAX_VALUES = 300_000

_SIDES = re.compile(r"\brow"), re.compile(r"\bcol(?!ou?r)")


def words_of(key: str) -> str:
    return re.sub(r"(?<=[a-z])(?=[A-Z])|_", " ", key).lower()


def rows_of(value: Any) -> list[list[str]] | None:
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
    is_drawn |= len(value) > 1 and len(counts) == 2 and " " in counts
    if not (is_drawn or ("*" in counts and counts.keys() <= set("*.012345678"))):
        return None
    return [[symbol_of(char) for char in row.lower() if char in counts] for row in value]


def clue_lists(
    source: Source, parts: Mapping[str, Any], paths: Mapping[str, str]
) -> tuple[tuple[str, ...], ClueLists] | None:
    """The keys of the rows and the columns, and what they hold."""
    lists = {key: Table(source, words, path=paths[key]) for key in parts if (words := _clues(parts[key]))}
    nested = [key for key in lists if rows_of(parts[key])]
    rows, columns = (
        [key for key in nested if side.search(words_of(key))]
        or [key for key in lists if side.search(words_of(key))]
        for side in _SIDES
    )
    if source.rows is not None and source.rows in lists:
        rows = [source.rows]
        columns = [key for key in columns if key not in rows] or [key for key in nested if key not in rows]
    if len(rows) == len(columns) == 1 and rows != columns:
        return (*rows, *columns), ClueLists(lists[rows[0]], lists[columns[0]])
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
