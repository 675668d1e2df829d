"""Saving puzzles: in any format, with a word on what is dropped."""

import json
import warnings
from typing import Any

from fairgen.core.board import UNKNOWN
from fairgen.core.errors import one_of
from fairgen.core.formats import Format
from fairgen.core.params import plain
from fairgen.core.puzzle import CREDITS, Puzzle
from fairgen.core.sampler import Kind
from fairgen.reasoning.checks import check, solved
from fairgen.storage.ids import encode_id
from fairgen.storage.record import board_fields, heading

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


def writers(kind: Kind) -> dict[str, Format]:
    return {format.name: format for format in (*_UNIVERSAL, *kind.formats())}


def writer(kind: Kind, format: str) -> Format:
    choices = writers(kind)
    return choices[one_of(f"the format for a {kind.name}", format, choices)]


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
