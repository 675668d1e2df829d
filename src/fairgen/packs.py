"""Packs: any number of records in one file, a line each, which an interrupted run can carry on."""

import json
import os
import sys
from collections.abc import Iterator
from concurrent.futures import Executor
from contextlib import ExitStack, closing, contextmanager
from dataclasses import dataclass
from datetime import date
from functools import partial
from pathlib import Path
from typing import Any, BinaryIO, Unpack, cast

import numpy as np

from fairgen.errors import InputError, whole_number
from fairgen.generation import run
from fairgen.parallel import Progress, hire
from fairgen.reading import MAX_BYTES
from fairgen.record import FORMAT, request_fields
from fairgen.request import MOST_ATTEMPTS, Request, Settings, make_request
from fairgen.result import FallbackError, Result, shortfall, warn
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
    with ExitStack() as stack:
        file = stack.enter_context(_claim(path, "r+b")) if resume and path.is_file() else None
        if file and seed is None and daily is None:
            seed = _first_seed(file)
        series = choose_series(seed, daily, count)
        resumed, fallbacks, size = _survey(file, request, series, count) if file else (0, 0, 0)
        if strict and fallbacks:
            raise FallbackError(f"{path} already holds {fallbacks:,} boards that fall short", None)
        team = hire(sampler, jobs, executor, jobs not in (None, 1) and _comes_easily(request, count))
        lines = stack.enter_context(closing(run(request, series, range(resumed, count), team, _lines)))
        advice = ""
        for boards, (line, fallback) in enumerate(lines, resumed + 1):
            if fallback:
                fallbacks, advice = fallbacks + 1, advice or f"At line {boards:,}: {shortfall(fallback)}"
                if strict:
                    raise FallbackError(f"{path} stops short. {advice}", fallback)
            if boards == resumed + 1:  # only now, so that a run which cannot start loses nothing
                file = file or stack.enter_context(_claim(path, "ab" if force else "xb"))
                if path.is_file():
                    file.truncate(file.seek(size))
            assert file is not None
            file.write(line)
            file.flush()
            if progress:
                progress(boards, count)
    if fallbacks:
        warn(f"{fallbacks:,} of the {count:,} boards in {path} fall short. {advice}".strip())
    return Pack(count, fallbacks, resumed)


def _comes_easily(request: Request, count: int) -> bool:
    """Whether a long pack finds its boards sooner than Python can write their records."""
    if count < _LONG_PACK or request.method != "reject":
        return False
    counts = request.sampler.scan(0, range(request.first_chunk), request.level, stop_at_fair=False)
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


@contextmanager
def _claim(path: Path, mode: str) -> Iterator[BinaryIO]:
    """Open a pack, unless another run is writing it. Windows has no such lock."""
    with cast(BinaryIO, path.open(mode)) as file:
        if sys.platform != "win32":
            import fcntl

            try:
                # lockf, since forked workers would inherit a flock and hold it after a kill.
                fcntl.lockf(file, fcntl.LOCK_EX | fcntl.LOCK_NB)
            except (BlockingIOError, PermissionError):
                raise InputError(f"another run is writing {path}") from None
            except OSError:
                pass  # this file system has no locks
        yield file


def _first_seed(file: BinaryIO) -> str | None:
    seed = _as_record(file.readline(MAX_BYTES)).get("seed")
    return seed if isinstance(seed, str) else None


def _survey(file: BinaryIO, request: Request, series: Series, count: int) -> tuple[int, int, int]:
    """The whole records in a pack, the fallbacks among them and their size. Any other file is refused."""
    heading = {"format": FORMAT, "puzzle": request.sampler.name}
    opening = json.dumps(heading).encode()[:-1]
    boards = fallbacks = size = file.seek(0)
    for line in iter(partial(file.readline, MAX_BYTES), b""):
        if boards == count:
            raise InputError(f"{file.name} already holds more than {count:,} boards")
        refusal, record = f"{file.name} cannot be resumed: line {boards + 1}", _as_record(line)
        torn = not line.endswith(b"\n") and len(line) < MAX_BYTES
        # A crash may leave zeros where the last write should be.
        if not (record or (torn and opening.startswith(line.rstrip(b"\0")[: len(opening)]))):
            raise InputError(f"{refusal} is not a record of this pack")
        for name, wanted in (heading | request_fields(request, *series(boards))).items():
            if record and record.get(name) != wanted:
                has, asked = json.dumps(record.get(name)), json.dumps(wanted)
                raise InputError(f"{refusal} has {name} {has}, and this run asks for {asked}")
        if not torn:
            boards, fallbacks, size = boards + 1, fallbacks + bool(record.get("missed")), size + len(line)
    return boards, fallbacks, size


def _as_record(line: bytes) -> dict[str, Any]:
    try:
        record = json.loads(line)
    except (ValueError, RecursionError):
        return {}
    return record if isinstance(record, dict) else {}
