"""From a seed, or a date, to the key that fixes every attempt."""

import hashlib
import hmac
import os
from collections.abc import Callable
from datetime import UTC, date, datetime, timedelta
from functools import partial
from typing import TypeAlias
from zoneinfo import ZoneInfo

from fairgen.core.errors import InputError
from fairgen.core.sampler import Sampler

DAILY_PREFIX = "daily:"

Series: TypeAlias = Callable[[int], tuple[str, int]]
"""The seed and index of the nth board of a run."""


def make_key(sampler: Sampler, seed: str, index: int = 0, purpose: str = "draw") -> int:
    """63 bits, so that a kernel always receives the key as the same integer type."""
    text = f"\n{purpose}\n{index}\n{seed}".encode(errors="surrogatepass")
    return int.from_bytes(hashlib.blake2b(sampler._identity + text, digest_size=8).digest()) >> 1


def choose_seed(seed: str | int | None, daily: date | str | None = None) -> str:
    if daily is not None:
        if seed is not None:
            raise InputError("give a seed or a daily date, not both")
        return _daily_seed(_secret(), parse_day(daily))
    if seed is None:
        return os.urandom(8).hex()
    if isinstance(seed, str) or hasattr(seed, "__index__"):
        return str(seed)
    raise InputError(f"a seed must be text or a whole number; got {seed!r}")


def choose_series(seed: str | int | None, daily: date | str | None, count: int) -> Series:
    """One seed with rising indices, or consecutive days."""
    if daily is None or seed is not None:
        return partial(_nth_index, choose_seed(seed, daily))
    first = parse_day(daily)
    if count - 1 > (date.max - first).days:
        raise InputError(f"{count} days from {first} run past the year 9999")
    # The seeds are worked out by the caller, so the secret never travels to a worker.
    return partial(_nth_day, _secret(), first)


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
    return os.fsencode(os.environ.get("FAIRGEN_SECRET", ""))


def _daily_seed(secret: bytes, day: date) -> str:
    seed = f"{DAILY_PREFIX}{day}"
    return f"{seed}:{hmac.digest(secret, seed.encode(), 'sha256')[:16].hex()}" if secret else seed


def _nth_index(seed: str, number: int) -> tuple[str, int]:
    return seed, number


def _nth_day(secret: bytes, first: date, number: int) -> tuple[str, int]:
    return _daily_seed(secret, first + timedelta(number)), 0
