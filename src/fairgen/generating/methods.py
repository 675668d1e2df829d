"""The table of generating methods. A new one is a module beside this, and a row here."""

from collections.abc import Callable
from dataclasses import dataclass

from fairgen.core.abilities import Diggable
from fairgen.core.errors import InputError, one_of
from fairgen.core.sampler import Kind
from fairgen.core.shortcuts import has
from fairgen.generating.dig import dig
from fairgen.generating.reject import reject
from fairgen.generating.request import MOST_ATTEMPTS, Request
from fairgen.generating.result import Result
from fairgen.generating.seeds import Origin
from fairgen.generating.walk import steer, walk
from fairgen.generating.workers.chunks import Progress
from fairgen.generating.workers.team import Workers


@dataclass(frozen=True)
class Method:
    find: Callable[[Request, Origin, Workers | None, Progress | None], Result]
    """Makes the board of an origin, within the request's budget. It may leave the last two unused."""

    summary: str

    needs: str | type | None = None
    """The optional member, or the base class, that a kind must have for it."""

    mixes: bool = False

    scans: bool = False
    """Whether its attempts are those of `scan`."""

    aims: bool = False
    """Whether it helps to meet demands. If not, it helps to find a fair board."""

    budget_factor: int = 1
    largest_budget: int = MOST_ATTEMPTS

    def suits(self, kind: Kind) -> bool:
        if isinstance(self.needs, type):
            return issubclass(kind, self.needs)
        return self.needs is None or has(kind, self.needs)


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
    "dig": Method(dig, "takes away every clue that can go", needs=Diggable, aims=True, budget_factor=10),
}
"""Each reaches boards that the earlier ones cannot, so a fallback suggests the later ones."""

DEFAULT_METHOD = "reject"


def default_method(kind: Kind, *, is_ramp: bool) -> str:
    """A ramp asks for exact values, which rejection seldom meets."""
    preferred = ["dig", "steer"] if is_ramp else ["dig"]
    return next((name for name in preferred if METHODS[name].suits(kind)), DEFAULT_METHOD)


def choose_method(kind: Kind, name: str) -> Method:
    method = METHODS[one_of("method", name, METHODS)]
    if not method.suits(kind):
        lack = "is not Diggable" if method.needs is Diggable else f"has no {method.needs}"
        raise InputError(f"{kind.name} {lack}, so it cannot use method {name}")
    return method


def methods_of(kind: Kind) -> list[str]:
    return [name for name, method in METHODS.items() if method.suits(kind)]


def describe_methods() -> str:
    summaries = "; ".join(f"{name} {method.summary}" for name, method in METHODS.items())
    return f"{summaries}. By default, dig for a kind that can, else steer for a ramp, else {DEFAULT_METHOD}."


def find(
    request: Request, origin: Origin, workers: Workers | None = None, progress: Progress | None = None
) -> Result:
    """One result, with no warning: the caller answers for announcing it."""
    return METHODS[request.method].find(request, origin, workers, progress)
