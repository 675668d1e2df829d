"""puzz.link's saved file: the height, the width, then a table of the clues and the player's grid."""

import re
from collections.abc import Iterable
from dataclasses import replace

import numpy as np

from fairgen import UNKNOWN, Puzzle, Source
from fairgen.kit import excerpt, located, parse_number
from fairgen.puzzles.nonogram.formats.building import Kind, from_lines
from fairgen.puzzles.nonogram.lines import EMPTY, FILLED

_MARKS = {".": UNKNOWN, "+": EMPTY, "#": FILLED}


def detect(source: Source) -> bool:
    return bool(re.match(r"\s*+pzprv3\S*+\s++\w", source.text))


def read(kind: Kind, source: Source) -> Puzzle:
    """Whatever follows the table, such as the history of moves, is left unread."""
    if (name := re.split(r"\W", source.text.split(maxsplit=2)[1])[0]) != "nonogram":
        raise source.error(
            f"it looks like a saved {name[:24]} from puzz.link, which is not read: give its link"
        )
    for number in (number for number, line in source.lines[1:] if line.startswith("pzprv3")):
        raise source.error("a second saved puzzle begins here: give each a file of its own", number)
    lines = [*source.lines[2:], *[(source.lines[-1][0], "")] * 2]
    with located(source, lines[0][0]):
        height, width = parse_number("the height", lines[0][1]), parse_number("the width", lines[1][1])
    above, left = (height + 1) // 2, (width + 1) // 2
    table = [(number, line.split()) for number, line in source.lines[4 : 4 + above + height]]
    if len(table) < above + height:
        cause = f"{width}x{height} takes a table of {above + height} lines; got {len(table)}"
        raise source.error(cause, lines[-1][0])
    for number, words in table:
        if len(words) != left + width:
            raise source.error(f"each line of the table has {left + width} entries; got {len(words)}", number)
    for number, words in table[above:]:
        if strangers := [word for word in words[left:] if word not in _MARKS]:
            raise source.error(f"a cell is ., + or #; got {excerpt(strangers[0])}", number)
    rows = [(number, _clue(words[:left])) for number, words in table[above:]]
    columns = [
        (table[above - 1][0], _clue(words[at] for _, words in table[:above]))
        for at in range(left, left + width)
    ]
    marks = np.array([[_MARKS[word] for word in words[left:]] for _, words in table[above:]], np.int8)
    return replace(from_lines(kind, source, rows, columns), marks=marks)


def _clue(words: Iterable[str]) -> str:
    """A block that the player has ticked off begins with c."""
    return " ".join(block for word in words if (block := word.removeprefix("c")) != ".")
