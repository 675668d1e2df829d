"""INPUT arguments: loading them, so that one bad input does not stop the rest."""

import sys
from collections.abc import Iterable, Iterator
from contextlib import contextmanager
from itertools import islice

from fairgen.cli import console
from fairgen.cli.kinds import find_kind
from fairgen.cli.options import parse_cell
from fairgen.cli.output import TooMany
from fairgen.core.errors import FairgenError, InputError
from fairgen.core.puzzle import Puzzle
from fairgen.storage.reading import read, read_stream


class Loader:
    """Reads inputs as `--puzzle` and `--start` say. `failed` tells whether any was bad."""

    def __init__(self, kind: str | None, start: str | None = None) -> None:
        self._kind = None if kind is None else find_kind(kind)
        self._start = None if start is None else parse_cell(start)
        self.failed = False

    def one(self, source: str) -> Puzzle:
        puzzle, *others = islice(self._read(source), 2)
        if others:
            raise InputError(f"{source} holds several puzzles: give one, such as by its ID")
        with _naming(puzzle):
            return self._started(puzzle)

    def each(self, sources: Iterable[str]) -> Iterator[Puzzle]:
        for source in sources:
            with self.guard():
                for puzzle in self._read(source):
                    with self.guard(puzzle):
                        puzzle = self._started(puzzle)
                        yield puzzle

    @contextmanager
    def guard(self, puzzle: Puzzle | None = None) -> Iterator[None]:
        """Report an error and carry on."""
        try:
            with _naming(puzzle):
                yield
        except TooMany:
            raise
        except FairgenError as error:
            console.fail(error)
            self.failed = True

    def _read(self, source: str) -> Iterator[Puzzle]:
        return (
            read_stream(sys.stdin.buffer, "stdin", self._kind) if source == "-" else read(source, self._kind)
        )

    def _started(self, puzzle: Puzzle) -> Puzzle:
        for note in puzzle.notes:
            console.warn(f"{puzzle.source}: {note}")
        return puzzle if self._start is None else puzzle.start_at(self._start)


@contextmanager
def _naming(puzzle: Puzzle | None) -> Iterator[None]:
    try:
        yield
    except FairgenError as error:
        if puzzle is None:
            raise
        raise type(error)(f"{puzzle.source}: {error}") from None
