"""A run of boards, streamed into a pack."""

import os
from concurrent.futures import Executor
from contextlib import ExitStack, closing
from dataclasses import dataclass
from datetime import date
from pathlib import Path
from typing import Any, Unpack

import numpy as np

from fairgen.core.errors import InputError, whole_number
from fairgen.core.sampler import Sampler
from fairgen.generating.fallback import FallbackError, shortfall, warn
from fairgen.generating.generation import run
from fairgen.generating.methods import METHODS
from fairgen.generating.request import MOST_ATTEMPTS, Request
from fairgen.generating.result import Result
from fairgen.generating.seeds import choose_series
from fairgen.generating.settings import Settings, make_request
from fairgen.generating.workers import Progress, hire
from fairgen.storage.files import refuse_existing
from fairgen.storage.packs import Survey, claim, first_seed, survey
from fairgen.storage.record import FORMAT
from fairgen.storage.writing import json_line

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
    request, count = make_request(sampler, **settings), whole_number("count", count, 1, MOST_ATTEMPTS)
    return fill_pack(Path(path), request, count, seed, daily, resume, force, strict, jobs, executor, progress)


def fill_pack(
    path: Path,
    request: Request,
    count: int,
    seed: str | int | None,
    daily: date | str | None,
    resume: bool,
    force: bool,
    strict: bool,
    jobs: int | None,
    executor: Executor | None,
    progress: Progress | None,
) -> Pack:
    """`write_pack`, for a request that is already made."""
    if resume and force:
        raise InputError("resume keeps the file and force replaces it: give one")
    refuse_existing(path, force or resume)
    with ExitStack() as stack:
        file = stack.enter_context(claim(path, "r+b")) if resume and path.is_file() else None
        if file and seed is None and daily is None:
            seed = first_seed(file)
        series = choose_series(seed, daily, count)

        def expected(number: int) -> dict[str, Any]:
            return {"format": FORMAT, "puzzle": request.sampler.name, **request.record(*series(number))}

        resumed, fallbacks, size = survey(file, count, expected) if file else Survey()
        if strict and fallbacks:
            raise FallbackError(f"{path} already holds {fallbacks:,} boards that fall short", None)
        mostly_python = jobs not in (None, 1) and _comes_easily(request, count)
        team = hire(request.sampler, jobs, executor, mostly_python)
        lines = stack.enter_context(closing(run(request, series, range(resumed, count), team, _line)))
        advice = ""
        for boards, (line, fallback) in enumerate(lines, resumed + 1):
            if fallback:
                fallbacks += 1
                advice = advice or f"At line {boards:,}: {shortfall(fallback)}"
                if strict:
                    raise FallbackError(f"{path} stops short. {advice}", fallback)
            if boards == resumed + 1:  # only now, so that a run which cannot start loses nothing
                file = file or stack.enter_context(claim(path, "ab" if force else "xb"))
                if path.is_file():
                    file.seek(size)
                    file.truncate()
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
    if count < _LONG_PACK or not METHODS[request.method].scans:
        return False
    counts = request.sampler.scan(0, range(request.first_chunk), request.level, stop_at_fair=False)
    return bool(np.count_nonzero(counts == 0) >= 10)  # in a chunk of about 10 ms


def _line(result: Result) -> tuple[bytes, Result | None]:
    """A result's line of the pack, and the result itself only if it falls short."""
    return json_line(result.record()), result if result.missed else None
