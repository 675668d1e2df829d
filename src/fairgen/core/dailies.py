"""The seeds of dailies.

With a secret, a day's boards all come from one hidden seed. A record must not show that, so it shows a
stand-in, which only the secret turns back into it.
"""

import hmac
import re
from datetime import date

from fairgen.core.sampler import Sampler

DAILY_PREFIX = "daily:"

HIDDEN_SEED = re.compile(rf"{DAILY_PREFIX}[\d-]{{10}}:[0-9a-f]{{32}}")
STAND_IN = re.compile(rf"{DAILY_PREFIX}(\d{{4}}-\d\d-\d\d):keyed-[0-9a-f]{{16}}")


def hidden_seed(secret: bytes, day: date, *, served: bool) -> str:
    """The HTTP API hands its dailies to anybody, so those that are `served` are a series of their own."""
    seed = f"{DAILY_PREFIX}{day}"
    message = f"served {seed}" if served else seed
    return f"{seed}:{hmac.digest(secret, message.encode(), 'sha256')[:16].hex()}"


def stand_in(hidden: str, sampler: Sampler) -> str:
    tag = hmac.digest(hidden.encode(), sampler._identity, "sha256")[:8].hex()
    return f"{hidden.rpartition(':')[0]}:keyed-{tag}"
