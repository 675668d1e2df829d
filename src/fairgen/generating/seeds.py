"""From a seed, or a date, to the key that fixes every attempt."""

import hashlib
import logging
import os
from collections.abc import Callable, Iterable
from datetime import UTC, date, datetime, timedelta
from typing import NamedTuple, TypeAlias
from zoneinfo import ZoneInfo

import numpy as np
from numpy.typing import NDArray

from fairgen.core.dailies import DAILY_PREFIX, HIDDEN_SEED, STAND_IN, hidden_seed, stand_in
from fairgen.core.errors import InputError
from fairgen.core.sampler import Sampler


class Origin(NamedTuple):
    """Where a board comes from."""

    seed: str
    index: int = 0  # type: ignore[assignment]

    hidden: str | None = None
    """The seed that `seed` stands in for. It must reach no output."""

    def key(self, sampler: Sampler, purpose: str = "draw") -> int:
        return make_key(sampler, self.hidden or self.seed, self.index, purpose)


Series: TypeAlias = Callable[[int], Origin]
"""The origin of the nth board of a run."""


def make_key(sampler: Sampler, seed: str, index: int = 0, purpose: str = "draw") -> int:
    """63 bits, so that a kernel always receives the key as the same integer type."""
    text = f"\n{purpose}\n{index}\n{seed}".encode("utf-8", "surrogatepass")
    return int.from_bytes(hashlib.blake2b(sampler._identity + text, digest_size=8).digest()) >> 1


def draw_keys(sampler: Sampler, origins: Iterable[Origin]) -> NDArray[np.int64]:
    """The `key` of each, in a third of the time."""
    begun, digests = hashlib.blake2b(sampler._identity + b"\ndraw\n", digest_size=8), bytearray()
    for seed, index, hidden in origins:
        hasher = begun.copy()
        hasher.update(f"{index}\n{hidden or seed}".encode("utf-8", "surrogatepass"))
        digests += hasher.digest()
    return np.array(np.frombuffer(digests, ">u8") >> 1, np.int64)


def choose_seed(seed: str | int | None) -> str:
    if seed is None:
        return os.urandom(8).hex()
    if isinstance(seed, str) or hasattr(seed, "__index__"):
        return str(seed)
    raise InputError(f"a seed must be text or a whole number; got {seed!r}")


def choose_origin(
    sampler: Sampler, seed: str | int | None, daily: date | str | None, index: int = 0, served: bool = False
) -> Origin:
    """A board that is `served` to anybody is never one of the library's keyed dailies."""
    if daily is not None:
        if seed is not None:
            raise InputError("give a seed or a daily date, not both")
        return _daily(sampler, _secret(), parse_day(daily), served)._replace(index=index)
    seed = choose_seed(seed)
    if served and HIDDEN_SEED.fullmatch(seed) and _secret():
        raise InputError("this server takes no hidden seed of a daily: ask for its own, with daily")
    keyed = STAND_IN.fullmatch(seed)
    if not keyed:
        return Origin(seed, index)
    secret, day = _secret(), parse_day(keyed[1])
    for series in [True] if served else [False, True]:
        if (origin := _daily(sampler, secret, day, series)).seed == seed:
            return origin._replace(index=index)
    needs = "the FAIRGEN_SECRET, the kind and the parameters that it was made with"
    apart = ", and a server's dailies are not the library's" * served
    raise InputError(f"the seed {seed} is a keyed daily's: it needs {needs}{apart}")


def choose_series(
    sampler: Sampler, seed: str | int | None, daily: date | str | None, count: int, served: bool = False
) -> Series:
    """One seed with rising indices, or consecutive days."""
    if daily is None or seed is not None:
        origin = choose_origin(sampler, seed, daily, served=served)
        text, _, hidden = origin
        return lambda number: tuple.__new__(Origin, (text, number, hidden))  # twice as quick as Origin()
    first, secret = parse_day(daily), _secret()
    if count - 1 > (date.max - first).days:
        raise InputError(f"{count} days from {first} run past the year 9999")
    # The origins are worked out by the caller, so the secret never travels to a worker.
    return lambda number: _daily(sampler, secret, first + timedelta(number), served)


def parse_day(day: date | str, zone: str | None = None) -> date:
    """A date, YYYY-MM-DD, or "today", which is taken in UTC unless a zone is named."""
    try:
        clock = UTC if zone is None else ZoneInfo(zone)
    except (KeyError, ValueError, OSError):
        raise InputError(f"unknown time zone {zone!r}: name one such as Europe/Paris") from None
    if isinstance(day, date):
        return date(day.year, day.month, day.day)
    try:
        return datetime.now(clock).date() if day == "today" else date.fromisoformat(day)
    except (TypeError, ValueError):
        raise InputError(f"daily must be a date as YYYY-MM-DD, or 'today'; got {day!r}") from None


def _secret() -> bytes:
    if (secret := os.environ.get("FAIRGEN_SECRET")) == "":
        logging.getLogger("fairgen").warning("FAIRGEN_SECRET is empty, so anybody can work out the dailies.")
    return os.fsencode(secret or "")


def _daily(sampler: Sampler, secret: bytes, day: date, served: bool) -> Origin:
    if not secret:
        return Origin(f"{DAILY_PREFIX}{day}")
    hidden = hidden_seed(secret, day, served=served)
    return Origin(stand_in(hidden, sampler), hidden=hidden)
