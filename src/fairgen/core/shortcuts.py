"""A subclass loses an inherited shortcut when it replaces a member that the shortcut was written for.

A parent's compiled `scan` knows nothing of a new `solver`, and would call boards fair by the old rules.
"""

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
