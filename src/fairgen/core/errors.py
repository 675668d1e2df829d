"""What fairgen raises, and the small checks that raise it."""

import warnings
from collections.abc import Collection, Iterator
from contextlib import contextmanager
from typing import Any


class FairgenError(Exception):
    """The base of fairgen's errors. Its message is one line, written for the user."""


class InputError(FairgenError, ValueError):
    """A setting, file or ID that cannot be used."""


class PluginError(FairgenError):
    """A kind of puzzle is broken: it does not load, or one of its rules deduced something false."""


class MissingExtra(FairgenError):
    """An optional library is not installed, so the next input would fare no better."""


def warn_each_time(message: str, category: type[Warning]) -> None:
    """With a registry of its own, or Python would show the same message only once."""
    warnings.warn_explicit(message, category, "fairgen", 0, registry={})


def whole_number(name: str, value: Any, low: int, high: int | None = None) -> int:
    """`value` as an int, provided that it is one and lies from `low` to `high`."""
    if type(value) is int or (not isinstance(value, bool) and hasattr(value, "__index__")):
        number: int = value.__index__()
        if low <= number and (high is None or number <= high):
            return number
    span = f"{low} or more" if high is None else f"from {low} to {high}"
    raise InputError(f"{name} must be a whole number, {span}; got {value!r:.80}")


def fraction(name: str, value: Any) -> float:
    """`value` as a float, provided that it lies from 0 to 1."""
    if isinstance(value, bool) or not hasattr(value, "__float__") or not 0 <= value <= 1:
        raise InputError(f"{name} must be a fraction from 0 to 1; got {value!r:.80}")
    return float(value)


def one_of(name: str, value: Any, choices: Collection[str]) -> str:
    """`value`, provided that it is among `choices`."""
    if isinstance(value, str) and value in choices:
        return value
    if not choices:
        raise InputError(f"this puzzle has no {name} to choose; got {value!r:.80}")
    raise InputError(f"{name} must be one of {', '.join(choices)}; got {value!r:.80}")


@contextmanager
def needs_extra(extra: str) -> Iterator[None]:
    """Around the import of an optional library: say how to install it if it is missing."""
    try:
        yield
    except ModuleNotFoundError as error:
        raise MissingExtra(
            f"this needs {error.name}, from the {extra!r} extra: "
            f'run pip install ".[{extra}]" in your clone of fairgen'
        ) from error
