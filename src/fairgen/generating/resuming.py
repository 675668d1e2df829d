"""Taking up a pack that an earlier run left. Every record is checked, and only a torn one is dropped."""

import codecs
import json
import re
from dataclasses import dataclass, replace
from typing import Any, BinaryIO

from fairgen.core.board import undecided
from fairgen.core.dailies import DAILY_PREFIX, HIDDEN_SEED
from fairgen.core.errors import InputError
from fairgen.core.levels import plain_levels
from fairgen.generating.generation import find
from fairgen.generating.request import CUT_SHORT, Request
from fairgen.generating.result import Result
from fairgen.generating.seeds import Origin, Series
from fairgen.generating.workers import Progress
from fairgen.storage.ids import unpack_id
from fairgen.storage.lines import MAX_BYTES, lines_of
from fairgen.storage.packs import OPENING
from fairgen.storage.record import make_record
from fairgen.storage.writing import json_line

_SEED = re.compile(rb'"seed": ?("(?:[^"\\]|\\.)*+")')


@dataclass
class Survey:
    """What a pack holds so far."""

    boards: int = 0
    fallbacks: int = 0

    size: int = 0
    """The bytes up to the end of its last whole record."""

    newline: bytes = b"\n"

    shows_hidden_seeds: bool = False
    """Whether it has keyed dailies as 1.0 wrote them."""


def first_seed(file: BinaryIO) -> str | None:
    file.seek(0)
    found = _SEED.search(file.read(MAX_BYTES))
    seed = _load(found[1]) if found else None
    return seed if isinstance(seed, str) else None


def survey(file: BinaryIO, request: Request, series: Series, count: int, progress: Progress | None) -> Survey:
    """Refuses any file but the beginning of the pack that this run would write."""
    found, torn, size = Survey(), None, 0
    file.seek(0)
    for number, line in enumerate(lines_of(file), 1):
        size += len(line)
        # A crash may leave zeros where the last write should be.
        text = line.removeprefix(codecs.BOM_UTF8).strip().rstrip(b"\0")
        if not text and len(line) <= MAX_BYTES:
            continue
        if torn:
            raise _refusal(file, torn, "is damaged: it is cut short")
        if found.boards == count:
            raise InputError(f"{file.name} already holds more than {count:,} boards")
        asked, origin, record = request.at(found.boards), series(found.boards), _load(text)
        if not isinstance(record, dict):
            if not _begins_the_record(text, asked, origin):
                raise _refusal(file, number, _stranger(text))
            torn = number
        elif fault := _other_request(record, asked, origin) or _damage(record, asked, origin):
            raise _refusal(file, number, fault)
        elif newline := line[len(line.rstrip(b"\r\n")) :]:
            found.boards, found.size, found.newline = found.boards + 1, size, newline
            found.fallbacks += bool(record["missed"])
            found.shows_hidden_seeds |= bool(HIDDEN_SEED.fullmatch(record["seed"]))
            if progress:
                progress(found.boards, count)
    return found


def _refusal(file: BinaryIO, number: int, fault: str) -> InputError:
    return InputError(f"{file.name} cannot be resumed: line {number:,} {fault}")


def _load(text: bytes) -> Any:
    try:
        return json.loads(text.decode())
    except (ValueError, RecursionError):
        return None


def _seeds_of(origin: Origin) -> list[str]:
    """What a record of this origin may give as its seed. 1.0 wrote the hidden one."""
    return [origin.seed] if origin.hidden is None else [origin.seed, origin.hidden]


def _begins_the_record(text: bytes, request: Request, origin: Origin) -> bool:
    if not text or not OPENING.startswith(text[: len(OPENING)]):
        return False
    result = find(request, origin)
    records = [replace(result, seed=seed).record() for seed in _seeds_of(origin)]
    records += [record | {"needs": None} for record in records if _predates_needs(result)]
    return any(json_line(record).startswith(text) for record in records)


def _predates_needs(result: Result) -> bool:
    """Whether its record has a null `needs` in 1.0, which had no dear levels."""
    return not result.fair and result.needs not in plain_levels(result.sampler.solver)


def _stranger(text: bytes) -> str:
    if text.startswith((codecs.BOM_UTF16_LE, codecs.BOM_UTF16_BE)):
        return "is in UTF-16: save the pack as UTF-8"
    return "is not a record of this pack, nor the torn beginning of one"


def _other_request(record: dict[str, Any], request: Request, origin: Origin) -> str | None:
    seed = record["seed"] if record.get("seed") in _seeds_of(origin) else origin.seed
    expected = make_record(request.sampler, None, **request.record(seed, origin.index))
    for name, wanted in expected.items():
        if record.get(name) != wanted:
            has, asked = _spell(record.get(name)), _spell(wanted)
            if has == asked:
                return "was made with another FAIRGEN_SECRET, or with none"
            if request.ramp and name == "request":
                asked += ". A ramp resumes only with the same ends and count"
            return f"has {name} {has}, and this run asks for {asked}"
    return None


def _spell(value: object) -> str:
    """As JSON, with a daily's seed cut after its date."""
    if isinstance(value, str) and value.startswith(DAILY_PREFIX):
        value = ":".join(value.split(":")[:2])
    return json.dumps(value)


def _damage(record: dict[str, Any], request: Request, origin: Origin) -> str | None:
    """Judge the board in the record's ID, and see that the rest of the record follows from it."""
    sampler, attempts, stated = request.sampler, record.get("attempts"), record.get("missed")
    try:
        _, board = unpack_id(str(record.get("id")))
        sampler.validate(board)
    except InputError as error:
        return f"is damaged: {error}"
    if not (type(attempts) is int and 1 <= attempts <= request.attempts and isinstance(stated, list)):
        return "is damaged: it does not say how its search ended"
    left = undecided(sampler.judge(board, request.level))
    cut_short = tuple(name for name in CUT_SHORT if name in stated)
    missed = (("fair",) if left else tuple(request.unmet(board))) + cut_short
    result = Result(request, record["seed"], origin.index, board, left, attempts, missed)
    true = result.record()
    if record.get("needs") is None and _predates_needs(result):
        true["needs"] = None
    for name, value in true.items():
        if name not in record or (record[name] != value and json.dumps(record[name]) != json.dumps(value)):
            return f"is damaged: its key {name!r} does not fit its board"
    return None
