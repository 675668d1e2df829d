"""JSON: the pictures and the lists of clues in it, under whatever keys."""

import re
from collections import Counter
from collections.abc import Iterable, Mapping
from dataclasses import dataclass, field, replace
from itertools import chain
from typing import Any, Self

from fairgen.core.errors import InputError
from fairgen.core.formats import Source, excerpt, is_binary
from fairgen.core.puzzle import Notice
from fairgen.core.stopping import checkpoint
from fairgen.core.words import listed
from fairgen.storage.documents import documents
from fairgen.storage.shapes.lists import clues_of, could_be_a_puzzle, palette_of, rows_of
from fairgen.storage.shapes.tables import BLANKS, ClueLists, Shape, Table

_LIMITS = {
    "lists": ("[", 1_000_000),
    "objects": ("{", 100_000),
    "keys": ('":', 250_000),
    "values": (",", 1_500_000),
}
_MOST_DEPTH = 32
_OPENING = re.compile(r'\s*+(\[\s*+)*+(\{\s*+("|\}|$)|(?<=[\[\s])([-0-9"\]]|true|false|null|$))')
_ROWS, _COLUMNS, _PALETTE = r"\brow", r"\bcol(?!ou?r)", "colou?r|palette"
_ANSWER, _SIDE = r"\b(solution|goal|answer)\b", "^(width|height|rows|col(umn)?s)$"
_PICTURE = "^(grid|board|mines|picture|image|art|pixels|matrix|cells|data)$"


@dataclass(frozen=True)
class _Place:
    source: Source
    unread: list[str]  # the path of each value in the whole file that could be a puzzle, and is not read
    path: str = ""
    palette: Mapping[str, str] = field(default_factory=dict)
    depth: int = 0

    def at(self, key: str | int) -> Self:
        path = f"{self.path}[{key}]" if isinstance(key, int) else f"{self.path}.{key:.40}".lstrip(".")
        return replace(self, path=path, depth=self.depth + 1)

    def table(self, rows: list[list[str]]) -> Table:
        return Table(self.source, rows, path=self.path, palette=self.palette)

    def error(self, cause: str) -> InputError:
        return self.table([[]]).error(cause)


def is_json(source: Source) -> bool:
    opens = source.text.lstrip()[:1] in ("{", "[") and _OPENING.match(source.text)
    return bool(opens) and not is_binary(source)  # a binary format may well begin with "{"


def shapes_in_json(source: Source) -> list[Shape]:
    def once_each(pairs: list[tuple[str, Any]]) -> dict[str, Any]:
        if len(holder := dict(pairs)) < len(pairs):
            key, _ = Counter(key for key, _ in pairs).most_common()[0]
            raise source.error(f"the key {excerpt(key)} comes twice in one object: rename one")
        return holder

    for name, (mark, most) in _LIMITS.items():
        if source.text.count(mark) > most:
            raise source.error(f"the JSON is over the limit of {most:,} {name}")
    values, place = [value for _, _, value in documents(source, "JSON", once_each)], _Place(source, [])
    shapes = _search(place, values[0] if len(values) == 1 else values)
    unread = f"not read as a puzzle: {_listed(place.unread)}" * bool(place.unread)
    if not shapes:
        cause = 'the JSON holds no picture, and no lists of clues such as "rows" and "columns"'
        raise source.error(cause + ". A picture is a list of rows in two symbols" * bool(unread))
    shapes[0].notes = (Notice(unread),) if unread else ()
    return shapes


def _search(place: _Place, value: Any) -> list[Shape]:
    checkpoint()
    if place.depth > _MOST_DEPTH:
        raise place.source.error(f"the JSON nests deeper than the limit of {_MOST_DEPTH}")
    if rows := rows_of(value, place.palette):
        return [place.table(rows)]
    if isinstance(value, dict):
        return _in_object(place, value)
    if could_be_a_puzzle(value):
        place.unread.append(place.path)
        return []
    parts = dict(enumerate(value)) if isinstance(value, list) else {}
    return (len(parts) == 2 and _take_clues(place, parts)) or [*chain(*_search_each(place, parts).values())]


def _search_each(place: _Place, parts: Mapping[Any, Any]) -> dict[Any, list[Shape]]:
    """No puzzle of a set may go missing, so an object that is built like the others must hold one too."""
    found = {key: shapes for key in parts if (shapes := _search(place.at(key), parts[key]))}
    usual = {frozenset(parts[key]) for key in found if isinstance(parts[key], dict)}
    for key, part in parts.items():
        if key not in found and isinstance(part, dict) and frozenset(part) in usual:
            raise place.at(key).error("this is like the other puzzles, but has no picture or clues")
    return found


def _in_object(place: _Place, holder: dict[str, Any]) -> list[Shape]:
    parts, credits = dict(holder), _credits_in(holder)
    if palettes := [key for key in _keys(parts, _PALETTE) if palette_of(parts[key])]:
        if palettes[1:]:
            raise place.error(f"{_listed(palettes)} could each be the palette: keep one")
        place = replace(place, palette=palette_of(parts.pop(palettes[0])))
    found: dict[str, list[Shape]] = {"": _take_clues(place, parts), **_search_each(place, parts)}
    _keep_the_puzzles(place, found, is_titled="title" in credits)
    size = [holder[key] for key in _keys(holder, _SIDE) if type(holder[key]) is int]
    if len(shapes := [*chain(*found.values())]) > 1:
        credits.pop("title", None)  # it is the set's, and the keys name the puzzles
    for key, each in found.items():
        title = {"title": key} if key and len(shapes) > 1 == len(each) else {}
        for shape in each:
            shape.credits = credits | title | shape.credits
            if isinstance(shape, Table) and len(size) == 2:
                shape.size = shape.size or size
    return shapes


def _keep_the_puzzles(place: _Place, found: dict[str, list[Shape]], is_titled: bool) -> None:
    """An object that is one puzzle may have its answer, and other tables such as a player's state."""
    tables = {key: each[0] for key, each in found.items() if each and isinstance(each[0], Table)}
    tables = {key: table for key, table in tables.items() if table.path == place.at(key).path}
    clues = [shape for shape in chain(*found.values()) if isinstance(shape, ClueLists)]
    answers, named = _keys(tables, _ANSWER), _keys(tables, _PICTURE)
    main = answers if len(answers) == 1 else named if len(named) == 1 else []
    if is_titled and len(tables) > 1 and not main:
        raise place.error(f'{_listed(tables)} could each be the picture: call the right one "solution"')
    for key, table in tables.items():
        if [key] == main == answers and len(clues) == 1:
            clues[0].answer, found[key] = table, []
        elif main not in ([], [key]) and (is_titled or answers or len(table.symbols) != 2):
            found[key] = []
            place.unread.extend([] if set(table.symbols) <= BLANKS else [table.path])


def _take_clues(place: _Place, parts: dict[Any, Any]) -> list[Shape]:
    """The lists of the rows and the columns, which are taken out of `parts`."""
    lists = {key: place.at(key).table(words) for key in parts if (words := clues_of(parts[key]))}
    nested = [key for key in lists if rows_of(parts[key])]
    held = [key for key, part in parts.items() if part and isinstance(part, list | dict)]
    rows, columns = (_keys(nested, side) or _keys(held, side) for side in (_ROWS, _COLUMNS))
    if said := [key for key in lists if str(key) == place.source.rows]:
        rows, columns = said, [key for key in columns if key not in said] or [*set(nested).difference(said)]
    if not (rows and columns):
        texts = (" ".join(row) for key in nested for row in lists[key].rows)
        if len(nested) == 2 and all(re.fullmatch(r"0|([1-9]\d*+ ?)*+", each) for each in texts):  # no picture
            one, other = (excerpt(str(key)) for key in nested)
            raise place.error(f"cannot tell which of {one} and {other} holds the rows: name it with --rows")
        return []
    if len(keys := dict.fromkeys(rows + columns)) != 2:
        raise place.error(f"too many keys could hold the clues, so keep two of {_listed(keys)}")
    for key in keys:
        if key not in lists:
            raise place.at(key).error("a clue is a list of numbers: write colour as a picture with a palette")
        del parts[key]
    return [ClueLists(lists[rows[0]], lists[columns[0]])]


def _credits_in(holder: Mapping[str, Any]) -> dict[str, str]:
    about = [holder[key] for key in _keys(holder, "^(meta|metadata|info)$") if isinstance(holder[key], dict)]
    texts = {key.lower(): part[key] for part in (*about, holder) for key in part if type(part[key]) is str}
    texts["title"] = texts.get("title") or texts.get("name", "")
    return {name: texts[name] for name in ("title", "author", "copyright", "license") if texts.get(name)}


def _keys(keys: Iterable[Any], pattern: str) -> list[Any]:
    """Those whose words match, however they are joined."""
    return [key for key in keys if re.search(pattern, re.sub("(?<=[a-z])(?=[A-Z])|_", " ", str(key)).lower())]


def _listed(keys: Iterable[Any]) -> str:
    return listed([excerpt(str(key)) for key in keys], 6)
