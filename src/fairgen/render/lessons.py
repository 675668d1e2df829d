"""A worked example for a book's rules page: the first hints on a small puzzle of the same kind."""

from collections.abc import Iterator
from dataclasses import replace
from itertools import chain
from typing import NamedTuple

from fairgen.core.board import UNKNOWN, Cell, Grid
from fairgen.core.places import counting_from, first_for_players
from fairgen.core.puzzle import Puzzle
from fairgen.core.rng import Rng
from fairgen.core.scene import Square, TidyScene
from fairgen.generating.fallback import FallbackError
from fairgen.generating.generation import generate
from fairgen.reasoning.hints import hint
from fairgen.render.scenes import scene_at, scene_of
from fairgen.render.shapes import MUTED

_STEPS = 3
_FEW, _ATTEMPTS = 6, 200
_EMPTY = "\N{MULTIPLICATION SIGN}"


class Move(NamedTuple):
    """The board after a step, the cells that it decided, and why."""

    scene: TidyScene
    marked: tuple[Cell, ...]
    text: str


class Lesson(NamedTuple):
    opening: str
    steps: list[Move]
    ending: list[Move]
    """The solution, unless the puzzle is one of the book's."""


def lesson(puzzle: Puzzle, number: int) -> Lesson:
    """For the book's puzzle of this number. If its kind has no small preset, its own start is shown."""
    small = _small_one(puzzle)
    with counting_from(first := first_for_players(puzzle.sampler.solver)):
        steps = list(_moves(small or puzzle))
    ending = (
        [Move(scene_of(small, solution=True), (), "Go on in this way, until it is solved.")] if small else []
    )
    opening = "Here is a small example." if small else f"Here is how puzzle {number} begins."
    opening += f" Each step decides what is framed. Rows and columns count from {first}, at the top left."
    return Lesson(opening, steps, ending)


def _small_one(puzzle: Puzzle) -> Puzzle | None:
    """Of a few at the smallest preset, the one with most to show: the most lines, or clues in margins."""
    kind = type(puzzle.sampler)
    if not (presets := [kind.preset(name) for name in kind.presets]):
        return None
    sampler = min(presets, key=lambda each: each.draw(Rng(0)).solution.size)
    try:
        few = [generate(sampler, seed=seed, attempts=_ATTEMPTS, strict=True).puzzle for seed in range(_FEW)]
    except FallbackError:
        return None
    small = max(few, key=_what_it_shows)
    return small if scene_of(small).rules == scene_of(puzzle).rules else None


def _what_it_shows(puzzle: Puzzle) -> int:
    scene = scene_of(puzzle)
    return sum(map(len, chain(*scene.margins))) + sum(bool(square.ends) for _, square in scene.cells())


def _moves(puzzle: Puzzle) -> Iterator[Move]:
    known, has_lines = puzzle.first_view().known.copy(), scene_of(puzzle).lattice == "edges"
    legend = f" A cross marks {'where no line can go' if has_lines else 'a cell that is known to be empty'}."
    for number in range(1, _STEPS + 1):
        if (found := hint(puzzle, known)) is None:
            return
        for cell, value in found.cells.items():
            known[cell] = value
        scene = scene_at(puzzle, known)
        if scene.shape != known.shape:
            return
        crossed, text = scene if has_lines else _crossed(scene, known), f"{number}. {found.reason}"
        if crossed != scene or scene.crosses:
            text, legend = text + legend, ""
        yield Move(crossed, tuple(found.cells), text)


def _crossed(scene: TidyScene, known: Grid) -> TidyScene:
    """On paper, a cell that is known to be empty would look like one that is not known."""

    def shown(square: Square, value: int) -> Square:
        is_bare = value != UNKNOWN and square.look == "plain" and not square.text
        return replace(square, text=_EMPTY, colour=None if square.fill else MUTED) if is_bare else square

    return replace(
        scene, squares=[list(map(shown, *rows)) for rows in zip(scene.squares, known.tolist(), strict=True)]
    )
