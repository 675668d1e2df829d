"""Packs: any number of records in one file, a line each, which an interrupted run can carry on."""

import json
import os
from concurrent.futures import Executor
from contextlib import ExitStack, closing
from dataclasses import dataclass
from datetime import date
from functools import partial
from pathlib import Path
from typing import Any, BinaryIO, Unpack

import numpy as np

from fairgen.errors import InputError, whole_number
from fairgen.generation import run
from fairgen.parallel import Progress, first_chunk, hire
from fairgen.reading import MAX_BYTES
from fairgen.record import FORMAT, request_fields
from fairgen.request import MOST_ATTEMPTS, Request, Settings, make_request
from fairgen.result import Result, announce, shortfall, warn
from fairgen.sampler import Sampler
from fairgen.seeds import Series, choose_series
from fairgen.writing import json_line, refuse_existing

_LONG_PACK = 10_000  # enough to repay starting processes


@dataclass(frozen=True)
class Pack:
    """How many boards a finished pack holds, how many fall short, and how many an earlier run had made."""

    boards: int
    fallbacks: int
    resumed: int


def write_pack(
    path: str | os.PathLike[str],
    sampler: Sampler,
    count: int,
    *,
    seed: str | int | None = None,
    daily: date | str | None = None,
    resume: bool = False,
    force: bool = False,
    strict: bool = False,
    jobs: int | None = None,
    executor: Executor | None = None,
    progress: Progress | None = None,
    **settings: Unpack[Settings],
) -> Pack:
    """Stream the records of `generate_many` to a file, in constant memory.

    `resume` carries on a file made with the same settings, and adopts its seed if none is given.
    `progress` gets the boards written and `count`. One warning counts the fallbacks and explains the first.
    """
    path, request = Path(path), make_request(sampler, **settings)
    count = whole_number("count", count, 1, MOST_ATTEMPTS)
    if resume and force:
        raise InputError("resume keeps the file and force replaces it: give one")
    refuse_existing(path, force or resume)
    resume = resume and path.is_file()
    if resume and seed is None and daily is None:
        seed = _first_seed(path)
    series = choose_series(seed, daily, count)
    resumed, fallbacks, size = _survey(path, request, series, count) if resume else (0, 0, 0)
    team = hire(
        sampler, jobs, executor, mostly_python=jobs not in (None, 1) and _comes_easily(request, count)
    )
    advice = ""
    with ExitStack() as stack:
        lines = stack.enter_context(closing(run(request, series, range(resumed, count), team, _lines)))
        file: BinaryIO | None = None
        for boards, (line, fallback) in enumerate(lines, resumed + 1):
            if fallback:
                if strict:
                    announce(fallback, strict)
                fallbacks, advice = fallbacks + 1, advice or f" On line {boards:,}: {shortfall(fallback)}"
            # Opened only once there is a board to write, so that a run which cannot start loses nothing.
            file = file or stack.enter_context(_open_at(path, size))
            file.write(line)
            file.flush()
            if progress:
                progress(boards, count)
    if fallbacks:
        warn(f"{fallbacks:,} of the {count:,} boards in {path} fall short, as their `missed` shows.{advice}")
    return Pack(count, fallbacks, resumed)


def _comes_easily(request: Request, count: int) -> bool:
    """Whether a long pack finds its boards sooner than Python can write their records."""
    if count < _LONG_PACK or request.method != "reject":
        return False
    counts = request.sampler.scan(0, range(first_chunk(request)), request.level, stop_at_fair=False)
    return bool(np.count_nonzero(counts == 0) >= 10)  # in a chunk of about 10 ms


def _lines(results: list[Result]) -> list[tuple[bytes, Result | None]]:
    """Each record, with its result if that falls short.

    Going one stage at a time keeps each stage's code in the processor's cache, which saves a third.
    """
    for cached in "needs", "metrics":
        for result in results:
            getattr(result, cached)
    records = [result.record() for result in results]
    return [
        (json_line(record), each if each.missed else None)
        for record, each in zip(records, results, strict=True)
    ]


def _open_at(path: Path, size: int) -> BinaryIO:
    if not size:
        return path.open("wb")
    os.truncate(path, size)
    return path.open("ab")


def _first_seed(path: Path) -> str | None:
    with path.open("rb") as file:
        seed = _as_record(file.readline(MAX_BYTES)).get("seed")
    return seed if isinstance(seed, str) else None


def _survey(path: Path, request: Request, series: Series, count: int) -> tuple[int, int, int]:
    """The whole records in a pack, the fallbacks among them and their size. Any other file is refused."""
    heading = {"format": FORMAT, "puzzle": request.sampler.name}
    opening = json.dumps(heading).encode()[:-1]
    boards = fallbacks = size = 0
    with path.open("rb") as file:
        for line in iter(partial(file.readline, MAX_BYTES), b""):
            refusal = f"{path} cannot be resumed: line {boards + 1}"
            if boards == count:
                raise InputError(f"{path} already holds more than {count:,} boards")
            torn = not line.endswith(b"\n") and len(line) < MAX_BYTES
            if torn and opening.startswith(line.rstrip(b"\0")[: len(opening)]):  # a crash may leave zeros
                break
            if torn or not (record := _as_record(line)):
                raise InputError(f"{refusal} is not a record of this pack")
            for name, wanted in (heading | request_fields(request, *series(boards))).items():
                if record.get(name) != wanted:
                    has, asked = json.dumps(record.get(name)), json.dumps(wanted)
                    raise InputError(f"{refusal} has {name} {has}, and this run asks for {asked}")
            boards, fallbacks, size = boards + 1, fallbacks + bool(record.get("missed")), size + len(line)
    return boards, fallbacks, size


def _as_record(line: bytes) -> dict[str, Any]:
    try:
        record = json.loads(line)
    except (ValueError, RecursionError):
        return {}
    return record if isinstance(record, dict) else {}
