"""A position in words: its rules, its grid and every clue of its scene."""

import warnings
from collections.abc import Iterator, Sequence
from itertools import chain
from string import ascii_uppercase

from fairgen.core.board import UNKNOWN
from fairgen.core.kinds import facts_of, heading_of
from fairgen.core.places import place
from fairgen.core.scene import Square, TidyScene
from fairgen.core.words import alternatives, counted
from fairgen.tasks.signs import BARE, LOOKS, OPEN, Signs, as_lines, face

_SIDES = ("Left of", "row"), ("Above", "column"), ("Right of", "row"), ("Below", "column")
_LATTICES = {
    "wrapping": "It wraps around in both directions.",
    "hexagons": (
        "Its cells are hexagons, and odd rows lie half a cell to the right. So a cell in column c touches "
        "the two beside it, and in the rows above and below it those in columns c - 1 and c if its row is "
        "even, or in columns c and c + 1 if its row is odd."
    ),
}
_DOUBLED = "Around the squares, the drawing has more rows and columns, for their edges and corners."


def question(signs: Signs, ask: str, *, only_squares: bool = False) -> str:
    """It ends with what it `ask`s. A doubled lattice may be cut down to `only_squares`."""
    scene, part = signs.scene, slice(1, None, 2) if only_squares else slice(None)

    def grid(rows: Sequence[Sequence[str]]) -> str:
        return as_lines([row[part] for row in rows[part]], scene.lattice == "hexagons")

    (height, width), is_doubled = scene.size, scene.lattice == "edges" and not only_squares
    layout = [
        f"The grid has {counted(height, 'row')} and {counted(width, 'column')}{' of squares' * is_doubled}.",
        "They count from 0 at the top left, and a cell is written as (row, column).",
        _LATTICES.get(scene.lattice, _DOUBLED * is_doubled),
        _boxes(scene),
        _legend(signs, only_squares),
    ]
    paragraphs = [
        _rules(signs),
        " ".join(filter(None, layout)),
        grid(signs.rows),
        *(f"{title}\n\n{grid(rows)}" for title, rows in _layers(signs)),
        "\n".join(_clues(scene)),
        "" if only_squares else "\n".join(_long_lines(scene)),
        ask,
    ]
    return "\n\n".join(filter(None, paragraphs))


def is_long(square: Square) -> bool:
    """Whether it is a line that goes further than the two cells beside it."""
    return bool(square.ends and sum(square.ends[1]) - sum(square.ends[0]) > 2)


def _rules(signs: Signs) -> str:
    kind = type(signs.sampler)
    if not signs.scene.rules:
        warnings.warn(f"the scene of {kind.name} states no rules, so its questions lack them", stacklevel=1)
    return f"{heading_of(kind)}. {signs.scene.rules or facts_of(kind)['summary']}".strip()


def _boxes(scene: TidyScene) -> str:
    if not scene.box or (scene.box == (5, 5) and scene.left and scene.top):  # those only help to count
        return ""
    return f"Each box is {counted(scene.box[0], 'row')} high and {counted(scene.box[1], 'column')} wide."


def _legend(signs: Signs, only_squares: bool) -> str:
    known = signs.position.known.tolist()
    pairs = zip(chain(*signs.scene.squares), chain(*known), strict=True)
    printed = [
        square
        for square, value in pairs
        if not (square.ends or signs.shows_value(square, value))
        and (value != UNKNOWN or face(square) != BARE)
    ]
    meanings = {} if only_squares else {OPEN: "is covered" if signs.sampler.reveals else "is undecided"}
    if any(face(square) == BARE for square in printed):
        meanings[BARE] = "is open, with nothing on it" if signs.sampler.reveals else "has nothing on it"
    for square in sorted({*printed}, key=lambda square: (square.look, square.text, square.mark)):
        if square.mark:
            shape = "a circle" if square.look == "circle" else "a cell"
            meanings[face(square)] = f"is {shape}" + f" in the colour {square.fill}" * bool(square.fill)
        elif square.look in LOOKS:
            (form, meaning), n = LOOKS[square.look], "n" * bool(square.text)
            meanings[form.format(n)] = f"is {meaning} with n on it" if n else f"is {meaning}"
    said = [f'"{sign}" {meaning}' for sign, meaning in meanings.items()]
    return f"In the grid, {alternatives(said, 'and')}." if said else ""


def _layers(signs: Signs) -> Iterator[tuple[str, list[list[str]]]]:
    """Whatever takes a grid of its own, after a title."""
    scene, known = signs.scene, signs.position.known.tolist()
    cells = zip(chain(*scene.squares), chain(*known), chain(*signs.rows), strict=True)
    printed = [(square, value, sign) for square, value, sign in cells if not signs.shows_value(square, value)]
    if any(face(square) != (BARE if value == UNKNOWN else sign) for square, value, sign in printed):
        yield "This is how each of those cells looks:", [[*map(face, row)] for row in scene.squares]
    if scene.regions:
        title = "Borders divide it into regions, or cages. Cells with the same letter are in the same one:"
        yield title, [[*map(_label, row)] for row in scene.regions]
    rows = [
        [Square() if square.mark or signs.shows_value(square, value) else square for square, value in pairs]
        for pairs in map(zip, scene.squares, known)
    ]
    for part, title, beside in (
        ("fill", "These are the cells' colours:", chain(*scene.regions)),
        ("colour", "These are the colours of their text:", map(face, chain(*rows))),
    ):
        colours = [[getattr(square, part) or BARE for square in row] for row in rows]
        if {*chain(*colours)} != {BARE}:
            pairs = set(zip(beside, chain(*colours), strict=False))
            only_tints = pairs and len(pairs) == len(dict(pairs))  # each region, or each number, has its own
            if not only_tints:
                yield title, colours


def _label(region: int) -> str:
    """A to Z, and then AA."""
    more, last = divmod(region, len(ascii_uppercase))
    return (_label(more - 1) if more else "") + ascii_uppercase[last]


def _clues(scene: TidyScene) -> Iterator[str]:
    has_label = scene.has_label
    for (side, line), margin in zip(_SIDES, scene.margins, strict=True):
        for at, clues in enumerate(margin):
            where = f"The label {side.lower()} the grid" if has_label else f"{side} {line} {at}"
            yield from [f"{where}: {' '.join(map(_clue, clues))}"] * bool(clues)
    for cell, square in scene.cells():
        if square.corner:
            region = f", which is in {_label(scene.regions[cell[0]][cell[1]])}" if scene.regions else ""
            yield f"In the corner of {place(cell)}{region}: {square.corner}"
    for (one, other), sign in sorted(scene.signs.items()):
        yield f"Between {place(one)} and {place(other)}: {sign}"


def _clue(clue: Square) -> str:
    parts = {"in": clue.colour, "on": not clue.mark and clue.fill}
    colours = " ".join(f"{word} {colour}" for word, colour in parts.items() if colour)
    return f"{face(clue)} ({colours})" if colours else face(clue)


def _long_lines(scene: TidyScene) -> Iterator[str]:
    for cell, square in scene.cells():
        if square.ends and is_long(square):
            one, other = map(place, square.ends)
            yield f"Counting every sign of the drawing, the line at {place(cell)} runs from {one} to {other}."
