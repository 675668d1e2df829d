"""A sampler's parameters, as JSON and as part of a key."""

import json
from dataclasses import MISSING, Field, fields
from enum import Enum
from fractions import Fraction
from functools import cache
from typing import Any

import numpy as np

from fairgen.core.errors import PluginError

CORE_OPTIONS = frozenset(
    """attempts band bands count daily executor force format help index jobs level method min_level mix out
    plot preset progress puzzle resume risk rungs samples scheduler seed set solution strict sweep timeout
    zone""".split()  # noqa: SIM905
)
"""The names that no field may have. A later flag never joins them: a field of its name wins instead."""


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


@cache
def defaults_of(kind: type) -> dict[str, Any]:
    """Each parameter in order, with its default as JSON data, or MISSING."""
    defaults = {item.name: default_of(item) for item in fields(kind) if item.init}
    return {name: value if value is MISSING else plain(value) for name, value in defaults.items()}


def share(part: float, whole: int) -> int:
    """`part` of `whole`, rounded half up, with `part` read as the decimal that was typed."""
    return int(Fraction(repr(part)) * whole + Fraction(1, 2))


def default_of(item: Field[Any]) -> Any:
    return item.default if item.default_factory is MISSING else item.default_factory()


def _whole(value: Any) -> Any:
    """1.0 as 1, since they are the same parameter."""
    if isinstance(value, list):
        return [_whole(item) for item in value]
    return int(value) if isinstance(value, float) and value.is_integer() else value
