"""A run of boards, streamed into a pack."""

import os
import warnings
from collections.abc import Mapping
from concurrent.futures import Executor
from contextlib import closing
from copy import copy
from dataclasses import dataclass, replace
from datetime import date
from functools import partial
from typing import BinaryIO, Literal, Unpack

import numpy as np

from fairgen.core.errors import InputError, one_of, warn_each_time, whole_number
from fairgen.core.sampler import Sampler
from fairgen.generating.fallback import FallbackError, FallbackWarning, shortfall
from fairgen.generating.methods import METHODS
from fairgen.generating.packs.encoding import record_lines
from fairgen.generating.packs.file import PackFile, open_pack
from fairgen.generating.packs.resuming import Survey, first_seed, survey
from fairgen.generating.request import MOST_ATTEMPTS, Request
from fairgen.generating.result import Result
from fairgen.generating.runs import Run, plan
from fairgen.generating.seeds import choose_series
from fairgen.generating.settings import Settings, as_sampler, make_ramp, make_request
from fairgen.generating.workers.chunks import Progress
from fairgen.generating.workers.team import start_workers
from fairgen.jit.switch import compile_from_now_on
from fairgen.storage.tasks import task_of
from fairgen.storage.writing import json_line
from fairgen.tasks.task import require_scene

_LONG_PACK = 10_000  # enough to repay starting processes


@dataclass(frozen=True)
class Pack:
    """How many boards a finished pack holds, how many fall short, and how many an earlier run had made."""

    boards: int
    fallbacks: int
    resumed: int


def write_pack(
    path: str | os.PathLike[str] | BinaryIO,
    sampler: Sampler | str,
    count: int,
    *,
    seed: str | int | None = None,
    daily: date | str | None = None,
    ramp: Mapping[str, tuple[int, int]] | None = None,
    distinct: bool = False,
    format: Literal["json", "task"] = "json",
    resume: bool = False,
    force: bool = False,
    strict: bool = False,
    jobs: int | None = None,
    executor: Executor | None = None,
    progress: Progress | None = None,
    board_progress: Progress | None = None,
    **settings: Unpack[Settings],
) -> Pack:
    """Stream the records of `generate_many` to a file, or with `format="task"` their tasks.

    It holds nothing in memory but what `distinct` must remember. Tasks stop at a board that is not fair.
    With `force`, an old file stays whole until the new one is, which grows beside it as NAME.partial.
    `resume` carries on a file made with the same settings, and adopts its seed if none is given.
    `progress` gets the boards written and `count`. One warning counts the fallbacks and explains the first.
    `board_progress` is the `progress` of `generate`, for a pack of one board.
    """
    sampler, count = as_sampler(sampler, settings), whole_number("count", count, 1, MOST_ATTEMPTS)
    request = make_request(sampler, **settings, ramp=make_ramp(ramp, count))
    if has_tasks := one_of("a pack's format", format, ("json", "task")) == "task":
        require_scene(sampler)
    run, before = plan(request, count, seed, daily, distinct), Survey()
    with open_pack(path, force, resume) as pack:
        if resume and isinstance(pack, PackFile) and pack.resumable():
            run, before = _take_up(pack, run, seed is None and daily is None, has_tasks, progress)
            if strict and before.fallbacks:
                raise FallbackError(
                    f"{pack.growing} already holds {before.fallbacks:,} boards that fall short", None
                )
        mostly_python = has_tasks or (jobs not in (None, 1) and _comes_easily(request, count))
        resumed, boards, fallbacks, advice = run.made, run.made, before.fallbacks, ""
        team = start_workers(sampler, jobs, executor, mostly_python)
        in_batches = partial(run.batches, finish=partial(_lines, has_tasks), is_finish_slow=has_tasks)
        with team as workers, closing(in_batches(workers, progress=board_progress)) as batches:
            for batch in batches:
                for line, fallback in batch:
                    boards += 1
                    if fallback:
                        fallbacks += 1
                        if strict or not line or not advice:
                            advice = f"At line {boards:,}: {shortfall(fallback)}"
                        if strict or not line:
                            because = ", since only a fair board makes a task" * (not line)
                            raise FallbackError(f"{pack.where_it_stops}{because}. {advice}", fallback)
                    pack.append(line)
                    if progress:
                        progress(boards, count)
                pack.flush()
        if strict and run.has_run_out:
            raise FallbackError(f"{pack.where_it_stops}. {run.shortfall}", None)
        pack.finish()
    if fallbacks:
        message = f"{fallbacks:,} of the {boards:,} boards in {pack.path} fall short. {advice}"
        warn_each_time(message.strip(), FallbackWarning)
    if run.has_run_out:
        warn_each_time(run.shortfall, FallbackWarning)
    return Pack(boards, fallbacks, resumed)


def _take_up(
    pack: PackFile, planned: Run, adopts_seed: bool, has_tasks: bool, progress: Progress | None
) -> tuple[Run, Survey]:
    """Carry on the newest file that this run could have written."""
    refusals = []
    for path in pack.resumable():
        file, run = pack.reopen(path), replace(planned, seen=copy(planned.seen))
        try:
            if adopts_seed:
                run.series = choose_series(run.request.sampler, first_seed(file), None, run.count)
            found = survey(file, run, has_tasks, progress)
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
        return run, found
    raise refusals[0]


def _comes_easily(request: Request, count: int) -> bool:
    """Whether a long pack finds its boards sooner than Python can write their records."""
    if count < _LONG_PACK or not METHODS[request.method].scans:
        return False
    compile_from_now_on()
    counts = request.sampler.scan(0, range(request.first_chunk), request.level, stop_at_fair=False)
    return bool(np.count_nonzero(counts == 0) >= 10)  # in a chunk of about 10 ms


def _lines(are_tasks: bool, results: list[Result]) -> list[tuple[bytes, Result | None]]:
    """Each result's line of the pack, if it can have one, and the result itself only if it falls short."""
    if are_tasks:
        lines = [json_line(task_of(each)) if each.fair else b"" for each in results]
    else:
        lines = record_lines(results)
    return [(line, each if each.missed else None) for line, each in zip(lines, results, strict=True)]
