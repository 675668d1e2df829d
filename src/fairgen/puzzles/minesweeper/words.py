"""The sentences of the rules on several numbers."""

from collections.abc import Collection, Iterable, Sequence

from fairgen.kit import alternatives, counted, place
from fairgen.puzzles.minesweeper.frontier import Number
from fairgen.puzzles.minesweeper.groups import Sides

_TIMES = {1: "", 2: " twice", 3: " three times"}


def mines(count: int) -> str:
    return counted(count, "mine")


def for_regions(group: Sequence[Number], left: int, extra: int) -> str:
    """`extra` is how many of the mines `left` lie outside the group."""
    stock = "1 mine is left" if left == 1 else f"{left} mines are left"
    one = len(group) == 1
    subject = f"The {group[0]} still needs"
    if not one:
        subject = f"{_named(group).capitalize()} share no unknown cell, and still need"
    opening = f"{stock}. {subject} {' + '.join(str(a.need) for a in group)}. That leaves"
    outside = "that it does not touch" if one else "that touch none of them"
    if not extra:
        return f"{opening} none, so the unknown cells {outside} are safe."
    return f"{opening} {extra}, which is just how many unknown cells there are {outside}. So those are mines."


def for_sides(sides: Sides) -> str:
    weights = sides.weights()
    heavy, light = +weights, -weights
    is_plain = not _counted_unevenly(sides)
    favours = "only the {} side touches" if is_plain else "the {} side touches more often"
    opening = f"On one side, {_needing(sides.first)}. On the other, {_needing(sides.second)}."
    if not is_plain:
        opening += " A mine counts once for each number that touches it."
    spare = f"the cells that {favours.format('second')} are safe"
    if not heavy:
        opening += " Each mine of the first side counts for the second too, which satisfies it."
        return f"{opening} So {spare}."
    cells = alternatives([f"{place(cell)}{_TIMES[heavy[cell]]}" for cell in sorted(heavy)], "and")
    verb, outcome = ("is", "that is a mine") if len(heavy) == 1 else ("are", "those are mines")
    return (
        f"{opening} The difference of {heavy.total()} must come from cells that {favours.format('first')}, "
        f"and there {verb} only {cells}. So {outcome}" + (f", and {spare}." if light else ".")
    )


def intricacy(sides: Sides) -> tuple[object, ...]:
    """A key that puts first the group that is easiest to follow."""
    return _counted_unevenly(sides), len(sides.weights()), sorted(sides.first), sorted(sides.second)


def _counted_unevenly(sides: Sides) -> int:
    """How many cells two numbers of one side share."""
    return sum(
        sum(len(a.unknown) for a in side) - len({cell for a in side for cell in a.unknown})
        for side in (sides.first, sides.second)
    )


def _needing(side: Collection[Number]) -> str:
    needs = [a.need for a in sorted(side)]
    if len(needs) == 1:
        return f"{_named(side)} still needs {mines(needs[0])}"
    return f"{_named(side)} still need {' + '.join(map(str, needs))} = {mines(sum(needs))}"


def _named(numbers: Iterable[Number]) -> str:
    return alternatives([f"the {a}" for a in sorted(numbers)], "and")
