"""INPUT arguments: loading them, so that one bad input, or one bad line, does not stop the rest."""

import glob
import hashlib
import os
from collections.abc import Iterable, Iterator
from contextlib import contextmanager
from itertools import islice
from pathlib import Path, PurePath
from typing import Any, NamedTuple

from fairgen.cli import console
from fairgen.cli.flags import parse_cell
from fairgen.cli.kinds import find_kind
from fairgen.cli.output import TooMany
from fairgen.core.errors import FairgenError, InputError, MissingExtra
from fairgen.core.puzzle import Notice, Puzzle, size_of
from fairgen.storage.reading import OnError, is_inline, listed_kinds, read, read_stream, short_name


class Loaded(NamedTuple):
    puzzle: Puzzle

    input: str
    """The argument as it was typed, and after it "#2" for the second puzzle of several."""

    stem: str
    """A name for a file that is made from it."""

    def record(self) -> dict[str, Any]:
        """What a JSON answer says of its input."""
        puzzle, (height, width) = self.puzzle, size_of(self.puzzle)
        data = {"input": self.input, "puzzle": puzzle.sampler.name, "width": width, "height": height}
        return data | {"read_as": puzzle.format} | ({"notes": list(puzzle.notes)} if puzzle.notes else {})


class Loader:
    """Reads inputs as `--puzzle` and its like say. `failed` tells whether any was bad."""

    def __init__(self, kinds: Iterable[str] | None, start: str | None = None, **said: Any) -> None:
        self._said = said
        self._kinds = listed_kinds([*map(find_kind, kinds or ())])
        self._start = None if start is None else parse_cell(start)
        self.failed = False

    def one(self, argument: str) -> Loaded:
        loaded, *others = islice(self._read(only_match(argument), None), 2)
        if others:
            raise InputError(f"{argument} holds several puzzles: give one, such as by its ID")
        with _naming(loaded.puzzle):
            return self._started(loaded)

    def each(self, arguments: Iterable[str]) -> Iterator[Loaded]:
        for argument in arguments:
            with self.guard():
                for loaded in self._read(argument, self._report):
                    with self.guard(loaded.puzzle):
                        yield self._started(loaded)

    def all(self, arguments: Iterable[str], out: Path, most: int) -> list[Puzzle]:
        """For something that must lack none of them. It stops reading once there are more than `most`."""
        puzzles = [each.puzzle for each in islice(self.each(expand(arguments)), most + 1)]
        if self.failed:
            raise InputError(f"{out} was not written, since puzzles would be missing from it")
        return puzzles

    @contextmanager
    def guard(self, puzzle: Puzzle | None = None) -> Iterator[None]:
        """Report an error and carry on."""
        try:
            with _naming(puzzle):
                yield
        except (TooMany, MissingExtra):
            raise
        except FairgenError as error:
            self._report(error)

    def _report(self, error: FairgenError) -> None:
        console.fail(error)
        self.failed = True

    def _read(self, argument: str, on_error: OnError | None) -> Iterator[Loaded]:
        if argument == "-":
            argument = name = stem = "stdin"
            puzzles = read_stream(console.standard_input(), name, self._kinds, on_error, **self._said)
        else:
            name, stem = _names(argument)
            puzzles = read(argument, self._kinds, on_error=on_error, **self._said)
        for puzzle in puzzles:
            number = puzzle.source.removeprefix(name)
            yield Loaded(puzzle, argument + number, stem + number)

    def _started(self, loaded: Loaded) -> Loaded:
        puzzle = loaded.puzzle
        for note in puzzle.notes:
            (console.notice if isinstance(note, Notice) else console.warn)(f"{puzzle.source}: {note}")
        return loaded if self._start is None else loaded._replace(puzzle=puzzle.start_at(self._start))


def expand(arguments: Iterable[str]) -> list[str]:
    """With each pattern, such as *.non, in place of the files that it matches. Windows leaves that to us."""
    return [match for argument in arguments for match in _matches(argument)]


def only_match(argument: str) -> str:
    first, *others = _matches(argument)
    if others:
        raise InputError(f"{argument} matches {len(others) + 1} files: name one")
    return first


def _matches(argument: str) -> list[str]:
    if os.path.lexists(argument) or is_inline(argument) or not {"*", "?"} & set(argument):
        return [argument]
    return sorted(glob.glob(argument.replace("[", "[[]"))) or [argument]  # noqa: PTH207


def _names(argument: str) -> tuple[str, str]:
    """What messages call an input, and the stem of a file that is made from it."""
    if not is_inline(argument):
        return argument, PurePath(argument).stem
    typed = argument.strip()
    name = short_name(typed)
    if name == typed and not {".", "/"} & set(typed):
        return name, typed
    # Long IDs begin alike, so a digest tells them apart.
    return name, f"{typed[:24]} {hashlib.blake2b(os.fsencode(typed), digest_size=4).hexdigest()}"


@contextmanager
def _naming(puzzle: Puzzle | None) -> Iterator[None]:
    try:
        yield
    except FairgenError as error:
        if puzzle is None:
            raise
        raise type(error)(f"{puzzle.source}: {error}") from None
