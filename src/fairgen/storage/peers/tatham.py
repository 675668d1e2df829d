"""What all of Simon Tatham's puzzles share: saved games, and links to their web pages."""

import re
from collections.abc import Callable, Iterator
from dataclasses import replace
from typing import TypeAlias
from urllib.parse import unquote

from fairgen.core.errors import InputError
from fairgen.core.formats import (
    Format,
    Source,
    each_line,
    excerpt,
    first_line,
    join_lines,
    located,
    parse_number,
)
from fairgen.core.puzzle import Notice, Puzzle

_ENTRY = re.compile(r"(\w++)\s*+:([0-9]{1,9}):(.*)")
_LINK = re.compile(r"[^#\s]*/(\w++)\.html#(.++)")

Moves: TypeAlias = list[tuple[int, str]]
"""Those in force since the last restart, each after its line. Asking for the solution ends them."""


def tatham_format(
    game: str,
    is_id: Callable[[str], object],
    read_id: Callable[[str], Puzzle],
    write: Callable[[Puzzle], bytes],
    play: Callable[[Source, Puzzle, Moves], Puzzle],
) -> Format:
    """IDs, one to a line, or a saved game, whose moves `play` makes."""

    def read(source: Source) -> Iterator[Puzzle]:
        if not _is_save(game, source):
            return each_line(read_id, source)
        line, id, moves = _read_save(source)
        with located(source, line):
            puzzle = read_id(id)
        return iter([play(source, puzzle, moves)])

    def detect(source: Source) -> bool:
        return bool(is_id(first_line(source))) or _is_save(game, source)

    return Format("tatham", (".tatham",), write, detect, read, frozenset({"given"}), one_line=True)


def id_format(
    game: str, pattern: str, read: Callable[[str, str], Puzzle], write: Callable[[Puzzle], tuple[str, str]]
) -> Format:
    """The format "tatham", for the IDs of a `game` such as "Solo", which begin as `pattern` does.

    A puzzle is what comes before the colon, and what comes after.
    """

    def read_id(line: str) -> Puzzle:
        params, colon, body = "".join(tatham_id(game, line).split()).partition(":")
        if "#" in params:
            raise InputError("a random seed holds no clues: copy the game's ID from Game > Specific")
        if not colon:
            raise InputError(f"an ID of {game} has its size, a colon and its clues; got {excerpt(line)}")
        return read(params, body)

    def play(source: Source, puzzle: Puzzle, moves: Moves) -> Puzzle:
        notice = Notice("the game was read as it began, without its moves")
        return replace(puzzle, notes=(notice,) if moves else ())

    def is_id(line: str) -> object:
        return re.match(pattern, tatham_id(game, line))

    return tatham_format(game, is_id, read_id, lambda puzzle: join_lines(":".join(write(puzzle))), play)


def tatham_id(game: str, text: str) -> str:
    """The ID in a link to that game's page. Any other text is left as it is."""
    match = _LINK.fullmatch(text)
    return unquote(match[2]) if match and match[1].lower() == game.lower().replace(" ", "") else text


def _is_save(game: str, source: Source) -> bool:
    """One that is cut short before it names its game might be any."""
    named = first_line(source).startswith("SAVEFILE") and re.search(
        r"(?m)^[ \t]*+GAME[ \t]*+:\d++:(\w*+(?: \w++)*+)|\Z", source.text
    )
    return bool(named and named[1] in (game, None))


def _read_save(source: Source) -> tuple[int, str, Moves]:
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
    return entries["DESC"][0], f"{entries['CPARAMS'][1]}:{entries['DESC'][1]}", moves
