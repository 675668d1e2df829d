"""All of the usual formats at once, for a puzzle that is a grid with some small numbers in it."""

import re
from collections.abc import Callable, Iterable, Sequence
from string import digits

from fairgen.core.board import UNKNOWN, Grid
from fairgen.core.errors import InputError
from fairgen.core.formats import Format, excerpt
from fairgen.core.puzzle import Puzzle, size_of
from fairgen.storage.peers import codecs
from fairgen.storage.peers.links import link_format
from fairgen.storage.peers.tatham import id_format
from fairgen.storage.shapes.typed import typed_format

_HOW_IT_WAS_MADE = r"[beis]\d+|d\w"  # the parameters of an ID that change no rule


def number_formats(
    name: str,
    values: range,
    make: Callable[[Grid], Puzzle],
    *,
    links: Sequence[str],
    game: str,
    pattern: str,
    variant: str = "",
) -> list[Format]:
    """The formats "grid", "url" and "tatham" of the kind with this `name`.

    Of the game's IDs, it reads those with that `variant` after the size.
    The kind's clues are the numbers, or on a doubled lattice have them in their squares.
    Where the `values` end at 5, that stands for a clue with no number. Otherwise a link's "?" is a blank.
    """
    is_short = values[-1] <= codecs.NO_NUMBER
    symbols, unnumbered = ("01234B", values[-1]) if values[-1] == codecs.NO_NUMBER else (digits, UNKNOWN)

    def made(size: tuple[int, int], numbers: Iterable[int]) -> Puzzle:
        return make(codecs.grid_of(numbers, size, values))

    def read_link(size: tuple[int, int], body: str) -> Puzzle:
        if not is_short:
            return made(size, codecs.numbers_in_link(body))
        numbers = codecs.parse_short_link(body, size[0] * size[1])
        return made(size, (unnumbered if each == codecs.NO_NUMBER else each for each in numbers))

    def write_link(puzzle: Puzzle) -> tuple[tuple[int, ...], str]:
        numbers = _numbers_of(puzzle)
        return numbers.shape, (codecs.spell_short_link if is_short else codecs.spell_link)(numbers)

    def read_id(params: str, body: str) -> Puzzle:
        size = re.fullmatch(rf"(\d{{1,3}})x(\d{{1,3}})(?:{variant})?", re.sub(_HOW_IT_WAS_MADE, "", params))
        if not size:
            raise InputError(f"only the usual {game} is read, as in 7x7{variant}; got {excerpt(params)}")
        return made((int(size[2]), int(size[1])), codecs.parse_symbols(body, symbols))

    def write_id(puzzle: Puzzle) -> tuple[str, str]:
        height, width = (numbers := _numbers_of(puzzle)).shape
        return f"{width}x{height}{variant}", codecs.spell_symbols(numbers, symbols)

    typed = {symbols[value].replace("B", "#"): value for value in values}
    return [
        typed_format(name, typed, make, _numbers_of),
        link_format(links, read_link, write_link),
        id_format(game, pattern, read_id, write_id),
    ]


def _numbers_of(puzzle: Puzzle) -> Grid:
    clues: Grid = puzzle.first_view().clues
    return clues if size_of(puzzle) == clues.shape else clues[1::2, 1::2]
