"""What the page needs to play a board. It knows a grid of marks by its scene, its values and its rules."""

import json
from collections.abc import Sequence
from dataclasses import asdict, replace
from typing import Any

import numpy as np

from fairgen.core.board import UNKNOWN
from fairgen.core.cells import cells_of
from fairgen.core.errors import InputError
from fairgen.core.places import first_for_players
from fairgen.core.puzzle import Puzzle
from fairgen.core.sampler import Kind
from fairgen.core.scene import SIDES, Scene, Square, TidyScene
from fairgen.core.tidying import tidy
from fairgen.puzzles.bridges import Bridges
from fairgen.puzzles.minesweeper.field import Minefield
from fairgen.puzzles.minesweeper.variants import MINEFIELDS
from fairgen.puzzles.nonogram import ColourNonogram, Nonogram
from fairgen.puzzles.slitherlink import Slitherlink
from fairgen.puzzles.sudoku import Sudoku
from fairgen.reasoning.assessment import require_start
from fairgen.reasoning.solving import solution_of, values_of
from fairgen.render.scenes import scene_of
from fairgen.web.faults import contained
from fairgen.web.rules import rules_of, total_of

LONGEST_SIDE = 60

# Those in which a mark changes only its own square.
_PLAIN_SCENES = [kind.scene for kind in (Nonogram, ColourNonogram, Sudoku, Slitherlink, Bridges)]


def traits_of(kind: Kind) -> dict[str, Any]:
    """The number of the first row, and how a minefield is played. Any other's rules come with its scenes."""
    traits: dict[str, Any] = {"first": first_for_players(kind.solver)}
    if issubclass(kind, Minefield) and kind in MINEFIELDS:
        traits |= {"rules": kind._rules, **asdict(kind._neighbourhood)}
    return traits


def setup_of(puzzle: Puzzle) -> dict[str, Any]:
    """The first scene, the cells behind it, a key for each value that a cell may take, and the rules."""
    require_start(puzzle)
    kind, scene, values = type(puzzle.sampler), scene_of(puzzle), values_of(puzzle)
    if scene.shape != puzzle.shape:
        raise InputError(f"{kind.name} does not draw one square for each cell, so the page cannot play it")
    return {
        "scene": scene_record(scene),
        "redraws": kind.scene not in _PLAIN_SCENES,
        "known": puzzle.first_view().known,
        "solution": solution_of(puzzle),
        "keys": [
            _key(puzzle, scene, each) | {"total": total_of(puzzle, each, len(values))} for each in values
        ],
        "rules": rules_of(puzzle),
        "declared": kind.solver._is_declared,
    }


def to_json(data: object) -> bytes:
    return json.dumps(data, separators=(",", ":"), default=lambda numpy: numpy.tolist()).encode()


def _key(puzzle: Puzzle, first: TidyScene, value: int) -> dict[str, Any]:
    """How a value looks, and whether a player must mark it to finish."""
    sampler, face = puzzle.sampler, _face(puzzle, first, value)
    reveals = value in sampler.reveals
    is_bare = face.look in ("plain", "blank") and not (face.text or face.fill or reveals)
    return {
        "value": value,
        "word": sampler.words[value] if value < len(sampler.words) else face.text or str(value),
        "face": _square(face),
        "bare": is_bare,
        "reveals": reveals,
        "needed": reveals if sampler.reveals else not is_bare,
    }


def _face(puzzle: Puzzle, first: TidyScene, value: int) -> Square:
    """What the value adds to an empty square."""
    position = puzzle.first_view()
    for row, column in cells_of(position.known == UNKNOWN)[:1]:
        known, empty = position.known.copy(), first.squares[row][column]
        known[row, column] = value
        with contained(f"Plugin {puzzle.sampler.name!r} could not draw the value {value}"):
            square = tidy(puzzle.sampler.scene(position.clues, known)).squares[row][column]
            text = square.mark or ("" if square.text == empty.text else square.text)
            fill = None if square.fill == empty.fill else square.fill
            return replace(square, text=text, fill=fill, corner="", ends=None)
    return Square(str(value))


def _square(square: Square) -> dict[str, Any]:
    return {name: part for name, part in vars(square).items() if part}


def scene_record(drawn: Scene) -> dict[str, Any]:
    def squares(rows: Sequence[Sequence[Square]]) -> list[list[dict[str, Any]]]:
        return [[*map(_square, row)] for row in rows]

    scene = tidy(drawn)
    return {
        "squares": squares(scene.squares),
        **dict(zip(SIDES, map(squares, scene.margins), strict=True)),
        "lattice": scene.lattice,
        "grid": scene.grid,
        "box": scene.box,
        "regions": scene.regions,
        "signs": [[*np.ravel(pair).tolist(), sign] for pair, sign in scene.signs.items()],
        "rules": scene.rules,
    }
