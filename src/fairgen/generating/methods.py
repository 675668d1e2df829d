"""The table of generating methods. A new one is a module beside this, and a row here."""

from collections.abc import Callable
from dataclasses import dataclass

from fairgen.core.errors import InputError, one_of
from fairgen.core.sampler import Kind, overrides
from fairgen.generating.reject import reject
from fairgen.generating.request import MOST_ATTEMPTS, Request
from fairgen.generating.result import Result
from fairgen.generating.seeds import Origin
from fairgen.generating.steer import steer
from fairgen.generating.walk import walk
from fairgen.generating.workers import Progress, Workers


@dataclass(frozen=True)
class Method:
    find: Callable[[Request, Origin, Workers | None, Progress | None], Result]
    """Makes the board of an origin, within the request's budget. It may leave the last two unused."""

    summary: str

    needs: str | None = None
    """The optional member that a kind must have for it."""

    mixes: bool = False

    scans: bool = False
    """Whether its attempts are those of `scan`."""

    aims: bool = False
    """Whether it seeks out the boards that meet the demands. With no demands it adds nothing."""

    budget_factor: int = 1
    largest_budget: int = MOST_ATTEMPTS

    def suits(self, kind: Kind) -> bool:
        return self.needs is None or overrides(kind, self.needs)


METHODS = {
    "reject": Method(reject, "keeps the first fair candidate", scans=True),
    "walk": Method(walk, "reaches where rejection runs out", needs="nudge", mixes=True, budget_factor=10),
    "steer": Method(
        steer,
        "walks toward the bands",
        needs="nudge",
        mixes=True,
        aims=True,
        budget_factor=10,
        largest_budget=100_000,  # each step passes through Python
    ),
}
"""Each reaches boards that the earlier ones cannot, so a fallback suggests the later ones."""

DEFAULT_METHOD = "reject"


def default_method(kind: Kind, *, is_ramp: bool) -> str:
    """A ramp asks for exact values, which rejection seldom meets."""
    aiming = (name for name in methods_of(kind) if METHODS[name].aims)
    return next(aiming, DEFAULT_METHOD) if is_ramp else DEFAULT_METHOD


def choose_method(kind: Kind, name: str) -> Method:
    method = METHODS[one_of("method", name, METHODS)]
    if not method.suits(kind):
        raise InputError(f"{kind.name} has no {method.needs}, so it cannot use method {name}")
    return method


def methods_of(kind: Kind) -> list[str]:
    return [name for name, method in METHODS.items() if method.suits(kind)]


def describe_methods() -> str:
    return "; ".join(f"{name} {method.summary}" for name, method in METHODS.items()) + "."
