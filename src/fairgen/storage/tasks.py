"""A task as JSON data, and the score of a reply to one."""

from collections.abc import Mapping
from typing import Any

from fairgen.core.errors import InputError
from fairgen.core.puzzle import HasPuzzle, Puzzle, as_puzzle
from fairgen.reasoning.solving import board_of, solved
from fairgen.storage.ids import decode_id, encode_id
from fairgen.storage.keeping import origin_of
from fairgen.tasks.task import Task, require_fair


def to_task(puzzle: Puzzle | HasPuzzle, *, level: str | None = None) -> dict[str, Any]:
    """A question that stands alone, with its answer and the steps that lead there, as JSON data.

    It refuses a puzzle that is not fair, at `level` if that is given. `score` marks a reply.
    """
    return task_of(puzzle, level)


def task_of(
    source: Puzzle | HasPuzzle, level: str | None = None, *, with_steps: bool = True
) -> dict[str, Any]:
    """The steps take far longer than the rest, so whoever only checks a task can do without them."""
    puzzle = as_puzzle(source, level)
    missed = list(require_fair(puzzle).demands)
    is_generated = hasattr(source, "seed") and puzzle.level == getattr(source, "level", None)
    if is_generated:
        origin = {key: getattr(source, key) for key in ("seed", "index")}
    else:
        origin = origin_of(puzzle, for_task=True)
    puzzle = solved(puzzle)
    task = Task(puzzle)
    return {
        "id": encode_id(puzzle.sampler, board_of(puzzle)),
        "puzzle": puzzle.sampler.name,
        "needs": task.needs,
        **origin,
        **({"missed": missed} if missed else {}),
        "question": task.form.question,
        "answer": task.answer,
        **({"steps": task.steps} if with_steps else {}),
    }


def score(puzzle: Puzzle | HasPuzzle | Mapping[str, Any] | str, reply: str | None) -> float:
    """1.0 if the last answer in a reply to the puzzle's task is right, and 0.0 if the reply holds none.

    A wrong grid earns up to 0.5. The task itself, or its ID, will do for the puzzle.
    """
    if not isinstance(reply, str | None):
        raise InputError(f"a reply is text; got {type(reply).__name__}")
    if isinstance(puzzle, Mapping | str):
        puzzle = decode_id(puzzle if isinstance(puzzle, str) else str(puzzle.get("id")))
    return Task(as_puzzle(puzzle)).score(reply or "")
