"""Measuring how often a candidate is accepted, and what that means for a budget."""

import math
import sys
import time
import warnings
from collections.abc import Mapping
from concurrent.futures import Executor
from dataclasses import dataclass, field
from functools import partial
from statistics import NormalDist
from typing import Any

from fairgen.core.abilities import Diggable
from fairgen.core.display import brief, notebook
from fairgen.core.errors import InputError, fraction, whole_number
from fairgen.core.sampler import Sampler
from fairgen.core.words import settings
from fairgen.generating.request import MOST_ATTEMPTS, Band, Request
from fairgen.generating.seeds import choose_seed, make_key
from fairgen.generating.settings import as_sampler, budget_at, make_request
from fairgen.generating.workers.chunks import Progress, in_chunks
from fairgen.generating.workers.team import Workers, all_cores, start_workers
from fairgen.jit.switch import compile_from_now_on

ATTEMPTS = 300
RISK = 0.001
SEED = "calibrate"

_Z = NormalDist().inv_cdf(0.975)
_clock = time.perf_counter if sys.platform == "emscripten" else time.thread_time  # Pyodide has one thread


@dataclass(frozen=True)
class Calibration:
    """How many of `samples` candidates were accepted, and what follows for `attempts` and `risk`.

    If none was, the estimates are None and only the bounds hold.
    """

    sampler: Sampler
    level: str
    samples: int
    accepted: int
    attempts: int
    risk: float

    seconds: float
    """The CPU time that the samples took."""

    min_level: str | None = None
    bands: Mapping[str, Band] = field(default_factory=dict, hash=False)

    @property
    def rate(self) -> float | None:
        return self.accepted / self.samples if self.accepted else None

    @property
    def low(self) -> float:
        """The low end of the rate's 95% Wilson interval."""
        return _wilson_low(self.accepted, self.samples)

    @property
    def high(self) -> float:
        return 1 - _wilson_low(self.samples - self.accepted, self.samples)

    @property
    def fallback_risk(self) -> float | None:
        """The chance that none of `attempts` candidates is accepted."""
        return None if self.rate is None else (1 - self.rate) ** self.attempts

    @property
    def fallback_risk_low(self) -> float:
        return (1 - self.high) ** self.attempts

    @property
    def fallback_risk_high(self) -> float:
        return (1 - self.low) ** self.attempts

    @property
    def attempts_needed(self) -> int | None:
        """The budget that keeps the chance of a fallback within `risk`, even at the interval's low end."""
        return _attempts_for(self.risk, self.low) if self.accepted else None

    @property
    def attempts_needed_low(self) -> int:
        return _attempts_for(self.risk, self.high)

    @property
    def seconds_per_board(self) -> float | None:
        return self.seconds / self.accepted if self.accepted else None

    def __repr__(self) -> str:
        accepted = f"{self.accepted:,} of {self.samples:,} accepted at level {self.level}"
        return brief(self, f"{self.sampler.name} with {settings(self.sampler.params)}", accepted)

    def _repr_html_(self) -> Any:
        return notebook().of_calibration(self)

    def record(self) -> dict[str, Any]:
        """As JSON data."""
        names = """level samples accepted rate low high attempts fallback_risk fallback_risk_low
            fallback_risk_high risk attempts_needed attempts_needed_low seconds seconds_per_board"""
        figures = {name: getattr(self, name) for name in names.split()}
        demands = {"min_level": self.min_level, "bands": {name: [*band] for name, band in self.bands.items()}}
        return {"puzzle": self.sampler.name, "params": self.sampler.params, **figures, **demands}


def calibrate(
    sampler: Sampler | str,
    *,
    grade: str | None = None,
    level: str | None = None,
    min_level: str | None = None,
    bands: Mapping[str, Band] | None = None,
    samples: int | None = None,
    attempts: int = ATTEMPTS,
    risk: float = RISK,
    seed: str | int = SEED,
    jobs: int | None = None,
    executor: Executor | None = None,
    progress: Progress | None = None,
) -> Calibration:
    """Judge `samples` candidates, on all cores unless `jobs` says otherwise. `seed` fixes the counts."""
    sampler = as_sampler(sampler)
    request = make_request(sampler, level, min_level, bands, attempts=attempts, grade=grade)
    samples = samples_for(request) if samples is None else samples
    with start_workers(sampler, all_cores() if jobs is None else jobs, executor) as workers:
        return measure(request, samples, check_risk(risk), choose_seed(seed), workers, progress)


def measure(
    request: Request, samples: int, risk: float, seed: str, workers: Workers | None, progress: Progress | None
) -> Calibration:
    samples = whole_number("samples", samples, 1, MOST_ATTEMPTS)
    if isinstance(request.sampler, Diggable):
        warnings.warn(
            f"these figures are for {request.sampler.name}'s candidates before they are dug", stacklevel=1
        )
    task = partial(_count_accepted, request, make_key(request.sampler, seed, purpose="calibrate"))
    accepted, seconds = 0, 0.0
    for more, taken, done in in_chunks(task, range(samples), request.first_chunk, workers):
        accepted, seconds = accepted + more, seconds + taken
        if progress:
            progress(done, samples)
    figures = samples, accepted, request.attempts, risk, seconds
    return Calibration(request.sampler, request.level, *figures, request.min_level, request.bands)


def samples_for(request: Request) -> int:
    return min(max(budget_at(request.sampler, request.level) // 5, 500), 100_000)


def check_risk(risk: float) -> float:
    if fraction("risk", risk) in (0, 1):
        raise InputError(f"risk must lie between 0 and 1, such as 0.001; got {risk}")
    return float(risk)


def _count_accepted(request: Request, key: int, attempts: range) -> tuple[int, float, int]:
    sampler = request.sampler
    compile_from_now_on()
    sampler.scan(key, range(0), request.level, stop_at_fair=False)  # loads any kernel off the clock
    began = _clock()
    fair = (sampler.scan(key, attempts, request.level, stop_at_fair=False) == 0).nonzero()[0].tolist()
    if request.has_demands:
        fair = [offset for offset in fair if not request.unmet(sampler._candidate(key, attempts[offset]))]
    return len(fair), _clock() - began, attempts.stop


def _wilson_low(accepted: int, samples: int) -> float:
    if not accepted:
        return 0.0
    spread = _Z * math.sqrt(accepted * (samples - accepted) / samples + _Z**2 / 4)
    return (accepted + _Z**2 / 2 - spread) / (samples + _Z**2)


def _attempts_for(risk: float, rate: float) -> int:
    return 1 if rate == 1 else math.ceil(math.log(risk) / math.log1p(-rate))
