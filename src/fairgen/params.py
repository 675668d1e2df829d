"""A puzzle's parameters: as options, as JSON and as part of a key."""

import inspect
import json
from collections.abc import Mapping
from contextlib import suppress
from dataclasses import MISSING, InitVar, dataclass, fields
from enum import Enum
from fractions import Fraction
from functools import cache
from typing import TYPE_CHECKING, Annotated, Any, get_args, get_origin, get_type_hints

import numpy as np

from fairgen.errors import FairgenError, InputError, PluginError, one_of

if TYPE_CHECKING:
    from pydantic import TypeAdapter

    from fairgen.sampler import Sampler

CORE_OPTIONS = frozenset(
    """attempts band bands count daily executor force format help index jobs level method min_level mix out
    plot preset progress puzzle resume risk rungs samples scheduler seed set solution strict sweep timeout
    zone""".split()  # noqa: SIM905
)

AUTO: Any = None
"""The default of a field that `__post_init__` works out from the others."""


@dataclass(frozen=True)
class Option:
    """One argument of a puzzle's constructor. `default` is MISSING if it is required."""

    name: str
    type: Any
    default: Any
    help: str


def options_of(puzzle: "type[Sampler]") -> dict[str, Option]:
    """A puzzle's fields, and the InitVars that only set other fields."""
    hints = get_type_hints(puzzle, include_extras=True)
    declared = {item.name: item for item in fields(puzzle)}
    options = {}
    for name, parameter in inspect.signature(puzzle).parameters.items():
        hint = hints.get(name, Any)
        hint = hint.type if isinstance(hint, InitVar) else hint
        notes = [note for note in get_args(hint) if isinstance(note, str) and get_origin(hint) is Annotated]
        default = MISSING if parameter.default is parameter.empty else parameter.default
        if name in declared:
            default = _default(declared[name])
            notes.append(declared[name].metadata.get("help", ""))
        options[name] = Option(name, hint, default, notes[0] if notes else "")
    return options


def parse_options(
    puzzle: "type[Sampler]", values: Mapping[str, Any], preset: str | None = None
) -> dict[str, Any]:
    """Constructor arguments from text or JSON data, laid over a preset."""
    options = dict(puzzle.presets[one_of("preset", preset, puzzle.presets)]) if preset is not None else {}
    for name, value in values.items():
        options[name] = _parse(puzzle, name, value)
    return options


def build(puzzle: "type[Sampler]", options: Mapping[str, Any]) -> "Sampler":
    """The sampler with these arguments. Whatever it objects to becomes an InputError."""
    for name, default in defaults_of(puzzle).items():
        if default is MISSING and name not in options:
            raise InputError(f"{puzzle.name} has no default for {name}: give it a value")
    try:
        return puzzle(**options)
    except FairgenError:
        raise
    except (TypeError, ValueError) as error:
        raise InputError(f"{puzzle.name}: {error}") from error


def plain(value: Any) -> Any:
    """A parameter's value as JSON data."""
    if value is None or type(value) in (int, float, str, bool):
        return value
    if isinstance(value, tuple | list):
        return [plain(item) for item in value]
    if isinstance(value, Enum):
        return plain(value.value)
    if isinstance(value, np.generic):
        return value.item()
    raise PluginError(f"a parameter must be a number, text, an enum, None or a tuple of those; got {value!r}")


def canonical(sampler: "Sampler") -> bytes:
    """The name and parameters as they enter a key.

    Parameters at their defaults stay out, so that adding one later changes no board.
    """
    params, defaults = sampler.params, defaults_of(type(sampler))
    changed = ([name, _whole(params[name])] for name in sorted(params) if params[name] != defaults[name])
    return json.dumps([sampler.name, *changed]).encode()


@cache
def defaults_of(puzzle: "type[Sampler]") -> dict[str, Any]:
    """Each parameter in order, with its default as JSON data, or MISSING."""
    defaults = {item.name: _default(item) for item in fields(puzzle) if item.init}
    return {name: value if value is MISSING else plain(value) for name, value in defaults.items()}


def share(part: float, whole: int) -> int:
    """`part` of `whole`, rounded half up, with `part` read as the decimal that was typed."""
    return int(Fraction(repr(part)) * whole + Fraction(1, 2))


def _default(item: Any) -> Any:
    return item.default if item.default_factory is MISSING else item.default_factory()


def _whole(value: Any) -> Any:
    """1.0 as 1, since they are the same parameter."""
    if isinstance(value, list):
        return [_whole(item) for item in value]
    return int(value) if isinstance(value, float) and value.is_integer() else value


@cache
def _adapter(puzzle: "type[Sampler]", name: str) -> "TypeAdapter[Any]":
    from pydantic import TypeAdapter

    options = options_of(puzzle)
    option = options[one_of(f"a parameter of {puzzle.name}", name, options)]
    return TypeAdapter(option.type)


def _parse(puzzle: "type[Sampler]", name: str, value: Any) -> Any:
    from pydantic import ValidationError

    adapter = _adapter(puzzle, name)
    try:
        if not isinstance(value, str):
            return adapter.validate_json(json.dumps(value), strict=True)
        # Text may be the value itself, JSON, or a list with commas.
        with suppress(ValidationError):
            return adapter.validate_python(value)
        with suppress(ValidationError):
            return adapter.validate_json("null" if value.lower() == "none" else value, strict=True)
        with suppress(ValidationError):
            return adapter.validate_python([value])
        return adapter.validate_python(value.split(",") if "," in value else value)
    except ValidationError as error:
        problem = error.errors()[0]
        cause = "it should be values with commas between" if "tuple" in problem["type"] else problem["msg"]
        raise InputError(f"{name} cannot be {value!r}: {cause.replace('Input', 'it', 1)}") from None
