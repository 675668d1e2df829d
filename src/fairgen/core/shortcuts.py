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
    "count_rounds": ("solver", "judge"),
    "lowest_level": ("solver", "judge"),
    "settle_on": ("solver", "judge", "settle"),
    "_follower": ("solver", "judge"),
    "scan": _PLAY,
    "seek_fair": ("draw", "scan"),
    "_seek_each": ("seek_fair",),
    "nudge": ("draw",),
    "walk": (*_PLAY, "nudge"),
    "dig_out": (*_PLAY, "pieces", "without"),
    "budget": _PLAY,
    "deduce_again": ("deduce",),  # these two are a solver's
    "_narrower": ("narrow",),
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
        # To be written for a default is to be written for all that the default calls.
        called = [each for member in members if not has(kind, member) for each in WRITTEN_FOR.get(member, ())]
        replaced = [each for each in (*members, *called) if is_replaced(kind, each, since=shortcut)]
        if defaults and replaced and has(kind, shortcut):
            setattr(kind, shortcut, defaults[0])
            lost[shortcut] = replaced[0]
    return lost


def is_replaced(kind: type, member: str, *, since: str) -> bool:
    """Whether `kind` has another `member` than the class that wrote the one called `since`.

    If that class is a mixin, or leaves the member abstract, it is the first of its heirs to have both.
    """
    for ancestor in reversed(kind.__mro__):
        original = getattr(ancestor, member, None)
        is_written = original and not getattr(original, "__isabstractmethod__", False)
        if is_written and author(kind, since) in ancestor.__mro__:
            return original is not getattr(kind, member)
    return False


def author(kind: type, member: str) -> type | None:
    return next((each for each in kind.__mro__ if member in vars(each)), None)


def with_seek(seek: Callable[..., Any]) -> Callable[[F], F]:
    """On a `scan`: make `seek(sampler, key, attempts, level)` the kind's `seek_fair`."""
    return lambda scan: _bringing(scan, seek_fair=lambda *arguments: seek(*arguments))


def with_profile(profiler: Callable[..., Any]) -> Callable[[F], F]:
    """On a `judge`: make `profiler(sampler, board, level)` the kind's `count_rounds`."""
    return lambda judge: _bringing(judge, count_rounds=lambda *arguments: profiler(*arguments))


def incremental(deduce: F) -> F:
    """On a `deduce` that also takes `since`: make it the solver's `deduce_again` as well."""
    return _bringing(deduce, deduce_again=deduce)


def _bringing(method: F, **shortcuts: Callable[..., Any]) -> F:
    """A method that brings a shortcut with it. Both become plain members when the class is made."""

    class Bringing(partial[Any]):
        def __get__(self, *owner: Any) -> Any:
            return method.__get__(*owner)

        def __set_name__(self, kind: type, name: str) -> None:
            for each, member in {name: method, **shortcuts}.items():
                setattr(kind, each, member)

    return cast(F, Bringing(method))


def _is_default(member: object) -> bool:
    return hasattr(getattr(member, "fget", member), "is_default") and not hasattr(member, "__wrapped__")
