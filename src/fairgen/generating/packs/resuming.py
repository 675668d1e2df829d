"""Taking up a pack that an earlier run left. Every line is checked, and only a torn one is dropped."""

import codecs
import json
import re
from collections.abc import Mapping
from dataclasses import dataclass, replace
from itertools import chain
from typing import Any, BinaryIO

from fairgen.core.board import Board, undecided
from fairgen.core.dailies import DAILY_PREFIX, HIDDEN_SEED
from fairgen.core.errors import InputError
from fairgen.core.levels import plain_levels
from fairgen.generating.methods import find
from fairgen.generating.packs.file import OPENING
from fairgen.generating.packs.lines import LONGEST_TASK, Line, lines_in, load
from fairgen.generating.request import CUT_SHORT, Request
from fairgen.generating.result import Result
from fairgen.generating.runs import Run
from fairgen.generating.seeds import Origin
from fairgen.generating.workers.chunks import Progress
from fairgen.reasoning.repeats import fingerprint
from fairgen.storage.ids import decode_id, unpack_id
from fairgen.storage.lines import MAX_BYTES
from fairgen.storage.record import make_record
from fairgen.storage.tasks import task_of
from fairgen.storage.writing import json_line

_SEED = re.compile(rb'"seed": ?("(?:[^"\\]|\\.)*+")')


@dataclass
class Survey:
    """What a pack holds so far."""

    fallbacks: int = 0

    size: int = 0
    """The bytes up to the end of its last whole line."""

    newline: bytes = b"\n"

    shows_hidden_seeds: bool = False
    """Whether it has keyed dailies as 1.0 wrote them."""


def first_seed(file: BinaryIO) -> str | None:
    file.seek(0)
    found = _SEED.search(file.read(MAX_BYTES))
    seed = load(found[1]) if found else None
    return seed if isinstance(seed, str) else None


def survey(file: BinaryIO, run: Run, has_tasks: bool, progress: Progress | None) -> Survey:
    """Refuses any file but the beginning of what the run would write, and moves the run past that."""
    found, ends = Survey(), list[tuple[Line, int]]()
    board_of = _board_of_task if has_tasks else _board_of_record
    for line in lines_in(file, LONGEST_TASK if has_tasks else MAX_BYTES):
        if run.made == run.count:
            raise InputError(f"{file.name} already holds more than {run.count:,} boards")
        if line.data is None:
            if not _begins_the_next(line.text, run, has_tasks):
                raise line.refusal(_stranger(line.text))
            continue
        number, index = run.number, line.data.get("index")
        if run.seen is not None and type(index) is int:
            number = max(number, index)
        try:
            board = board_of(line.data, run.request.at(number), run.series(number))
        except InputError as fault:
            raise line.refusal(str(fault)) from None
        if not line.is_torn:
            if run.seen is not None:
                run.seen.add(fingerprint(run.request.sampler, board))
                if len(run.seen) == run.made:
                    raise line.refusal("repeats an earlier board, so the pack was not made with distinct")
            run.made, run.number, ends[1:] = run.made + 1, number + 1, [(line, number)]
            found.size, found.newline = line.end, line.newline
            found.fallbacks += bool(line.data.get("missed"))
            found.shows_hidden_seeds |= bool(HIDDEN_SEED.fullmatch(line.data["seed"]))
            if progress:
                progress(run.made, run.count)
    for line, number in ends if has_tasks else ():  # a task does not say what was asked for
        again = find(run.request.at(number), run.series(number))
        if again.id != line.data["id"] and "timeout" not in (*again.missed, *line.data.get("missed", ())):
            raise line.refusal("was made with other settings: this run would have another board there")
    return found


def misfit(task: Mapping[str, Any], true: Mapping[str, Any]) -> str | None:
    """The first key that is not as in the true task, whose steps have not been worked out."""
    steps = task.get("steps")
    are_steps = isinstance(steps, list) and steps and all(isinstance(each, str) for each in steps)
    return next((key for key in true if task.get(key) != true[key]), None if are_steps else "steps")


def _seeds_of(origin: Origin) -> list[str]:
    """What a record of this origin may give as its seed. 1.0 wrote the hidden one."""
    return [origin.seed] if origin.hidden is None else [origin.seed, origin.hidden]


def _begins_the_next(text: bytes, run: Run, has_tasks: bool) -> bool:
    opening = b'{"id": ' if has_tasks else OPENING
    if not text or not opening.startswith(text[: len(opening)]):
        return False
    one_more = replace(run, count=run.made + 1, seen=None if run.seen is None else set(run.seen))
    for result in chain(*one_more.batches(None, list)):
        if has_tasks:
            return result.fair and json_line(task_of(result)).startswith(text)
        records = [replace(result, seed=seed).record() for seed in _seeds_of(run.series(run.number))]
        records += [record | {"needs": None} for record in records if _predates_needs(result)]
        return any(json_line(record).startswith(text) for record in records)
    return False


def _predates_needs(result: Result) -> bool:
    """Whether its record has a null `needs` in 1.0, which had no dear levels."""
    return not result.fair and result.needs not in plain_levels(result.sampler.solver)


def _stranger(text: bytes) -> str:
    if text.startswith((codecs.BOM_UTF16_LE, codecs.BOM_UTF16_BE)):
        return "is in UTF-16: save the pack as UTF-8"
    return "is not a record of this pack, nor the torn beginning of one"


def _require_same(line: Mapping[str, Any], expected: Mapping[str, Any], request: Request) -> None:
    for name, wanted in expected.items():
        if line.get(name) != wanted:
            has, asked = _spell(line.get(name)), _spell(wanted)
            if has == asked:
                raise InputError("was made with another FAIRGEN_SECRET, or with none")
            if request.ramp and name == "request":
                asked += ". A ramp resumes only with the same ends and count"
            if name == "index":
                asked += ". A pack that was made with distinct resumes only with it"
            raise InputError(f"has {name} {has}, and this run asks for {asked}")


def _spell(value: object) -> str:
    """As JSON, with a daily's seed cut after its date."""
    if isinstance(value, str) and value.startswith(DAILY_PREFIX):
        value = ":".join(value.split(":")[:2])
    return json.dumps(value)


def _board_of_record(record: dict[str, Any], request: Request, origin: Origin) -> Board:
    """Judge the board in its ID, and see that the rest of the record follows from it."""
    if "question" in record and "format" not in record:
        raise InputError("is a task, and this run writes records")
    seed = record["seed"] if record.get("seed") in _seeds_of(origin) else origin.seed
    _require_same(record, make_record(request.sampler, None, **request.record(seed, origin.index)), request)
    attempts, stated = record.get("attempts"), record.get("missed")
    result = _judged(record, request, origin._replace(seed=seed))
    if not (type(attempts) is int and 1 <= attempts <= request.attempts and isinstance(stated, list)):
        raise InputError("is damaged: it does not say how its search ended")
    true = result.record()
    if record.get("needs") is None and _predates_needs(result):
        true["needs"] = None
    for name, value in true.items():
        if name not in record or (record[name] != value and json.dumps(record[name]) != json.dumps(value)):
            raise InputError(f"is damaged: its key {name!r} does not fit its board")
    return result.board


def _board_of_task(task: dict[str, Any], request: Request, origin: Origin) -> Board:
    if "question" not in task:
        raise InputError("is no task, and this run writes tasks")
    _require_same(task, {"puzzle": request.sampler.name, "seed": origin.seed, "index": origin.index}, request)
    try:
        params = decode_id(str(task.get("id")), type(request.sampler)).sampler.params
    except InputError as error:
        raise InputError(f"is damaged: {error}") from None
    _require_same(params, request.sampler.params, request)
    result = _judged(task, request, origin)
    if not result.fair or list(result.missed) != task.get("missed", []):
        raise InputError("was made with other settings: its board does not meet this run's")
    if key := misfit(task, task_of(result, with_steps=False)):
        raise InputError(f"is damaged: its key {key!r} does not fit its board")
    return result.board


def _judged(line: Mapping[str, Any], request: Request, origin: Origin) -> Result:
    try:
        _, board = unpack_id(str(line.get("id")))
        request.sampler.validate(board)
    except InputError as error:
        raise InputError(f"is damaged: {error}") from None
    left, stated = undecided(request.sampler.judge(board, request.level)), line.get("missed")
    cut_short = tuple(name for name in CUT_SHORT if isinstance(stated, list) and name in stated)
    missed = (("fair",) if left else tuple(request.unmet(board))) + cut_short
    return Result(request, origin.seed, origin.index, board, left, line.get("attempts", 1), missed)
