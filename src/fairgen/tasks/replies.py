"""Finding answers in a reply, among its prose, code fences and markup."""

import re
from collections.abc import Collection, Sequence
from itertools import accumulate, chain, groupby

from fairgen.core.board import Cell

_MARKUP = {
    r"\\boxed\b|<answer>": " answer: ",
    r"\\begin\{\w+\*?\}(?:\{[\w|]*\})?|\\end\{\w+\*?\}": "\n```\n",
    r"\\\\(?:\[\w+\])?|\\newline\b|\\n": "\n",
    r"\\cdot\b": ".",
    r"\\(?:big)?star\b|\\ast\b": "*",
    r"\\bullet\b": "●",
    r"\\#": "#",
    "[\u2500-\u257f]": " ",  # the lines of a drawn box
    r"\\[a-zA-Z]+|\\[ ,;!()\[\]]|[{}$&\u00a0]": " ",
}

_BETWEEN = " \t,;|/[]\"'`*\\"  # cells, unless a sign has the character
_ROW_LABEL = re.compile(r"[\s|*-]*+(?:row ?|r)?(\d{1,3})(?:\*\*)?[.:)]?(?:\*\*)?(?=[\s|])", re.I)
_RULED = re.compile(r"\s*([-=*_])\1{2,}\s*")
_FULL_STOP = re.compile(r"(?<=\S)( +\S+?)[.?](?=\s|$)")  # after a row that has spaces between its signs

_INDENTED_ROW = re.compile(r'\[\s*+(?:(?:"[^"\s]*+"|\d++),?\s*+)++\]')  # JSON with a line for each cell
_NUMBERS = r"(\d{1,9}) *, *(\d{1,9})"
_PAIR = rf"[(\[]\s*{_NUMBERS}\s*[)\]]"
_LINE = re.compile(rf"{_PAIR}\s*(?:[-\u2013\u2014]|to)\s*{_PAIR}[ *|:=\"`]*+(\d{{1,9}}+(?!\.\d)|\?)")
_IN_WORDS = r'row[ =:"]++(\d{1,9}),? "?col(?:umn)?[ =:"]++(\d{1,9})'
_CELL = re.compile(rf"{_PAIR}|{_IN_WORDS}|(?:^|(?<=:))[ `*]*+{_NUMBERS}(?=[ `*.]*+(?:$|<))", re.I | re.M)
_AS_WELL = re.compile(r"[ *`,;]*+(?:and|or|\n\s*+(?:[-*•]|\d+\.) )?[ *`]*")
_CALLED_ANSWER = re.compile(r"answer(?: is)?\W*\Z", re.I)
_SECOND_THOUGHT = re.compile(r"\b(?:wait|actually|instead|rather|correction|sorry|I mean|no,)", re.I)
_NEAR = 40  # characters, of the words that say what a cell is


def plain(text: str) -> str:
    """Without LaTeX, or the escapes of JSON."""
    text = re.sub(r"\\u([0-9a-f]{4})", lambda code: chr(int(code[1], 16)), text)
    text = _INDENTED_ROW.sub(lambda row: " ".join(row[0].split()), text)
    for markup, meaning in _MARKUP.items():
        text = re.sub(markup, meaning, text)
    return text


def grids(text: str, signs: Collection[str], shape: tuple[int, ...]) -> list[list[str]]:
    """The signs of each block of rows that is over half a grid. Of grids with nothing between, the last."""
    size = shape[0] * shape[1]
    blocks = (_grid_in(block, size) for block in _Rows(signs, shape[1]).blocks(text))
    return [each for each in blocks if 2 * len(each) > size]


def _grid_in(block: Sequence[list[str]], size: int) -> list[str]:
    """A stray row or two is no part of it, if a gap sets them apart. An empty row is such a gap."""
    signs = [*chain(*block)]
    if len(signs) % size == 0:
        return signs[-size:]
    gaps = {
        0,
        len(signs),
        *(at for at, row in zip(accumulate(map(len, block)), block, strict=True) if not row),
    }
    ends = [end for end in gaps if end - size in gaps and 2 * (len(signs) - end) <= size]
    return signs[max(ends) - size : max(ends)] if ends else signs


class _Rows:
    def __init__(self, signs: Collection[str], width: int) -> None:
        used = "".join({*"".join(signs)})
        between = "".join(char for char in _BETWEEN if char not in used)
        self._sign = re.compile("|".join(map(re.escape, sorted(signs, key=len, reverse=True))))
        self._word = re.compile(rf"[\w{re.escape(used)}]+|[^{re.escape(between)}]")
        self._signs, self._longest, self._width = signs, max(map(len, signs)), width

    def blocks(self, text: str) -> list[list[list[str]]]:
        """The rows between one piece of prose and the next. They may be numbered, and have remarks after."""
        blocks, number = [list[list[str]]()], None
        for line in text.splitlines():
            label, parts = self._labelled(line, number)
            has_row = any(isinstance(part, list) for part in parts)
            if (has_row and (label is None) != (number is None)) or label == 0 or "```" in line:
                blocks.append([])
            for at, part in enumerate(parts):
                if isinstance(part, list):
                    blocks[-1].append(part)
                elif not has_row or at + 1 < len(parts):
                    blocks.append([])
                elif part.replace(" ", "").isdigit():  # no remark, but a cell too many
                    blocks[-1].append([part])
            if not line.strip() or len(parts) > 1:
                blocks[-1].append([])
            number = label if parts else number
        return blocks

    def _labelled(self, line: str, before: int | None) -> tuple[int | None, list[list[str] | str]]:
        if (label := _ROW_LABEL.match(line)) and int(label[1]) in (0, (before or 0) + 1):
            parts = self._parts(line[label.end() :])
            if parts and isinstance(parts[0], list) and len(parts[0]) == self._width:
                return int(label[1]), parts
        return None, [] if _RULED.fullmatch(line) else self._parts(line)

    def _parts(self, line: str, may_have_stop: bool = True) -> list[list[str] | str]:
        """Its runs of signs that are as long as a row, and the prose between them."""
        parts, words = list[list[str] | str](), self._word.findall(line)
        if len(words) == self._width and all(len(word) <= self._longest for word in words):
            is_ruler = any(words == [*map(str, range(first, first + len(words)))] for first in (0, 1))
            if any(word.isalnum() and word not in self._signs for word in words):  # a row, with a wrong sign
                return [] if is_ruler else [words]
        for is_signs, run in groupby(words, lambda word: not self._sign.sub("", word)):
            text = " ".join(run)
            if is_signs and len(signs := self._sign.findall(text)) >= self._width:
                if may_have_stop and len(signs) % self._width == 1:
                    return self._parts(_FULL_STOP.sub(r"\1", line), may_have_stop=False)
                parts.append(signs)
            elif not is_signs and any(map(str.isalnum, text)) and not (parts and isinstance(parts[-1], str)):
                parts.append(text)
        return parts


def lines(text: str) -> list[dict[tuple[Cell, ...], int | None]]:
    """Each list of entries such as "(0, 0)-(0, 4): 2" that has any value. A line of prose ends a list."""
    lists, end = [dict[tuple[Cell, ...], int | None]()], 0
    for entry in _LINE.finditer(text):
        between, end = text[end : entry.start()], entry.end()
        between = between.partition("\n")[2] if "\n" in between else between  # less a remark on the last
        if "```" in between or any(map(str.isalpha, between)):
            lists.append({})
        top, left, bottom, right = map(int, entry.groups()[:4])
        lists[-1][tuple(sorted([(top, left), (bottom, right)]))] = None if entry[5] == "?" else int(entry[5])
    return [each for each in lists if {*each.values()} - {None}]


def last_cells(text: str, unsafe: Sequence[str]) -> set[Cell]:
    """The last cell that is offered, with any that are listed with it.

    One that is called a number or an `unsafe` word is not offered. After one that is called the answer, only
    a second thought or a line of its own offers another.
    """
    other = "|".join([r"\d", *(rf"{re.escape(word)}s?" for word in unsafe)])
    said_before = re.compile(rf"\b(?:not|(?:{other})(?: is| are)? (?:at|in|on)) \W*\Z", re.I)
    said_after = re.compile(
        rf"[ *`]*(?:is|are|must be|has|holds|shows) (?:not\b|(?:an? |the )?(?:{other})\b)", re.I
    )
    offered, is_final, last = set[Cell](), False, 0
    for cells, start, end in _mentions(text):
        before, after = text[max(0, start - _NEAR) : start], text[end : end + _NEAR]
        is_alone = not re.search(r"\w", before.rpartition("\n")[2] + after.partition("\n")[0])
        is_final, last = is_final and not (is_alone or _SECOND_THOUGHT.search(text, last, start)), end
        if _CALLED_ANSWER.search(before):
            offered, is_final = cells, True
        elif not (is_final or said_before.search(before) or said_after.match(after)):
            offered = cells
    return offered


def _mentions(text: str) -> list[tuple[set[Cell], int, int]]:
    """Each group of cells that are named together, and where it starts and ends."""
    groups: list[tuple[set[Cell], int, int]] = []
    for found in _CELL.finditer(text):
        row, column = (int(each) for each in found.groups() if each)
        joint = groups and _AS_WELL.fullmatch(text, groups[-1][2], found.start())
        is_joined = joint and not (joint[0] == ", " and text.startswith(" is ", found.end()))  # a new clause
        cells, start, _ = groups.pop() if is_joined else (set(), found.start(), 0)
        cells.add((row, column))
        groups.append((cells, start, found.end()))
    return groups
