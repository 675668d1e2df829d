"""The front door: one board, or a run of them."""

from collections.abc import Callable, Generator, Mapping
from concurrent.futures import Executor
from contextlib import AbstractContextManager
from datetime import date
from functools import partial
from typing import TypeVar, Unpack

from fairgen.core.errors import whole_number
from fairgen.core.sampler import Sampler
from fairgen.generating.fallback import announce
from fairgen.generating.methods import METHODS
from fairgen.generating.reject import reject_each
from fairgen.generating.request import MOST_ATTEMPTS, Request
from fairgen.generating.result import Result
from fairgen.generating.seeds import Origin, Series, choose_origin, choose_series
from fairgen.generating.settings import Settings, make_ramp, make_request, remembered_request
from fairgen.generating.workers import LARGEST_CHUNK, Progress, Workers, in_chunks, start_workers
from fairgen.jit.switch import compile_from_now_on, expect_more

T = TypeVar("T")

_WORTH_COMPILING = 200  # boards, however easy
_BATCH = 100  # boards. With more alive at once, the garbage collector would take longer than the rest


def generate(
    sampler: Sampler,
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
    sampler: Sampler,
    count: int,
    *,
    seed: str | int | None = None,
    daily: date | str | None = None,
    ramp: Mapping[str, tuple[int, int]] | None = None,
    strict: bool = False,
    jobs: int | None = None,
    executor: Executor | None = None,
    **settings: Unpack[Settings],
) -> Generator[Result, None, None]:
    """A lazy run of `count` boards: indices 0, 1, 2… of one seed, or consecutive days from `daily`.

    With a `ramp`, such as {"subset": (1, 25)}, the boards take evenly spaced values of a rule or a metric.
    """
    numbers = range(whole_number("count", count, 1, MOST_ATTEMPTS))
    request = make_request(sampler, **settings, ramp=make_ramp(ramp, numbers.stop))
    series = choose_series(sampler, seed, daily, count)
    batches = run(request, series, numbers, start_workers(sampler, jobs, executor), list, largest=_BATCH)
    return (announce(result, strict) if result.missed else result for batch in batches for result in batch)


def find(
    request: Request, origin: Origin, workers: Workers | None = None, progress: Progress | None = None
) -> Result:
    """One result, with no warning: the caller answers for announcing it."""
    return METHODS[request.method].find(request, origin, workers, progress)


def run(
    request: Request,
    series: Series,
    numbers: range,
    team: AbstractContextManager[Workers | None],
    finish: Callable[[list[Result]], T],
    progress: Progress | None = None,
    largest: int = LARGEST_CHUNK,
) -> Generator[T, None, None]:
    """Short batches of results, in order, with no warnings. Each goes through `finish` where it was made.

    Workers share out the boards, or the attempts of a single one. Only a single one reports `progress`.
    """
    count = numbers.stop - numbers.start  # `len` may overflow in a 32-bit Python
    if count >= _WORTH_COMPILING:
        compile_from_now_on()
    with team as workers:
        if count == 1:
            yield finish([find(request.at(numbers[0]), series(numbers[0]), workers, progress)])
            return
        task = partial(_find_all, request, finish)
        yield from in_chunks(
            task, numbers, 1, workers, lambda chunk: {n: series(n) for n in chunk}, largest=largest
        )


def _find_all(request: Request, finish: Callable[[list[Result]], T], origins: Mapping[int, Origin]) -> T:
    if request.seeks and METHODS[request.method].scans:
        return finish(reject_each(request, origins.values()))
    return finish([find(request.at(number), origin) for number, origin in origins.items()])
