"""Grades: a player's words for how much logic a board needs."""

from typing import Any, NamedTuple

from fairgen.core.errors import InputError, one_of
from fairgen.core.sampler import Sampler
from fairgen.core.solver import GRADES, WeakSolver
from fairgen.core.words import alternatives

_FEW = {1: ("easy",), 2: ("easy", "hard"), 3: GRADES[:3]}


class Span(NamedTuple):
    """The levels of a grade. The easiest has no `min_level`."""

    min_level: str | None
    level: str


def grades_of(solver: WeakSolver[Any]) -> dict[str, Span]:
    levels, tops = list(solver.levels), solver.grades
    # A subclass with levels of its own may inherit grades that do not fit them.
    if not (tops and set(tops.values()) <= set(levels)):
        are_grades = levels == [each for each in GRADES if each in levels]
        words = levels if are_grades else _FEW.get(len(levels), GRADES)
        tops = {word: levels[count * len(levels) // len(words) - 1] for count, word in enumerate(words, 1)}
    firsts = [None, *(levels[levels.index(top) + 1] for top in list(tops.values())[:-1])]
    return {word: Span(first, top) for (word, top), first in zip(tops.items(), firsts, strict=True)}


def grade_of(solver: WeakSolver[Any], level: str) -> str:
    """The grade of a board that needs this level. One above the last grade's counts with it."""
    return _grade_in(grades_of(solver), list(solver.levels), level)


def span_of(sampler: Sampler, grade: str) -> Span:
    """Provided that a board with these parameters can have that grade."""
    levels, grades = list(sampler.solver.levels), grades_of(sampler.solver)

    def is_reached(word: str) -> bool:
        return any(_grade_in(grades, levels, level) == word and sampler.can_need(level) for level in levels)

    if not is_reached(one_of("grade", grade, GRADES)):
        name = sampler.name + " puzzle" * sampler.name.endswith("s")
        which = f"{name} of this size" if grade in grades else name
        others = [*filter(is_reached, grades)]
        raise InputError(f"no {which} is {grade}" + (f": choose {alternatives(others)}" if others else ""))
    return grades[grade]


def _grade_in(grades: dict[str, Span], levels: list[str], level: str) -> str:
    rank = levels.index
    return next((word for word in grades if rank(level) <= rank(grades[word].level)), list(grades)[-1])
