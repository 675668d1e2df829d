"""What all of puzz.link's puzzles share: a URL that ends in ?KIND/WIDTH/HEIGHT/BODY."""

import re
from collections.abc import Callable, Sequence
from contextlib import suppress
from functools import partial

from fairgen.core.errors import InputError
from fairgen.core.formats import Format, Source, each_line, excerpt, first_line, join_lines, parse_number
from fairgen.core.puzzle import Puzzle

_PLAYER = "https://puzz.link/p"
_AFTER_KIND = r"(?:_edit|_play)?/(?:v:[^/]*/)?([^/]*)/([^/]*)/([^&#\s]*?)/?(?:[&#]\S*)?"


def link_format(
    names: Sequence[str],
    read: Callable[[tuple[int, int], str], Puzzle],
    write: Callable[[Puzzle], tuple[tuple[int, ...], str]],
    *,
    body: str = "",
) -> Format:
    """The format "url", for a KIND among `names`. A puzzle is its height and width, and its BODY.

    Where two kinds share a KIND, `body` is the pattern with which the links of this one begin theirs.
    """
    opening = rf"[^\s<?]*\?(?:{'|'.join(names)})"

    def detect(source: Source) -> bool:
        line = first_line(source).lower()
        is_other = (
            not source.puzzle
            and (whole := re.fullmatch(opening + _AFTER_KIND, line))
            and not re.match(body, whole[3])
        )
        return bool(re.match(rf"{opening}(?![a-z])", line)) and not is_other

    def read_line(line: str) -> Puzzle:
        if not (match := re.fullmatch(opening + _AFTER_KIND, line.lower())):
            raise InputError(f"a puzz.link URL ends in ?{names[0]}/WIDTH/HEIGHT/CLUES; got {excerpt(line)}")
        width, height = parse_number("the width", match[1]), parse_number("the height", match[2])
        if match[3].endswith("."):  # a clue, or else a full stop
            with suppress(InputError):
                return read((height, width), match[3][:-1])
            with suppress(InputError):
                return read((height, width), match[3])
        return read((height, width), match[3].rstrip("."))

    def write_line(puzzle: Puzzle) -> bytes:
        (height, width), body = write(puzzle)
        return join_lines(f"{_PLAYER}?{names[0]}/{width}/{height}/{body}" + "/" * body.endswith("."))

    holds = frozenset({"given"})
    return Format("url", (".url",), write_line, detect, partial(each_line, read_line), holds, one_line=True)
