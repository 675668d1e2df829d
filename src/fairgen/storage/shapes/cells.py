"""Lines of text as rows of cells: by a separator, as words or characters, or drawn with spaces for blanks."""

import re
from collections.abc import Collection, Sequence
from dataclasses import replace
from itertools import zip_longest

from fairgen.core.formats import Source
from fairgen.core.puzzle import Notice
from fairgen.storage.shapes.lines import Lines, fields
from fairgen.storage.shapes.tables import BLANKS, Table, symbol_of

_CELL = re.compile(r'(?i)"?(-?(0|[1-9][0-9]{0,2})(\.0++)?|true|false|.)"?')
_DOTS = "write each cell as one symbol, with dots for blanks"
_EDGES = Notice("blank edges were left out, since nothing is written there: use dots to keep them")


def table_of(source: Source, lines: Lines, clues: Collection[str], size: Sequence[int] = ()) -> Table:
    texts = [text for _, text in lines]
    if re.search('[,;"]', "".join(texts)) and not re.search(r"[,;\t][\s,;\"]*+[^\s,;\"]", "\0".join(texts)):
        texts = [re.sub(r'^"(.*)"$', r"\1", text.rstrip(",;")) for text in texts]  # a sheet's one column
    joined, words = "\n".join(texts), [text.split() for text in texts]
    seen, are_cells = set(joined.lower()).difference(" \t\n"), all(map(_CELL.fullmatch, joined.split()))
    is_tabbed = "\t" in joined and are_cells and not re.search(r" \S", joined)
    blanks = seen & BLANKS.difference(clues)
    separator = max(seen & {";", ","}, default="\t" * (is_tabbed and ('"' in seen or not blanks)))
    is_drawn = len(seen) == 1 and not (separator or seen & BLANKS or min(seen).isdigit())
    if separator:
        rows = [[*map(symbol_of, fields(text, separator))] for text in texts]
    elif is_drawn:  # a tab that is not a common indent stays, as a symbol that no kind will take
        tabs = "\t" * min(len(text) - len(text.lstrip("\t")) for text in texts if text.strip())
        texts = [re.sub(f"^{tabs}|(?<=[^\t])\t++$", "", text) for text in texts]
        width = max(map(len, texts))
        rows = [[char.strip(" ") for char in text.ljust(width)] for text in texts]
    else:
        are_words = are_cells and (max(map(len, words)) > 1 or "e" in seen)
        rows = [[*map(symbol_of, each if are_words else "".join(each))] for each in words]
    table = _trimmed(Table(source, rows, [number for number, _ in lines], size=size))
    is_doubled = len(table.symbols) == 2 and not size and all(row[::2] == row[1::2] for row in table.rows)
    if is_doubled and "█" in seen:  # as people draw in a terminal, to make each cell square
        notice = Notice("each two characters were read as one cell: if each is one, use # for the filled")
        return replace(table, rows=[row[::2] for row in table.rows], notes=(*table.notes, notice))
    columns = {at for row in table.rows for at, symbol in enumerate(row) if symbol}
    if is_drawn and (is_doubled or len(columns) > 1 == len({at % 2 for at in columns})):
        raise table.error(f"a space could be a blank cell, half of one, or only what parts two: {_DOTS}")
    if is_drawn and lines[-1][0] - lines[0][0] >= len(lines) and not re.search(r"(?m) $", joined):
        raise table.error(f"every other line is empty, and could be a blank row or not: {_DOTS}")
    return table


def _trimmed(table: Table) -> Table:
    """Edges with nothing written in them are no cells, unless the stated size counts them."""
    ways = table.rows, zip_longest(*table.rows)
    used = [[at for at, line in enumerate(each) if any(line)] for each in ways]
    if not used[0] or table.is_its_size():
        return table
    down, across = (slice(places[0], places[-1] + 1) for places in used)
    inner = replace(table, rows=[row[across] for row in table.rows[down]], lines=table.lines[down])
    if inner.rows == table.rows or (inner.symbols[1:] and "" not in inner.symbols):
        return inner
    # In uneven rows, a separator too many or too few may have moved some cells.
    return table if len({len(row) for row in table.rows if any(row)}) > 1 else replace(inner, notes=(_EDGES,))
