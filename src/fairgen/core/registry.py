"""Finding kinds of puzzle. A plugin's code is loaded only when it is named."""

import inspect
import logging
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from dataclasses import MISSING
from functools import cache
from importlib.metadata import EntryPoint, entry_points
from typing import Any

from fairgen.core.errors import InputError, PluginError
from fairgen.core.grades import grades_of
from fairgen.core.levels import choose_level
from fairgen.core.parameters import Parameter, defaults_of, parameters_of, plain
from fairgen.core.places import Places
from fairgen.core.sampler import Kind, RejectionSampler, refuse_taken_names
from fairgen.core.shortcuts import author
from fairgen.core.solver import PencilSolver, WeakSolver
from fairgen.core.words import alternatives

GROUP = "fairgen.puzzles"


@cache
def _entries() -> dict[str, EntryPoint]:
    entries: dict[str, EntryPoint] = {}
    for entry in sorted(entry_points(group=GROUP), key=_precedence):
        if (kept := entries.setdefault(entry.name, entry)).value != entry.value:
            logging.getLogger("fairgen").warning(
                f"Two puzzles are called {entry.name!r}: {kept.value} is used, and {entry.value} is not."
            )
    return entries


def _precedence(entry: EntryPoint) -> tuple[bool, bool, str]:
    """A plugin cannot replace the first two built-ins, and keeps its name from any that came later."""
    is_built_in = entry.value.startswith("fairgen.puzzles.")
    return not (is_built_in and entry.name in ("minesweeper", "nonogram")), is_built_in, entry.value


def installed() -> list[str]:
    """The names of the installed kinds."""
    return sorted(_entries())


@cache
def load(name: str) -> Kind:
    """The installed kind called `name`."""
    if name not in _entries():
        raise InputError(f"no puzzle is called {name!r}; the installed ones are {', '.join(installed())}")
    kind = load_entry(_entries()[name])
    if kind.name != name:
        raise PluginError(f"plugin {name!r} is broken: its class calls itself {kind.name!r}; make them agree")
    return kind


def load_all() -> tuple[dict[str, Kind], dict[str, PluginError]]:
    """The installed kinds that work, and what is wrong with each of the others."""
    working, broken = {}, {}
    for name in installed():
        try:
            kind = load(name)
            with _loading(name):
                kind.formats()  # which listing and detection will ask for
            working[name] = kind
        except PluginError as error:
            broken[name] = error
    return working, broken


def load_entry(entry: EntryPoint) -> Kind:
    """Import a plugin's class. This runs its code, so `entry` must never come from a file or a request."""
    with _loading(entry.name):
        kind = entry.load()
        if not (fault := structural_fault(kind)):
            describe(kind)
    if fault:
        raise PluginError(f"plugin {entry.name!r} is broken: {fault}")
    return kind  # type: ignore[no-any-return]


@contextmanager
def _loading(name: str) -> Iterator[None]:
    try:
        yield
    except (Exception, SystemExit) as error:
        raise PluginError(f"plugin {name!r} does not load: {type(error).__name__}: {error}") from error


def structural_fault(kind: object) -> str | None:
    """Why `kind` is not a usable kind of puzzle, if it is not."""
    if not (isinstance(kind, type) and issubclass(kind, RejectionSampler)):
        return f"{kind!r} is not a subclass of fairgen.RejectionSampler"
    refuse_taken_names(kind, defaults_of(kind))  # from Python 3.14, `make_dataclass` adds its fields late
    if inspect.isabstract(kind):
        return f"it must define {' and '.join(sorted(kind.__abstractmethods__))}"
    if not isinstance(getattr(kind, "solver", None), WeakSolver):
        return "its solver must be an instance of a WeakSolver subclass"
    if isinstance(kind.solver, PencilSolver) and author(type(kind.solver), "deduce") is not PencilSolver:
        return "its solver is a PencilSolver, so every rule belongs in narrow, and none in deduce"
    if isinstance(places := getattr(kind.solver, "places", None), type) and issubclass(places, Places):
        return f"its solver's places must be an instance, as in {places.__name__}()"
    levels = getattr(kind.solver, "levels", None)
    if (
        not levels
        or not hasattr(levels, "values")
        or any(isinstance(rules, str) for rules in levels.values())
    ):
        return 'its solver\'s levels must map each level to a tuple of rules, such as {"easy": ("single",)}'
    return None


def describe(kind: Kind) -> dict[str, Any]:
    """A kind as JSON data."""
    docstring = vars(kind).get("__doc__") or ""
    if docstring.startswith(f"{kind.__name__}("):  # a dataclass with no docstring gets its signature as one
        docstring = ""
    return {
        "summary": docstring.strip().partition("\n")[0],
        "options": {name: _describe_parameter(each) for name, each in parameters_of(kind).items()},
        "levels": {level: list(rules) for level, rules in kind.solver.levels.items()},
        "default_level": choose_level(kind.solver),
        "grades": {word: span._asdict() for word, span in grades_of(kind.solver).items()},
        "presets": {
            name: {key: plain(value) for key, value in preset.items()}
            for name, preset in kind.presets.items()
        },
        "metrics": list(kind.metrics),
        "symbols": kind.symbols,
    }


def _describe_parameter(each: Parameter) -> dict[str, Any]:
    required = each.default is MISSING
    return {"help": each.help, "required": required, "default": None if required else plain(each.default)}


def resolve(name: str, kinds: Sequence[Kind]) -> Kind:
    """The kind for a name found in an ID or a record: one of the caller's own, or else an installed one."""
    if not kinds:
        return load(name)
    for kind in kinds:
        if kind.name == name:
            return kind
    asked = alternatives([repr(kind.name) for kind in kinds])
    raise InputError(f"this is a {name!r} puzzle, not {asked}: name it with a --puzzle of its own")
