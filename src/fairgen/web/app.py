"""The application: the routes, their errors, and the page's files."""

import json
from collections.abc import Mapping, Sequence
from importlib.metadata import version
from typing import Any

from fastapi import Depends, FastAPI, HTTPException, Request, Response
from starlette.middleware.cors import CORSMiddleware
from starlette.types import ASGIApp

from fairgen.core.sampler import Kind
from fairgen.web import bodies, page, routes
from fairgen.web.files import POLICY, STATIC
from fairgen.web.page.drawings import has_editor
from fairgen.web.refusals import answer_errors

# Stated here because `mimetypes` asks the system, and some Windows machines call a script text/plain.
_MEDIA_TYPES = {".html": "text/html", ".css": "text/css", ".js": "text/javascript", ".svg": "image/svg+xml"}

_PAGE_HEADERS = {
    "Content-Security-Policy": POLICY,
    "X-Content-Type-Options": "nosniff",
    "Cache-Control": "no-cache",  # or an upgrade could mix old modules with new
}


def assemble(kinds: Mapping[str, Kind], origins: Sequence[str]) -> FastAPI:
    # FastAPI's two documentation pages load their scripts from a CDN.
    app = _App(
        title="fairgen",
        summary="Puzzles that never need a guess.",
        version=version("fairgen"),
        docs_url=None,
        redoc_url=None,
    )
    app.state.kinds, app.state.origins, app.state.warming = kinds, origins, None
    app.include_router(routes.router)
    app.include_router(page.router)
    app.head("/health", include_in_schema=False)(health)
    app.get("/health", operation_id="health")(health)
    answer_errors(app)
    _add_page(app)
    return app


async def health(request: Request) -> bodies.Health:
    """For a load balancer or a container's check. It waits for no other work."""
    warming = request.app.state.warming
    return bodies.Health(status="ok", warming=bool(warming and warming.is_alive()))


class _App(FastAPI):
    def build_middleware_stack(self) -> ASGIApp:
        """CORS goes around everything, or another site could not read the answer to a fault."""
        stack, origins = super().build_middleware_stack(), self.state.origins
        return CORSMiddleware(stack, origins, allow_methods=["GET", "POST"]) if origins else stack

    def openapi(self) -> dict[str, Any]:
        """With each default in words. Code generators take a key with a `default` to be always there."""
        schema = super().openapi()
        for model in schema["components"]["schemas"].values():
            for key in model.get("properties", {}).values():
                if "default" in key:
                    default = f"If absent, {json.dumps(key.pop('default'))}."
                    key["description"] = f"{key.get('description', '')} {default}".strip()
        return schema


def _add_page(app: FastAPI) -> None:
    """A request only picks from the files found at the start, so it never forms a path."""
    files = {
        path.relative_to(STATIC).as_posix(): path for path in STATIC.rglob("*") if path.suffix in _MEDIA_TYPES
    }

    @app.api_route("/static/{name:path}", methods=["GET", "HEAD"], include_in_schema=False)
    def static(name: str) -> Response:
        if name not in files:
            raise HTTPException(404)
        path = files[name]
        return Response(path.read_bytes(), media_type=_MEDIA_TYPES[path.suffix], headers=_PAGE_HEADERS)

    @app.api_route("/", methods=["GET", "HEAD"], include_in_schema=False)
    def play() -> Response:
        return static("index.html")

    @app.api_route(
        "/draw", methods=["GET", "HEAD"], include_in_schema=False, dependencies=[Depends(has_editor)]
    )
    def draw() -> Response:
        return static("draw.html")
