"""webpbn's XML: a set of puzzles, each with a palette, clues and perhaps a goal."""

from __future__ import annotations

import html
import re
from collections.abc import Iterator
from dataclasses import replace
from typing import TYPE_CHECKING, cast

from fairgen import Grid, InputError, Puzzle, Source
from fairgen.kit import MAX_SIDE, excerpt, first_line, join_lines, located, parse_rows
from fairgen.puzzles.nonogram.formats.building import (
    Kind,
    colour_error,
    from_clues,
    margins_of,
    parse_clue,
    picture_rows,
    with_goal,
)
from fairgen.puzzles.nonogram.lines import Clue
from fairgen.puzzles.nonogram.solver import Margins

if TYPE_CHECKING:
    from fairgen.puzzles.nonogram.formats.markup import Node

_CREDITS = ("title", "author", "copyright")
HOLDS = frozenset(_CREDITS)
_INHERITED = ("author", "copyright")
_NOT_IN_XML = re.compile(r"[\x00-\x08\x0b\x0c\x0e-\x1f\ufffe\uffff]")


def detect(source: Source) -> bool:
    return bool(re.match(r"<(\?xml|!--|!doctype|puzzle)", first_line(source), re.IGNORECASE))


def read(kind: Kind, source: Source) -> Iterator[Puzzle]:
    from fairgen.puzzles.nonogram.formats.markup import parse_xml  # too slow to import for every command

    root = parse_xml(source)
    if root.tag not in ("puzzleset", "puzzle"):
        raise source.error(f"webpbn's XML is a puzzleset; this is {excerpt(root.tag)}", root.line)
    inherited = _credits(root, _INHERITED)
    for node in [root] if root.tag == "puzzle" else _children(root, "puzzle"):
        yield replace(_read_puzzle(kind, source, node), credits=inherited | _credits(node, _CREDITS))


def write(puzzle: Puzzle) -> bytes:
    margins, credits = margins_of(puzzle), puzzle.credits
    lines = [
        '<?xml version="1.0" encoding="UTF-8"?>',
        "<puzzleset>",
        '<puzzle type="grid" defaultcolor="black">',
    ]
    lines += [f"<{name}>{_escape(credits[name])}</{name}>" for name in _CREDITS if name in credits]
    lines += ['<color name="white" char=".">fff</color>', '<color name="black" char="X">000</color>']
    for side, margin in ("columns", margins.columns), ("rows", margins.rows):
        lines += [f'<clues type="{side}">', *map(_spell, margin), "</clues>"]
    if puzzle.board is not None:
        rows = [f"|{row}|" for row in picture_rows(puzzle.board.solution, ".X")]
        lines += ['<solution type="goal">', "<image>", *rows, "</image>", "</solution>"]
    return join_lines(*lines, "</puzzle>", "</puzzleset>")


def _read_puzzle(kind: Kind, source: Source, puzzle: Node) -> Puzzle:
    with located(source, puzzle.line):
        _check_squares_of_one_colour(puzzle)
    goal = _read_goal(source, puzzle)
    drawn = Margins((), ()) if goal is None else Margins.of(goal)
    rows, columns = (_children_of_type(puzzle, "clues", side, "line") for side in ("rows", "columns"))
    height, width = len(rows or drawn.rows), len(columns or drawn.columns)
    for side, count in ("rows", height), ("columns", width):
        if not 1 <= count <= MAX_SIDE:
            raise source.error(f"a puzzle has clues for 1 to {MAX_SIDE} {side}; got {count}", puzzle.line)
    margins = Margins(
        _read_margin(source, rows, width) or drawn.rows,
        _read_margin(source, columns, height) or drawn.columns,
    )
    with located(source, puzzle.line):
        return from_clues(kind, margins) if goal is None else with_goal(kind, from_clues(kind, margins), goal)


def _check_squares_of_one_colour(puzzle: Node) -> None:
    shape = _attribute(puzzle, "type", "grid")
    if shape != "grid":
        name = "a triangular puzzle" if shape == "triddler" else f"a puzzle of type {excerpt(shape)}"
        raise InputError(f"this is {name}, and fairgen solves only square cells")
    default = _attribute(puzzle, "defaultcolor", "black")
    colours = {_attribute(count, "color", default) for count in _children(puzzle, "clues/line/count")}
    if len(colours) > 1:
        raise colour_error(f"its blocks have {len(colours)} colours")


def _read_margin(source: Source, lines: list[Node], size: int) -> tuple[Clue, ...]:
    clues = []
    for line in lines:
        words = [_text(count) for count in _children(line, "count")]
        with located(source, line.line):
            if "0" in words:
                raise InputError("a count of 0 is a block of hidden length, which fairgen does not solve")
            if not words and _text(line):
                raise InputError(f"a line holds count elements; got {excerpt(_text(line))}")
            clues.append(parse_clue(words, size))
    return tuple(clues)


def _read_goal(source: Source, puzzle: Node) -> Grid | None:
    if not (images := _children_of_type(puzzle, "solution", "goal", "image")):
        return None
    rows = re.findall(r"\|([^|]*)\|", _text(images[0]))
    palette = {".": "white", "X": "black"}
    palette |= {color.get("char", ""): _attribute(color, "name", "") for color in _children(puzzle, "color")}
    background = _attribute(puzzle, "backgroundcolor", "white")
    symbols = set("".join(rows))
    with located(source, images[0].line):
        if strangers := symbols - palette.keys():
            raise InputError(f"the goal holds {min(strangers)!r}, which is not in the palette")
        if len(colours := {palette[symbol] for symbol in symbols} - {background}) > 1:
            raise colour_error(f"its goal has {len(colours)} colours")
        bits = {ord(symbol): "0" if palette[symbol] == background else "1" for symbol in symbols}
        return parse_rows([row.translate(bits) for row in rows], "01")


def _credits(node: Node, names: tuple[str, ...]) -> dict[str, str]:
    return {name: text for name in names for child in _children(node, name) if (text := _text(child))}


def _children(node: Node, path: str) -> list[Node]:
    return cast("list[Node]", node.findall(path))


def _children_of_type(puzzle: Node, tag: str, wanted: str, path: str) -> list[Node]:
    """What the elements of this tag and type hold. A solution with no type is the goal."""
    parents = (parent for parent in _children(puzzle, tag) if _attribute(parent, "type", "goal") == wanted)
    return [child for parent in parents for child in _children(parent, path)]


def _attribute(node: Node, name: str, default: str) -> str:
    return node.get(name, default).strip().lower()


def _text(node: Node) -> str:
    return "".join(node.itertext()).strip()


def _escape(text: str) -> str:
    return _NOT_IN_XML.sub("\ufffd", html.escape(text, quote=False).replace("\r", "&#13;"))


def _spell(clue: Clue) -> str:
    return f"<line>{''.join(f'<count>{block}</count>' for block in clue)}</line>"
