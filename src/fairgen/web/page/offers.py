"""What a player may choose from, in plain words, and the requests that a choice comes to."""

from functools import cache
from typing import Any, Literal

from fastapi import APIRouter, Request, Response
from pydantic import Field

from fairgen.core.errors import InputError
from fairgen.core.grades import grade_of, span_of
from fairgen.core.kinds import heading_of
from fairgen.core.levels import choose_level, plain_levels
from fairgen.core.parameters import sampler_from
from fairgen.core.sampler import Kind
from fairgen.core.shortcuts import has
from fairgen.generating.methods import default_method, methods_of
from fairgen.puzzles.minesweeper import Minesweeper
from fairgen.puzzles.minesweeper.variants import MINEFIELDS
from fairgen.render.shapes import Sheet
from fairgen.render.svg import svg_of
from fairgen.render.thumbnail import thumbnail
from fairgen.web.bodies import Body
from fairgen.web.caps import CAPS
from fairgen.web.catalogue import describe
from fairgen.web.faults import contained
from fairgen.web.page.labels import label_of
from fairgen.web.refusals import GuardedRoute
from fairgen.web.routes import Served
from fairgen.web.setups import traits_of

router = APIRouter(route_class=GuardedRoute)

_OFTEN = 3
_ONLY_AT_THE_END = {"count", "regions"}  # rules that hardly come twice in a game


class PlanBody(Body):
    preset: str | None = None
    params: dict[str, Any] = Field({})
    grade: str | None = None
    level: str | None = None
    need: Literal["maybe", "once", "often"] = "maybe"


@router.get("/offers")
def offers(request: Request) -> dict[str, Any]:
    """Each kind that has a scene."""
    found = {}
    for name, kind in request.app.state.kinds.items():
        if has(kind, "scene"):
            with contained(f"Not on the page: plugin {name!r} cannot be described"):
                found[name] = _offer(kind)
    return {"puzzles": found, "caps": CAPS}


@router.get("/{puzzle}/picture.svg")
def picture(kind: Served) -> Response:
    return Response(_picture(kind), media_type="image/svg+xml", headers={"Cache-Control": "no-cache"})


@router.post("/{puzzle}/plan")
def plan(kind: Served, body: PlanBody) -> dict[str, Any]:
    """The parameters in full, and the bodies for `generate` to try until one gives a fair board."""
    sampler, level = sampler_from(kind, body.params, body.preset), choose_level(kind.solver, body.level)
    if body.need not in _needs(kind, level):
        raise InputError(f"level {level} cannot be needed {body.need}")
    requests: list[dict[str, Any]] = [{} if body.need == "maybe" else {"min_level": level}]
    if body.grade:
        least, level = span_of(sampler, body.grade)
        # A dear level's own budget can be spent in a blink, and a player will wait for longer than that.
        more = {} if level in plain_levels(kind.solver) else {"attempts": min(sampler.budget, CAPS.attempts)}
        requests = [{"min_level": least, **more}]
    if body.need == "often":
        requests = [{"bands": {_new_rules(kind, level)[0]: [_OFTEN, None]}, "method": "steer"}]
    elif "walk" in methods_of(kind) and default_method(kind, is_ramp=False) == "reject":
        requests.append(requests[0] | {"method": "walk"})
    asked = {"preset": body.preset, "params": body.params, "level": level}
    return {"params": sampler.params, "requests": [asked | each for each in requests]}


def levels_of(kind: Kind) -> dict[str, dict[str, Any]]:
    """Each level's name and grade for a player, and how much a board can be asked to need it."""
    return {
        level: {
            "label": label_of(kind, level),
            "grade": grade_of(kind.solver, level).capitalize(),
            "needs": _needs(kind, level),
        }
        for level in kind.solver.levels
    }


def _offer(kind: Kind) -> dict[str, Any]:
    offer = describe(kind).model_dump() | {"label": heading_of(kind), "levels": levels_of(kind)}
    return offer | traits_of(kind) | ({"classics": _classics()} if kind in MINEFIELDS else {})


@cache
def _picture(kind: Kind) -> str:
    with contained(f"Plugin {kind.name!r} has no picture"):
        return svg_of(thumbnail(kind))
    return svg_of(Sheet(1, 1, ()))


def _classics() -> list[dict[str, Any]]:
    """The presets that have a size, each with the preset of a density that gives its mines, if one does."""
    densities = [name for name, preset in Minesweeper.presets.items() if "density" in preset]
    classics = []
    for name, preset in Minesweeper.presets.items():
        if name not in densities:
            size = {"width": preset["width"], "height": preset["height"]}
            alike = (each for each in densities if Minesweeper.preset(each, **size).mines == preset["mines"])
            classics.append({"label": name.capitalize(), **preset, "density": next(alike, None)})
    return classics


def _needs(kind: Kind, level: str) -> list[str]:
    rules = _new_rules(kind, level)
    if not rules:
        return ["maybe"]
    recurs = len(rules) == 1 and rules[0] not in {*_ONLY_AT_THE_END, *kind.metrics}
    return ["maybe", "once", *["often"] * (recurs and "steer" in methods_of(kind))]


def _new_rules(kind: Kind, level: str) -> list[str]:
    """Those that it adds to the level before. The first level has none before it."""
    levels = kind.solver.levels
    before = list(levels)[max(0, list(levels).index(level) - 1)]
    return [rule for rule in levels[level] if rule not in levels[before]]
