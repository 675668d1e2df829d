"""A run of boards: which ones it holds, and making them in batches."""

from collections.abc import Callable, Generator, Mapping
from contextlib import closing
from dataclasses import dataclass
from datetime import date
from functools import partial
from typing import TypeVar

from fairgen.core.errors import InputError
from fairgen.generating.methods import METHODS, find
from fairgen.generating.reject import reject_each
from fairgen.generating.request import Request
from fairgen.generating.result import Result
from fairgen.generating.seeds import Origin, Series, choose_series
from fairgen.generating.workers.chunks import LARGEST_CHUNK, Progress, in_chunks, in_parcels
from fairgen.generating.workers.team import Workers
from fairgen.jit.switch import compile_from_now_on
from fairgen.reasoning.repeats import fingerprint

T = TypeVar("T")

_WORTH_COMPILING = 200  # boards, however easy
_LEAST_PATIENCE, _MOST_PATIENCE = 1_000, 10_000  # repeats in a row


@dataclass
class Run:
    """The first `count` boards of a series, or the first that are distinct."""

    request: Request
    series: Series
    count: int

    seen: set[int] | None
    """The fingerprint of each board so far, if repeats are left out."""

    made: int = 0

    number: int = 0
    """Of the first board of the series after the last that was kept."""

    repeats: int = 0
    """How many have been left out since then."""

    def batches(
        self,
        workers: Workers | None,
        finish: Callable[[list[Result]], list[T]],
        progress: Progress | None = None,
        largest: int = LARGEST_CHUNK,
        is_finish_slow: bool = False,
    ) -> Generator[list[T], None, None]:
        """The rest of its results, in order, with no warnings. Each batch has been through `finish`.

        Workers share out the boards, or the attempts of a single one. Only a single one reports `progress`.
        """
        if self.seen is None:
            yield from self._find(range(self.number, self.count), workers, finish, progress, largest)
            return
        with closing(self._distinct(self.seen, workers, progress, largest)) as kept:
            yield from in_parcels(finish, kept, workers) if is_finish_slow else map(finish, kept)

    @property
    def has_run_out(self) -> bool:
        """Once its batches have ended."""
        return self.seen is not None and self.made < self.count

    @property
    def shortfall(self) -> str:
        return (
            f"{self.request.sampler.name} has run out of distinct boards after {self.made:,} of "
            f"{self.count:,}: the next {self._patience:,} were all repeats. Try a larger size."
        )

    @property
    def _patience(self) -> int:
        """The more boards a kind has, the longer the wait for its last few."""
        return min(_LEAST_PATIENCE + 10 * self.made, _MOST_PATIENCE)

    @property
    def _is_over(self) -> bool:
        return self.made == self.count or self.repeats == self._patience

    def _distinct(
        self, seen: set[int], workers: Workers | None, progress: Progress | None, largest: int
    ) -> Generator[list[Result], None, None]:
        while not self._is_over:
            first = self.number + self.repeats
            numbers = range(first, first + max(self.count - self.made, self.repeats))
            with closing(self._find(numbers, workers, _with_fingerprints, progress, largest)) as batches:
                for batch in batches:
                    if kept := self._keep_new(seen, batch):
                        yield kept
                    if self._is_over:
                        return

    def _keep_new(self, seen: set[int], batch: list[tuple[int, Result]]) -> list[Result]:
        kept = []
        for mark, result in batch:
            if self._is_over:
                break
            if mark in seen:
                self.repeats += 1
            else:
                seen.add(mark)
                kept.append(result)
                self.made, self.number, self.repeats = self.made + 1, self.number + self.repeats + 1, 0
        return kept

    def _find(
        self,
        numbers: range,
        workers: Workers | None,
        finish: Callable[[list[Result]], T],
        progress: Progress | None,
        largest: int,
    ) -> Generator[T, None, None]:
        count, series = numbers.stop - numbers.start, self.series  # `len` may overflow in a 32-bit Python
        if count >= _WORTH_COMPILING:
            compile_from_now_on()
        if count == 1:
            yield finish([find(self.request.at(numbers[0]), series(numbers[0]), workers, progress)])
            return
        task = partial(_find_all, self.request, finish)
        yield from in_chunks(
            task, numbers, 1, workers, lambda chunk: {n: series(n) for n in chunk}, largest=largest
        )


def plan(
    request: Request, count: int, seed: str | int | None, daily: date | str | None, distinct: bool
) -> Run:
    if distinct and (daily is not None or request.ramp):
        what = "each day" if daily is not None else "each step of a ramp"
        raise InputError(f"distinct leaves boards out, but {what} needs its own: give one or the other")
    series = choose_series(request.sampler, seed, daily, count)
    return Run(request, series, count, set() if distinct else None)


def _find_all(request: Request, finish: Callable[[list[Result]], T], origins: Mapping[int, Origin]) -> T:
    if request.seeks and METHODS[request.method].scans:
        return finish(reject_each(request, origins.values()))
    return finish([find(request.at(number), origin) for number, origin in origins.items()])


def _with_fingerprints(results: list[Result]) -> list[tuple[int, Result]]:
    return [(fingerprint(result.sampler, result.board), result) for result in results]
