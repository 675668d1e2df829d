"""What all of Simon Tatham's puzzles share: saved games, and links to their web pages."""

import re
from typing import NamedTuple
from urllib.parse import unquote

from fairgen.core.formats import Source, excerpt, first_line, located, parse_number

_ENTRY = re.compile(r"(\w++)\s*+:([0-9]{1,9}):(.*)")
_LINK = re.compile(r"[^#\s]*/(\w++)\.html#(.++)")


class TathamSave(NamedTuple):
    id: str
    """The game as it began."""

    line: int

    moves: list[tuple[int, str]]
    """Those in force since the last restart, each after its line. Asking for the solution ends them."""


def tatham_id(game: str, text: str) -> str:
    """The ID in a link to that game's page. Any other text is left as it is."""
    match = _LINK.fullmatch(text)
    return unquote(match[2]) if match and match[1].lower() == game.lower() else text


def is_tatham_save(game: str, source: Source) -> bool:
    """One that is cut short before it names its game might be any."""
    named = first_line(source).startswith("SAVEFILE") and re.search(
        r"(?m)^[ \t]*+GAME[ \t]*+:\d++:(\w*+)|\Z", source.text
    )
    return bool(named and named[1] in (game, None))


def read_tatham_save(source: Source) -> TathamSave:
    entries, states = dict[str, tuple[int, str]](), list[tuple[int, str, str]]()
    for number, line in source.lines:
        match = _ENTRY.fullmatch(line)
        if not match or len(match[3]) != int(match[2]):
            raise source.error(
                f"an entry is KEY:LENGTH:VALUE, and this is cut or edited: {excerpt(line)}", number
            )
        if match[1] == "SAVEFILE" and entries:
            raise source.error("a second saved game begins here: give each a file of its own", number)
        if match[1] in ("MOVE", "SOLVE", "RESTART"):
            states.append((number, match[1], match[3]))
        entries[match[1]] = number, match[3]
    if missing := [key for key in ("GAME", "CPARAMS", "DESC", "STATEPOS") if key not in entries]:
        raise source.error(f"the saved game has no {missing[0]}", source.lines[-1][0])
    with located(source, entries["STATEPOS"][0]):
        states = states[: parse_number("STATEPOS", entries["STATEPOS"][1], 1, len(states) + 1) - 1]
    moves, is_solved = list[tuple[int, str]](), False
    for number, key, move in states:
        if key == "RESTART":
            moves, is_solved = [], False
        elif not (is_solved := is_solved or key == "SOLVE"):
            moves.append((number, move))
    return TathamSave(f"{entries['CPARAMS'][1]}:{entries['DESC'][1]}", entries["DESC"][0], moves)
