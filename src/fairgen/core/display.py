"""How objects show themselves: in a line that gives away no solution, and in a notebook."""

from importlib import import_module
from textwrap import shorten
from typing import Any

from fairgen.core.words import printable

_LONGEST = 120


def brief(thing: object, *facts: object) -> str:
    """Such as "<Result: 9x9 sudoku, fair>". Facts that are empty or false are left out."""
    text = printable(", ".join(str(fact) for fact in facts if fact))
    return f"<{type(thing).__name__}: {shorten(text, _LONGEST, placeholder=' ...')}>"


def sides(shape: tuple[int, ...]) -> str:
    """Width by height."""
    return "x".join(map(str, reversed(shape)))


def notebook() -> Any:
    """`render/notebook.py`. It is loaded only when a notebook asks, so nothing here depends on it."""
    return import_module("fairgen.render.notebook")
