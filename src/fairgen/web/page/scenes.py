"""What the page asks while a board is played: its setup, its scene with the marks on it, and hints."""

from typing import Any

from fastapi import APIRouter, Response

from fairgen.core.places import counting_from, first_for_players
from fairgen.core.rows import parse_rows
from fairgen.reasoning.marks import with_marks
from fairgen.reasoning.solving import solved
from fairgen.web import routes
from fairgen.web.bodies import Body, HintBody, Input
from fairgen.web.faults import contained
from fairgen.web.refusals import GuardedRoute
from fairgen.web.routes import Served, load_input
from fairgen.web.setups import scene_record, setup_of, to_json

router = APIRouter(route_class=GuardedRoute)


class SetupBody(Body):
    input: Input


class SceneBody(SetupBody):
    marks: list[list[int]]


@router.post("/{puzzle}/setup")
def setup(kind: Served, body: SetupBody) -> Response:
    return Response(to_json(setup_of(solved(load_input(kind, body.input)))), media_type="application/json")


@router.post("/{puzzle}/scene")
def scene(kind: Served, body: SceneBody) -> dict[str, Any]:
    """With the player's marks on it, and the clues that they have earned. Null if the kind cannot draw it."""
    marked = with_marks(load_input(kind, body.input), parse_rows(body.marks, kind.symbols))
    with contained(f"Plugin {kind.name!r} could not draw a player's marks, which may be wrong"):
        return {"scene": scene_record(marked.scene())}
    return {"scene": None}


@router.post("/{puzzle}/hint")
def hint(kind: Served, body: HintBody) -> Response:
    """As the API gives it, but with rows and columns numbered as on the page's rulers."""
    with counting_from(first_for_players(kind.solver)):
        return routes.hint(kind, body)
