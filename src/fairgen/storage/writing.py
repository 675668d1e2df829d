"""Saving puzzles: in any format, with a word on what is dropped."""

import json
import warnings
from typing import Any

from fairgen.core.board import UNKNOWN
from fairgen.core.errors import one_of, warn_each_time
from fairgen.core.formats import Format
from fairgen.core.parameters import plain
from fairgen.core.puzzle import CREDITS, HasPuzzle, Puzzle, Stored, amended, as_puzzle
from fairgen.core.sampler import Kind
from fairgen.reasoning.assessment import Assessment, verdict_on
from fairgen.reasoning.solving import board_of, solved
from fairgen.storage.ids import encode_id
from fairgen.storage.keeping import kept_keys, lost_keys, origin_of
from fairgen.storage.record import make_record
from fairgen.storage.tasks import to_task

_ENCODER = json.JSONEncoder(check_circular=False)


class DroppedWarning(UserWarning):
    """A format could not hold part of a puzzle."""


def write(puzzle: Puzzle | HasPuzzle, format: str, *, level: str | None = None) -> bytes:
    """The puzzle as "json", "id", "task" or one of its own formats, with a DroppedWarning for what is lost.

    It is judged afresh, at `level` if that is given. A format that cannot say "not fair" loses that.
    """
    source, puzzle = puzzle, as_puzzle(puzzle, level)
    if format in ("json", "task") and puzzle.board and hasattr(source, "record"):
        puzzle = amended(puzzle, _stored=Stored(source.record(), puzzle.board))
    target = writer(type(puzzle.sampler), format)
    data = target.write(puzzle)
    if lost := dropped(puzzle, target):
        message = f"{format} cannot hold {', '.join(lost.values())}"
        if "missed" in lost:
            warn_each_time(message, DroppedWarning)
        else:
            warnings.warn(message, DroppedWarning, stacklevel=2)
    return data


def writers(kind: Kind) -> dict[str, Format]:
    return {format.name: format for format in (*_UNIVERSAL, *kind.formats()) if format.extensions}


def writer(kind: Kind, format: str) -> Format:
    choices = writers(kind)
    return choices[one_of(f"the format for a {kind.name}", format, choices)]


def dropped(puzzle: Puzzle, target: Format) -> dict[str, str]:
    """What the puzzle has and `target` cannot hold, the gravest first, each in words."""
    given = puzzle.board.given if puzzle.board else puzzle.first_view().known != UNKNOWN
    parts = {}
    if "missed" not in target.holds and (mark := _mark(puzzle)):
        parts["missed"] = mark
    if given.any():
        cells = "the given cells, without which it may not be fair"
        parts["given"] = "the start" if puzzle.sampler.reveals else cells
    is_a_save = puzzle._stored and puzzle._stored.is_a_save  # whose marks go with its moves
    if puzzle.marks is not None and (puzzle.marks != UNKNOWN).any() and not is_a_save:
        parts["marks"] = "the player's marks"
    parts |= {name: f"the {name}" for name in puzzle.credits}
    lost = {part: words for part, words in parts.items() if part not in target.holds}
    keys = lost_keys(puzzle, as_record=target.name == "json")
    kept = origin_of(puzzle, for_task=True) if target is TASK else {}
    return lost | {key: words for key, words in keys.items() if key not in kept}


def _mark(puzzle: Puzzle) -> str | None:
    try:
        verdict = verdict_on(puzzle)
    except Exception as error:  # a board can be saved even if its kind cannot play it
        return f"the NOT FAIR mark (the rules fail on this board, with {type(error).__name__}: {error})"
    if not verdict.fair:
        return "the NOT FAIR mark"
    return "the mark of a missed demand" if verdict.demands else None


def puzzle_record(puzzle: Puzzle) -> dict[str, Any]:
    """A record for a puzzle that was loaded, not generated. It is judged afresh, and keeps its other keys."""
    puzzle = solved(puzzle)
    sampler, board, assessment = puzzle.sampler, board_of(puzzle), Assessment(puzzle)
    verdict = assessment.verdict()
    judged = make_record(
        sampler,
        board,
        level=verdict.level,
        fair=None if verdict.fair and puzzle.lacks_start else verdict.fair,  # it depends on the start
        undecided=assessment.left(verdict.level),
        missed=["fair"] * (not verdict.fair) + list(verdict.demands),
        needs=assessment.needs(verdict.level),
        metrics={name: plain(value) for name, value in sampler.measure(board).items()},
    )
    return kept_keys(puzzle, judged | ({"credits": dict(puzzle.credits)} if puzzle.credits else {}))


def json_line(data: object) -> bytes:
    return _ENCODER.encode(data).encode() + b"\n"


def _id_line(puzzle: Puzzle) -> bytes:
    return f"{encode_id(puzzle.sampler, board_of(solved(puzzle)))}\n".encode()


TASK = Format(
    "task",
    (".jsonl",),
    lambda each: json_line(to_task(each)),
    holds=frozenset({"missed", "given"}),
    one_line=True,
)

# These are recognised before any plugin's formats, so they only write.
_UNIVERSAL = (
    Format(
        "json",
        (".jsonl", ".json"),
        write=lambda puzzle: json_line(puzzle_record(puzzle)),
        holds=frozenset({"missed", "given", *CREDITS}),
        one_line=True,
    ),
    Format("id", (".id",), write=_id_line, holds=frozenset({"given"}), one_line=True),
    TASK,
)
