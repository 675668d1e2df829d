"""Everything that a program can name: arguments, members, flags and the keys of routes."""

import inspect
import io
import re
from contextlib import redirect_stdout
from importlib import import_module

from fairgen.cli import main
from fairgen.web import create_app

MODULES = ["", ".jit", ".kit", ".puzzles.minesweeper", ".puzzles.nonogram", ".render", ".testing", ".web"]
COMMANDS = "list generate cover calibrate ladder check hint explain convert picture book serve"


def surface():
    return sorted({*_library(), *_flags(), *_routes()})


def _library():
    for module in map(import_module, (f"fairgen{name}" for name in MODULES)):
        for name in module.__all__:
            value, path = getattr(module, name), f"{module.__name__}.{name}"
            yield from _signature(path, value)
            if inspect.isclass(value) and not issubclass(value, Exception) and value.__module__ != "numpy":
                for member in dir(value):
                    if not member.startswith("_"):
                        yield from _signature(f"{path}.{member}", getattr(value, member))


def _signature(path, value):
    """The name, and each argument with its place unless it is keyword-only."""
    yield path
    if not (inspect.isroutine(inspect.unwrap(value)) or inspect.isclass(value)) or path == "fairgen.Result":
        return
    try:
        parameters = inspect.signature(value).parameters.values()
    except (TypeError, ValueError):
        return
    for place, each in enumerate(parameters):
        if each.kind is each.POSITIONAL_OR_KEYWORD:
            yield f"{path}({place}: {each.name})"
        elif each.kind is each.KEYWORD_ONLY and not each.name.startswith("_"):
            yield f"{path}({each.name})"


def _flags():
    for command in COMMANDS.split():
        with redirect_stdout(io.StringIO()) as text:
            main([command, "--help"])
        yield from (f"{command} {flag}" for flag in re.findall(r"(?m)^  (--[a-z-]+)", text.getvalue()))


def _routes():
    schema = create_app().openapi()
    yield from (f"{verb} {path}" for path, verbs in schema["paths"].items() for verb in verbs)
    for name, body in schema["components"]["schemas"].items():
        yield from (f"{name} key {key}" for key in body.get("properties", ()))
