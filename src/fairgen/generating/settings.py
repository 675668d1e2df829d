"""From settings to a request: everything is checked, and every default filled in, before any work starts."""

import math
import warnings
from collections.abc import Mapping, Sequence
from typing import Any, TypedDict, cast

from fairgen.core.abilities import Diggable
from fairgen.core.errors import InputError, one_of, whole_number
from fairgen.core.grades import span_of
from fairgen.core.levels import choose_level, cost_of
from fairgen.core.parameters import build, parameters_of, parse_parameters
from fairgen.core.registry import load
from fairgen.core.sampler import RejectionSampler, Sampler
from fairgen.core.shortcuts import has
from fairgen.core.words import alternatives
from fairgen.generating.methods import METHODS, Method, choose_method, default_method
from fairgen.generating.request import MOST_ATTEMPTS, Band, Ramp, Request
from fairgen.generating.workers.chunks import LARGEST_CHUNK
from fairgen.jit.policy import lacks_compiler

_MOST_EXAMINED = 50_000
_PROBE = 64
_CHUNKS_TO_SEEK = 20  # a tenth of the default budget


class Settings(TypedDict, total=False):
    """The keyword arguments that every generating function shares. `generate` describes them."""

    grade: str | None
    level: str | None
    min_level: str | None
    bands: Mapping[str, Band] | None
    method: str | None
    mix: int | None
    attempts: int | None
    timeout: float | None


def as_sampler(sampler: Sampler | str, settings: Any = None) -> Sampler:
    """A kind's name takes for itself whatever is no setting: a preset, and its parameters."""
    if not isinstance(sampler, str):
        return sampler
    kind = load(sampler)
    given = {name: settings.pop(name) for name in [*(settings or ())] if name not in Settings.__annotations__}
    preset = parse_parameters(kind, {}, given.pop("preset", None))
    for name in given:
        one_of(
            f"a setting or a parameter of {kind.name}",
            name,
            [*Settings.__annotations__, *parameters_of(kind)],
        )
    return cast(Sampler, build(kind, preset | given))


def make_request(
    sampler: Sampler,
    level: str | None = None,
    min_level: str | None = None,
    bands: Mapping[str, Band] | None = None,
    method: str | None = None,
    mix: int | None = None,
    attempts: int | None = None,
    timeout: float | None = None,
    ramp: Ramp | None = None,
    grade: str | None = None,
) -> Request:
    if not isinstance(sampler, RejectionSampler):
        raise InputError(f"expected a sampler, such as Minesweeper(), or a kind's name; got {sampler!r}")
    if grade is not None:
        if level or min_level:
            raise InputError("a grade sets level and min_level: give either it or them")
        min_level, level = span_of(sampler, grade)
    if bands and not isinstance(bands, Mapping):
        raise InputError(f'bands are written as {{"3bv": (150, None)}}; got {bands!r}')
    bands = _with_ramp(sampler, bands or {}, ramp) if ramp else bands
    bands = {name: _band(sampler, name, bands[name]) for name in sorted(bands)} if bands else {}
    rules = tuple(name for name in bands if name not in sampler.metrics)
    chosen = _level(sampler, level, min_level, rules)
    has_demands = bool(min_level or bands)
    method = default_method(type(sampler), is_ramp=bool(ramp)) if method is None else method
    row = choose_method(type(sampler), method)
    if isinstance(sampler, Diggable) and row.needs is not Diggable:
        warnings.warn(
            f"{sampler.name} draws more clues than it needs: method='dig' takes them away", stacklevel=1
        )
    steps = _mix(sampler, row, mix)
    if timeout is not None and not (_is_number(timeout) and timeout > 0):
        raise InputError(f"timeout must be a number of seconds above 0; got {timeout!r}")
    budget = budget_at(sampler, chosen)
    if attempts is None:
        attempts = row.budget_factor * (_budget_with_demands(sampler, chosen) if has_demands else budget)
        attempts = min(attempts, row.largest_budget)
    else:
        attempts = whole_number("attempts", attempts, 1, MOST_ATTEMPTS)
    is_slow = has_demands or (timeout is not None and lacks_compiler())
    chunk = 1 if is_slow else _first_chunk(sampler, budget)
    can_seek = has(sampler, "seek_fair") and not has_demands
    seeks = min(attempts, chunk if timeout else chunk * _CHUNKS_TO_SEEK) if can_seek else 0
    asked = sampler, chosen, min_level, bands, method, steps, attempts, timeout
    return Request(*asked, has_demands, chunk, seeks, rules, ramp)


def make_ramp(ends: Mapping[str, tuple[int, int]] | None, count: int) -> Ramp | None:
    if not isinstance(ends, Mapping | None):
        raise InputError(f'a ramp is written as {{"subset": (1, 25)}}; got {ends!r}')
    for name, pair in (ends or {}).items():
        if not (_is_pair(pair) and all(_is_number(end) and end == int(end) for end in pair)):
            raise InputError(f"the ramp for {name} must be (from, to), each a whole number; got {pair!r}")
    return Ramp({name: (int(ends[name][0]), int(ends[name][1])) for name in ends}, count) if ends else None


def remembered_request(sampler: Sampler, level: str | None) -> Request:
    """`make_request` with no other setting. Making it anew would add a tenth to the time of a small board."""
    try:
        request: Request = sampler._requests[level]
    except (KeyError, AttributeError, TypeError):  # the first call, or bad input that `make_request` names
        request = sampler._requests[level] = make_request(sampler, level)
    return request


def budget_at(sampler: Sampler, level: str) -> int:
    """The default number of attempts. A dear level gets fewer, so that they last about as long."""
    return -(-sampler.budget // cost_of(sampler.solver, level))


def _level(sampler: Sampler, level: str | None, min_level: str | None, rules: Sequence[str]) -> str:
    """The one asked for, or else the default raised as far as the demands need."""
    chosen, levels = choose_level(sampler.solver, level), sampler.solver.levels
    order = list(levels)
    if min_level is not None and order.index(one_of("min_level", min_level, order)) > order.index(chosen):
        if level is not None:
            raise InputError(f"min_level {min_level} is above level {level}, so no board can meet both")
        chosen = min_level
    for rule in rules:
        if rule not in levels[chosen]:
            chosen = next(each for each in order if rule in levels[each])
            if level is not None:
                raise InputError(f"level {level} has no rule {rule} to count: it begins at level {chosen}")
    return chosen


def _first_chunk(sampler: Sampler, budget: int) -> int:
    """A compiled budget lasts a second or two."""
    return min(budget // 200 + 1, LARGEST_CHUNK) if has(sampler, "scan") else 1


def _budget_with_demands(sampler: Sampler, level: str) -> int:
    """Each fair candidate is examined in Python, so where most are fair the full budget would take minutes.

    The probe has a fixed key, so the answer still follows from the parameters alone.
    """
    budget = budget_at(sampler, level)
    if budget <= _MOST_EXAMINED:
        return budget
    fair = sampler.scan(0, range(_PROBE), level, stop_at_fair=False).tolist().count(0)
    return min(budget, _MOST_EXAMINED * _PROBE // fair) if fair else budget


def _mix(sampler: Sampler, method: Method, mix: int | None) -> int:
    if not method.mixes:
        if mix:
            mixers = [name for name, each in METHODS.items() if each.mixes]
            raise InputError(f"mix only applies to method {alternatives(mixers)}")
        return 0
    if mix is None:
        return sampler.mixing or 0
    if mix and sampler.mixing is None:
        raise InputError(f"this {sampler.name} only climbs, since mixing would spoil it: leave out mix")
    return whole_number("mix", mix, 0, MOST_ATTEMPTS)


def _with_ramp(sampler: Sampler, bands: Mapping[str, Band], ramp: Ramp) -> dict[str, Band]:
    for name, last in ramp.bands_at(ramp.boards - 1).items():
        _band(sampler, name, last)
        if name in bands:
            raise InputError(f"{name} has both a band and a ramp: give one")
    return {**bands, **ramp.bands_at(0)}


def _band(sampler: Sampler, name: str, band: Any) -> Band:
    rules = (rule for level in sampler.solver.levels.values() for rule in level)
    one_of("a metric or a rule", name, dict.fromkeys([*sampler.metrics, *rules]))
    if not (_is_pair(band) and all(end is None or _is_number(end) for end in band)):
        raise InputError(f"the band for {name} must be (low, high), each a number or None; got {band!r}")
    low, high = (end if end is None else int(end) if end == int(end) else float(end) for end in band)
    if low is not None and high is not None and low > high:
        raise InputError(f"the band for {name} is empty: {low} is above {high}")
    if name not in sampler.metrics and high is not None and high < 0:
        raise InputError(f"{name} is a rule, which cannot be forced {high} times")
    return low, high


def _is_pair(value: Any) -> bool:
    return isinstance(value, tuple | list) and len(value) == 2


def _is_number(value: Any) -> bool:
    return hasattr(value, "__float__") and abs(value) < math.inf
