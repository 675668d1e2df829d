"""Saving puzzles: in any format, with a word on what is dropped, and never over a file by accident."""

import json
import os
import tempfile
import warnings
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import Any, BinaryIO

from fairgen.board import UNKNOWN
from fairgen.checking import check, solved
from fairgen.errors import InputError, one_of
from fairgen.formats import Format
from fairgen.ids import encode_id
from fairgen.params import plain
from fairgen.puzzle import CREDITS, Puzzle
from fairgen.record import board_fields, heading
from fairgen.sampler import Sampler

_ENCODER = json.JSONEncoder(check_circular=False)


class DroppedWarning(UserWarning):
    """A format could not hold part of a puzzle."""


def write(puzzle: Puzzle, format: str) -> bytes:
    """The puzzle as "json", "id" or one of its own formats, with a DroppedWarning for what is lost."""
    target = writer(type(puzzle.sampler), format)
    data = target.write(puzzle)
    if lost := dropped(puzzle, target):
        warnings.warn(f"{format} cannot hold {', '.join(lost)}", DroppedWarning, stacklevel=2)
    return data


def writers(puzzle: type[Sampler]) -> dict[str, Format]:
    return {format.name: format for format in (*_UNIVERSAL, *puzzle.formats())}


def writer(puzzle: type[Sampler], format: str) -> Format:
    choices = writers(puzzle)
    return choices[one_of(f"the format for a {puzzle.name}", format, choices)]


def dropped(puzzle: Puzzle, target: Format) -> list[str]:
    """What the puzzle has and `target` cannot hold, the gravest first."""
    given = puzzle.board.given if puzzle.board else puzzle.first_view().known != UNKNOWN
    parts = {}
    if puzzle.missed:
        parts["missed"] = "the NOT FAIR mark" if "fair" in puzzle.missed else "the mark of a missed demand"
    if given.any():
        parts["given"] = (
            "the start" if puzzle.sampler.reveals else "the given cells, without which it may not be fair"
        )
    if puzzle.marks is not None and (puzzle.marks != UNKNOWN).any():
        parts["marks"] = "the player's marks"
    parts |= {name: f"the {name}" for name in puzzle.credits}
    return [words for part, words in parts.items() if part not in target.holds]


def puzzle_record(puzzle: Puzzle) -> dict[str, Any]:
    """A record for a puzzle that was loaded, not generated. It is judged afresh."""
    puzzle = solved(puzzle)
    sampler, board = puzzle.sampler, puzzle.board
    assert board is not None
    report = check(puzzle)
    fair = report.verdict == "fair"
    return {
        **heading(sampler, board),
        "params": sampler.params,
        "level": report.level,
        # A layout with no start is neither fair nor unfair yet.
        "fair": None if fair and puzzle.lacks_start else fair,
        "undecided": report.undecided,
        "missed": [name for name in puzzle.missed if name != "fair"] if fair else ["fair"],
        "needs": report.needs,
        "metrics": {name: plain(value) for name, value in sampler.measure(board).items()},
        **board_fields(sampler, board),
        **({"credits": dict(puzzle.credits)} if puzzle.credits else {}),
    }


def json_line(data: object) -> bytes:
    return _ENCODER.encode(data).encode() + b"\n"


def refuse_existing(path: Path, force: bool) -> None:
    """Fail before any work is done if `path` cannot, or must not, be written."""
    if path.is_dir():
        raise InputError(f"{path} is a folder: name a file")
    if not path.parent.is_dir():
        raise InputError(f"{path} cannot be written: there is no folder {path.parent}")
    if os.path.lexists(path) and not force:
        raise InputError(f"{path} exists: choose another name, or overwrite it with --force")


@contextmanager
def new_file(path: Path, force: bool) -> Iterator[BinaryIO]:
    """A file that appears at `path` only once it is complete, so a failure loses nothing."""
    refuse_existing(path, force)
    if path.exists() and not path.is_file():  # a device or a pipe, which must not be replaced
        with path.open("wb") as file:
            yield file
        return
    target = path.resolve()
    with tempfile.TemporaryDirectory(prefix=".fairgen-", dir=target.parent) as folder:
        draft = Path(folder, target.name)
        with draft.open("wb") as file:
            yield file
        refuse_existing(path, force)
        draft.replace(target)


def _id_line(puzzle: Puzzle) -> bytes:
    board = solved(puzzle).board
    assert board is not None
    return f"{encode_id(puzzle.sampler, board)}\n".encode()


# Records and IDs are recognised before any plugin's formats, so these two only write.
_UNIVERSAL = (
    Format(
        "json",
        (".jsonl", ".json"),
        write=lambda puzzle: json_line(puzzle_record(puzzle)),
        holds=frozenset({"missed", "given", *CREDITS}),
        one_line=True,
    ),
    Format("id", (".id",), write=_id_line, holds=frozenset({"given"}), one_line=True),
)
