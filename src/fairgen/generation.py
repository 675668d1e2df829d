"""The front door: one board, or a run of them."""

from collections.abc import Callable, Generator, Iterator, Mapping, Sequence
from concurrent.futures import Executor
from contextlib import AbstractContextManager
from datetime import date
from functools import partial
from typing import TypeVar, Unpack

from fairgen.errors import whole_number
from fairgen.parallel import Workers, hire, in_chunks
from fairgen.request import MOST_ATTEMPTS, Band, Method, Request, Settings, make_request, plain_request
from fairgen.result import Result, announce
from fairgen.sampler import Sampler
from fairgen.search import reject
from fairgen.seeds import Series, choose_seed, choose_series
from fairgen.walk import walk

T = TypeVar("T")


def generate(
    sampler: Sampler,
    *,
    seed: str | int | None = None,
    index: int = 0,
    daily: date | str | None = None,
    level: str | None = None,
    min_level: str | None = None,
    bands: Mapping[str, Band] | None = None,
    method: Method = "reject",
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
    if method == "reject" and (min_level, bands, mix, attempts, timeout) == (None,) * 5:
        request = plain_request(sampler, level)
    else:
        request = make_request(sampler, level, min_level, bands, method, mix, attempts, timeout)
    seed, index = choose_seed(seed, daily), whole_number("index", index, 0)
    if jobs is None and executor is None:
        return announce(find(request, seed, index), strict)
    with hire(sampler, jobs, executor) as workers:
        return announce(find(request, seed, index, workers), strict)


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
    request, series = make_request(sampler, **settings), choose_series(seed, daily, count)
    results = run(request, series, numbers, hire(sampler, jobs, executor), list)
    return (announce(result, strict) for result in results)


def find(request: Request, seed: str, index: int, workers: Workers | None = None) -> Result:
    """One result, with no warning: the caller answers for announcing it."""
    return walk(request, seed, index) if request.method == "walk" else reject(request, seed, index, workers)


def run(
    request: Request,
    series: Series,
    numbers: range,
    team: AbstractContextManager[Workers | None],
    finish: Callable[[list[Result]], Sequence[T]],
) -> Generator[T, None, None]:
    """Results in order, with no warnings. Workers share out the boards, or the attempts of a single one.

    They come in short batches, each put through `finish` where it was made.
    """
    with team as workers:
        if len(numbers) == 1:
            yield from finish([find(request, *series(numbers[0]), workers)])
            return
        task = partial(_find_all, request, finish)
        for batch in in_chunks(task, numbers, 1, workers, lambda chunk: [*map(series, chunk)]):
            yield from batch


def _find_all(
    request: Request, finish: Callable[[list[Result]], Sequence[T]], seeds: Sequence[tuple[str, int]]
) -> Sequence[T]:
    return finish([find(request, seed, index) for seed, index in seeds])
