"""A puzz.link URL. Each line has a slot for every block that it could hold, filled from its last block."""

from collections.abc import Iterable, Iterator
from dataclasses import replace
from functools import partial

from fairgen import UNKNOWN, Format, Puzzle, Source
from fairgen.kit import link_format, spell_link
from fairgen.puzzles.nonogram.formats import pzprv
from fairgen.puzzles.nonogram.formats.building import Kind, from_clues, margins_of, parse_clue
from fairgen.puzzles.nonogram.lines import Clue
from fairgen.puzzles.nonogram.solver import Margins
from fairgen.storage.peers.codecs import filling, numbers_in_link


def format_for(kind: Kind) -> Format:
    """It also reads the files that the site saves."""
    link = link_format(["nonogram"], partial(_read, kind), _write)

    def read(source: Source) -> Iterable[Puzzle]:
        return [pzprv.read(kind, source)] if pzprv.detect(source) else link.read(source)

    def detect(source: Source) -> bool | str:
        return link.detect(source) or pzprv.detect(source)

    return replace(link, detect=detect, read=read, holds=frozenset())


def _read(kind: Kind, shape: tuple[int, int], body: str) -> Puzzle:
    height, width = shape
    split = width * _room(height)
    numbers = numbers_in_link(body.partition("/")[0])
    slots = filling(numbers, split + height * _room(width), "slots", shape)
    return from_clues(kind, Margins(_margin(slots[split:], width), _margin(slots[:split], height)))


def _write(puzzle: Puzzle) -> tuple[tuple[int, int], str]:
    margins = margins_of(puzzle)
    width, height = len(margins.columns), len(margins.rows)
    return (height, width), spell_link([*_slots(margins.columns, height), *_slots(margins.rows, width)])


def _room(size: int) -> int:
    return (size + 1) // 2


def _margin(slots: list[int], size: int) -> tuple[Clue, ...]:
    lines = (slots[start : start + _room(size)] for start in range(0, len(slots), _room(size)))
    return tuple(parse_clue([str(block) for block in reversed(line) if block > 0], size) for line in lines)


def _slots(margin: tuple[Clue, ...], size: int) -> Iterator[int]:
    for clue in margin:
        yield from reversed(clue)
        yield from [UNKNOWN] * (_room(size) - len(clue))
