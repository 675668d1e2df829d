"""What stands for each cell in plain text. All of it comes from the kind's scene."""

from collections.abc import Sequence
from contextlib import suppress
from dataclasses import replace
from functools import cached_property
from typing import Any

from fairgen.core.board import UNKNOWN, Cell, Position
from fairgen.core.cells import cells_of
from fairgen.core.errors import InputError
from fairgen.core.sampler import RejectionSampler, Sampler
from fairgen.core.scene import Square
from fairgen.core.tidying import tidy

OPEN, BARE = "?", "."

LOOKS = {
    "solid": ("#{}", "a black cell"),
    "circle": ("({})", "a circle"),
    "dot": ("+{}", "a dot"),
    "mine": ("*{}", "a mine"),
    "covered": ("^{}", "a raised cell"),
    "start": ("@{}", "the start"),
}
"""How each look wraps a cell's text, and what that means."""

_STROKES = {"plain": "xx", "solid": "-|", "double": "=H"}  # across, and down


class Signs:
    """For one position, in which a cell may take any of `values`."""

    def __init__(self, sampler: Sampler, position: Position[Any], values: Sequence[int]) -> None:
        self.sampler, self.position, self.values = sampler, position, values
        self.scene = tidy(sampler.scene(position.clues, position.known))
        self.open = cells_of(position.known == UNKNOWN)
        if sampler.reveals:  # a tile or a start is then no clue
            self.scene = replace(self.scene, squares=[[*map(_in_play, row)] for row in self.scene.squares])
        if self.scene.shape != position.known.shape:
            raise InputError(f"{sampler.name} does not draw one square for each cell, so it has no tasks")

    def square(self, cell: Cell) -> Square:
        return self.scene.squares[cell[0]][cell[1]]

    @cached_property
    def rows(self) -> list[list[str]]:
        """A sign for each cell."""
        return [
            [self._sign(square, value) for square, value in zip(*row, strict=True)]
            for row in zip(self.scene.squares, self.position.known.tolist(), strict=True)
        ]

    def of(self, value: int, cell: Cell) -> str:
        """The sign that a value has in an open cell."""
        if (ends := self.square(cell).ends) and self._has_strokes:
            return _stroke(self.samples[value].look, ends)
        return self.symbols[value]

    def shows_value(self, square: Square, value: int) -> bool:
        """Whether a known cell shows nothing but its value, as a given digit does."""
        sample = self.samples.get(value)
        return square == sample or (bool(square.corner) and replace(square, corner="") == sample)

    @cached_property
    def symbols(self) -> dict[int, str]:
        """The kind's own, or else how each value looks, or else numbers."""
        own = "" if self.sampler.symbols == RejectionSampler.symbols else self.sampler.symbols
        for signs in (
            {value: own[value : value + 1].strip() for value in self.values},
            {value: face(square) for value, square in self.samples.items()},
        ):
            if len({*signs.values()} - {"", OPEN}) == len(self.values):
                return signs
        return {value: str(value) for value in self.values}

    @cached_property
    def samples(self) -> dict[int, Square]:
        """What each value adds to an open cell. A kind that cannot draw wrong marks has none."""
        samples, values = dict[int, Square](), [] if self.sampler.reveals else [*self.values]
        with suppress(Exception):
            while self.open and (tried := dict(zip(self.open, values[len(samples) :], strict=False))):
                known = self.position.known.copy()
                for cell, value in tried.items():
                    known[cell] = value
                scene = tidy(self.sampler.scene(self.position.clues, known))
                for cell, value in tried.items():
                    samples[value] = _added(self.square(cell), scene.squares[cell[0]][cell[1]])
            return samples
        return {}

    @cached_property
    def _has_strokes(self) -> bool:
        """Whether each value draws a line in a way of its own."""
        return len(_STROKES.keys() & {each.look for each in self.samples.values()}) == len(self.values)

    def _sign(self, square: Square, value: int) -> str:
        if value == UNKNOWN:
            return OPEN
        is_written = self.samples and square.text == self.symbols.get(value)  # whatever else is around it
        return self.symbols[value] if is_written or self.shows_value(square, value) else face(square)


def _in_play(square: Square) -> Square:
    return replace(square, look="plain") if square.look in ("covered", "start") else square


def _added(before: Square, after: Square) -> Square:
    """Less whatever the cell had while it was open."""
    parts = "text", "look", "colour", "fill", "mark"
    changed = {part: new for part in parts if (new := getattr(after, part)) != getattr(before, part)}
    return Square(**changed, ends=after.ends)


def face(square: Square) -> str:
    """What is on it, as one word. A cell in a colour that has a letter goes by that."""
    text = "_".join(square.text.split()).replace(OPEN, f"'{OPEN}'")
    if square.ends and square.look in _STROKES:
        return _stroke(square.look, square.ends) + text
    if square.mark:
        return text.removesuffix(square.mark) + square.mark
    return LOOKS[square.look][0].format(text) if square.look in LOOKS else text or BARE


def _stroke(look: str, ends: tuple[Cell, Cell]) -> str:
    return _STROKES[look][ends[0][0] < ends[1][0]]


def as_lines(rows: Sequence[Sequence[str]], is_staggered: bool = False) -> str:
    """In even columns. Hexagons have their odd rows half a cell to the right."""
    size = max(len(sign) for row in rows for sign in row)
    lines = [" ".join([sign.rjust(size) for sign in row]) for row in rows]
    return "\n".join(" " * (at % 2 * is_staggered * (size + 1) // 2) + line for at, line in enumerate(lines))
