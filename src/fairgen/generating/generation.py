"""The front door: one board, or a run of them."""

from collections.abc import Generator, Mapping
from concurrent.futures import Executor
from contextlib import AbstractContextManager, closing
from datetime import date
from typing import Unpack

from fairgen.core.errors import whole_number
from fairgen.core.sampler import Sampler
from fairgen.generating.fallback import announce, fall_back
from fairgen.generating.methods import find
from fairgen.generating.request import MOST_ATTEMPTS
from fairgen.generating.result import Result
from fairgen.generating.runs import Run, plan
from fairgen.generating.seeds import choose_origin
from fairgen.generating.settings import Settings, as_sampler, make_ramp, make_request, remembered_request
from fairgen.generating.workers.chunks import Progress
from fairgen.generating.workers.team import Workers, start_workers
from fairgen.jit.switch import expect_more

_BATCH = 100  # boards. With more alive at once, the garbage collector would take longer than the rest


def generate(
    sampler: Sampler | str,
    *,
    seed: str | int | None = None,
    index: int = 0,
    daily: date | str | None = None,
    strict: bool = False,
    jobs: int | None = None,
    executor: Executor | None = None,
    progress: Progress | None = None,
    **settings: Unpack[Settings],
) -> Result:
    """A board that the rules of `level` clear.

    It also takes a kind's name, with any `preset` and parameters, as in `generate("sudoku", size=6)`.
    `seed` and `index`, or a `daily` date, fix the board; with neither, a seed is picked and recorded.
    A `grade` (easy, medium, hard or expert) stands for a `level` and a `min_level`.
    `min_level` and `bands`, on a metric or a rule such as {"pair": (10, None)}, narrow which boards will do.
    `method="walk"` reaches past where rejection runs out, and "steer" aims at the bands as well. Both then
    take `mix` mixing steps. The default is "reject", or for a Diggable kind "dig".

    If `attempts` or `timeout` (in seconds) runs out, the best candidate comes back with `missed` set and
    a FallbackWarning, or with `strict` a FallbackError is raised. `jobs` and `executor` only add speed.
    `progress` hears from a walk or a dig how much is done, and how much there is in all.
    """
    expect_more()
    sampler = as_sampler(sampler, settings)
    if len(settings) > ("level" in settings):
        request = make_request(sampler, **settings, ramp=None)
    else:
        request = remembered_request(sampler, settings.get("level"))
    origin = choose_origin(sampler, seed, daily, whole_number("index", index, 0))
    if jobs is None and executor is None:
        result = find(request, origin, None, progress)
    else:
        with start_workers(sampler, jobs, executor) as workers:
            result = find(request, origin, workers, progress)
    return announce(result, strict) if result.missed else result


def generate_many(
    sampler: Sampler | str,
    count: int,
    *,
    seed: str | int | None = None,
    daily: date | str | None = None,
    ramp: Mapping[str, tuple[int, int]] | None = None,
    distinct: bool = False,
    strict: bool = False,
    jobs: int | None = None,
    executor: Executor | None = None,
    **settings: Unpack[Settings],
) -> Generator[Result, None, None]:
    """A lazy run of `count` boards: indices 0, 1, 2… of one seed, or consecutive days from `daily`.

    With a `ramp`, such as {"subset": (1, 25)}, the boards take evenly spaced values of a rule or a metric.
    `distinct` leaves out each board that repeats an earlier one, even mirrored or turned, and goes on until
    it has `count`. If the kind runs out first, that is announced as a fallback is.
    """
    sampler = as_sampler(sampler, settings)
    count = whole_number("count", count, 1, MOST_ATTEMPTS)
    request = make_request(sampler, **settings, ramp=make_ramp(ramp, count))
    run = plan(request, count, seed, daily, distinct)
    return _results(run, start_workers(sampler, jobs, executor), strict)


def _results(
    run: Run, team: AbstractContextManager[Workers | None], strict: bool
) -> Generator[Result, None, None]:
    with team as workers, closing(run.batches(workers, list, largest=_BATCH)) as batches:
        for batch in batches:
            for result in batch:
                yield announce(result, strict) if result.missed else result
    if run.has_run_out:
        fall_back(run.shortfall, None, strict)
