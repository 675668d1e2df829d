"""The board URL of LlamaSweeper and others: `b` is the size and `m` the mines, five to a digit."""

import re
import warnings
from collections.abc import Iterator
from functools import partial

from fairgen import DroppedWarning, InputError, Puzzle, Source
from fairgen.kit import each_line, excerpt, first_line, join_lines, parse_number
from fairgen.puzzles.minesweeper.formats.building import (
    Kind,
    from_bits,
    from_layout,
    layout_of,
    parse_bits,
    to_digits,
)

_EDITOR = "https://llamasweeper.com/#/game/board-editor"
_LONGEST_SIDE = 100
_CLASSIC_SHAPES = {"1": (9, 9), "2": (16, 16), "3": (16, 30)}
_FIELD = re.compile(r"[?&]([bm])=([^&#]*)")


def detect(source: Source) -> bool:
    line = first_line(source).lower()
    return bool(re.match(r"[^\s<]*?[?&]([bm]|analysis)=", line))


def read(kind: Kind, source: Source) -> Iterator[Puzzle]:
    return each_line(partial(_read_url, kind), source)


def _read_url(kind: Kind, line: str) -> Puzzle:
    fields = dict(_FIELD.findall(line.lower()))
    if len(_FIELD.findall(line.lower())) > 2:
        raise InputError("this line holds more than one board: put each URL on a line of its own")
    if len(fields) < 2 and "analysis=" in line.lower():
        raise InputError("JSMinesweeper's analysis links are not read: write the position as a mine file")
    if len(fields) < 2:
        raise InputError(f"a board URL gives the size as b= and the mines as m=; got {excerpt(line)}")
    shape = _shape(fields["b"])
    return from_layout(kind, from_bits(parse_bits(fields["m"], 5, shape), shape))


def write(puzzle: Puzzle) -> bytes:
    mines = layout_of(puzzle)
    if max(mines.shape) > _LONGEST_SIDE:
        message = f"LlamaSweeper opens sides up to {_LONGEST_SIDE}, so it will refuse this link"
        warnings.warn(message, DroppedWarning, stacklevel=1)
    return join_lines(f"{_EDITOR}?b={_size(*mines.shape)}&m={to_digits(mines, 5)}")


def _shape(size: str) -> tuple[int, int]:
    if size in _CLASSIC_SHAPES:
        return _CLASSIC_SHAPES[size]
    half = len(size) // 2
    return parse_number("the height in b=", size[half:]), parse_number("the width in b=", size[:half])


def _size(height: int, width: int) -> str:
    digits = len(str(max(height, width)))
    codes = {shape: code for code, shape in _CLASSIC_SHAPES.items()}
    return codes.get((height, width), f"{width:0{digits}}{height:0{digits}}")
