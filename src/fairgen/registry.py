"""Finding puzzle types. A plugin's code is loaded only when it is named."""

import inspect
from dataclasses import MISSING
from functools import cache
from importlib.metadata import EntryPoint, entry_points
from typing import Any

from fairgen.errors import InputError, PluginError
from fairgen.params import Option, options_of, plain
from fairgen.sampler import RejectionSampler, Sampler
from fairgen.solver import WeakSolver, choose_level

GROUP = "fairgen.puzzles"


@cache
def _entries() -> dict[str, EntryPoint]:
    return {entry.name: entry for entry in entry_points(group=GROUP)}


def installed() -> list[str]:
    """The names of the installed puzzle types."""
    return sorted(_entries())


@cache
def load(name: str) -> type[Sampler]:
    """The installed puzzle type called `name`."""
    if name not in _entries():
        raise InputError(f"no puzzle is called {name!r}; the installed ones are {', '.join(installed())}")
    puzzle = load_entry(_entries()[name])
    if puzzle.name != name:
        raise PluginError(
            f"plugin {name!r} is broken: its class calls itself {puzzle.name!r}; make them agree"
        )
    return puzzle


def load_all() -> tuple[dict[str, type[Sampler]], dict[str, PluginError]]:
    """The installed puzzle types that work, and what is wrong with each of the others."""
    working, broken = {}, {}
    for name in installed():
        try:
            working[name] = load(name)
        except PluginError as error:
            broken[name] = error
    return working, broken


def load_entry(entry: EntryPoint) -> type[Sampler]:
    """Import a plugin's class. This runs its code, so `entry` must never come from a file or a request."""
    try:
        puzzle = entry.load()
        if not (fault := structural_fault(puzzle)):
            describe(puzzle), puzzle.formats()  # what listing and detection will ask of it
    except (Exception, SystemExit) as error:
        raise PluginError(f"plugin {entry.name!r} does not load: {type(error).__name__}: {error}") from error
    if fault:
        raise PluginError(f"plugin {entry.name!r} is broken: {fault}")
    return puzzle  # type: ignore[no-any-return]


def structural_fault(puzzle: object) -> str | None:
    """Why `puzzle` is not a usable puzzle type, if it is not."""
    if not (isinstance(puzzle, type) and issubclass(puzzle, RejectionSampler)):
        return f"{puzzle!r} is not a subclass of fairgen.RejectionSampler"
    if inspect.isabstract(puzzle):
        return f"it must define {' and '.join(sorted(puzzle.__abstractmethods__))}"
    if not isinstance(getattr(puzzle, "solver", None), WeakSolver):
        return "its solver must be an instance of a WeakSolver subclass"
    levels = getattr(puzzle.solver, "levels", None)
    if (
        not levels
        or not hasattr(levels, "values")
        or any(isinstance(rules, str) for rules in levels.values())
    ):
        return 'its solver\'s levels must map each level to a tuple of rules, such as {"easy": ("single",)}'
    return None


def describe(puzzle: type[Sampler]) -> dict[str, Any]:
    """A puzzle type as JSON data."""
    docstring = vars(puzzle).get("__doc__") or ""
    return {
        # A dataclass with no docstring is given its signature as one.
        "summary": ""
        if docstring.startswith(f"{puzzle.__name__}(")
        else docstring.strip().partition("\n")[0],
        "options": {name: _describe_option(option) for name, option in options_of(puzzle).items()},
        "levels": {level: list(rules) for level, rules in puzzle.solver.levels.items()},
        "default_level": choose_level(puzzle.solver, None),
        "presets": {
            name: {key: plain(value) for key, value in preset.items()}
            for name, preset in puzzle.presets.items()
        },
        "metrics": list(puzzle.metrics),
        "methods": ["reject"] if puzzle.nudge is RejectionSampler.nudge else ["reject", "walk"],
        "symbols": puzzle.symbols,
    }


def _describe_option(option: Option) -> dict[str, Any]:
    required = option.default is MISSING
    return {"help": option.help, "required": required, "default": None if required else plain(option.default)}


def resolve(name: str, puzzle: type[Sampler] | None) -> type[Sampler]:
    """The type for a name found in an ID or a record: the caller's own, or else an installed one."""
    if puzzle is None:
        return load(name)
    if puzzle.name != name:
        raise InputError(f"this is a {name!r} puzzle, not {puzzle.name!r}")
    return puzzle
