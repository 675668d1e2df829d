"""What an input most looks like, when no format takes it for its own."""

import re
from collections import Counter

from fairgen.core.formats import Source, excerpt, is_binary
from fairgen.storage.sheets import is_small, read_sheet

_SIGNATURES = {
    rb"\x89PNG|\xff\xd8\xff|GIF8|RIFF|P[1-6]\s": "an image: make a puzzle of it with `fairgen picture`",
    rb"%PDF": "a PDF: cut out the picture, and use `fairgen picture`",
    rb"PK\x03\x04|\x1f\x8b|\xd0\xcf\x11\xe0": "an archive or an office file: unpack it, or save it as CSV",
}
_OPENINGS = {
    r"(?s)SAVEFILE.*?GAME\s*+:\d++:(\w{1,24})": "a saved game of Simon Tatham's {}",
    r"pzprv3\S*+\s++(\w{1,24})": "a saved {} from puzz.link",
    r"(?s)(```|//|#).*?[\[{]\s*+[\[{\"]": "JSON with other text around it: keep only the JSON",
    r"<": "markup, but not webpbn's XML, which begins with <puzzleset>",
    r"(?:[\s,\[\]]*+[0-9]{1,3}){4,}+[\s,\[\]]*+\Z": "clues with no labels: put Rows: and Columns: above them",
}


def resemblance(source: Source) -> str | None:
    for signature, what in _SIGNATURES.items():
        if re.match(signature, source.data):
            return what
    if is_binary(source):
        return "a binary file"
    for opening, what in _OPENINGS.items():
        if match := re.match(opening, source.text.lstrip()):
            return what.format(*match.groups())
    return _flawed_grid(source) if is_small(source) else None


def _flawed_grid(source: Source) -> str | None:
    table = read_sheet(source)
    (width, rows), *_ = Counter(map(len, table.rows)).most_common()
    if rows > max(1, len(table.rows) // 2):
        for line, row in zip(table.lines, table.rows, strict=True):
            if strangers := [symbol for symbol in row if symbol not in table.symbols[:2]]:
                return f"a grid, but line {line} has a third symbol, {excerpt(strangers[0])}: use just two"
            if len(row) != width:
                return f"a grid {width} wide, but line {line} has {len(row)} cells"
    return None
