"""Small parts of sentences."""

from collections.abc import Sequence


def counted(number: int, noun: str) -> str:
    """Such as "1 board" or "2,000 boards"."""
    return f"1 {noun}" if number == 1 else f"{number:,} {noun}s"


def alternatives(choices: Sequence[str]) -> str:
    """Such as "this, that or the other"."""
    *others, last = choices
    return f"{', '.join(others)} or {last}" if others else last
