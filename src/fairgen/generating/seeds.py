"""From a seed, or a date, to the key that fixes every attempt.

With FAIRGEN_SECRET, a day's boards all come from one hidden seed. A record must not show that, so it shows
a stand-in, which only the secret turns back into it.
"""

import hashlib
import hmac
import logging
import os
import re
from collections.abc import Callable
from datetime import UTC, date, datetime, timedelta
from typing import NamedTuple, TypeAlias
from zoneinfo import ZoneInfo

from fairgen.core.errors import InputError
from fairgen.core.sampler import Sampler

DAILY_PREFIX = "daily:"

HIDDEN_SEED = re.compile(rf"{DAILY_PREFIX}[\d-]{{10}}:[0-9a-f]{{32}}")
_STAND_IN = re.compile(rf"{DAILY_PREFIX}(\d{{4}}-\d\d-\d\d):keyed-[0-9a-f]{{16}}")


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
    text = f"\n{purpose}\n{index}\n{seed}".encode(errors="surrogatepass")
    return int.from_bytes(hashlib.blake2b(sampler._identity + text, digest_size=8).digest()) >> 1


def choose_seed(seed: str | int | None) -> str:
    if seed is None:
        return os.urandom(8).hex()
    if isinstance(seed, str) or hasattr(seed, "__index__"):
        return str(seed)
    raise InputError(f"a seed must be text or a whole number; got {seed!r}")


def choose_origin(
    sampler: Sampler, seed: str | int | None, daily: date | str | None, index: int = 0
) -> Origin:
    if daily is not None:
        if seed is not None:
            raise InputError("give a seed or a daily date, not both")
        return _daily(sampler, _secret(), parse_day(daily))._replace(index=index)
    seed = choose_seed(seed)
    stand_in = _STAND_IN.fullmatch(seed)
    if not stand_in:
        return Origin(seed, index)
    origin = choose_origin(sampler, None, stand_in[1], index)
    if origin.seed != seed:
        raise InputError(
            f"the seed {seed} is a keyed daily's: it needs the FAIRGEN_SECRET, the kind and the parameters "
            "that it was made with"
        )
    return origin


def choose_series(sampler: Sampler, seed: str | int | None, daily: date | str | None, count: int) -> Series:
    """One seed with rising indices, or consecutive days."""
    if daily is None or seed is not None:
        origin = choose_origin(sampler, seed, daily)
        return lambda number: Origin(origin.seed, number, origin.hidden)
    first, secret = parse_day(daily), _secret()
    if count - 1 > (date.max - first).days:
        raise InputError(f"{count} days from {first} run past the year 9999")
    # The origins are worked out by the caller, so the secret never travels to a worker.
    return lambda number: _daily(sampler, secret, first + timedelta(number))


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


def _daily(sampler: Sampler, secret: bytes, day: date) -> Origin:
    seed = f"{DAILY_PREFIX}{day}"
    if not secret:
        return Origin(seed)
    hidden = f"{seed}:{hmac.digest(secret, seed.encode(), 'sha256')[:16].hex()}"
    tag = hmac.digest(hidden.encode(), sampler._identity, "sha256")[:8].hex()
    return Origin(f"{seed}:keyed-{tag}", hidden=hidden)
