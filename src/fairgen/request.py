"""What was asked for, checked once before any work starts."""

import math
from collections.abc import Mapping
from typing import Any, Literal, NamedTuple, TypeAlias, TypedDict

from fairgen.board import Board, undecided
from fairgen.errors import InputError, one_of, whole_number
from fairgen.sampler import RejectionSampler, Sampler, overrides
from fairgen.solver import choose_level

Band: TypeAlias = tuple[float | None, float | None]
Method: TypeAlias = Literal["reject", "walk"]

MOST_ATTEMPTS = 10**15
LARGEST_CHUNK = 100_000
_MOST_EXAMINED = 50_000
_PROBE = 64
_WALK_BUDGET_FACTOR = 10


class Settings(TypedDict, total=False):
    """The keyword arguments that every generating function shares. `generate` describes them."""

    level: str | None
    min_level: str | None
    bands: Mapping[str, Band] | None
    method: Method
    mix: int | None
    attempts: int | None
    timeout: float | None


class Request(NamedTuple):
    """Settings with every default filled in."""

    sampler: Sampler
    level: str
    min_level: str | None
    bands: Mapping[str, Band]
    method: Method
    mix: int
    attempts: int
    timeout: float | None

    has_demands: bool
    """Whether there is a floor or a band."""

    first_chunk: int
    """A guess at the attempts that take about 10 ms."""

    def unmet(self, board: Board) -> tuple[str, ...]:
        """The floor and the bands that a fair board misses."""
        missed = []
        if self.min_level:
            levels = list(self.sampler.solver.levels)
            rank = levels.index(self.min_level)
            if rank and not undecided(self.sampler.judge(board, levels[rank - 1])):
                missed.append("min_level")
        if self.bands:
            values = self.sampler.measure(board)
            for name, (low, high) in self.bands.items():
                if (low is not None and values[name] < low) or (high is not None and values[name] > high):
                    missed.append(f"band:{name}")
        return tuple(missed)


def make_request(
    sampler: Sampler,
    level: str | None = None,
    min_level: str | None = None,
    bands: Mapping[str, Band] | None = None,
    method: Method = "reject",
    mix: int | None = None,
    attempts: int | None = None,
    timeout: float | None = None,
) -> Request:
    if not isinstance(sampler, RejectionSampler):
        raise InputError(f"expected a sampler, such as Minesweeper(); got {sampler!r}")
    chosen = choose_level(sampler.solver, level)
    if min_level is not None:
        levels = list(sampler.solver.levels)
        if levels.index(one_of("min_level", min_level, levels)) > levels.index(chosen):
            if level is not None:
                raise InputError(f"min_level {min_level} is above level {level}, so no board can meet both")
            chosen = min_level
    bands = {name: _band(sampler, name, bands[name]) for name in sorted(bands)} if bands else {}
    steps, has_demands = _mix(sampler, method, mix), bool(min_level or bands)
    if timeout is not None and not (_is_number(timeout) and timeout > 0):
        raise InputError(f"timeout must be a number of seconds above 0; got {timeout!r}")
    if attempts is not None:
        attempts = whole_number("attempts", attempts, 1, MOST_ATTEMPTS)
    else:
        attempts = _budget_with_demands(sampler, chosen) if has_demands else sampler.budget
        attempts *= _WALK_BUDGET_FACTOR if method == "walk" else 1
    chunk = 1 if has_demands else _first_chunk(sampler)
    return Request(sampler, chosen, min_level, bands, method, steps, attempts, timeout, has_demands, chunk)


def plain_request(sampler: Sampler, level: str | None) -> Request:
    """`make_request` for the commonest call, remembered: checking costs more than judging a small board."""
    try:
        request: Request = sampler._requests[level]
    except (AttributeError, KeyError, TypeError):
        request = sampler._requests[level] = make_request(sampler, level)
    return request


def _first_chunk(sampler: Sampler) -> int:
    """A compiled budget lasts about two seconds."""
    return min(sampler.budget // 200 + 1, LARGEST_CHUNK) if overrides(sampler, "scan") else 1


def _budget_with_demands(sampler: Sampler, level: str) -> int:
    """Each fair candidate is examined in Python, so where most are fair the full budget would take minutes.

    The probe has a fixed key, so the answer still follows from the parameters alone.
    """
    if sampler.budget <= _MOST_EXAMINED:
        return sampler.budget
    fair = sampler.scan(0, range(_PROBE), level, stop_at_fair=False).tolist().count(0)
    return min(sampler.budget, _MOST_EXAMINED * _PROBE // fair) if fair else sampler.budget


def _mix(sampler: Sampler, method: str, mix: int | None) -> int:
    if one_of("method", method, ("reject", "walk")) == "reject":
        if mix:
            raise InputError("mix only applies to method walk")
        return 0
    if not overrides(sampler, "nudge"):
        raise InputError(f"{sampler.name} has no nudge, so it cannot use method walk")
    if mix is None:
        return sampler.mixing or 0
    if mix and sampler.mixing is None:
        raise InputError(f"this {sampler.name} only climbs, since mixing would spoil it: leave out mix")
    return whole_number("mix", mix, 0, MOST_ATTEMPTS)


def _band(sampler: Sampler, name: str, band: Any) -> Band:
    one_of("metric", name, sampler.metrics)
    if not (
        isinstance(band, tuple | list) and len(band) == 2 and all(e is None or _is_number(e) for e in band)
    ):
        raise InputError(f"the band for {name} must be (low, high), each a number or None; got {band!r}")
    low, high = (end if end is None else int(end) if end == int(end) else float(end) for end in band)
    if low is not None and high is not None and low > high:
        raise InputError(f"the band for {name} is empty: {low} is above {high}")
    return low, high


def spell_band(band: Band) -> str:
    return ":".join("" if end is None else str(end) for end in band)


def _is_number(value: Any) -> bool:
    return hasattr(value, "__float__") and abs(value) < math.inf
