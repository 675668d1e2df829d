"""Text as grids, each under its headings. Every line is a heading, a row or a gap."""

import re
from collections.abc import Collection, Iterator

from fairgen.core.errors import InputError
from fairgen.core.formats import Source, excerpt, is_binary
from fairgen.core.puzzle import Notice
from fairgen.storage.shapes.cells import table_of
from fairgen.storage.shapes.labels import is_label
from fairgen.storage.shapes.lines import SIZE, Lines, credit_in, single_spaced, unquoted
from fairgen.storage.shapes.tables import BLANKS, INKS, INVISIBLE, Table

_MOST_LINES, _LONGEST_LINE = 100_000, 4000
_RULE, _WORD = re.compile("-{3,}|={3,}"), re.compile(r'[^\s,;"]++')
_DECIMALS = re.compile(r"(?<=\d)\.0++(?![^,;\t])")  # a table with empty cells is saved with 3.0 for 3
_GAP = "this empty line could be a blank row, a spacer or a grid's end: write dots, remove it, or add a title"
_SIZE_OR_ROW = "this could be the grid's size or its first row: remove it, or write dots for its blanks"


def is_grid(source: Source, clues: Collection[str] = ()) -> bool:
    """Whether the text begins with one, give or take a slip. A lone row or column must plainly be one."""
    _, rows, _ = next(_paragraphs(source, clues), ([], [], 0))
    is_other = is_binary(source) or any(is_label(text) for _, text in source.lines)
    if is_other or not any(unquoted(text) for _, text in rows):
        return False
    try:
        table = _table(source, [], rows, clues)
    except InputError:  # a doubt, which only a grid raises
        return True
    if 1 in (table.width, table.height):
        return set(table.symbols) <= {*clues, *BLANKS} | INKS - ({"1"} if table.height == 1 else set())
    return 2 * sum(len(row) == table.width for row in table.rows) >= table.height


def grids_in(source: Source, clues: Collection[str] = ()) -> list[Table]:
    """`clues` are symbols that are known to be no blanks, as a Slitherlink's 0 is."""
    tables = list[Table]()
    for headings, rows, gap in _paragraphs(source, clues):
        table = _table(source, headings, rows, clues)
        if tables and not _are_apart(tables[-1], table, bool(gap)):
            raise _stray(source, *headings[0]) if headings else source.error(_GAP, gap)
        tables.append(table)
    return tables


def _paragraphs(source: Source, clues: Collection[str]) -> Iterator[tuple[Lines, Lines, int]]:
    """Headings, the rows beneath them, and the line of any gap above. Past the limits there are none."""
    if len(source.lines) > _MOST_LINES or re.search(f"(?m)^.{{{_LONGEST_LINE}}}", source.text):
        return
    lines = single_spaced(source.text.translate(INVISIBLE | dict.fromkeys([0xA0, 0x3000], " ")))
    plain = {_bare(text) for _, text in lines if not (_has_a_word(text) or SIZE.fullmatch(text))}
    alphabet = {char for text in plain if not _RULE.fullmatch(text) for char in "".join(_WORD.findall(text))}
    others = alphabet.difference("123456789", clues)
    spells_blanks = bool(others & BLANKS) or len(others) > 1
    headings, rows, has_rows, gap, gap_above = Lines(), Lines(), False, 0, 0
    for number, text in lines:
        bare = _bare(text)
        is_divider = _RULE.fullmatch(bare) and bare[0] not in alphabet and (spells_blanks or bare[0] == "=")
        if is_divider or text in ("", " ") or (spells_blanks and not bare):
            gap = gap or number
            continue
        is_heading = _has_a_word(text) and not _is_a_row(text, {*alphabet, *clues})
        if has_rows and (gap or is_heading) and bare:
            yield headings, rows, gap_above
            headings, rows, has_rows, gap_above = [], [], False, gap
        has_rows |= bool(bare) and not is_heading and bool(rows or not SIZE.fullmatch(text))
        (headings if is_heading else rows).append((number, text))
        gap = 0 if bare else gap
    yield headings, rows, gap_above


def _bare(text: str) -> str:
    text = _DECIMALS.sub("", text) if re.search("[,;\t]", text) else text
    return unquoted(text).lower().replace("true", "1").replace("false", "0")


def _has_a_word(text: str) -> bool:
    """One of three different letters, a short name, or a spreadsheet's A, B, C."""
    words = re.findall(r"[^\W\d_]++", re.sub(r"(?i)true|false", "", text))
    is_name = words and re.fullmatch(r"(by )?[A-Z][a-z]++( \d++)?|[^\0-\u052f]++", unquoted(text))
    return any(len(set(word.lower())) > 2 for word in words) or bool(is_name) or words[:2] == ["A", "B"]


def _is_a_row(text: str, alphabet: set[str]) -> bool:
    """Whether it is cells all the same, with a slip among them, or in more letters than the other rows."""
    words, fields = _WORD.findall(bare := _bare(text)), re.findall(r"[^,;\t]++", bare)
    is_lettered = any(map(str.isalpha, alphabet - {"x"})) and not (words[1:] or text.istitle())
    if is_lettered or (alphabet <= {"0", "1"} and re.search(r"(?i)\b(true|false)\b", text)):
        return True
    if fields[1:]:
        return 2 * sum(field.strip() in alphabet for field in fields) >= len(fields)
    return any(2 * sum(map(alphabet.__contains__, each)) > len(each) for each in (words, "".join(words)))


def _table(source: Source, headings: Lines, rows: Lines, clues: Collection[str]) -> Table:
    credits, notes = dict[str, str](), tuple[str, ...]()
    for number, text in headings:
        if credits.keys() & (credit := credit_in(text, after_title=bool(credits))) or not rows:
            raise _stray(source, number, text)
        credits |= credit
    if rows[1:] and unquoted(rows[0][1]) == "-" * len(credits.get("title", "")) != "":
        notes, rows = (Notice(f"line {rows[0][0]} was read as an underline, and not as a row"),), rows[1:]
    table = (rows[1:] and _under_its_size(source, rows, clues)) or table_of(source, rows, clues)
    table.credits, table.notes = credits, notes + table.notes
    return table


def _under_its_size(source: Source, rows: Lines, clues: Collection[str]) -> Table | None:
    """One or two numbers are the size, unless they could be a row and are not the size of the rest."""
    if not SIZE.fullmatch(text := rows[0][1]):
        return None
    table = table_of(source, rows[1:], clues, size := [*map(int, re.findall(r"\d++", text) * 2)][:2])
    widths = len(words := _WORD.findall(text)), len("".join(words)), len(re.split("[,;\t]", text))
    are_clues = table.width <= max(widths) and {*words} <= {*clues}
    if are_clues and table.is_its_size():
        raise source.error(_SIZE_OR_ROW, rows[0][0])
    fits = table.width in widths and any(map(str.isdigit, table.symbols))
    is_a_row = text.strip().isdigit() or fits or are_clues
    return table if (table.is_its_size() and size != [1, 1]) or not is_a_row else None


def _are_apart(above: Table, below: Table, has_gap: bool) -> bool:
    """Whether they are plainly two grids, and not the halves of one."""
    is_headed = bool(below.credits or below.size)
    if min(above.height, below.height) < 2 or not (has_gap or (is_headed and above.credits)):
        return False
    spell_blanks = all(each.symbols[1:] and "" not in each.symbols for each in (above, below))
    are_alike = above.height == below.height > below.width / 2
    return (has_gap and is_headed) or (spell_blanks and (are_alike or above.width != below.width))


def _stray(source: Source, number: int, text: str) -> InputError:
    return source.error(f"{excerpt(text)} is no row, and no title between an empty line and a grid", number)
