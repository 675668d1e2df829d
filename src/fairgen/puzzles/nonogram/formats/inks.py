"""What the formats that have colour share: from the colours that a file names to a puzzle of either kind."""

from collections.abc import Iterable, Mapping, Sequence
from typing import NamedTuple, TypeAlias

from fairgen import Puzzle, Source
from fairgen.kit import MAX_SIDE, located, parse_number
from fairgen.puzzles.nonogram.formats.building import Kind, colour_error, from_clues, require_room
from fairgen.puzzles.nonogram.lines import FILLED, Block, Blocks
from fairgen.puzzles.nonogram.palettes import MOST_COLOURS, USUAL, Palette, parse_colour
from fairgen.puzzles.nonogram.solver import Margins

Written: TypeAlias = tuple[int, Sequence[tuple[str, str]]]
"""A clue as a file has it: the number of its line, and each block's length and the name of its colour."""


class Kinds(NamedTuple):
    """The classes whose puzzles a reader makes. With no class for colour, it refuses colour."""

    plain: Kind
    coloured: Kind | None = None


class Inks:
    """The colours of a file's blocks, as values. Whatever a lone colour is called, it is black."""

    def __init__(
        self, kinds: Kinds, source: Source, used: Mapping[str, int], declared: Mapping[str, tuple[int, str]]
    ) -> None:
        """Both go by name: `used` has the line where each first appears, `declared` a line and hex digits."""
        self._kinds, self._source = kinds, source
        self.values, self.palette = dict.fromkeys(used, FILLED), Palette()
        if len(used) < 2:
            return
        lines = sorted(used.values())
        if kinds.coloured is None:
            raise source.error(colour_error(f"its blocks have {len(used)} colours"), lines[1])
        if len(used) > MOST_COLOURS:
            raise source.error(f"a puzzle has at most {MOST_COLOURS} colours; got {len(used)}", lines[-1])
        names = [*dict.fromkeys([*declared, *sorted(used)])]
        names = names if len(names) <= MOST_COLOURS else [name for name in names if name in used]
        colours = {}
        for name in filter(declared.__contains__, names):
            with located(source, declared[name][0]):
                colours[name] = parse_colour(declared[name][1])
        spare = (colour for colour in USUAL if colour not in colours.values())
        self.values = {name: value for value, name in enumerate(names, 1)}
        self.palette = tuple(colours.get(name) or next(spare) for name in names)

    def margin(self, clues: Iterable[Written], size: int) -> tuple[Blocks, ...]:
        """The clues of lines of `size` cells."""
        margin = []
        for line, words in clues:
            with located(self._source, line):
                blocks = tuple(
                    Block(parse_number("a block", length), self.values[name])
                    for length, name in words[: MAX_SIDE + 1]
                )
                require_room(blocks, " ".join(length for length, _ in words), size)
            margin.append(blocks)
        return tuple(margin)

    def puzzle(self, rows: tuple[Blocks, ...], columns: tuple[Blocks, ...]) -> Puzzle:
        if not (self.palette and self._kinds.coloured):
            left, top = (tuple(tuple(size for size, _ in clue) for clue in each) for each in (rows, columns))
            return from_clues(self._kinds.plain, Margins(left, top))
        palette = dict(zip(self.values, self.palette, strict=True))
        return from_clues(self._kinds.coloured, Margins(rows, columns, colours=len(palette)), palette=palette)


def first_uses(clues: Iterable[Written]) -> dict[str, int]:
    return {name: line for line, words in sorted(clues, reverse=True) for _, name in words}
