"""How a result that falls short makes itself heard."""

from collections.abc import Sequence
from typing import Any

from fairgen.core.errors import FairgenError, warn_each_time
from fairgen.core.levels import plain_levels
from fairgen.core.words import alternatives, counted
from fairgen.generating.methods import METHODS, methods_of
from fairgen.generating.request import CUT_SHORT, spell_band
from fairgen.generating.result import Result


class FallbackWarning(UserWarning):
    """A result fell short of its request, or a game was given a board that is not fair."""


class FallbackError(FairgenError):
    """Raised in place of FallbackWarning when `strict` is set. `result` is the best that was found."""

    def __init__(self, message: str, result: Any) -> None:
        super().__init__(message, result)  # both, so that it survives pickling
        self.result = result

    def __str__(self) -> str:
        return str(self.args[0])


def ran_out(
    attempts: int, level: str, undecided: int, faults: Sequence[str], remedies: Sequence[str], of_time: bool
) -> str:
    """The sentence of every fallback. `faults` are any beside unfairness, such as "is not fully mixed"."""
    limit, longer = ("time", "a longer timeout") if of_time else ("budget", "more attempts")
    unfair = [f"is not fair: {undecided:,} cells are undecided at level {level}"] * bool(undecided)
    return (
        f"The {limit} ran out after {counted(attempts, 'attempt')}, "
        f"and the best board {' and '.join([*unfair, *faults])}. Try {alternatives([longer, *remedies])}."
    )


def fall_back(message: str, result: object, strict: bool) -> None:
    """Warn with `message`, or if `strict` raise a FallbackError that holds `result`."""
    if strict:
        raise FallbackError(message, result)
    warn_each_time(message, FallbackWarning)


def announce(result: Result, strict: bool) -> Result:
    """Let a result through, but never silently if it falls short."""
    if result.missed:
        fall_back(shortfall(result), result, strict)
    return result


def shortfall(result: Result) -> str:
    """What a result missed and what would help."""
    request = result._request
    faults = []
    remedies = [] if result.fair else _ways_to_fairness(result)
    if "min_level" in result.missed:
        faults.append(f"needs only level {result.needs}, not {request.min_level}")
        remedies.append("a harder setting")
    for name, band in request.bands.items():
        if f"band:{name}" in result.missed:
            value = result.profile.get(name, 0) if name in request.rules else result.metrics[name]
            faults.append(f"has {name} {value}, outside the band {spell_band(band)}")
            remedies.append(f"a wider band for {name}")
    if "mix" in result.missed:
        faults.append("is not fully mixed")
    if "dig" in result.missed:
        faults.append("is not fully dug")
    remedies += [f"method={name!r}" for name in _better_methods(result)]
    is_late = "timeout" in result.missed
    return ran_out(result.attempts, result.level, result.undecided, faults, remedies, is_late)


def _ways_to_fairness(result: Result) -> list[str]:
    sampler, remedies = result.sampler, []
    dial = sampler.dial()
    if dial and len(dial.values) > 1:
        easiest, hardest = dial.values[0], dial.values[-1]
        remedies.append(f"lowering {dial.name}" if easiest < hardest else f"raising {dial.name}")
    levels, top = list(sampler.solver.levels), plain_levels(sampler.solver)[-1]
    if levels.index(top) > levels.index(result.level):
        remedies.append(f"level={top!r}")
    return remedies


def _better_methods(result: Result) -> list[str]:
    request, methods = result._request, methods_of(type(result.sampler))
    later = methods[methods.index(request.method) + 1 :]
    misses_a_demand = request.has_demands and bool(set(result.missed).difference(CUT_SHORT))
    return [name for name in later if (misses_a_demand if METHODS[name].aims else not result.fair)]
