"""Which levels are used when nobody names one."""

import logging
from collections.abc import Callable, Iterable, Iterator, Mapping
from contextlib import contextmanager, nullcontext
from typing import Any, TypeVar

from fairgen.core.errors import one_of
from fairgen.core.solver import Contradiction, Dear, WeakSolver
from fairgen.core.stopping import OutOfWork, allowance

T = TypeVar("T")

UNASKED_WORK = 20_000_000
"""The allowance of a dear level that nobody asked for."""


def plain_levels(solver: WeakSolver[Any]) -> list[str]:
    """Those that are not dear, or failing that the first."""
    plain = [level for level, rules in solver.levels.items() if type(rules) is not Dear]
    return plain or list(solver.levels)[:1]


def levels_below(solver: WeakSolver[Any], level: str) -> list[str]:
    levels = list(solver.levels)
    return levels[: levels.index(level)]


def cumulative(rules: Iterable[str], joined: Mapping[str, str] | None = None) -> dict[str, tuple[str, ...]]:
    """A level for each rule, with all those before it. A rule may instead be `joined` to the level before."""
    names = tuple(rules)
    return {(joined or {}).get(name, name): names[:count] for count, name in enumerate(names, 1)}


def cost_of(solver: WeakSolver[Any], level: str) -> int:
    return getattr(solver.levels[level], "cost", 1)


def choose_level(solver: WeakSolver[Any], level: str | None = None) -> str:
    """The level to generate or check at: the one named, or else the solver's default."""
    if level is not None:
        return one_of("level", level, solver.levels)
    # A subclass with levels of its own may inherit a default that is not among them.
    return solver.default_level if solver.default_level in solver.levels else plain_levels(solver)[-1]


def try_dear_levels(
    solver: WeakSolver[Any], asked: str | None, attempt: Callable[[str], T | None]
) -> T | None:
    """What `attempt` gives at the first dear level where it gives anything.

    A level above the one `asked` for has an allowance, and raises OutOfWork with its name if that runs out.
    It can only bring good news: a contradiction that it finds ends the search, and is not raised.
    """
    wanted = [*levels_below(solver, asked), asked] if asked else []
    for level in list(solver.levels)[len(plain_levels(solver)) :]:
        try:
            with nullcontext() if level in wanted else allowance(UNASKED_WORK, level):
                if (found := attempt(level)) is not None:
                    return found
        except Contradiction:
            if level in wanted:
                raise
            break
    return None


@contextmanager
def noting_what_is_untried() -> Iterator[None]:
    """Carry on without a level whose allowance runs out, and say so in the log."""
    try:
        yield
    except OutOfWork as level:
        logging.getLogger("fairgen").info(f"A dearer level was given up: ask for it with level='{level}'.")
