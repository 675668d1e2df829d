"""webpbn's XML: a set of puzzles, each with a palette, clues and perhaps a goal."""

from __future__ import annotations

import html
import re
from collections.abc import Iterator
from dataclasses import replace
from typing import TYPE_CHECKING, cast

from fairgen import Grid, InputError, Puzzle, Source
from fairgen.core.rows import spell_rows
from fairgen.core.words import as_reference, printable
from fairgen.kit import MAX_SIDE, excerpt, first_line, join_lines, located, parse_rows
from fairgen.puzzles.nonogram.formats.building import margins_of, noted, with_goal
from fairgen.puzzles.nonogram.formats.inks import Inks, Kinds, Written, first_uses
from fairgen.puzzles.nonogram.lines import LETTERS, Blocks, blocks_of
from fairgen.puzzles.nonogram.palettes import MOST_COLOURS, palette_of
from fairgen.puzzles.nonogram.solver import Margins

if TYPE_CHECKING:
    from fairgen.puzzles.nonogram.formats.markup import Node

_CREDITS = ("title", "description", "author", "copyright")
HOLDS = frozenset(_CREDITS)
_INHERITED = ("author", "copyright")
_BUILT_IN = {"white": "ffffff", "black": "000000"}
_NOT_IN_XML = re.compile(r"[\x00-\x08\x0b\x0c\x0e-\x1f\ud800-\udfff\ufffe\uffff]")


def detect(source: Source) -> bool:
    return bool(re.match(r"<(\?xml|!--|!doctype|puzzle)", first_line(source), re.IGNORECASE))


def detect_colour(source: Source) -> bool:
    """Two colours and a background cannot all be black or white."""
    named = re.search(r"""(?:color|name)\s*+=\s*+["'](?!(?:black|white)["'])""", source.text)
    return detect(source) and bool(named)


def read(kinds: Kinds, source: Source) -> Iterator[Puzzle]:
    from fairgen.puzzles.nonogram.formats.markup import parse_xml  # too slow to import for every command

    root = parse_xml(source)
    if root.tag not in ("puzzleset", "puzzle"):
        raise source.error(f"webpbn's XML is a puzzleset; this is {excerpt(root.tag)}", root.line)
    inherited = _credits(root, _INHERITED)
    for node in [root] if root.tag == "puzzle" else _children(root, "puzzle"):
        yield replace(_read_puzzle(kinds, source, node), credits=inherited | _credits(node, _CREDITS))


def write(puzzle: Puzzle) -> bytes:
    """As Number Loom needs it: colours have six digits, counts name theirs, and the default is white."""
    margins, credits = margins_of(puzzle), puzzle.credits
    inks = {
        letter: (letter, colour[1:]) for letter, colour in zip(LETTERS[1:], palette_of(puzzle), strict=False)
    }
    inks = {".": ("white", _BUILT_IN["white"])} | (inks or {"X": ("black", _BUILT_IN["black"])})
    names = [name for name, _ in inks.values()]
    lines = [
        '<?xml version="1.0" encoding="UTF-8"?>',
        "<puzzleset>",
        '<puzzle type="grid" defaultcolor="white">',
    ]
    lines += [f"<{name}>{_escape(credits[name])}</{name}>" for name in _CREDITS if name in credits]
    lines += [f'<color name="{name}" char="{char}">{digits}</color>' for char, (name, digits) in inks.items()]
    for side, margin in ("columns", margins.columns), ("rows", margins.rows):
        lines += [f'<clues type="{side}">', *(_spell(blocks_of(clue), names) for clue in margin), "</clues>"]
    if puzzle.board is not None:
        rows = [f"|{row}|" for row in spell_rows(puzzle.board.solution, "".join(inks))]
        lines += ['<solution type="goal">', "<image>", *rows, "</image>", "</solution>"]
    return join_lines(*lines, "</puzzle>", "</puzzleset>")


def _read_puzzle(kinds: Kinds, source: Source, node: Node) -> Puzzle:
    with located(source, node.line):
        _require_squares(node)
    rows, columns = (_written(source, node, side) for side in ("rows", "columns"))
    line, picture, names = _picture(source, node)
    declared = {_attribute(each, "name", ""): (each.line, _text(each)) for each in _children(node, "color")}
    used, background = first_uses([*rows, *columns]), _background(node)
    # The clues and the goal may differ on the name of a lone colour.
    if len(used) == len({*names.values()}) == 1:
        names = dict.fromkeys(names, min(used))
    used = dict.fromkeys(names.values(), line) | used
    declared |= {name: (line, _BUILT_IN[name]) for name in _BUILT_IN if name in used and name not in declared}
    if len(used) > 1 and background in used:
        raise source.error("a block has the colour of the background", used[background])
    _, paper = declared.pop(background, (0, _BUILT_IN.get(background, "fff")))
    inks = Inks(kinds, source, used, {name: each for name, each in declared.items() if each[1]})
    with located(source, line):
        goal = None if picture is None else _goal(picture, names, inks)
    drawn = Margins((), ()) if goal is None or (rows and columns) else Margins.of(goal, MOST_COLOURS)
    height, width = len(rows or drawn.rows), len(columns or drawn.columns)
    for side, count in ("rows", height), ("columns", width):
        if not 1 <= count <= MAX_SIDE:
            raise source.error(f"a puzzle has clues for 1 to {MAX_SIDE} {side}; got {count}", node.line)
    margins = inks.margin(rows, width) or drawn.rows, inks.margin(columns, height) or drawn.columns
    with located(source, node.line):
        puzzle = inks.puzzle(*margins)
        if inks.palette and paper.lower().strip("#f"):
            puzzle = noted(puzzle, f"the background is {excerpt(paper)}, and will be drawn white")
        return puzzle if goal is None else with_goal(puzzle, goal)


def _require_squares(puzzle: Node) -> None:
    shape = _attribute(puzzle, "type", "grid")
    if shape != "grid":
        name = "a triangular puzzle" if shape == "triddler" else f"a puzzle of type {excerpt(shape)}"
        raise InputError(f"this is {name}, and fairgen solves only square cells")


def _written(source: Source, puzzle: Node, side: str) -> list[Written]:
    clues: list[Written] = []
    default = _attribute(puzzle, "defaultcolor", "black")
    for line in _children_of_type(puzzle, "clues", side, "line"):
        words = [(_text(count), _attribute(count, "color", default)) for count in _children(line, "count")]
        with located(source, line.line):
            if any(length == "0" for length, _ in words):
                raise InputError("a count of 0 is a block of hidden length, which fairgen does not solve")
            if not words and _text(line):
                raise InputError(f"a line holds count elements; got {excerpt(_text(line))}")
        clues.append((line.line, words))
    return clues


def _picture(source: Source, puzzle: Node) -> tuple[int, list[str] | None, dict[str, str]]:
    """The goal's line and its rows, and the name of each of its characters but the background's."""
    if not (images := _children_of_type(puzzle, "solution", "goal", "image")):
        return puzzle.line, None, {}
    rows = re.findall(r"\|([^|]*)\|", _text(images[0]))
    names = {".": "white", "X": "black"}
    names |= {color.get("char", ""): _attribute(color, "name", "") for color in _children(puzzle, "color")}
    if stray := re.sub(r"\|[^|]*\|", "", _text(images[0])).strip():
        raise source.error(f"a row of the goal lies between bars; got {excerpt(stray)}", images[0].line)
    rows = ["".join(char for char in row if char in names or not char.isspace()) for row in rows]
    symbols = sorted(set("".join(rows)))
    if strangers := [symbol for symbol in symbols if symbol not in names]:
        raise source.error(f"the goal holds {strangers[0]!r}, which is not in the palette", images[0].line)
    return images[0].line, rows, {each: names[each] for each in symbols if names[each] != _background(puzzle)}


def _goal(rows: list[str], names: dict[str, str], inks: Inks) -> Grid:
    letters = {symbol: LETTERS[inks.values[name]] for symbol, name in names.items()}
    return parse_rows(["".join(letters.get(symbol, LETTERS[0]) for symbol in row) for row in rows], LETTERS)


def _background(puzzle: Node) -> str:
    return _attribute(puzzle, "backgroundcolor", "white")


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
    return "\n".join(
        printable(line, as_reference)
        for line in _NOT_IN_XML.sub("\ufffd", html.escape(text, quote=False)).split("\n")
    )


def _spell(blocks: Blocks, names: list[str]) -> str:
    counts = (f'<count color="{names[colour]}">{length}</count>' for length, colour in blocks)
    return f"<line>{''.join(counts)}</line>"
