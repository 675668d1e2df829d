"""The JSON routes. Each one parses, calls the library and answers; none keeps any state."""

from collections.abc import Mapping
from dataclasses import asdict, replace
from typing import Annotated

from fastapi import APIRouter, Depends, HTTPException, Request
from fastapi.responses import JSONResponse

import fairgen
from fairgen.errors import InputError
from fairgen.generation import find
from fairgen.params import build, parse_options
from fairgen.puzzles import minesweeper
from fairgen.record import parse_rows
from fairgen.request import make_request
from fairgen.result import shortfall
from fairgen.sampler import Sampler
from fairgen.schema import Record
from fairgen.seeds import choose_seed
from fairgen.solver import last_level
from fairgen.web import bodies
from fairgen.web.caps import CAPS, in_time, refuse_future, refuse_large
from fairgen.web.catalogue import describe
from fairgen.web.refusals import GuardedRoute
from fairgen.writing import puzzle_record

router = APIRouter(
    prefix="/api",
    route_class=GuardedRoute,
    responses={"4XX": {"model": bodies.Error, "description": "A bad request"}},
    generate_unique_id_function=lambda route: route.name,
)


async def _served(puzzle: str, request: Request) -> type[Sampler]:
    served: Mapping[str, type[Sampler]] = request.app.state.puzzles
    if puzzle not in served:
        raise HTTPException(404, f"no puzzle is called {puzzle!r}; this server has {', '.join(served)}")
    return served[puzzle]


Served = Annotated[type[Sampler], Depends(_served)]


@router.get("/puzzles")
def puzzles(request: Request) -> bodies.Catalogue:
    """Every puzzle type on this server, and the caps on a request."""
    served = request.app.state.puzzles
    return bodies.Catalogue(puzzles={name: describe(puzzle) for name, puzzle in served.items()}, caps=CAPS)


@router.post("/{puzzle}/generate", response_model=bodies.Generated)
def generate(puzzle: Served, body: bodies.GenerateBody) -> JSONResponse:
    """A new board. If the budget or the time runs out, the best one found, with `missed` set."""
    seed = choose_seed(body.seed, body.daily)
    refuse_future(seed)
    sampler = build(puzzle, parse_options(puzzle, body.params, body.preset))
    # Only a board shows its size: a plugin may call its parameters anything.
    refuse_large(sampler.draw(fairgen.Rng(0, 0)).solution)
    request = make_request(
        sampler, body.level, body.min_level, body.bands, body.method, body.mix, body.attempts, CAPS.seconds
    )
    result = find(request, seed, body.index)
    notice = {"shortfall": shortfall(result)} if result.missed else {}
    return JSONResponse(result.record() | notice)


@router.post("/{puzzle}/check", response_model=bodies.Report)
def check(puzzle: Served, body: bodies.CheckBody) -> JSONResponse:
    """Whether the rules of a level clear this puzzle."""
    return JSONResponse(fairgen.check(_load(puzzle, body.input, body.start), level=body.level).record())


@router.post("/{puzzle}/hint", response_model=bodies.Hinted)
def hint(puzzle: Served, body: bodies.HintBody) -> JSONResponse:
    """A mistake among the marks if one can be shown, else the simplest next deduction."""
    marks = None if body.marks is None else parse_rows(body.marks, puzzle.symbols, "?")
    found = fairgen.hint(_load(puzzle, body.input, body.start), marks, level=body.level)
    return JSONResponse({"hint": found and found.record()})


@router.post("/{puzzle}/decode", response_model=Record)
def decode(puzzle: Served, body: bodies.DecodeBody) -> JSONResponse:
    """The record of an existing board. An ID holds no level, so it is judged with every rule."""
    loaded = _load(puzzle, body.input)
    return JSONResponse(puzzle_record(replace(loaded, level=loaded.level or last_level(puzzle.solver))))


@router.post("/minesweeper/review", response_model=bodies.Review)
def review(body: bodies.ReviewBody) -> JSONResponse:
    """Replay a game: how it ended, which moves were guesses, and after a loss a cell that was safe."""
    found = minesweeper.review(_load(minesweeper.Minesweeper, body.input), in_time(body.moves))
    return JSONResponse({**asdict(found), "won": found.won})


def _load(puzzle: type[Sampler], text: str, start: fairgen.Cell | None = None) -> fairgen.Puzzle:
    """`parse` never touches the disk, and with the type given it loads no code."""
    loaded, *others = fairgen.parse(text, puzzle)
    if others:
        raise InputError(f"input holds {len(others) + 1} puzzles: send one at a time")
    refuse_large(loaded.first_view().known)
    return loaded if start is None else loaded.start_at(start)
