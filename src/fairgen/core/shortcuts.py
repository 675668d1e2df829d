"""How a kind supplies speed: it overrides a method whose default defines the answer.

Such a shortcut is written for certain other members. A subclass that replaces one of them gets the default
back, since a parent's compiled `scan` knows nothing of a new `solver`, and would judge by the old rules.
"""

from collections.abc import Callable
from functools import partial
from typing import Any, TypeVar, cast

F = TypeVar("F", bound=Callable[..., Any])

_PLAY = "solver", "draw", "clues", "judge"

WRITTEN_FOR = {
    "settle": ("solver",),
    "judge": ("solver", "draw", "clues"),
    "count_rounds": _PLAY,
    "lowest_level": _PLAY,
    "settle_on": (*_PLAY, "settle"),
    "scan": _PLAY,
    "seek_fair": (*_PLAY, "scan"),
    "nudge": ("draw",),
    "walk": (*_PLAY, "nudge"),
    "dig_out": (*_PLAY, "pieces", "without"),
    "budget": _PLAY,
    "deduce_again": ("deduce",),  # a solver's
}


def default(method: F) -> F:
    """Mark what a base class does for a kind that has no version of its own."""
    vars(method)["is_default"] = True
    return method


def has(kind: object, name: str) -> bool:
    """Whether a kind, or a sampler, has more than the default of an optional member."""
    return hasattr(kind, name) and not _is_default(getattr(kind, name))


def drop_outdated(kind: type) -> dict[str, str]:
    """Put the default in place of each outdated shortcut. Returns those lost, and the cause of each."""
    lost = {}
    for shortcut, members in WRITTEN_FOR.items():
        defaults = [each for base in kind.__mro__ if _is_default(each := vars(base).get(shortcut))]
        if defaults and has(kind, shortcut):
            for member in [each for each in members if is_replaced(kind, each, since=shortcut)][:1]:
                setattr(kind, shortcut, defaults[0])
                lost[shortcut] = member
    return lost


def is_replaced(kind: type, member: str, *, since: str) -> bool:
    """Whether `kind` takes a member from another class than it did where the one called `since` came in.

    That is where it was written, unless that class is a mixin or leaves the member abstract.
    """
    for ancestor in reversed(kind.__mro__):
        is_abstract = getattr(getattr(ancestor, member, None), "__isabstractmethod__", False)
        if author(kind, since) in ancestor.__mro__ and author(ancestor, member) and not is_abstract:
            return author(ancestor, member) is not author(kind, member)
    return False


def author(kind: type, member: str) -> type | None:
    return next((each for each in kind.__mro__ if member in vars(each)), None)


def with_seek(seek: Callable[..., Any]) -> Callable[[F], F]:
    """On a `scan`: make `seek(sampler, key, attempts, level)` the kind's `seek_fair`."""
    return lambda scan: _bringing(scan, seek_fair=seek)


def with_profile(profiler: Callable[..., Any]) -> Callable[[F], F]:
    """On a `judge`: make `profiler(sampler, board, level)` the kind's `count_rounds`."""
    return lambda judge: _bringing(judge, count_rounds=profiler)


def incremental(deduce: F) -> F:
    """On a `deduce` that also takes `since`: make it the solver's `deduce_again` as well."""
    return _bringing(deduce, deduce_again=deduce)


def _bringing(method: F, **shortcuts: Callable[..., Any]) -> F:
    """A method that brings a shortcut with it. Both become plain members when the class is made."""

    class Bringing(partial[Any]):
        def __set_name__(self, kind: type, name: str) -> None:
            for each, member in {name: method, **shortcuts}.items():
                setattr(kind, each, member)

    return cast(F, Bringing(method))


def _is_default(member: object) -> bool:
    return getattr(getattr(member, "fget", member), "is_default", False)
