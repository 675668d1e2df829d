"""The front door: one board, or a run of them."""

from collections.abc import Callable, Generator, Iterator, Mapping, Sequence
from concurrent.futures import Executor
from contextlib import AbstractContextManager
from datetime import date
from functools import partial
from typing import Any, Unpack

from fairgen.core.errors import whole_number
from fairgen.core.sampler import Sampler
from fairgen.generating.fallback import announce
from fairgen.generating.methods import DEFAULT_METHOD, METHODS
from fairgen.generating.request import MOST_ATTEMPTS, Band, Request
from fairgen.generating.result import Result
from fairgen.generating.seeds import Origin, Series, choose_origin, choose_series
from fairgen.generating.settings import Settings, make_request, remembered_request
from fairgen.generating.workers import Workers, hire, in_chunks


def generate(
    sampler: Sampler,
    *,
    seed: str | int | None = None,
    index: int = 0,
    daily: date | str | None = None,
    level: str | None = None,
    min_level: str | None = None,
    bands: Mapping[str, Band] | None = None,
    method: str = DEFAULT_METHOD,
    mix: int | None = None,
    attempts: int | None = None,
    timeout: float | None = None,
    strict: bool = False,
    jobs: int | None = None,
    executor: Executor | None = None,
) -> Result:
    """A board that the rules of `level` clear.

    `seed` and `index`, or a `daily` date, fix the board; with neither, a seed is picked and recorded.
    `min_level` and `bands`, such as {"3bv": (150, 180)}, narrow which boards will do. `method="walk"`
    reaches past where rejection runs out, and then takes `mix` mixing steps.

    If `attempts` or `timeout` (in seconds) runs out, the best candidate comes back with `missed` set and
    a FallbackWarning, or with `strict` a FallbackError is raised. `jobs` and `executor` only add speed.
    """
    has_demands = min_level is not None or bands is not None
    has_limits = attempts is not None or timeout is not None
    if has_demands or has_limits or method != DEFAULT_METHOD or mix is not None:
        request = make_request(sampler, level, min_level, bands, method, mix, attempts, timeout)
    else:
        request = remembered_request(sampler, level)
    origin = choose_origin(sampler, seed, daily, whole_number("index", index, 0))
    if jobs is None and executor is None:
        return announce(find(request, origin), strict)
    with hire(sampler, jobs, executor) as workers:
        return announce(find(request, origin, workers), strict)


def generate_many(
    sampler: Sampler,
    count: int,
    *,
    seed: str | int | None = None,
    daily: date | str | None = None,
    strict: bool = False,
    jobs: int | None = None,
    executor: Executor | None = None,
    **settings: Unpack[Settings],
) -> Iterator[Result]:
    """A lazy run of `count` boards: indices 0, 1, 2… of one seed, or consecutive days from `daily`."""
    numbers = range(whole_number("count", count, 1, MOST_ATTEMPTS))
    request, series = make_request(sampler, **settings), choose_series(sampler, seed, daily, count)
    results = run(request, series, numbers, hire(sampler, jobs, executor))
    return (announce(result, strict) for result in results)


def find(request: Request, origin: Origin, workers: Workers | None = None) -> Result:
    """One result, with no warning: the caller answers for announcing it."""
    return METHODS[request.method].find(request, origin, workers)


def run(
    request: Request,
    series: Series,
    numbers: range,
    team: AbstractContextManager[Workers | None],
    finish: Callable[[Result], Any] | None = None,
) -> Generator[Any, None, None]:
    """Results in order, with no warnings. Workers share out the boards, or the attempts of a single one.

    Each is put through any `finish` where it was made.
    """
    with team as workers:
        if len(numbers) == 1:
            yield from _find_all(request, finish, [series(numbers[0])], workers)
            return
        task = partial(_find_all, request, finish)
        for batch in in_chunks(task, numbers, 1, workers, lambda chunk: [*map(series, chunk)]):
            yield from batch


def _find_all(
    request: Request,
    finish: Callable[[Result], Any] | None,
    origins: Sequence[Origin],
    workers: Workers | None = None,
) -> list[Any]:
    results = [find(request, origin, workers) for origin in origins]
    return [finish(result) for result in results] if finish else results
