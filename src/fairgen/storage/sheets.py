"""A table as people type it or a spreadsheet saves it, perhaps under a title and its size."""

import re
from collections import Counter
from collections.abc import Sequence
from dataclasses import replace
from functools import lru_cache
from itertools import chain, pairwise
from typing import TypeAlias

from fairgen.core.board import MAX_SIDE
from fairgen.core.formats import Source
from fairgen.storage.tables import BLANKS, INKS, INVISIBLE, MINES, Table, symbol_of

_Lines: TypeAlias = Sequence[tuple[int, str]]

_MOST_CHARACTERS, _MOST_LINES = 600_000, 5000
_MOST_ABOVE = 4  # lines of title, size and comment
_WIDE_SPACES = dict.fromkeys([0xA0, 0x3000], " ")
_SEPARATORS = " \t,;"
_SIZE = re.compile(r"(?i)(?:size\W*+)?([1-9][0-9]{0,2})(?:[\s,;x\u00d7]++([1-9][0-9]{0,2}))?[\s,;]*+")
_WORDS = re.compile(r'(?i)(?:[\s,;"]*+(?:-?[0-9]++(?:\.0++)?|true|false)(?![^\s,;"]))++[\s,;"]*+')
_QUOTED = re.compile(r'(?<![^,;\t])"((?:[^"]|"")*+)"(?![^,;\t])')
_LABEL = re.compile(r"(?i)(rows?|col(umn)?s?|width|height)[\s:=0-9]*+")  # of clues, and so no title
# A comment, an underline, a key with its value, or a spreadsheet's letters.
_NO_TITLE = re.compile(r"#|//|--|[-=]++$|\w++\s*+[:=]|\w(?:[,;\t]\w)++$")
_SPACES_IN_DOUBT = (
    "a space could be a blank cell, or only what parts two cells: use dots for blanks, and no spaces"
)
_LINES_IN_DOUBT = "every other line is empty, and could be a blank row or not: write each blank as a dot"


def is_small(source: Source) -> bool:
    """Whether it could be a sheet at all."""
    return len(source.text) <= _MOST_CHARACTERS and source.text.count("\n") <= _MOST_LINES


@lru_cache(maxsize=1)  # each kind asks, to detect and then to read
def read_sheet(source: Source) -> Table:
    """Any text makes some table. `is_like_a_grid` says whether it was meant as one."""
    if not is_small(source):
        raise source.error(f"a grid has at most {_MOST_LINES:,} lines and {_MOST_CHARACTERS:,} characters")
    lines = [*enumerate(source.text.removesuffix("\n").translate(INVISIBLE | _WIDE_SPACES).split("\n"), 1)]
    written = [(number, line.strip()) for number, line in lines if line.strip(_SEPARATORS + '"')]
    credits, size, table = dict[str, str](), None, None
    for number, line in written[:-1][:_MOST_ABOVE]:
        head = _QUOTED.sub(lambda field: field[1].replace('""', '"'), line)
        below = _split(source, lines[number:])
        if (sides := _SIZE.fullmatch(head)) and not size and _is_a_size(sides, below):
            size = int(sides[1]), int(sides[2] or sides[1])
        elif not (sides or _is_a_row(lines[number - 1][1], below)) and _is_words(head, below, bool(credits)):
            if not credits.keys().isdisjoint(credit := credit_in(head, after_title=bool(credits))):
                break  # more lines of words are prose, or another format
            credits |= credit
        else:
            break
        table = below
    return replace(table or _split(source, lines), size=size, credits=credits)


def is_like_a_grid(table: Table) -> bool:
    """Whether it is two symbols or a layout of numbers, give or take a slip."""
    counts, common = Counter(chain(*table.rows)), set(table.symbols[:2])
    (width, rows), *_ = Counter(map(len, table.rows)).most_common()
    is_even = rows == len(table.rows)
    if len(table.rows) == 1:
        return len(counts) == 2 and bool(common & BLANKS and common & (INKS - {"1"}))
    if is_even and len(counts) <= 2:
        return True
    if width < 2 or 2 * rows < len(table.rows) or ":" in counts:  # a list of IDs has colons
        return False
    if common & BLANKS and 4 * sum(counts[symbol] for symbol in common) >= 3 * counts.total():
        return not table.size or len(table.rows) <= max(table.size) + 1  # or it is clues, a line for each
    return is_even and table.has_numbers and not (INKS - {"1"}).union(MINES).isdisjoint(counts)


def _is_a_size(sides: re.Match[str], below: Table) -> bool:
    """Two numbers are one, unless they could be the first row of a table that is two wide."""
    shape = [str(len(below.rows)), *{str(len(row)) for row in below.rows}]
    if not sides[2]:
        return sides[1] != "1" and shape == [sides[1]] * 2
    if sides[1] == sides[2] == "1":  # or it is two filled cells, in a row with empty fields
        return shape == ["1", "1"]
    is_two_wide = shape[1:] == ["2"] and "x" not in sides[0]
    return not is_two_wide or (sorted(sides.groups()) == sorted(shape) and len(below.symbols) <= 2)


def _is_a_row(line: str, below: Table) -> bool:
    """Whether it is cells, though one holds a word, such as a spreadsheet's error, or some a third symbol."""
    words = re.findall(r'[^\s,;"]+', line.lower())
    if sum(symbol_of(word) in below.symbols for word in words) >= max(2, len(below.rows[-1]) - 1):
        return True
    cells, has_gaps = "".join(words), BLANKS.isdisjoint(filter(None, below.symbols))
    repeats, are_single = len(set(cells)) < len(cells), len(cells) == len(words)
    if not has_gaps:
        return are_single and repeats
    is_scattered = line[0] in _SEPARATORS or re.search("[,;]{2}[^,;]", line) is not None
    return (repeats or is_scattered) and (are_single or (cells.isalpha() and len(set(cells)) == 1))


def _is_words(line: str, below: Table, underlines: bool) -> bool:
    """It has two letters that are no cell, as a row with a slip has not; or one, and is not a row's width."""
    own, last = line.lower().translate(dict.fromkeys(map(ord, _SEPARATORS))), below.rows[-1]
    letters = {char for char in own if char.isalpha()}
    if underlines and len(own) != len(last) and set(own) in ({"-"}, {"="}):
        return True
    is_apart = {len(row) for row in below.rows} == {len(last)} != {len(own)} and not own[:1].isdigit()
    has_letters = len(letters - set(last)) > 1 or (is_apart and letters - set(below.symbols))
    return bool(has_letters) and not (_WORDS.fullmatch(line) or _LABEL.fullmatch(line))


def credit_in(line: str, *, after_title: bool = False) -> dict[str, str]:
    """What a line of words above a puzzle says: its title, its author, or nothing that is kept."""
    line = line.strip(_SEPARATORS)
    if label := re.match(r"(?i)(?:title|name|(author|by))\s*+[:=,;\t]\s*+" + "|(by) " * after_title, line):
        line = line[label.end() :]
    elif _NO_TITLE.match(line):
        return {}
    text = line[1:-1].replace('""', '"') if re.fullmatch('".+"', line) else line
    return {"author" if label and label.lastindex else "title": text} if text else {}


def _split(source: Source, lines: _Lines) -> Table:
    """White space parts cells or is nothing, unless there is just one symbol: then it is the blank."""
    text = "\n".join(line for _, line in lines)
    seen = {char for char in set(text.lower()) if not char.isspace()}
    if separator := next((each for each in ";," if each in seen), ""):
        return _fields(source, lines, separator)
    if len(seen) == 1 and seen.isdisjoint(BLANKS) and not _is_solid(lines):
        if "\t" in text and not re.search(r"\S *+\S", text):
            return _fields(source, lines, "\t")
        if not min(seen).isdigit():
            return _drawing(source, lines)
    written = {number: words for number, line in lines if (words := line.split())}
    filled = [line for _, line in lines if line]
    tabs, counts = {line.count("\t") for line in filled}, {len(line.split()) for line in filled}
    if len(tabs) == 1 and 0 not in tabs and len(counts) > 1 and seen.isdisjoint(BLANKS):
        return _fields(source, lines, "\t")  # as many tabs in each line, though not as many words
    spaced = [words for words in written.values() if len(words) > 1]
    has_words = any("-1" in words for words in spaced) or (_WORDS.fullmatch(text) and (spaced or "e" in seen))
    rows = [[*map(symbol_of, words if has_words else "".join(words))] for words in written.values()]
    return Table(source, rows or [[]], [*written] or [1])


def _fields(source: Source, lines: _Lines, separator: str) -> Table:
    """An empty field is a blank. If another symbol is one, empty fields are only room around the table."""
    rows = {
        n: [*map(symbol_of, line.split(separator))] for n, line in lines if separator in line or line.strip()
    }
    symbols = set(chain(*rows.values())) - {""}
    if symbols & BLANKS or (len(symbols) == 2 and not any(map(str.isdigit, symbols))):
        used = [at for row in rows.values() for at, symbol in enumerate(row) if symbol]
        columns = slice(min(used), max(used) + 1)
        rows = {number: row[columns] for number, row in rows.items() if any(row)}
    return Table(source, [*rows.values()], [*rows])


def _is_solid(lines: _Lines) -> bool:
    """Whether the spaces only surround a block, as an indent does."""
    shapes = {line.rstrip() for _, line in lines if line.strip()}
    return len(shapes) == 1 and len(min(shapes).split()) == 1


def _drawing(source: Source, lines: _Lines) -> Table:
    """An empty line is a blank row, unless the others have kept their trailing spaces."""
    lines = [(number, line.strip("\t")) for number, line in lines]
    drawn = {number: line for number, line in lines if line.strip()}
    first, last, lengths = min(drawn), max(drawn), set(map(len, drawn.values()))
    if is_padded := len(lengths) == 1 and any(
        line.endswith(" ") and len(line) in lengths for _, line in lines
    ):
        rows = {number: line for number, line in lines if len(line) in lengths}
    else:
        rows = {number: line.rstrip() for number, line in lines if first <= number <= last}
    width = max(map(len, rows.values()))
    cells = [[*map(symbol_of, line.ljust(min(width, MAX_SIDE + 1)))] for line in rows.values()]
    columns = {at for row in cells for at, symbol in enumerate(row) if symbol}
    doubts = {
        _SPACES_IN_DOUBT: len(columns) > 1 and len({at % 2 for at in columns}) == 1,
        _LINES_IN_DOUBT: not is_padded and min((b - a for a, b in pairwise(drawn)), default=1) > 1,
    }
    return Table(source, cells, [*rows], doubt=next(filter(doubts.get, doubts), ""))
