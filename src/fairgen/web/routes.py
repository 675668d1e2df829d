"""The JSON routes. Each one parses, calls the library and answers; none keeps any state."""

import math
from collections.abc import Mapping
from typing import Annotated, Any

from fastapi import APIRouter, Depends, HTTPException, Request, Response
from fastapi.responses import JSONResponse

import fairgen
from fairgen.core.errors import InputError
from fairgen.core.levels import plain_levels
from fairgen.core.parameters import sampler_from
from fairgen.core.places import places_of
from fairgen.core.puzzle import as_puzzle, size_of
from fairgen.core.rows import parse_rows
from fairgen.core.sampler import Kind, Sampler
from fairgen.core.stopping import checkpoint
from fairgen.generating.seeds import choose_origin, choose_series
from fairgen.generating.settings import Settings, make_ramp, make_request
from fairgen.puzzles import minesweeper
from fairgen.puzzles.minesweeper.variants import MINEFIELDS
from fairgen.reasoning.assessment import verdict_on
from fairgen.storage.schema import Record
from fairgen.storage.writing import json_line, puzzle_record
from fairgen.web import bodies
from fairgen.web.caps import CAPS, refuse_future, refuse_large, watched
from fairgen.web.catalogue import describe
from fairgen.web.refusals import GuardedRoute

_SECONDS_FOR_A_RECORD = 2  # after a search that has used all its time

router = APIRouter(
    prefix="/api",
    route_class=GuardedRoute,
    responses={"4XX": {"model": bodies.Error, "description": "A bad request"}},
    generate_unique_id_function=lambda route: route.name,
)


async def _served(puzzle: str, request: Request) -> Kind:
    served: Mapping[str, Kind] = request.app.state.kinds
    if puzzle not in served:
        raise HTTPException(404, f"no puzzle is called {puzzle!r}; this server has {', '.join(served)}")
    return served[puzzle]


Served = Annotated[Kind, Depends(_served)]


@router.get("/puzzles")
def puzzles(request: Request) -> bodies.Catalogue:
    """Every kind of puzzle on this server, and the caps on a request."""
    served = request.app.state.kinds
    return bodies.Catalogue(puzzles={name: describe(kind) for name, kind in served.items()}, caps=CAPS)


@router.post("/{puzzle}/generate", response_model=bodies.Generated)
def generate(kind: Served, body: bodies.GenerateBody, http: Request) -> JSONResponse:
    """A new board. If the budget or the time runs out, the best one found, with `missed` set."""
    http.state.watch.seconds = CAPS.seconds + _SECONDS_FOR_A_RECORD
    checkpoint()
    sampler = sampler_from(kind, body.params, body.preset)
    if bool(body.ramp) != (body.count is not None) or body.index >= (body.count or math.inf):
        raise InputError("ramp and count go together, and index must then be below count")
    if body.count:
        origin = choose_series(sampler, body.seed, body.daily, body.count, served=True)(body.index)
    else:
        origin = choose_origin(sampler, body.seed, body.daily, body.index, served=True)
    refuse_future(origin.seed)
    # Only a board shows its size: a plugin may call its parameters anything.
    first = sampler._candidate(origin.key(sampler), 0)  # which the search will not draw again
    refuse_large(places_of(kind.solver).size(first.solution.shape))
    settings = body.model_dump(include={*Settings.__annotations__}, exclude_unset=True)
    if body.count:  # one board of a ramp
        request = make_request(sampler, **settings, ramp=make_ramp(body.ramp, body.count)).at(body.index)
        settings |= {"bands": request.bands, "method": request.method}
    settings |= {"seed": origin.seed, "index": origin.index, "timeout": CAPS.seconds}
    record = new_record(sampler, **settings)
    if body.format == "task" and record["fair"]:
        record |= fairgen.to_task(fairgen.parse(record, kind)[0])
    return JSONResponse(record)


def new_record(sampler: Sampler, **settings: Any) -> dict[str, Any]:
    """A fallback says so in its record, and not in the server's log."""
    try:
        return fairgen.generate(sampler, strict=True, **settings).record()
    except fairgen.FallbackError as fallback:
        return {**fallback.result.record(), "shortfall": str(fallback)}


@router.post("/{puzzle}/check", response_model=bodies.Report)
def check(kind: Served, body: bodies.CheckBody) -> JSONResponse:
    """Whether the rules of a level clear this puzzle, and with `exact` whether any logic does."""
    puzzle = load_input(kind, body.input, body.start, filled=body.filled, rows=body.rows, mines=body.mines)
    return JSONResponse(fairgen.check(puzzle, level=body.level, exact=body.exact).record() | _notes(puzzle))


@router.post("/{puzzle}/hint", response_model=bodies.Hinted)
def hint(kind: Served, body: bodies.HintBody) -> JSONResponse:
    """A mistake among the marks if one can be shown, else the simplest next deduction."""
    marks = None if body.marks is None else parse_rows(body.marks, kind.symbols, "?")
    if marks is not None and marks.max() >= len(kind.symbols):
        raise InputError(f"a mark is from 0 to {len(kind.symbols) - 1}, or -1 for none; got {marks.max()}")
    puzzle = load_input(kind, body.input, body.start, filled=body.filled, rows=body.rows, mines=body.mines)
    found = fairgen.hint(puzzle, marks, level=body.level)
    verdict = verdict_on(puzzle, dear=True)
    return JSONResponse({"hint": found and found.record(), **verdict.record(), **_notes(puzzle)})


@router.post("/{puzzle}/decode", response_model=Record)
def decode(kind: Served, body: bodies.DecodeBody) -> Response:
    """The record of an existing board. An ID holds no level, so by default any level may clear it."""
    loaded = load_input(kind, body.input, filled=body.filled, rows=body.rows)
    level = body.level or loaded.level
    if not level:
        plain, needed = plain_levels(kind.solver), verdict_on(loaded, dear=True).level
        level = plain[-1] if needed in plain else needed
    return Response(json_line(puzzle_record(as_puzzle(loaded, level))), media_type="application/json")


def _add_review(kind: Kind) -> None:
    name = kind.name.replace("minesweeper", "review").replace("-", "_")

    async def served(request: Request) -> None:
        await _served(kind.name, request)

    path, checks = f"/{kind.name}/review", [Depends(served)]

    @router.post(path, response_model=bodies.Review, name=name, dependencies=checks)
    def review(body: bodies.ReviewBody) -> JSONResponse:
        """Replay a game: how it ended, which moves were guesses, and after a loss a cell that was safe."""
        puzzle = load_input(kind, body.input, body.start)
        found = minesweeper.review(puzzle, watched(body.moves), exact=body.exact)
        answer = {"state": found.state, "guesses": found.guesses, "safe": found.safe, "won": found.won}
        if body.exact:
            answer |= {"forced": found.forced, "unknown": found.unknown}
        return JSONResponse(answer if found.fair else {**answer, "fair": False})


for _kind in MINEFIELDS:
    _add_review(_kind)


def _notes(puzzle: fairgen.Puzzle) -> dict[str, Any]:
    return {"notes": puzzle.notes} if puzzle.notes else {}


def load_input(kind: Kind, text: str, start: fairgen.Cell | None = None, **said: Any) -> fairgen.Puzzle:
    """`parse` never touches the disk, and with the kind given it loads no code."""
    checkpoint()
    loaded, *others = fairgen.parse(text, kind, **said)
    if others:
        raise InputError(f"input holds {len(others) + 1} puzzles: send one at a time")
    refuse_large(size_of(loaded))
    return loaded if start is None else loaded.start_at(start)
