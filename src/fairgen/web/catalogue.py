"""The kinds that a server offers, and what it tells clients about each."""

import logging
from collections.abc import Iterator
from contextlib import contextmanager

from pydantic import TypeAdapter

from fairgen.core import registry
from fairgen.core.parameters import parameters_of
from fairgen.core.sampler import Kind
from fairgen.generating.methods import methods_of
from fairgen.web import bodies

_log = logging.getLogger("fairgen")


def usable_kinds() -> dict[str, Kind]:
    """The installed kinds that load and can be described. The others are logged and left out."""
    working, broken = registry.load_all()
    for error in broken.values():
        _log.warning("Not served: %s", error)
    usable = {}
    for name, kind in working.items():
        with contained(f"Not served: plugin {name!r} cannot be described"):
            describe(kind)
            usable[name] = kind
    return usable


@contextmanager
def contained(consequence: str) -> Iterator[None]:
    """Around a plugin's code, whose faults must not disturb the other kinds."""
    try:
        yield
    except Exception as error:
        _log.warning("%s: %s: %s", consequence, type(error).__name__, error)


def describe(kind: Kind) -> bodies.PuzzleType:
    """What `fairgen list` says, with a JSON Schema for each parameter."""
    facts = registry.describe(kind)
    for name, parameter in parameters_of(kind).items():
        facts["options"][name]["type"] = TypeAdapter(parameter.type).json_schema()
    return bodies.PuzzleType(**facts, methods=methods_of(kind))
