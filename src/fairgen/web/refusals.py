"""Saying no: whatever is wrong with a request, the answer is {"error": one sentence}."""

import asyncio
import codecs
import io
import math
from collections.abc import Callable, Coroutine, Mapping, Sequence
from inspect import iscoroutinefunction
from typing import Any, TypeVar

from fastapi import FastAPI, Request, Response
from fastapi.exceptions import RequestValidationError
from fastapi.responses import JSONResponse
from fastapi.routing import APIRoute
from pydantic import BaseModel, ValidationError
from pydantic_core import from_json
from starlette.exceptions import HTTPException
from starlette.requests import ClientDisconnect
from starlette.types import Message

from fairgen.core.errors import InputError, MissingExtra
from fairgen.core.places import counting_from
from fairgen.core.solver import Contradiction
from fairgen.core.stopping import watcher
from fairgen.jit.background import patience
from fairgen.web.caps import CAPS, Closing, OutOfTime, Watch
from fairgen.web.threads import SEARCHES, on_threads

Model = TypeVar("Model", bound=BaseModel)

# A sentence quotes what was sent, which may be as long as the body.
_LONGEST_SENTENCE = 400
_INTERPRETING_SECONDS = 2  # for each request, after which it waits for its kernel


class GuardedRoute(APIRoute):
    """A route that only sees a body that is a JSON object within the cap, and works under a Watch."""

    body_bytes, threads = CAPS.body_bytes, SEARCHES
    first = 0  # the number of the first row, in its sentences

    def __init__(self, path: str, endpoint: Callable[..., Any], **options: Any) -> None:
        if "POST" in (options.get("methods") or ()) and not iscoroutinefunction(endpoint):
            endpoint = on_threads(self.threads, endpoint)
        super().__init__(path, endpoint, **options)

    def get_route_handler(self) -> Callable[[Request], Coroutine[Any, Any, Response]]:
        handle = super().get_route_handler()

        async def guarded(request: Request) -> Response:
            if request.method != "POST":
                with patience(math.inf):  # what these draw is small
                    return await handle(request)
            body = await _read(request, self.body_bytes)
            _require_json(request, body)

            async def replay() -> Message:
                return {"type": "http.request", "body": body}

            async def listen() -> None:
                if (await request.receive())["type"] == "http.disconnect":
                    watch.end()

            request.state.watch = watch = Watch()
            request.state.body = body
            listener, token = asyncio.create_task(listen()), watcher.set(watch)
            try:
                with counting_from(self.first), patience(_INTERPRETING_SECONDS):
                    return await handle(Request(request.scope, replay))
            finally:
                watch.end()
                watcher.reset(token)
                listener.cancel()

        return guarded


def parse_body(model: type[Model], request: Request) -> Model:
    """For a guarded route that declares no body, and so spares the copies that FastAPI would keep of it."""
    try:
        return model.model_validate_json(request.state.body.removeprefix(codecs.BOM_UTF8))
    except ValidationError as error:
        raise InputError(_spell(error.errors()[0], error.errors()[0]["loc"])) from None


def answer_errors(app: FastAPI) -> None:
    @app.exception_handler(InputError)
    @app.exception_handler(OutOfTime)
    @app.exception_handler(ClientDisconnect)
    async def bad_input(request: Request, error: Exception) -> Response:
        return _refuse(400, str(error))

    @app.exception_handler(Closing)
    async def closing(request: Request, error: Closing) -> Response:
        return _refuse(503, str(error))

    @app.exception_handler(MissingExtra)
    async def missing_extra(request: Request, error: MissingExtra) -> Response:
        return _refuse(501, str(error))

    @app.exception_handler(Contradiction)
    async def contradiction(request: Request, error: Contradiction) -> Response:
        return _refuse(400, f"the clues contradict each other: {error}")

    @app.exception_handler(RequestValidationError)
    async def bad_shape(request: Request, error: RequestValidationError) -> Response:
        return _refuse(400, _spell(error.errors()[0], error.errors()[0]["loc"][1:]))

    @app.exception_handler(HTTPException)
    async def bad_http(request: Request, error: HTTPException) -> Response:
        stock = {
            "Not Found": f"there is nothing at {request.url.path!r}; openapi.json lists the routes",
            "Method Not Allowed": f"{request.url.path!r} does not take {request.method}",
        }
        return _refuse(error.status_code, stock.get(error.detail, error.detail), error.headers)

    @app.exception_handler(Exception)
    async def fault(request: Request, error: Exception) -> Response:
        return _refuse(500, "the server or one of its plugins failed; its log says how")


async def _read(request: Request, cap: int) -> bytes:
    """Counted as it arrives, since a chunked body states no length."""
    body = io.BytesIO()
    async for chunk in request.stream():
        body.write(chunk)
        if body.tell() > cap:
            raise HTTPException(413, f"the body is larger than the cap of {cap:,} bytes")
    return body.getvalue()


def _require_json(request: Request, body: bytes) -> None:
    """Stricter than Python's parser, which lets NaN and lone surrogates through."""
    if request.headers.get("content-type", "").partition(";")[0].strip().lower() != "application/json":
        raise HTTPException(415, "send a JSON object, with the header Content-Type: application/json")
    try:
        data = from_json(body.removeprefix(codecs.BOM_UTF8), allow_inf_nan=False)
    except ValueError as error:
        raise InputError(f"the body is not valid JSON: {error}") from None
    if not isinstance(data, dict):
        raise InputError("the body must be a JSON object, such as {}")


def _spell(problem: Mapping[str, Any], keys: Sequence[object]) -> str:
    place = ".".join(map(str, keys))
    if problem["type"] == "extra_forbidden":
        return f"this route takes no key {place!r}; see openapi.json. A puzzle's options go in params"
    if problem["type"] == "missing":
        return f"{place} is missing"
    _, should, rest = problem["msg"].replace("tuple", "list").partition(" should ")
    cause = should + rest.replace(" after validation", "") if should else f": {problem['msg']}"
    value, place = problem["input"], place.removesuffix(".str")  # which names a branch of a union
    return f"{place}{cause}" + ("" if isinstance(value, list | dict) else f"; got {value!r}")


def _refuse(status: int, sentence: str, headers: Mapping[str, str] | None = None) -> Response:
    sentence = sentence.encode(errors="replace").decode()
    if len(sentence) > _LONGEST_SENTENCE:
        half = _LONGEST_SENTENCE // 2 - 2
        sentence = f"{sentence[:half]}...{sentence[-half:]}"
    return JSONResponse({"error": sentence}, status, headers)
