"""A kind's parameters as options: what they are, and building a sampler from text or JSON."""

import json
from collections.abc import Mapping
from contextlib import suppress
from dataclasses import MISSING, InitVar, dataclass, fields
from functools import cache
from typing import TYPE_CHECKING, Annotated, Any, TypeVar, cast, get_args, get_origin

from fairgen.core.annotations import arguments_of, type_of
from fairgen.core.errors import FairgenError, InputError, one_of
from fairgen.core.params import default_of, defaults_of
from fairgen.core.sampler import Kind, Sampler, refuse_taken_names
from fairgen.core.simple import NotSimple, parse_simple

if TYPE_CHECKING:
    from pydantic import TypeAdapter

S = TypeVar("S", bound=Sampler)


@dataclass(frozen=True)
class Option:
    """One argument of a kind's constructor. `default` is MISSING if it is required."""

    name: str
    type: Any
    default: Any
    help: str


def options_of(kind: Kind) -> dict[str, Option]:
    """A kind's fields, and the InitVars that only set other fields."""
    declared = {item.name: item for item in fields(kind)}
    refuse_taken_names(kind, declared)  # from Python 3.14, `make_dataclass` adds them after the class exists
    options = {}
    for name, parameter in arguments_of(kind).items():
        hint = type_of(kind, name)
        hint = hint.type if isinstance(hint, InitVar) else hint
        notes = [note for note in get_args(hint) if isinstance(note, str) and get_origin(hint) is Annotated]
        default = MISSING if parameter.default is parameter.empty else parameter.default
        if name in declared:
            default = default_of(declared[name])
            notes.append(declared[name].metadata.get("help", ""))
        options[name] = Option(name, hint, default, notes[0] if notes else "")
    return options


def parse_options(kind: Kind, values: Mapping[str, Any], preset: str | None = None) -> dict[str, Any]:
    """Constructor arguments from text or JSON data, laid over a preset."""
    options = dict(kind.presets[one_of("preset", preset, kind.presets)]) if preset is not None else {}
    for name, value in values.items():
        options[name] = _parse(kind, name, value)
    return options


def sampler_from(kind: type[S], values: Mapping[str, Any], preset: str | None = None) -> S:
    """The sampler whose parameters are this text or JSON data, laid over a preset."""
    return cast(S, build(kind, parse_options(kind, values, preset)))


def build(kind: Kind, options: Mapping[str, Any]) -> Sampler:
    """The sampler with these arguments. Whatever it objects to becomes an InputError."""
    for name, default in defaults_of(kind).items():
        if default is MISSING and name not in options:
            raise InputError(f"{kind.name} has no default for {name}: give it a value")
    try:
        return kind(**options)
    except FairgenError:
        raise
    except (TypeError, ValueError) as error:
        raise InputError(f"{kind.name}: {error}") from error


@cache
def _type_of_option(kind: Kind, name: str) -> Any:
    options = options_of(kind)
    return options[one_of(f"a parameter of {kind.name}", name, options)].type


@cache
def _adapter(kind: Kind, name: str) -> "TypeAdapter[Any]":
    from pydantic import TypeAdapter

    return TypeAdapter(_type_of_option(kind, name))


def _parse(kind: Kind, name: str, value: Any) -> Any:
    with suppress(NotSimple):
        return parse_simple(_type_of_option(kind, name), value)
    return _parse_in_full(kind, name, value)


def _parse_in_full(kind: Kind, name: str, value: Any) -> Any:
    from pydantic import ValidationError

    adapter = _adapter(kind, name)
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
        cause = cause.partition(", unable to")[0]
        raise InputError(f"{name} cannot be {value!r}: {cause.replace('Input', 'it', 1)}") from None
