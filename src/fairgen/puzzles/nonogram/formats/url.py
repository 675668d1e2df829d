"""A puzz.link URL. Each line has a slot for every block that it could hold, filled from its last block."""

import re
from collections.abc import Iterator
from functools import partial
from itertools import groupby, islice

from fairgen import InputError, Puzzle, Source
from fairgen.kit import each_line, excerpt, first_line, join_lines, parse_number
from fairgen.puzzles.nonogram.formats import pzprv
from fairgen.puzzles.nonogram.formats.building import Kind, from_clues, margins_of, parse_clue
from fairgen.puzzles.nonogram.lines import Clue
from fairgen.puzzles.nonogram.solver import Margins

_PLAYER = "https://puzz.link/p"
_URL = re.compile(r"[^?]*\?nonogram(?:_edit|_play)?/(?:v:[^/]*/)?([^/]*)/([^/]*)/([^/&#]*)(?:[/&#]\S*)?")
_TOKEN = re.compile(r"(?P<block>[0-9a-f]|-[0-9a-f]{2})|(?P<run>[g-z])|.")
_RUNS = "ghijklmnopqrstuvwxyz"  # 1 to 20 empty slots


def detect(source: Source) -> bool:
    return bool(re.match(r"[^\s<?]*\?nonogram", first_line(source).lower())) or pzprv.detect(source)


def read(kind: Kind, source: Source) -> Iterator[Puzzle]:
    return (
        iter([pzprv.read(kind, source)])
        if pzprv.detect(source)
        else each_line(partial(_read_url, kind), source)
    )


def _read_url(kind: Kind, line: str) -> Puzzle:
    if not (match := _URL.fullmatch(line.lower())):
        raise InputError(f"a puzz.link URL ends in ?nonogram/WIDTH/HEIGHT/CLUES; got {excerpt(line)}")
    width, height = parse_number("the width", match[1]), parse_number("the height", match[2])
    split = width * _room(height)
    total = split + height * _room(width)
    slots = list(islice(_parse_slots(match[3]), total + 1))
    if len(slots) != total:
        fault = f"are cut short: they fill {len(slots)} of" if len(slots) < total else "run past"
        raise InputError(f"the clues {fault} the {total} slots that {width}x{height} has")
    return from_clues(kind, Margins(_margin(slots[split:], width), _margin(slots[:split], height)))


def write(puzzle: Puzzle) -> bytes:
    margins = margins_of(puzzle)
    width, height = len(margins.columns), len(margins.rows)
    slots = [*_slots(margins.columns, height), *_slots(margins.rows, width)]
    return join_lines(f"{_PLAYER}?nonogram/{width}/{height}/{''.join(_spell_slots(slots))}")


def _room(size: int) -> int:
    return (size + 1) // 2


def _parse_slots(text: str) -> Iterator[int]:
    """Each slot's block, or 0 if it is empty."""
    for token in _TOKEN.finditer(text):
        if token["block"]:
            yield int(token[0].lstrip("-"), 16)
        elif token["run"]:
            yield from [0] * (_RUNS.index(token[0]) + 1)
        else:
            raise InputError(f"the clues cannot be read from {excerpt(text[token.start() :])} on")


def _margin(slots: list[int], size: int) -> tuple[Clue, ...]:
    lines = (slots[start : start + _room(size)] for start in range(0, len(slots), _room(size)))
    return tuple(parse_clue([str(block) for block in reversed(line) if block], size) for line in lines)


def _slots(margin: tuple[Clue, ...], size: int) -> Iterator[int]:
    for clue in margin:
        yield from reversed(clue)
        yield from [0] * (_room(size) - len(clue))


def _spell_slots(slots: list[int]) -> Iterator[str]:
    for is_block, group in groupby(slots, bool):
        if is_block:
            yield from (f"{block:x}" if block < 16 else f"-{block:x}" for block in group)
        else:
            whole, rest = divmod(len(list(group)), len(_RUNS))
            yield _RUNS[-1] * whole + (_RUNS[rest - 1] if rest else "")
