"""Numbers with runs of blanks between them, as puzz.link and Simon Tatham's IDs spell a grid."""

import re
from collections.abc import Callable, Iterable, Iterator
from itertools import groupby, islice
from string import ascii_lowercase

import numpy as np
from numpy.typing import ArrayLike

from fairgen.core.board import UNKNOWN, Grid
from fairgen.core.errors import InputError
from fairgen.core.formats import excerpt

NO_NUMBER = 5
_LINK_RUNS = ascii_lowercase[6:]
_LINK_TOKEN = re.compile(r"(?P<number>[0-9a-f]|-[0-9a-f]{2})|(?P<run>[g-z])|.")
_SHORT_TOKEN = re.compile(r"(?P<number>[0-9a-e.])|(?P<run>[g-z])|.")
_ID_TOKEN = re.compile(r"_?(?P<number>[0-9]{1,3})|(?P<run>[a-z])|.")


def parse_link(text: str, shape: tuple[int, int], values: range) -> Grid:
    """The grid in a puzz.link body, with UNKNOWN for a blank. Its numbers must be among `values`."""
    return grid_of(numbers_in_link(text), shape, values)


def numbers_in_link(text: str) -> Iterator[int]:
    """A hex digit is a number, or - and two. The letters from g are 1 to 20 blanks, each UNKNOWN."""
    return _parse(text, _LINK_TOKEN, _from_hex, _LINK_RUNS)


def spell_link(numbers: ArrayLike) -> str:
    return "".join(_spell(numbers, lambda n: f"{n:x}" if n < 16 else f"-{n:x}", "", _LINK_RUNS))


def parse_short_link(text: str, cells: int) -> Iterator[int]:
    """For numbers up to 4. A hex digit is one, plus 5 for each blank that follows it, up to two.

    Those blanks may lie past the last of the `cells`. A dot is a clue with no number, and gives NO_NUMBER.
    """
    count = 0
    for number in _parse(text, _SHORT_TOKEN, _from_hex, _LINK_RUNS):
        blanks, value = {UNKNOWN: (0, UNKNOWN), 15: (0, NO_NUMBER)}.get(number) or divmod(number, 5)
        yield from [value, *[UNKNOWN] * min(blanks, cells - count - 1)]
        count += 1 + blanks


def spell_short_link(numbers: ArrayLike) -> str:
    """With a dot for NO_NUMBER."""
    text = "".join(" " if number == UNKNOWN else "01234."[number] for number in np.ravel(numbers).tolist())
    text = re.sub(r"(\d)( {0,2})", lambda run: f"{int(run[1]) + 5 * len(run[2]):x}", text)
    return re.sub(" {1,20}", lambda run: _LINK_RUNS[len(run[0]) - 1], text)


def parse_id(text: str, shape: tuple[int, int], values: range) -> Grid:
    """Numbers are decimal, with _ between two. The letters from a are 1 to 26 blanks, each UNKNOWN."""
    return grid_of(_parse(text, _ID_TOKEN, int, ascii_lowercase), shape, values)


def spell_id(numbers: ArrayLike) -> str:
    return "".join(_spell(numbers, str, "_", ascii_lowercase))


def parse_symbols(text: str, symbols: str) -> Iterator[int]:
    """Like `parse_id`, where each number is one of the `symbols`."""
    tokens = re.compile(f"(?P<number>[{symbols}])|(?P<run>[a-z])|.")
    return _parse(text, tokens, symbols.index, ascii_lowercase)


def spell_symbols(numbers: ArrayLike, symbols: str) -> str:
    return "".join(_spell(numbers, symbols.__getitem__, "", ascii_lowercase))


def filling(numbers: Iterable[int], count: int, places: str, shape: tuple[int, int]) -> list[int]:
    """The numbers, provided that there is one for each of the `count` places of a board of this shape."""
    taken, (height, width) = list(islice(numbers, count + 1)), shape
    if len(taken) != count:
        fault = f"are cut short: they fill {len(taken)} of" if len(taken) < count else "run past"
        raise InputError(f"the clues {fault} the {count} {places} that {width}x{height} has")
    return taken


def grid_of(numbers: Iterable[int], shape: tuple[int, int], values: range) -> Grid:
    """Numbers in reading order, provided that they fill the grid, and each is UNKNOWN or among `values`."""
    height, width = shape
    cells = filling(numbers, height * width, "cells", shape)
    for number in sorted(set(cells).difference(values, [UNKNOWN])):
        raise InputError(
            f"a number in this {width}x{height} grid is from {values[0]} to {values[-1]}; got {number}"
        )
    return np.array(cells, np.int8).reshape(shape)


def _from_hex(text: str) -> int:
    return int(text.lstrip("-").replace(".", "f"), 16)


def _parse(text: str, tokens: re.Pattern[str], number: Callable[[str], int], runs: str) -> Iterator[int]:
    for token in tokens.finditer(text):
        if token["number"]:
            yield number(token["number"])
        elif token["run"]:
            yield from [UNKNOWN] * (runs.index(token[0]) + 1)
        else:
            raise InputError(f"the clues cannot be read from {excerpt(text[token.start() :])} on")


def _spell(numbers: ArrayLike, spell: Callable[[int], str], between: str, runs: str) -> Iterator[str]:
    for is_blank, group in groupby(np.ravel(numbers).tolist(), lambda number: number == UNKNOWN):
        if is_blank:
            whole, rest = divmod(len(list(group)), len(runs))
            yield runs[-1] * whole + (runs[rest - 1] if rest else "")
        else:
            yield between.join(map(spell, group))
