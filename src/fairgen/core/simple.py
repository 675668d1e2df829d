"""Reading the commonest values without pydantic, which takes longer to import than a board takes to make.

Whatever is read here, pydantic reads the same. Everything else, and every error, is left to it.
"""

import re
from types import NoneType, UnionType
from typing import Annotated, Any, Literal, Union, get_args, get_origin

_WHOLE = re.compile(r"0|[1-9][0-9]{0,14}")
_DECIMAL = re.compile(rf"(?:{_WHOLE.pattern})\.[0-9]+")


class NotSimple(Exception):
    pass


def parse_simple(annotation: Any, value: Any) -> Any:
    """A value of that type, from JSON data or from text such as 30, 0.5 or 4,4."""
    origin, parts = get_origin(annotation), get_args(annotation)
    if origin is Annotated and all(isinstance(note, str) for note in parts[1:]):
        return parse_simple(parts[0], value)
    if (
        origin is Literal
        and isinstance(value, str)
        and any(type(part) is str and part == value for part in parts)
    ):
        return value
    if origin in (Union, UnionType) and parts == (int, NoneType):
        return parse_simple(int, value)
    is_texts = isinstance(value, list) and all(type(item) is str and item.isascii() for item in value)
    if origin is tuple and parts == (str, ...) and is_texts:
        return tuple(value)
    if origin in (Union, UnionType) and all(get_origin(part) is tuple for part in parts):
        lengths = [len(get_args(part)) for part in parts if ... not in get_args(part)]
        if len(set(lengths)) == len(parts) and len(items := _items(value)) in lengths:
            return parse_simple(parts[lengths.index(len(items))], value)
    if origin is tuple and len(items := _items(value)) == len(parts) and all(part is int for part in parts):
        return tuple(_number(int, item) for item in items)
    if annotation is int or annotation is float:
        return _number(annotation, _from_text(value) if isinstance(value, str) else value)
    raise NotSimple


def _items(value: Any) -> list[Any]:
    if isinstance(value, str) and "," in value:
        return [_from_text(item) for item in value.split(",")]
    if isinstance(value, list):
        return value
    raise NotSimple


def _from_text(text: str) -> float:
    if _WHOLE.fullmatch(text):
        return int(text)
    if _DECIMAL.fullmatch(text):
        return float(text)
    raise NotSimple


def _number(wanted: type, value: Any) -> Any:
    if type(value) in (int, wanted) and abs(value) < 10**15:
        return wanted(value)
    raise NotSimple
