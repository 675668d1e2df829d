"""Finding answers in a reply, among its prose, code fences and markup."""

import re
from collections.abc import Collection, Iterator
from itertools import groupby

from fairgen.core.board import Cell

_BETWEEN = " \t\u00a0,;|/[]\"'`*&\\"  # cells, unless a sign has the character
_ROW_LABEL = re.compile(r"^\W{0,4}row \d+\W{0,2}:", re.I)
_FULL_STOP = re.compile(r"(?<=\S)( +\S+?)[.?](?=\s|$)")  # after a row that has spaces between its signs

_PAIR = r"[(\[]\s*(\d{1,9})\s*,\s*(\d{1,9})\s*[)\]]"
_LINE = re.compile(rf"{_PAIR}\s*(?:[-\u2013\u2014]|to)\s*{_PAIR}[ *]*[:=]?[ *]*(\d{{1,9}}|\?)")
_IN_WORDS = r"row (\d{1,9}),? col(?:umn)? (\d{1,9})"
_BARE_PAIR = r"(?:^|:)[ `*]*(\d{1,9}), ?(\d{1,9})[ `*.]*$"
_CELL = re.compile(rf"(?<!\d at ){_PAIR}|{_IN_WORDS}|{_BARE_PAIR}", re.I | re.M)
_AS_WELL = re.compile(r" *(?:,|,? *(?:and|or)) *")


def grids(text: str, signs: Collection[str], shape: tuple[int, ...]) -> list[list[str]]:
    """The signs of each block of rows that is over half a grid. Of grids with nothing between, the last."""
    size, blocks = shape[0] * shape[1], [list[str]()]
    for row in _Rows(signs, shape[1]).of(text):
        if row is None:
            blocks += [[]] * bool(blocks[-1])
        else:
            blocks[-1] += row
    return [each if len(each) % size else each[-size:] for each in blocks if 2 * len(each) > size]


class _Rows:
    def __init__(self, signs: Collection[str], width: int) -> None:
        used = "".join({*"".join(signs)})
        between = "".join(char for char in _BETWEEN if char not in used)
        self._sign = re.compile("|".join(map(re.escape, sorted(signs, key=len, reverse=True))))
        self._word = re.compile(rf"[\w{re.escape(used)}]+|[^{re.escape(between)}]")
        self._width = width

    def of(self, text: str) -> Iterator[list[str] | None]:
        """Each run of signs that is as long as a row, and None for prose. A ruled line is neither."""
        for line in text.replace("\\n", "\n").splitlines():
            if "```" in line:
                yield None
            line = _ROW_LABEL.sub("", line)
            parts = self._parts(line)
            if any(part and len(part) % self._width == 1 for part in parts):
                parts = self._parts(_FULL_STOP.sub(r"\1", line))
            yield from (part for part in parts if part is None or len(part) >= self._width)

    def _parts(self, line: str) -> list[list[str] | None]:
        parts: list[list[str] | None] = []
        for is_signs, words in groupby(self._word.findall(line), lambda word: not self._sign.sub("", word)):
            text = " ".join(words)
            if is_signs or any(map(str.isalnum, text)):
                parts.append(self._sign.findall(text) if is_signs else None)
        return parts


def lines(text: str) -> list[dict[tuple[Cell, ...], int | None]]:
    """Each list of entries such as "(0, 0)-(0, 4): 2" that has any value. Prose ends a list."""
    lists, end = [dict[tuple[Cell, ...], int | None]()], 0
    for entry in _LINE.finditer(text):
        between, end = text[end : entry.start()].replace("\\n", ""), entry.end()
        if "```" in between or any(map(str.isalpha, between)):
            lists.append({})
        top, left, bottom, right = map(int, entry.groups()[:4])
        lists[-1][tuple(sorted([(top, left), (bottom, right)]))] = None if entry[5] == "?" else int(entry[5])
    return [each for each in lists if {*each.values()} - {None}]


def last_cells(text: str) -> set[Cell]:
    """The last cell that is named, and those joined to it by "and", "or" or commas.

    A clue, as in "the 2 at (3, 4)", is none of them.
    """
    cells, end = set[Cell](), 0
    for found in _CELL.finditer(text):
        row, column = (int(each) for each in found.groups() if each)
        cells = cells | {(row, column)} if _AS_WELL.fullmatch(text, end, found.start()) else {(row, column)}
        end = found.end()
    return cells
