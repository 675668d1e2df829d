"""What the page needs to play a grid of marks, which it knows by its scene, its values and its rules."""

import json
from collections.abc import Sequence
from dataclasses import replace
from typing import Any

import numpy as np
from fastapi import APIRouter, Response

from fairgen.constraints import ConstraintSolver
from fairgen.core.board import UNKNOWN, cells_of
from fairgen.core.errors import InputError
from fairgen.core.places import counting_from, first_for_players
from fairgen.core.puzzle import Puzzle
from fairgen.core.scene import SIDES, Square, TidyScene
from fairgen.core.tidying import tidy
from fairgen.puzzles.bridges import Bridges
from fairgen.puzzles.nonogram import ColourNonogram, Nonogram
from fairgen.puzzles.slitherlink import Slitherlink
from fairgen.puzzles.sudoku import Sudoku
from fairgen.reasoning.assessment import require_start
from fairgen.reasoning.hints import real_position
from fairgen.reasoning.solving import solution_of, solved, values_of
from fairgen.render.scenes import scene_of
from fairgen.storage.record import parse_rows
from fairgen.web import routes
from fairgen.web.bodies import Body, HintBody, Input
from fairgen.web.catalogue import contained
from fairgen.web.page.rules import rules_of, total_of
from fairgen.web.refusals import GuardedRoute
from fairgen.web.routes import Served, load_input

router = APIRouter(route_class=GuardedRoute)

# Those in which a mark changes only its own square.
_PLAIN_SCENES = [kind.scene for kind in (Nonogram, ColourNonogram, Sudoku, Slitherlink, Bridges)]


class SetupBody(Body):
    input: Input


class SceneBody(SetupBody):
    marks: list[list[int]]


@router.post("/{puzzle}/setup")
def setup(kind: Served, body: SetupBody) -> Response:
    """The first scene, the cells behind it, a key for each value that a cell may take, and the rules."""
    puzzle = solved(load_input(kind, body.input))
    require_start(puzzle)
    scene, values = scene_of(puzzle), values_of(puzzle)
    if scene.shape != puzzle.shape:
        raise InputError(f"{kind.name} does not draw one square for each cell, so the page cannot play it")
    answer = {
        "scene": _record(scene),
        "redraws": kind.scene not in _PLAIN_SCENES,
        "known": puzzle.first_view().known,
        "solution": solution_of(puzzle),
        "keys": [
            _key(puzzle, scene, each) | {"total": total_of(puzzle, each, len(values))} for each in values
        ],
        "rules": rules_of(puzzle),
        "declared": isinstance(kind.solver, ConstraintSolver),
    }
    return Response(json.dumps(answer, default=lambda numpy: numpy.tolist()), media_type="application/json")


@router.post("/{puzzle}/scene")
def scene(kind: Served, body: SceneBody) -> dict[str, Any]:
    """With the player's marks on it, and the clues that they have earned. Null if the kind cannot draw it."""
    puzzle = load_input(kind, body.input)
    position, claims = real_position(puzzle, parse_rows(body.marks, kind.symbols))
    with contained(f"Plugin {kind.name!r} could not draw a player's marks, which may be wrong"):
        known = np.where(position.known == UNKNOWN, claims, position.known)
        return {"scene": _record(tidy(puzzle.sampler.scene(position.clues, known)))}
    return {"scene": None}


@router.post("/{puzzle}/hint")
def hint(kind: Served, body: HintBody) -> Response:
    """As the API gives it, but with rows and columns numbered as on the page's rulers."""
    with counting_from(first_for_players(kind.solver)):
        return routes.hint(kind, body)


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
            return replace(
                square,
                text=text,
                fill=None if square.fill == empty.fill else square.fill,
                corner="",
                ends=None,
            )
    return Square(str(value))


def _square(square: Square) -> dict[str, Any]:
    return {name: part for name, part in vars(square).items() if part}


def _record(scene: TidyScene) -> dict[str, Any]:
    def squares(rows: Sequence[Sequence[Square]]) -> list[list[dict[str, Any]]]:
        return [[*map(_square, row)] for row in rows]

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
