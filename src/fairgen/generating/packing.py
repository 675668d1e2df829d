"""A run of boards, streamed into a pack."""

import os
import warnings
from collections.abc import Mapping
from concurrent.futures import Executor
from contextlib import closing
from dataclasses import dataclass
from datetime import date
from pathlib import Path
from typing import Unpack

import numpy as np

from fairgen.core.errors import InputError, warn_each_time, whole_number
from fairgen.core.sampler import Sampler
from fairgen.generating.fallback import FallbackError, FallbackWarning, shortfall
from fairgen.generating.generation import run
from fairgen.generating.lines import record_lines
from fairgen.generating.methods import METHODS
from fairgen.generating.request import MOST_ATTEMPTS, Request
from fairgen.generating.result import Result
from fairgen.generating.resuming import Survey, first_seed, survey
from fairgen.generating.seeds import Series, choose_series
from fairgen.generating.settings import Settings, make_ramp, make_request
from fairgen.generating.workers import Progress, start_workers
from fairgen.jit.switch import compile_from_now_on
from fairgen.storage.files import refuse_existing
from fairgen.storage.packs import PackFile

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
    ramp: Mapping[str, tuple[int, int]] | None = None,
    resume: bool = False,
    force: bool = False,
    strict: bool = False,
    jobs: int | None = None,
    executor: Executor | None = None,
    progress: Progress | None = None,
    board_progress: Progress | None = None,
    **settings: Unpack[Settings],
) -> Pack:
    """Stream the records of `generate_many` to a file, in constant memory.

    With `force`, an old file stays whole until the new one is, which grows beside it as NAME.partial.
    `resume` carries on a file made with the same settings, and adopts its seed if none is given.
    `progress` gets the boards written and `count`. One warning counts the fallbacks and explains the first.
    `board_progress` is the `progress` of `generate`, for a pack of one board.
    """
    count = whole_number("count", count, 1, MOST_ATTEMPTS)
    request = make_request(sampler, **settings, ramp=make_ramp(ramp, count))
    path = Path(path)
    refuse_existing(path, force or resume)
    with PackFile(path, force) as pack:
        if resume and force and not pack.resumable():
            raise InputError("resume keeps the file and force replaces it: give one")
        if resume and pack.resumable():
            series, before = _take_up(pack, request, count, seed, daily, progress)
        else:
            series, before = choose_series(request.sampler, seed, daily, count), Survey()
        if strict and before.fallbacks:
            raise FallbackError(
                f"{pack.growing} already holds {before.fallbacks:,} boards that fall short", None
            )
        mostly_python = jobs not in (None, 1) and _comes_easily(request, count)
        team = start_workers(request.sampler, jobs, executor, mostly_python)
        boards, fallbacks, advice = before.boards, before.fallbacks, ""
        with closing(run(request, series, range(boards, count), team, _lines, board_progress)) as batches:
            for batch in batches:
                for line, fallback in batch:
                    boards += 1
                    if fallback:
                        fallbacks += 1
                        advice = advice or f"At line {boards:,}: {shortfall(fallback)}"
                        if strict:
                            raise FallbackError(f"{_where_it_stops(pack)}. {advice}", fallback)
                    pack.append(line)
                    if progress:
                        progress(boards, count)
                pack.flush()
        pack.finish()
    if fallbacks:
        message = f"{fallbacks:,} of the {count:,} boards in {path} fall short. {advice}"
        warn_each_time(message.strip(), FallbackWarning)
    return Pack(count, fallbacks, before.boards)


def _take_up(
    pack: PackFile,
    request: Request,
    count: int,
    seed: str | int | None,
    daily: date | str | None,
    progress: Progress | None,
) -> tuple[Series, Survey]:
    """Carry on the newest file that this run could have written."""
    refusals = []
    for path in pack.resumable():
        file = pack.reopen(path)
        try:
            adopted = first_seed(file) if seed is None and daily is None else seed
            series = choose_series(request.sampler, adopted, daily, count)
            found = survey(file, request, series, count, progress)
        except InputError as refusal:
            refusals.append(refusal)
            continue
        pack.carry_on(path, file, found.size, found.newline)
        if found.shows_hidden_seeds:
            warnings.warn(
                f"{path} shows seeds as fairgen 1.0 did, which give away the other boards of their day: "
                "before you publish it, hide them with `fairgen convert --to json`",
                stacklevel=1,
            )
        return series, found
    raise refusals[0]


def _where_it_stops(pack: PackFile) -> str:
    if pack.growing == pack.path:
        return f"{pack.path} stops short"
    return f"{pack.path} is unchanged" + (
        f", and the new boards are in {pack.draft}" if pack.has_new_lines else ""
    )


def _comes_easily(request: Request, count: int) -> bool:
    """Whether a long pack finds its boards sooner than Python can write their records."""
    if count < _LONG_PACK or not METHODS[request.method].scans:
        return False
    compile_from_now_on()
    counts = request.sampler.scan(0, range(request.first_chunk), request.level, stop_at_fair=False)
    return bool(np.count_nonzero(counts == 0) >= 10)  # in a chunk of about 10 ms


def _lines(results: list[Result]) -> list[tuple[bytes, Result | None]]:
    """Each result's line of the pack, and the result itself only if it falls short."""
    return [
        (line, each if each.missed else None)
        for line, each in zip(record_lines(results), results, strict=True)
    ]
