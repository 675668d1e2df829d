"""What grids and labelled clues share: their lines, and the words above a puzzle."""

import csv
import re
from typing import TypeAlias

Lines: TypeAlias = list[tuple[int, str]]

SIZE = re.compile(r'(?i)[\s"]*+(size\W*+)?[1-9]\d?\d?(("? *+[\t,;x\u00d7] *+"?| ++)[1-9]\d?\d?)?[\s,;"]*+')
_CREDIT = re.compile(r"(?i)(?:title|name|(author|by))\s*+[:=,;\t]\s*+")
_REMARK = re.compile(r"#|//|--|\w++\s*+[:=]|A[,;\t]B\b")  # a comment, a key, or a spreadsheet's letters


def single_spaced(text: str) -> Lines:
    """Each line after its number. If an empty one follows every other, those are left out."""
    lines = [*enumerate(text.removesuffix("\n").split("\n"), 1)]
    written = [number for number, line in lines if line]
    return lines[written[0] - 1 :: 2] if len({number % 2 for number in written}) == 1 else lines


def fields(line: str, separator: str) -> list[str]:
    return next(csv.reader([line], delimiter=separator, skipinitialspace=True))


def unquoted(line: str) -> str:
    """A line as it was before a spreadsheet saved it. Several fields that are lists keep their quotes."""
    if not (line := line.strip().strip(",; \t")).startswith('"') or line.count('"') % 2:
        return line
    parts = [*filter(None, fields(line, re.findall(r'"([,;\t])', f'{line}",')[0]))]
    return line if parts[1:] and any(re.search(r"\d[, ]++\d", part) for part in parts) else ",".join(parts)


def credit_in(line: str, *, after_title: bool = False) -> dict[str, str]:
    """What a line of words says: a title, an author, or nothing that is kept."""
    line = unquoted(line)
    if label := _CREDIT.match(line) or (re.match("(?i)(by) ", line) if after_title else None):
        return {"author" if label[1] else "title": unquoted(line[label.end() :])}
    return {} if _REMARK.match(line) else {"title": line}
