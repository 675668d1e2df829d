"""The JSON documents in a file, one after another."""

import json
import re
from collections.abc import Callable, Iterator
from typing import Any

from fairgen.core.errors import InputError
from fairgen.core.formats import Source, line_among_many


def documents(
    source: Source,
    noun: str,
    as_object: Callable[[Any], Any] | None = None,
    opening: str = r"[^\s\ufeff]",
    may_hold_tabs: bool = False,
) -> Iterator[tuple[int, str, Any]]:
    """The first line, the text and the value of each. `opening` finds where the next begins."""
    text, decoder = source.text, json.JSONDecoder(object_pairs_hook=as_object, strict=not may_hold_tabs)
    line, end = 1, 0
    while found := re.compile(opening).search(text, end):
        line += text.count("\n", end, found.start())
        try:
            value, end = decoder.raw_decode(text, found.start())
        except InputError:
            raise
        except (ValueError, RecursionError) as error:
            cause = getattr(error, "msg", "it nests too deeply, or a number is too long").removesuffix(" at")
            at = line_among_many(source, getattr(error, "lineno", line) if noun == "JSON" else line)
            raise source.error(f"the {noun} is cut short or damaged: {cause}", at) from None
        if not isinstance(value, list | dict):
            raise source.error(f"something stray follows the {noun}", line_among_many(source, line))
        yield line, text[found.start() : end], value
        line += text.count("\n", found.start(), end)
