"""A game ID of Simon Tatham's Pattern: `WxH:`, the columns' clues, the rows', then any given cells.

It is also read from a link to the web game, and from a saved game.
"""

import re
from dataclasses import replace
from string import ascii_letters, ascii_lowercase

import numpy as np

from fairgen import UNKNOWN, Grid, InputError, Puzzle, Source
from fairgen.kit import excerpt, join_lines, parse_number
from fairgen.puzzles.nonogram.formats.building import Kind, from_clues, parse_clue
from fairgen.puzzles.nonogram.lines import EMPTY, FILLED
from fairgen.puzzles.nonogram.solver import Margins
from fairgen.storage.peers.tatham import Moves, tatham_id

GAME = "Pattern"
_ID = re.compile(r"(\d+)[xX](\d+)([:#])([^,]*),?(.*)")
_LONGEST_SKIP = 25  # z, the one letter that sets no cell


def is_id(line: str) -> bool:
    """Mines' IDs begin alike, but never have a slash or a dot."""
    return bool(re.match(r"\d+[xX]\d+(#|:[\d\s]*[./])", tatham_id(GAME, line)))


def play(source: Source, puzzle: Puzzle, moves: Moves) -> Puzzle:
    marks = np.full(puzzle.shape, UNKNOWN, np.int8)
    for line, move in moves:
        if not (match := re.fullmatch(r"([FEU])" + ",".join(["([0-9]{1,3})"] * 4), move)):
            raise source.error(f"a move is F, E or U and then x,y,w,h; got {excerpt(move)}", line)
        x, y, width, height = map(int, match.groups()[1:])
        if y + height > marks.shape[0] or x + width > marks.shape[1]:
            raise source.error(f"the move {move} goes off the grid", line)
        marks[y : y + height, x : x + width] = {"F": FILLED, "E": EMPTY, "U": UNKNOWN}[match[1]]
    marks[puzzle.first_view().known != UNKNOWN] = UNKNOWN  # no move changes a given cell
    return replace(puzzle, marks=marks)


def read_id(kind: Kind, line: str) -> Puzzle:
    if not (match := _ID.fullmatch("".join(tatham_id(GAME, line).split()))):
        raise InputError(f"a Pattern ID looks like 2x2:1/2/2/1; got {excerpt(line)}")
    width, height = parse_number("the width", match[1]), parse_number("the height", match[2])
    if match[3] == "#":
        raise InputError("a random seed holds no clues: copy the game's ID from Game > Specific")
    fields = match[4].split("/")
    if len(fields) != width + height:
        raise InputError(f"{width}x{height} takes {width + height} clues; got {len(fields)}")
    words = [field.split(".") if field else [] for field in fields]
    rows = tuple(parse_clue(each, width) for each in words[width:])
    columns = tuple(parse_clue(each, height) for each in words[:width])
    known = _parse_given(match[5], width * height).reshape(height, width) if match[5] else None
    return from_clues(kind, Margins(rows, columns), known)


def write(puzzle: Puzzle) -> bytes:
    position = puzzle.first_view()
    margins, (height, width) = position.clues, position.known.shape
    clues = "/".join(".".join(map(str, clue)) for clue in margins.columns + margins.rows)
    given = f",{_spell_given(position.known.ravel())}" if (position.known != UNKNOWN).any() else ""
    return join_lines(f"{width}x{height}:{clues}{given}")


def _parse_given(letters: str, size: int) -> Grid:
    """Each letter skips some cells and sets the next, to filled if it is a capital."""
    if rest := letters.lstrip(ascii_letters):
        raise InputError(f"the given cells are written in letters; got {excerpt(rest)}")
    known, at = np.full(size, UNKNOWN, np.int8), 0
    for letter in letters:
        skip = ascii_lowercase.index(letter.lower())
        if at == size or at + skip > size:
            raise InputError(f"the given cells run past the {size} that the grid has")
        at += skip
        if skip < _LONGEST_SKIP and at < size:
            known[at] = FILLED if letter.isupper() else EMPTY
            at += 1
    if at < size:
        raise InputError(f"the given cells are cut short: they cover {at} of {size}")
    return known


def _spell_given(known: Grid) -> str:
    letters, skip = [], 0
    for value in known.tolist():
        if value != UNKNOWN:
            letters.append(ascii_lowercase[skip].upper() if value == FILLED else ascii_lowercase[skip])
            skip = 0
        elif (skip := skip + 1) == _LONGEST_SKIP:
            letters.append(ascii_lowercase[skip])
            skip = 0
    return "".join(letters) + (ascii_lowercase[skip] if skip else "")
