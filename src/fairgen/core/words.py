"""Small parts of sentences."""

import unicodedata
from collections.abc import Callable, Iterable, Mapping, Sequence

_HIDDEN = {"Cc", "Cs", "Zl", "Zp"}
_REORDERING = {"LRE", "RLE", "LRO", "RLO", "PDF", "LRI", "RLI", "FSI", "PDI"}


def printable(text: object, spell: Callable[[str], str] = lambda char: ascii(char)[1:-1]) -> str:
    """Somebody's text on one line, with anything that a terminal would obey spelled out."""
    return "".join(
        spell(char)
        if unicodedata.category(char) in _HIDDEN or unicodedata.bidirectional(char) in _REORDERING
        else char
        for char in str(text)
    )


def one_line(text: object) -> str:
    """As `printable`, but with each run of white space as one space."""
    return printable(" ".join(str(text).split()))


def as_reference(char: str) -> str:
    """As HTML and XML spell any character."""
    return f"&#{ord(char)};"


def counted(number: int, noun: str) -> str:
    """Such as "1 board" or "2,000 boards"."""
    return f"1 {noun}" if number == 1 else f"{number:,} {noun}s"


def alternatives(choices: Iterable[str], word: str = "or") -> str:
    """Such as "this, that or the other"."""
    *others, last = choices
    return f"{', '.join(others)} {word} {last}" if others else last


def listed(items: Sequence[object], most: int, between: str = ", ") -> str:
    """Such as "1, 2, 3 and 97 more"."""
    return between.join(map(str, items[:most])) + f" and {len(items) - most:,} more" * (len(items) > most)


def settings(values: Mapping[str, object]) -> str:
    """Such as "width 9, start 4,4"."""
    return ", ".join(f"{name} {spell(value)}" for name, value in values.items())


def spell(value: object) -> str:
    """A value as it is typed on the command line."""
    return ",".join(map(spell, value)) or "none" if isinstance(value, list | tuple) else str(value)
