"""Which level is used when nobody names one."""

import warnings
from collections.abc import Callable, Mapping
from typing import Any

from fairgen.core.errors import one_of
from fairgen.core.solver import WeakSolver


def choose_level(solver: WeakSolver[Any], level: str | None = None) -> str:
    """The level to generate or check at: the one named, or else the solver's default."""
    if level is not None:
        return one_of("level", level, solver.levels)
    if solver.default_level in solver.levels:
        return solver.default_level
    last = list(solver.levels)[-1]
    # A subclass with levels of its own may inherit a default that was right for its parent.
    if solver.default_level and not any(solver.default_level in each for each in _inherited_levels(solver)):
        warnings.warn(
            f"{type(solver).__name__}.default_level is {solver.default_level!r}, which is not one of "
            f"{', '.join(solver.levels)}: using {last}",
            stacklevel=1,
        )
    return last


def unasked_levels(solver: WeakSolver[Any]) -> list[str]:
    """The levels that `needs`, hints, explanations, reviews and decoding try without being asked.

    A level too dear for a call that ought to be quick is left out here, and nowhere else.
    """
    return list(solver.levels)


def top_level(solver: WeakSolver[Any], level: str | None = None) -> str:
    """The level to reason at: the one named, or else the highest that is tried unasked."""
    return one_of("level", level, solver.levels) if level else unasked_levels(solver)[-1]


def level_needed(solver: WeakSolver[Any], asked: str, clears: Callable[[str], bool]) -> str | None:
    """The lowest level that `clears` a puzzle, among those tried unasked and those up to `asked`."""
    levels = unasked_levels(solver)
    if asked not in levels:
        levels = list(solver.levels)[: list(solver.levels).index(asked) + 1]
    for level in levels:
        if clears(level):
            return level
    return None


def _inherited_levels(solver: WeakSolver[Any]) -> list[Mapping[str, object]]:
    declared = (vars(parent).get("levels") for parent in type(solver).__mro__)
    return [levels for levels in declared if isinstance(levels, Mapping)]
