"""Which levels are used when nobody names one."""

import logging
import warnings
from collections.abc import Callable, Iterable, Iterator, Mapping
from contextlib import contextmanager, nullcontext
from typing import Any, Self, TypeVar

from fairgen.core.errors import one_of
from fairgen.core.solver import Contradiction, WeakSolver, has_other_rules
from fairgen.core.stopping import OutOfWork, allowance

T = TypeVar("T")

UNASKED_WORK = 20_000_000
"""The allowance of a dear level that nobody asked for."""


class Dear(tuple[str, ...]):
    """The rules of a level that takes about `cost` times as long as a plain one. Such levels come last.

    It is never a default, and its budget is that much smaller. Its rules `spend` as they work.
    """

    cost: int

    def __new__(cls, rules: Iterable[str], cost: int = 1) -> Self:
        level = super().__new__(cls, rules)
        level.cost = cost
        return level


def plain_levels(solver: WeakSolver[Any]) -> list[str]:
    """Those that are not dear, or failing that the first."""
    plain = [level for level, rules in solver.levels.items() if type(rules) is not Dear]
    return plain or list(solver.levels)[:1]


def dear_levels(solver: WeakSolver[Any]) -> list[str]:
    """Those that may be tried unasked, within an allowance, once the plain ones have stopped.

    A subclass that adds a plain level or replaces the rules may be older than them, so it has none.
    """
    last = list(solver.levels)[len(plain_levels(solver)) :]
    are_dear = last and all(type(solver.levels[level]) is Dear for level in last)
    return last if are_dear and not has_other_rules(solver, than="levels") else []


def levels_up_to(solver: WeakSolver[Any], top: str) -> list[str]:
    """Each level whose rules are among those of `top`, ending with it."""
    levels = list(solver.levels) if type(solver.levels[top]) is Dear else plain_levels(solver)
    return levels[: levels.index(top) + 1]


def cost_of(solver: WeakSolver[Any], level: str) -> int:
    return getattr(solver.levels[level], "cost", 1)


def choose_level(solver: WeakSolver[Any], level: str | None = None) -> str:
    """The level to generate or check at: the one named, or else the solver's default."""
    if level is not None:
        return one_of("level", level, solver.levels)
    if solver.default_level in solver.levels:
        return solver.default_level
    last = plain_levels(solver)[-1]
    # A subclass with levels of its own may inherit a default that was right for its parent.
    if solver.default_level and not any(solver.default_level in each for each in _inherited_levels(solver)):
        warnings.warn(
            f"{type(solver).__name__}.default_level is {solver.default_level!r}, which is not one of "
            f"{', '.join(solver.levels)}: using {last}",
            stacklevel=1,
        )
    return last


def top_level(solver: WeakSolver[Any]) -> str:
    """The level that has every rule."""
    return (dear_levels(solver) or plain_levels(solver))[-1]


def level_needed(solver: WeakSolver[Any], asked: str, clears: Callable[[str], bool]) -> str | None:
    """The lowest level that `clears` a puzzle. It raises OutOfWork as `try_dear_levels` does."""
    for place, (level, rules) in enumerate(solver.levels.items()):  # every record asks, so no list is made
        if (type(rules) is not Dear or not place) and clears(level):
            return level
    return try_dear_levels(solver, asked, lambda level: level if clears(level) else None)


def try_dear_levels(
    solver: WeakSolver[Any], asked: str | None, attempt: Callable[[str], T | None]
) -> T | None:
    """What `attempt` gives at the first dear level where it gives anything.

    A level above the one `asked` for has an allowance, and raises OutOfWork with its name if that runs out.
    It can only bring good news: a contradiction that it finds ends the search, and is not raised.
    """
    wanted = (
        [each for each in levels_up_to(solver, asked) if each not in plain_levels(solver)] if asked else []
    )
    for level in dear_levels(solver) or wanted:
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


def _inherited_levels(solver: WeakSolver[Any]) -> list[Mapping[str, object]]:
    declared = (vars(parent).get("levels") for parent in type(solver).__mro__)
    return [levels for levels in declared if isinstance(levels, Mapping)]
