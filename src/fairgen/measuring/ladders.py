"""Ladders: the hardest setting that a budget can afford, and even steps up to it."""

import math
from bisect import bisect_left
from concurrent.futures import Executor
from dataclasses import MISSING
from functools import cache
from typing import Any

from fairgen.core.errors import InputError, whole_number
from fairgen.core.parameters import build, defaults_of
from fairgen.core.registry import load
from fairgen.core.sampler import Dial, Kind
from fairgen.generating.seeds import choose_seed
from fairgen.generating.settings import budget_at, make_request
from fairgen.generating.workers.chunks import Progress
from fairgen.generating.workers.team import all_cores, start_workers
from fairgen.measuring.calibration import ATTEMPTS, RISK, SEED, Calibration, check_risk, measure, samples_for


def ladder(
    kind: Kind | str,
    /,
    *,
    level: str | None = None,
    attempts: int = ATTEMPTS,
    risk: float = RISK,
    rungs: int = 5,
    samples: int | None = None,
    seed: str | int = SEED,
    jobs: int | None = None,
    executor: Executor | None = None,
    progress: Progress | None = None,
    **parameters: Any,
) -> list[Calibration]:
    """Settings along the kind's dial, hardest last, each within `risk` at its interval's low end.

    `parameters` fix the others, such as the size. The rungs begin halfway to the ceiling, since
    the dial's easy end is no puzzle at all.
    """
    kind = load(kind) if isinstance(kind, str) else kind
    dial, parameters = _find_dial(kind, parameters)
    easiest = build(kind, {**parameters, dial.name: dial.values[0]})
    request = make_request(easiest, level, attempts=attempts)
    risk, rungs, seed = check_risk(risk), whole_number("rungs", rungs, 1, 1000), choose_seed(seed)
    needed = -math.expm1(math.log(risk) / request.attempts)  # the rate at which the risk is just met
    if samples is None:  # enough to see some fifty of the rarer outcome, if that is affordable
        enough = min(50 / max(min(needed, 1 - needed), 1e-12), 10 * budget_at(easiest, request.level))
        samples = max(samples_for(request), int(enough))
    samples = whole_number("samples", samples, 1)

    with start_workers(easiest, all_cores() if jobs is None else jobs, executor) as workers:

        @cache
        def at(step: int, samples: int = samples) -> Calibration:
            sampler = build(kind, {**parameters, dial.name: dial.values[step]})
            return measure(request._replace(sampler=sampler), samples, risk, seed, workers, progress)

        def affordable(step: int) -> bool:
            return at(step).fallback_risk_high <= risk

        # Close in with rough measurements, then settle the last few steps with full ones.
        steps = range(len(dial.values))
        top = bisect_left(steps, True, key=lambda step: (at(step, samples // 10 + 1).rate or 0) < needed) - 1
        while top + 1 in steps and affordable(top + 1):
            top += 1
        while top in steps and not affordable(top):
            top -= 1
        if top < 0:
            raise InputError(
                f"even {dial.name} {dial.values[0]} cannot be shown to keep the risk within {risk:g} at "
                f"{request.attempts:,} attempts: allow more attempts, more risk or more samples"
            )
        spacing = top / 2 / max(rungs - 1, 1)
        chosen = sorted({round(top - rung * spacing) for rung in range(rungs)})
        return [at(step) for step in chosen if affordable(step)]


def _find_dial(kind: Kind, parameters: dict[str, Any]) -> tuple[Dial, dict[str, Any]]:
    """The dial, and the parameters with its worst case filled in."""
    dial = build(kind, parameters).dial()
    if dial is None:
        raise InputError(f"{kind.name} has no dial to say what makes it harder; sweep with calibrate instead")
    # A parameter with no default must be given, if only so that there is a sampler to ask for its dial.
    if dial.name in parameters and defaults_of(kind).get(dial.name) is not MISSING:
        raise InputError(f"a ladder chooses {dial.name} itself: leave it out")
    parameters = {**dial.worst_case, **parameters}
    return build(kind, parameters).dial() or dial, parameters
