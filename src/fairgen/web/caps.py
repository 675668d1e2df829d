"""How much one request may ask for, so that none can hold a core for long."""

from collections.abc import Iterable, Iterator
from contextlib import suppress
from dataclasses import dataclass
from datetime import date
from time import sleep
from typing import ClassVar, TypeVar

from starlette.requests import ClientDisconnect

from fairgen.core.dailies import DAILY_PREFIX
from fairgen.core.errors import InputError
from fairgen.core.stopping import checkpoint, clock
from fairgen.generating.seeds import parse_day
from fairgen.generating.workers.team import all_cores
from fairgen.web.setups import LONGEST_SIDE

T = TypeVar("T")


@dataclass(frozen=True)
class Caps:
    """The most that one request may ask for."""

    body_bytes: int
    side: int
    attempts: int
    mix: int
    moves: int
    seconds: float


CAPS = Caps(
    body_bytes=256 * 1024, side=LONGEST_SIDE, attempts=10_000_000, mix=100_000, moves=10_000, seconds=5
)
UPLOAD_BYTES, UPLOAD_PIXELS = 8 * 2**20, 16_000_000
_TURN_SECONDS = 0.01


def refuse_large(shape: tuple[int, ...]) -> None:
    height, width = shape
    if max(height, width) > CAPS.side:
        raise InputError(
            f"this server takes sides up to {CAPS.side}; got {width}x{height}, "
            "which needs the library or the command line"
        )


def refuse_future(seed: str) -> None:
    """A daily is only a seed that holds its date, so this one check covers both ways to ask for it."""
    day, today = date.min, parse_day("today")
    if seed.startswith(DAILY_PREFIX):
        with suppress(InputError):
            day = parse_day(seed.removeprefix(DAILY_PREFIX).partition(":")[0])
    if day > today:
        raise InputError(f"the daily for {day} is not out yet: today is {today} in UTC")


class Watch:
    """Ends the work of one request, at its next checkpoint, once its client has gone or its time is up."""

    is_closing: ClassVar[bool] = False
    """Whether the server has been told to stop, and so cannot wait for a kernel."""

    _at_work: ClassVar[set["Watch"]] = set()

    def __init__(self) -> None:
        self.seconds = CAPS.seconds
        self._is_ended = False
        self._began = self._rested = 0.0  # not yet, so that waiting for a thread is not counted

    def __call__(self) -> None:
        is_waiting = clock.is_paused  # for a kernel, which is no reason for the others to rest
        (self._at_work.discard if is_waiting else self._at_work.add)(self)
        if self._is_ended:
            self._at_work.discard(self)
            raise ClientDisconnect
        if is_waiting and self.is_closing:
            raise Closing("the server is stopping: ask again once it is back")
        if is_waiting:
            return
        if not self._began:
            self._began = self._rested = clock()
        if clock() > self._began + self.seconds:
            raise OutOfTime(
                f"this server stops after {self.seconds:g} seconds: use the library or the command line"
            )
        if clock() < self._began + CAPS.seconds:  # any time beyond that is for finishing in haste
            self._take_turns()

    def end(self) -> None:
        self._is_ended = True
        self._at_work.discard(self)

    def _take_turns(self) -> None:
        """Rest so that about one request for each core is running. More would only delay everything else."""
        if (worked := clock() - self._rested) > _TURN_SECONDS:
            sleep(min(worked, 2 * _TURN_SECONDS) * max(len(self._at_work) / all_cores() - 1, 0))
            self._rested = clock()


class OutOfTime(Exception):
    """It is no InputError, which a reader would take for a fault in one format and go on to the next."""


class Closing(Exception):
    pass


def watched(items: Iterable[T]) -> Iterator[T]:
    for item in items:
        checkpoint()
        yield item
