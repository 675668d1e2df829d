"""How much one request may ask for, so that none can hold a core for long."""

from collections.abc import Iterable, Iterator
from contextlib import suppress
from dataclasses import dataclass
from datetime import date
from time import monotonic
from typing import TypeVar

from fairgen.core.board import Grid
from fairgen.core.errors import InputError
from fairgen.generating.seeds import DAILY_PREFIX, parse_day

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


CAPS = Caps(body_bytes=256 * 1024, side=60, attempts=10_000_000, mix=100_000, moves=10_000, seconds=5)


def refuse_large(grid: Grid) -> None:
    height, width = grid.shape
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


def in_time(moves: Iterable[T]) -> Iterator[T]:
    """The moves, for as long as whoever takes them keeps within the time cap."""
    deadline = monotonic() + CAPS.seconds
    for index, move in enumerate(moves):
        if monotonic() > deadline:
            raise InputError(
                f"this server stops after {CAPS.seconds} seconds, and had reached move {index}: "
                "review this game with the library"
            )
        yield move
