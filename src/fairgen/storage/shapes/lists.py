"""What one JSON value may be: the rows of a picture, the clues of one side, or a palette."""

import re
from collections import Counter
from collections.abc import Collection
from typing import Any

from fairgen.core.board import MAX_SIDE
from fairgen.storage.shapes.tables import BLANKS, HEX, INKS, INVISIBLE, symbol_of


def rows_of(value: Any, letters: Collection[str] = ()) -> list[list[str]] | None:
    """Of lists of plain values, or of text that is drawn and not written. A palette may give `letters`."""
    if isinstance(value, str) and 0 < value.strip().count("\n") <= 2 * MAX_SIDE:
        value = value.strip("\n").split("\n")
    if not (isinstance(value, list) and any(value)):
        return None
    if all(isinstance(row, list) and not any(isinstance(cell, list | dict) for cell in row) for row in value):
        are_pictures = all(isinstance(row[0], str) and row[0][1:] and rows_of(row) for row in value if row)
        return None if are_pictures else [[*map(symbol_of, row)] for row in value]
    if not all(isinstance(row, str) for row in value) or all(map(HEX.fullmatch, value)):
        return None
    counts = Counter("".join(value).translate(INVISIBLE))
    if len(counts.keys() - {" ", *letters}) > 1:  # then a space is no blank
        del counts[" "]
    pair, usual = dict(counts.most_common(2)), {*BLANKS, " ", *letters, *"123456789" * ("*" in counts), "*"}
    is_drawn = 5 * sum(pair.values()) >= 4 * counts.total() and {*BLANKS, *INKS, "X", " "} & pair.keys()
    if not (is_drawn or counts.keys() <= usual):
        return None
    return [[symbol_of(char) for char in row[: 4 * MAX_SIDE] if char in counts] for row in value]


def clues_of(value: Any) -> list[list[str]] | None:
    """The words of each. A clue is a list, a lone number or text, and an object may wrap them all."""
    if isinstance(value, dict) and len(inner := [each for each in value.values() if type(each) is list]) == 1:
        value = inner[0]
    if not (isinstance(value, list) and value):
        return None
    clues = [each if isinstance(each, list) else re.findall(r"[^\s,]+", str(each)[:2000]) for each in value]
    is_plain = all(str(word)[:1].isdigit() for clue in clues for word in clue)
    return [[*map(symbol_of, clue)] for clue in clues] if is_plain else None


def palette_of(value: Any) -> dict[str, str]:
    """Each colour by its symbol, or by its place from 0. It is empty if they are not all colours."""
    entries = dict(enumerate(value)) if isinstance(value, list) else value if isinstance(value, dict) else {}
    colours = {str(symbol): _colour(each) for symbol, each in entries.items()}
    is_colourful = re.search(r"#|\d\d", str([*entries.values()]))  # small numbers could be rows of cells
    return colours if is_colourful and all(colours.values()) else {}


def _colour(value: Any) -> str:
    if isinstance(value, list) and len(value) == 3 and all(part in range(256) for part in value):
        return f"#{bytes(map(int, value)).hex()}"
    is_colour = isinstance(value, str) and (HEX.fullmatch(value) or value.isalpha())
    return "white" if value is None else value.lower() if is_colour else ""


def could_be_a_puzzle(value: Any) -> bool:
    """Of a value that is no picture: whether it may be one all the same, flat or in many symbols."""
    if not isinstance(value, list) or any(isinstance(each, list | dict) for each in value):
        return isinstance(value, str) and len(value) > 5 and len(set(value) - set(" ,;/|")) == 2
    if all(isinstance(each, str) for each in value):
        return len(value) > 1 == len(set(map(len, value)))
    return len(value) > 3 and len(set(value)) > 1
