"""JSON: its documents, and the pictures and lists of clues in them, under whatever keys."""

import json
import re
from collections.abc import Iterator, Mapping
from dataclasses import replace
from itertools import chain
from typing import Any, TypeAlias

from fairgen.core.formats import Source, excerpt, is_binary, line_among_many
from fairgen.core.stopping import checkpoint
from fairgen.storage.lists import MAX_VALUES, clue_lists, rows_of, words_of
from fairgen.storage.tables import MINES, ClueLists, Table

Shape: TypeAlias = Table | ClueLists

MAX_CONTAINERS, MAX_DEPTH = 50_000, 32

_OPENING = re.compile(r'\s*+(\[\s*+)*+(\{\s*+("|\}|$)|(?<=[\[\s])([-0-9"\]]|true|false|null|$))')
_CREDITS = {
    "title": "title",
    "name": "title",
    "author": "author",
    "copyright": "copyright",
    "license": "license",
}
_ANSWERS = re.compile(r"\b(solution|goal|answer)\b")
_PICTURES = re.compile("grid|board|mines|picture|image|art|pixels|matrix|cells|data")
_ABOUT = "meta", "metadata", "info"
_SIZES = "width", "height", "rows", "cols", "columns"


def is_json(source: Source) -> bool:
    opens = source.text.lstrip()[:1] in ("{", "[") and _OPENING.match(source.text)
    return bool(opens) and not is_binary(source)  # a binary format may well begin with "{"


def documents(source: Source, noun: str, opening: re.Pattern[str]) -> Iterator[tuple[int, str, Any]]:
    """Each one's first line, text and value. `opening` finds where the next begins."""
    text, decoder = source.text, json.JSONDecoder()
    line, end = 1, 0
    while found := opening.search(text, end):
        line += text.count("\n", end, found.start())
        try:
            value, end = decoder.raw_decode(text, found.start())
        except (ValueError, RecursionError) as error:
            cause = getattr(error, "msg", "it nests too deeply, or a number is too long").removesuffix(" at")
            at = line_among_many(source, getattr(error, "lineno", line) if noun == "JSON" else line)
            raise source.error(f"the {noun} is cut short or damaged: {cause}", at) from None
        yield line, text[found.start() : end], value
        line += text.count("\n", found.start(), end)


def shapes_in(source: Source) -> list[Shape]:
    count = source.text.count
    if count("[") + count("{") > MAX_CONTAINERS or count(",") > MAX_VALUES:
        limits = f"{MAX_CONTAINERS:,} lists and objects, or of {MAX_VALUES:,} values"
        raise source.error(f"the JSON is over the limit of {limits}")
    values = []
    for line, _, value in documents(source, "JSON", re.compile(r"[^\s\ufeff]")):
        if not isinstance(value, list | dict):
            raise source.error("something stray follows the JSON", line_among_many(source, line))
        values.append(value)
    if shapes := _search(source, values[0] if len(values) == 1 else values, "", 0):
        return shapes
    raise source.error('the JSON holds no picture, and no lists of clues such as "rows" and "columns"')


def _search(source: Source, value: Any, path: str, depth: int) -> list[Shape]:
    checkpoint()
    if depth > MAX_DEPTH:
        raise source.error(f"the JSON nests deeper than the limit of {MAX_DEPTH}")
    if rows := rows_of(value):
        return [Table(source, rows, path=path)]
    if isinstance(value, dict):
        return _credited(_in_object(source, value, path, depth), value)
    return _in_list(source, value, path, depth) if isinstance(value, list) else []


def _in_list(source: Source, items: list[Any], path: str, depth: int) -> list[Shape]:
    parts = {str(place): each for place, each in enumerate(items) if isinstance(each, dict | list)}
    paths = {key: f"{path}[{key}]" for key in parts}
    if len(items) == 2 and (pair := clue_lists(source, parts, paths)):
        return [pair[1]]
    found = {key: _search(source, each, paths[key], depth + 1) for key, each in parts.items()}
    _require_each(source, parts, paths, found)
    return [*chain(*found.values())]


def _in_object(source: Source, holder: dict[str, Any], path: str, depth: int) -> list[Shape]:
    parts = {key: each for key, each in holder.items() if isinstance(each, dict | list) or rows_of(each)}
    paths = {key: f"{path}.{key:.40}".lstrip(".") for key in parts}
    taken, clues = clue_lists(source, parts, paths) or ((), None)
    rest = {key: each for key, each in parts.items() if key not in taken}
    tables = {key: Table(source, rows, path=paths[key]) for key in rest if (rows := rows_of(rest[key]))}
    found = {key: _search(source, rest[key], paths[key], depth + 1) for key in rest if key not in tables}
    _require_each(source, {key: rest[key] for key in found if isinstance(rest[key], dict)}, paths, found)
    deeper = _titled_by_key({key: shapes for key, shapes in found.items() if shapes})
    answers = {key: table for key, table in tables.items() if _ANSWERS.search(words_of(key))}
    if isinstance(lists := clues or (deeper[0] if len(deeper) == 1 else None), ClueLists):
        return [replace(lists, answer=next(iter(answers.values()), lists.answer))]
    pictures = (
        answers or _pictures_among(tables, is_all=len(tables) == len(holder)) or ({} if deeper else tables)
    )
    if len(pictures) > 1 and "title" in _credits_in(holder):
        keys = ", ".join(map(excerpt, [*pictures][:6]))
        raise source.error(f'{keys} could each be the picture: call the right one "solution"')
    size = _size_in(holder)
    return [*_titled_by_key({key: [replace(each, size=size)] for key, each in pictures.items()}), *deeper]


def _pictures_among(tables: Mapping[str, Table], is_all: bool) -> Mapping[str, Table]:
    """One whose key says so. Failing that, each of them if there is nothing else, or those that look it."""
    named = {key: table for key, table in tables.items() if _PICTURES.fullmatch(words_of(key))}
    if len(named) == 1:
        return named
    return {key: table for key, table in tables.items() if is_all or _is_like_a_picture(table)}


def _require_each(
    source: Source, parts: Mapping[str, Any], paths: Mapping[str, str], found: Mapping[str, list[Shape]]
) -> None:
    """No puzzle of a set may go missing, so what is built like the others must hold one too."""

    def build(part: Any) -> set[str | None]:
        if isinstance(part, list):
            return {None} if part else set()
        return {key for key, each in part.items() if each and isinstance(each, dict | list)}

    usual = set[str | None]().union(*(build(parts[key]) for key in parts if found[key]))
    for key, part in parts.items():
        if not found[key] and build(part) & usual:
            raise source.error(
                f"at {paths[key]}: this is like the other puzzles, but has no picture or clues"
            )


def _titled_by_key(found: Mapping[str, list[Shape]]) -> list[Shape]:
    """Where several keys each hold a puzzle, they name those that have no title."""
    return [
        replace(shape, credits={"title": key} | shape.credits) if len(found) > 1 == len(shapes) else shape
        for key, shapes in found.items()
        for shape in shapes
    ]


def _credited(shapes: list[Shape], holder: Mapping[str, Any]) -> list[Shape]:
    """A set lends its puzzles all but its title."""
    credits = _credits_in(holder) if shapes else {}
    if len(shapes) > 1:
        credits.pop("title", None)
    return [replace(each, credits=credits | each.credits) for each in shapes]


def _credits_in(holder: Mapping[str, Any]) -> dict[str, str]:
    about = (each for key, each in holder.items() if key.lower() in _ABOUT and isinstance(each, dict))
    texts = ((_CREDITS.get(key.lower()), text) for each in (*about, holder) for key, text in each.items())
    return {name: text for name, text in texts if name and isinstance(text, str) and text}


def _size_in(holder: Mapping[str, Any]) -> tuple[int, int] | None:
    sides = [side for key, side in holder.items() if key.lower() in _SIZES and type(side) is int]
    return (sides[0], sides[1]) if len(sides) == 2 else None


def _is_like_a_picture(table: Table) -> bool:
    """As a palette or a list of cells is not."""
    is_layout = table.has_numbers and not set(MINES).isdisjoint(table.symbols)
    return len(table.symbols) <= 2 or is_layout or not any(map(str.isdigit, table.symbols))
