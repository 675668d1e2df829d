"""A subclass loses an inherited shortcut when it replaces a member that the shortcut was written for.

A parent's compiled `scan` knows nothing of a new `solver`, and would call boards fair by the old rules.
"""

from collections.abc import Callable
from typing import Any, TypeVar

F = TypeVar("F", bound=Callable[..., Any])

_TWINS: dict[object, Callable[..., Any]] = {}

WRITTEN_FOR = {
    "settle": ("solver",),
    "judge": ("solver", "draw", "clues"),
    "scan": ("solver", "draw", "clues", "judge"),
    "nudge": ("draw",),
    "walk": ("solver", "draw", "clues", "judge", "nudge"),
    "budget": ("solver", "draw", "clues", "judge"),
}


def drop_outdated(kind: type, base: type) -> dict[str, str]:
    """Put `base`'s default in place of each outdated shortcut. Returns those lost, and the cause of each."""
    lost = {}
    for shortcut, members in WRITTEN_FOR.items():
        replaced = [member for member in members if is_replaced(kind, member, shortcut)]
        if replaced:
            if getattr(kind, shortcut) is not getattr(base, shortcut):
                lost[shortcut] = replaced[0]
            setattr(kind, shortcut, getattr(base, shortcut))
    return lost


def is_replaced(kind: type, member: str, shortcut: str) -> bool:
    """Whether `kind` has another `member` than the first of its ancestors to have both that and `shortcut`.

    That is the class that wrote the shortcut, unless it is a mixin or leaves the member abstract.
    """
    author = next((each for each in kind.__mro__ if shortcut in vars(each)), None)
    for ancestor in reversed(kind.__mro__):
        original = getattr(ancestor, member, None)
        if author in ancestor.__mro__ and original and not getattr(original, "__isabstractmethod__", False):
            return original is not getattr(kind, member)
    return False


def with_twin(twin: Callable[..., Any]) -> Callable[[F], F]:
    """Attach a variant to a shortcut. It takes up no name in the class, and is lost with the shortcut."""

    def attach(shortcut: F) -> F:
        _TWINS[shortcut] = twin
        return shortcut

    return attach


def twin_of(kind: type, shortcut: str, written_for: str) -> Callable[..., Any] | None:
    """None if the shortcut has none, or the kind has replaced the member that it was written for."""
    method = getattr(kind, shortcut)
    author = next(each for each in reversed(kind.__mro__) if getattr(each, shortcut, None) is method)
    return _TWINS.get(method) if getattr(author, written_for, None) is getattr(kind, written_for) else None
