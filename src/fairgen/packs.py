"""Packs: any number of records in one file, a line each, which an interrupted run can carry on."""

import json
import os
from collections.abc import Callable
from concurrent.futures import Executor
from contextlib import ExitStack, closing
from dataclasses import dataclass
from datetime import date
from functools import partial
from pathlib import Path
from typing import Any, BinaryIO, Unpack

from fairgen.errors import InputError, whole_number
from fairgen.generation import run
from fairgen.reading import MAX_BYTES
from fairgen.record import FORMAT, request_fields
from fairgen.request import MOST_ATTEMPTS, Request, Settings, make_request
from fairgen.result import Result, announce, warn
from fairgen.sampler import Sampler
from fairgen.seeds import Series, choose_series
from fairgen.writing import json_line, refuse_existing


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
    progress: Callable[[Result, int], object] | None = None,
    **settings: Unpack[Settings],
) -> Pack:
    """Stream the records of `generate_many` to a file, in constant memory.

    `resume` carries on a file made with the same settings, and adopts its seed if none is given.
    `progress` gets each new result and the number of boards so far. One warning counts the fallbacks.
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
    with ExitStack() as stack:
        results = stack.enter_context(closing(run(request, series, range(resumed, count), jobs, executor)))
        file: BinaryIO | None = None
        for boards, result in enumerate(results, resumed + 1):
            if strict:
                announce(result, strict)
            # Opened only once there is a board to write, so that a run which cannot start loses nothing.
            file = file or stack.enter_context(_open_at(path, size))
            file.write(json_line(result.record()))
            file.flush()
            fallbacks += bool(result.missed)
            if progress:
                progress(result, boards)
    if fallbacks:
        warn(f"{fallbacks:,} of the {count:,} boards in {path} fall short: see `missed` in their records.")
    return Pack(count, fallbacks, resumed)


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
