"""What an input most looks like, when no format takes it for its own."""

import re
from collections.abc import Collection

from fairgen.core.formats import Source

# A pattern, what it looks like, the nearest way that works, and the format that this way needs.
_FILES = (
    (r".?PNG|ÿØÿ|GIF8|RIFF|P[1-6]\s", "an image", "make a puzzle of it with `fairgen picture`", "non"),
    (r"%PDF", "a PDF", "cut out the picture, and use `fairgen picture`", "non"),
    (r"PK\x03\x04|\x1f|ÐÏ\x11", "an archive or an office file", "unpack it, or save it as CSV", "grid"),
    (r"([^\0]\0){3}|(\0[^\0]){3}|(..){,99}(\n\0|\0\n)", "UTF-16 with no byte-order mark", "use UTF-8", "id"),
    (r".{,255}[\0-\x08\x0e-\x1f]", "a binary file", "", ""),
    (r"SAVEFILE.*?GAME\s*+:\d++:([\w ]{1,24})", "a saved game of Simon Tatham's {}", "", ""),
    (r"pzprv3\S*+\s++(\w{1,24})", "a saved {} from puzz.link", "", ""),
    (r"(```|//|#).*?[\[{]\s*+[\[{\"]", "JSON with other text around it", "keep only the JSON", "grid"),
    (
        r"(?i)(.{,200}\n)?rows? ?: ?\d",
        "a side's clues on one line",
        "give each clue a line of its own",
        "non",
    ),
    (r"<", "markup", "webpbn's XML begins with <puzzleset>", "xml"),
)
_CLUE = re.compile(r"(?:[ \t,\[\]]*+[0-9]{1,3}+[a-z]?)++[ \t,\[\]]*+")


def guess_format(source: Source, formats: Collection[str]) -> str | None:
    """It speaks of grids and clues, and gives advice, only if that leads to one of these formats."""
    for pattern, what, advice, format in _FILES:
        if match := re.match(pattern, source.text.lstrip(" \t\n"), re.DOTALL):
            return what.format(*match.groups()) + f": {advice}" * (format in formats)
    lines = [line[:2000] for _, line in source.lines[:2000]]
    if "non" in formats and (clues := sum(bool(_CLUE.fullmatch(line)) for line in lines)) > 3:
        fault = "no labels" if clues == len(lines) else "other labels, or other keys"
        return f"clues with {fault}: write one to a line, under Rows: and Columns:"
    is_grid = "grid" in formats and len(lines) > 1 == len({*map(len, lines)}) and len({*"".join(lines)}) > 2
    return "a grid of many symbols: use two, or JSON with a palette" if is_grid else None
