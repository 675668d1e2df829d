"""A kind's parameters: what they are, their values as JSON, and the way back from text or JSON."""

import inspect
import json
import sys
from collections.abc import Mapping
from contextlib import suppress
from dataclasses import MISSING, Field, InitVar, dataclass, fields
from enum import Enum
from fractions import Fraction
from functools import cache
from typing import Annotated, Any, get_args, get_origin, get_type_hints

import numpy as np

from fairgen.core.errors import FairgenError, InputError, PluginError, one_of, whole_number

# An annotation may name what does not exist yet, or only for a type checker.
if sys.version_info >= (3, 14):
    from annotationlib import Format

    _UNEVALUATED, _IN_SIGNATURE = {"format": Format.FORWARDREF}, {"annotation_format": Format.FORWARDREF}
else:
    _UNEVALUATED = _IN_SIGNATURE = dict[str, Any]()


@dataclass(frozen=True)
class Parameter:
    """One argument of a kind's constructor. `default` is MISSING if it is required."""

    name: str
    type: Any
    default: Any
    help: str


def parameters_of(kind: type) -> dict[str, Parameter]:
    """A kind's fields, and the InitVars that only set other fields."""
    declared, parameters = {item.name: item for item in fields(kind)}, {}
    for name, argument in inspect.signature(kind, **_IN_SIGNATURE).parameters.items():
        hint = _type_of(kind, name)
        hint = hint.type if isinstance(hint, InitVar) else hint
        notes = [note for note in get_args(hint) if isinstance(note, str) and get_origin(hint) is Annotated]
        default = MISSING if argument.default is argument.empty else argument.default
        if name in declared:
            default = _default_of(declared[name])
            notes.append(declared[name].metadata.get("help", ""))
        parameters[name] = Parameter(name, hint, default, notes[0] if notes else "")
    return parameters


def own_fields(kind: type) -> list[str]:
    """The names that a class itself annotates, other than as ClassVars."""
    return [name for name, annotation in _annotations(kind).items() if "ClassVar" not in str(annotation)]


@cache
def defaults_of(kind: type) -> dict[str, Any]:
    """Each field in order, with its default as JSON data, or MISSING."""
    defaults = {item.name: _default_of(item) for item in fields(kind) if item.init}
    return {name: value if value is MISSING else plain(value) for name, value in defaults.items()}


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


def canonical(name: str, params: dict[str, Any], defaults: dict[str, Any]) -> bytes:
    """A kind's name and parameters as they enter a key.

    Parameters at their defaults stay out, so that adding one later changes no board.
    """
    changed = ([each, _whole(params[each])] for each in sorted(params) if params[each] != defaults[each])
    return json.dumps([name, *changed]).encode()


def share(part: float, whole: int) -> int:
    """`part` of `whole`, rounded half up, with `part` read as the decimal that was typed."""
    return int(Fraction(repr(part)) * whole + Fraction(1, 2))


def sampler_from(kind: Any, values: Mapping[str, Any], preset: str | None = None) -> Any:
    """The sampler whose parameters are this text or JSON data, laid over a preset."""
    return build(kind, parse_parameters(kind, values, preset))


def parse_parameters(kind: Any, values: Mapping[str, Any], preset: str | None = None) -> dict[str, Any]:
    """Constructor arguments from text or JSON data, laid over a preset."""
    arguments = {} if preset is None else kind.presets[one_of("preset", preset, kind.presets)]
    return {**arguments, **{name: _parse(kind, name, value) for name, value in values.items()}}


def build(kind: Any, arguments: Mapping[str, Any]) -> Any:
    """The sampler with these arguments. Whatever it objects to becomes an InputError."""
    for name, default in defaults_of(kind).items():
        if default is MISSING and name not in arguments:
            raise InputError(f"{kind.name} has no default for {name}: give it a value")
    try:
        return kind(**arguments)
    except FairgenError:
        raise
    except (TypeError, ValueError) as error:
        raise InputError(f"{kind.name}: {error}") from error


def _parse(kind: Any, name: str, value: Any) -> Any:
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
        raise InputError(f"{name} cannot be {value!r:.80}: {cause.replace('Input', 'it', 1)}") from None


@cache
def _adapter(kind: Any, name: str) -> Any:
    from pydantic import TypeAdapter  # which a program that only generates never needs

    parameters = parameters_of(kind)
    parameter = parameters[one_of(f"a parameter of {kind.name}", name, parameters)]
    return TypeAdapter(parameter.type)


def _type_of(kind: type, name: str) -> Any:
    """One field's annotation, evaluated alone, so that no other can spoil it."""
    owner = next((each for each in kind.__mro__ if name in _annotations(each)), None)
    if owner is None:
        return Any
    alone = type(owner.__name__, (), {"__annotations__": {name: _annotations(owner)[name]}})
    module = getattr(sys.modules.get(owner.__module__), "__dict__", {})
    try:
        return get_type_hints(alone, dict(vars(owner)), module, include_extras=True)[name]
    except NameError as error:
        raise PluginError(
            f"the type of {owner.__name__}.{name} must exist at run time, to read its values: {error}"
        ) from error


def _annotations(kind: type) -> dict[str, Any]:
    return dict(inspect.get_annotations(kind, **_UNEVALUATED))


def _default_of(item: Field[Any]) -> Any:
    return item.default if item.default_factory is MISSING else item.default_factory()


def _whole(value: Any) -> Any:
    """1.0 as 1, since they are the same parameter."""
    if isinstance(value, list):
        return [_whole(item) for item in value]
    return int(value) if isinstance(value, float) and value.is_integer() else value


def check_sides(sampler: Any, least: int, most: int) -> None:
    """In `__post_init__`: its `width` and `height`, or else its `size`, must be whole and in that range."""
    sides = [side for side in ("width", "height") if side in vars(sampler)] or ["size"]
    vars(sampler).update({side: whole_number(side, vars(sampler)[side], least, most) for side in sides})


def sizes(**presets: int | tuple[int, int]) -> dict[str, dict[str, int]]:
    """Presets that are each a `size`, or a `width` and a `height`."""
    return {
        name: {"size": size} if isinstance(size, int) else {"width": size[0], "height": size[1]}
        for name, size in presets.items()
    }
