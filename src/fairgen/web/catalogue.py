"""The puzzle types that a server offers, and what it tells clients about each."""

import logging
from collections.abc import Iterator
from contextlib import contextmanager

from pydantic import TypeAdapter

from fairgen import registry
from fairgen.params import options_of
from fairgen.sampler import Sampler
from fairgen.web import bodies

_log = logging.getLogger("fairgen")


def usable_puzzles() -> dict[str, type[Sampler]]:
    """The installed puzzle types that load and can be described. The others are logged and left out."""
    working, broken = registry.load_all()
    for error in broken.values():
        _log.warning("Not served: %s", error)
    usable = {}
    for name, puzzle in working.items():
        with contained(f"Not served: plugin {name!r} cannot be described"):
            describe(puzzle)
            usable[name] = puzzle
    return usable


@contextmanager
def contained(consequence: str) -> Iterator[None]:
    """Around a plugin's code, whose faults must not disturb the other puzzles."""
    try:
        yield
    except Exception as error:
        _log.warning("%s: %s: %s", consequence, type(error).__name__, error)


def describe(puzzle: type[Sampler]) -> bodies.PuzzleType:
    """What `fairgen list` says, with a JSON Schema for each option."""
    facts = registry.describe(puzzle)
    for name, option in options_of(puzzle).items():
        facts["options"][name]["type"] = TypeAdapter(option.type).json_schema()
    return bodies.PuzzleType(**facts)
