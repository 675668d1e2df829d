"""The puzzle types that a server offers, and what it tells clients about each."""

import inspect
import logging
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import MISSING

from pydantic import TypeAdapter

from fairgen import registry
from fairgen.params import Option, options_of, plain
from fairgen.sampler import RejectionSampler, Sampler
from fairgen.solver import choose_level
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
    return bodies.PuzzleType(
        summary=(inspect.getdoc(puzzle) or "").partition("\n")[0],
        options={name: _describe_option(option) for name, option in options_of(puzzle).items()},
        levels={level: list(rules) for level, rules in puzzle.solver.levels.items()},
        default_level=choose_level(puzzle.solver, None),
        presets={
            name: {option: plain(value) for option, value in preset.items()}
            for name, preset in puzzle.presets.items()
        },
        metrics=list(puzzle.metrics),
        methods=["reject"] if puzzle.nudge is RejectionSampler.nudge else ["reject", "walk"],
        symbols=puzzle.symbols,
    )


def _describe_option(option: Option) -> bodies.Option:
    required = option.default is MISSING
    return bodies.Option(
        help=option.help,
        required=required,
        default=None if required else plain(option.default),
        type=TypeAdapter(option.type).json_schema(),
    )
