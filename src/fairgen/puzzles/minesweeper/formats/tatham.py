"""A game ID of Simon Tatham's Mines: `WxH:x,y,` then `u` (plain) or `m` (masked), then the mines in hex.

It is also read from a link to the web game, and from a saved game.
"""

import hashlib
import re
from dataclasses import replace

import numpy as np
from numpy.typing import NDArray

from fairgen import UNKNOWN, Cell, InputError, Puzzle, Source
from fairgen.kit import cells_of, excerpt, join_lines, located, parse_number
from fairgen.puzzles.minesweeper.formats.building import (
    Kind,
    cell_at,
    from_bits,
    from_layout,
    layout_of,
    parse_bits,
    to_digits,
)
from fairgen.puzzles.minesweeper.layout import SQUARE
from fairgen.puzzles.minesweeper.play import Action, Move
from fairgen.storage.peers.tatham import Moves, tatham_id

GAME = "Mines"
_ACTIONS: dict[str, Action] = {"O": "open", "F": "flag", "C": "chord"}
_ID = re.compile(r"(\d++)x(\d++)(\w*+)([:#].*)")
_PARAMETERS = re.compile(r"n\d++|a|x\d++y\d++")  # the mines, whether it may be ambiguous, and the first click
_DESCRIPTION = re.compile(r":(?:([^,]*+),([^,]*+),)?([um]?)(.*)")


def is_id(line: str) -> bool:
    """Pattern's IDs begin alike, but have slashes and dots where these have none. Solo's have _.

    Loopy's and Bridges' have t or m after the size.
    """
    match = _ID.fullmatch(_tidy(line))
    return bool(
        match
        and not re.match(r"(?:i\d+e\d+)?[tm]\d", match[3])
        and not re.match(r":[\d.]*?[./]|.*_", match[4])
    )


def play(source: Source, puzzle: Puzzle, saved: Moves) -> Puzzle:
    """The whole game from its start, with the open cells and the flags as the player's marks."""
    moves = []
    for line, text in saved:
        with located(source, line):
            moves += [_parse_move(move, puzzle.shape) for move in text.split(";") if move]
            if puzzle.lacks_start and moves and moves[-1][0] == "open":
                puzzle = puzzle.start_at(next(cell for action, cell in moves if action == "open"))
    assert puzzle.board is not None
    first: list[Move] = [("open", cell) for cell in cells_of(puzzle.board.given)]
    return replace(puzzle, marks=puzzle.sampler._marks_after(puzzle.board, first + moves))


def _parse_move(move: str, shape: tuple[int, ...]) -> Move:
    if not (match := re.fullmatch(r"([OFC])([0-9]{1,3}),([0-9]{1,3})", move)):
        raise InputError(f"a move is O, F or C and then x,y; got {excerpt(move)}")
    return _ACTIONS[match[1]], cell_at("the move", int(match[2]), int(match[3]), shape)


def read_id(kind: Kind, line: str) -> Puzzle:
    if not (match := _ID.fullmatch(_tidy(line))):
        raise InputError(f"a Mines ID looks like 5x4:0,0,u08050; got {excerpt(line)}")
    width, height = parse_number("the width", match[1]), parse_number("the height", match[2])
    description = _DESCRIPTION.fullmatch(match[4])
    if not description or match[4].startswith(":r"):
        raise InputError(
            "a random seed holds no layout: begin the game, then copy its ID from Game > Specific"
        )
    if unknown := _PARAMETERS.sub("", match[3]):
        raise InputError(f"the parameter {excerpt(unknown)} is not known, and only plain squares are read")
    x, y, letter, digits = description.groups()
    bits = parse_bits(digits, 4, (height, width))
    mines = from_bits(_unmask(bits[: height * width]) if letter == "m" else bits, (height, width))
    if x is None:
        return from_layout(kind, mines)
    given = np.zeros_like(mines)
    given[cell_at("the start", parse_number("x", x, 0), parse_number("y", y, 0), mines.shape)] = True
    return from_layout(kind, mines, given)


def write(puzzle: Puzzle) -> bytes:
    mines = layout_of(puzzle)
    height, width = mines.shape
    start = "" if puzzle.lacks_start else "{1},{0},".format(*_click(puzzle))
    return join_lines(f"{width}x{height}:{start}u{to_digits(mines, 4)}")


def _tidy(line: str) -> str:
    return "".join(tatham_id(GAME, line).lower().split())


def _click(puzzle: Puzzle) -> Cell:
    """The one click that opens all that is open."""
    assert puzzle.board is not None
    seen, zeros = puzzle.first_view().known, SQUARE.zeros(puzzle.sampler, puzzle.board)
    given = puzzle.board.given
    click = (cells_of(given & zeros) or cells_of(given))[0]
    opened = np.full_like(seen, UNKNOWN)
    SQUARE.uncover(zeros, opened, click)
    if (opened != seen).any():
        raise InputError("a Mines ID holds one click, and this game is further on: choose one with --start")
    return click


def _unmask(bits: NDArray[np.uint8]) -> NDArray[np.uint8]:
    """Undo two Feistel rounds, which keep the layout from a player who glances at the ID."""
    data = np.packbits(bits)
    first, second = np.split(data, [len(data) // 2])
    second ^= _stream(first.tobytes(), len(second))
    second[-1] &= 0xFF << (-len(bits) % 8) & 0xFF
    first ^= _stream(second.tobytes(), len(first))
    return np.unpackbits(data)


def _stream(seed: bytes, length: int) -> NDArray[np.uint8]:
    blocks = (hashlib.sha1(b"%b%d" % (seed, n), usedforsecurity=False) for n in range(length // 20 + 1))
    return np.frombuffer(b"".join(block.digest() for block in blocks), np.uint8)[:length]
