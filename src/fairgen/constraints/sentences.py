"""The sentences of the declared rules. Each is a reason, "so", and a conclusion."""

from collections import Counter, defaultdict
from collections.abc import Collection, Iterable, Sequence, Set

from fairgen.constraints.base import Fact, Marks, Part, Spot
from fairgen.constraints.counts import CellLimit, Limit
from fairgen.constraints.links import Connected, Loop
from fairgen.constraints.tables import Table
from fairgen.constraints.words import Words, series, spelled
from fairgen.reasoning.trails import by_cell

_MOST_PLACES = 9  # that a sum lists


def sentence(text: str) -> str:
    return f"{text[0].upper()}{text[1:]}."


def concluded(
    words: Words, reason: str, strikes: Set[Fact], held: Sequence[Fact], left: Marks, *, briefly: bool = False
) -> str:
    """`held` follows outright. Any other cell that has one value `left` is decided by what it has lost."""
    if len(words.values) == 2:  # to lose one is plainly to hold the other
        held = [(cell, sum(words.values) - value) for cell, value in strikes]
    decided = dict(held)
    lost = {cell: values for cell, values in by_cell(strikes).items() if cell not in decided}
    last = {cell: min(left[cell]) for cell in lost if len(left[cell]) == 1}
    clauses, ending = [words.holds(held, briefly=briefly)], ""
    if briefly:
        undecided = {cell: lost[cell] for cell in lost if cell not in last}
        clauses += _lacking(words, reason, undecided, left, briefly)
        clauses += [f"{words.places([cell])} can only be {words.being(last[cell], [cell])}" for cell in last]
    else:
        clauses += _lacking(words, reason, lost, left, briefly)
        if len(last) == 1:
            ((cell, value),) = last.items()
            ending = f" Only {words.being(value, [cell])} is left, so {words.holds(last.items())}."
        elif last:
            which = "each" if len(last) == len(lost) else "some of them"
            ending = f" One value is left for {which}, so {words.holds(last.items())}."
    return sentence(f"{reason}, so {', and '.join(filter(None, clauses))}") + ending


def _lacking(words: Words, reason: str, lost: Marks, left: Marks, briefly: bool) -> list[str]:
    """Cells that lose different values share a clause, if none of them keeps any of those values."""
    every = frozenset().union(*lost.values())
    are_alike = all(every.isdisjoint(left[cell]) for cell in lost)
    alike = defaultdict(list)
    for cell, values in lost.items():
        alike[every if are_alike else values].append(cell)
    clauses = []
    for values, cells in alike.items():
        is_echo = len(values) > 2 and reason.endswith(f" has {words.each_of(values)}")
        what = "any of them" if is_echo else _any_of(words, values, cells)
        clauses.append(f"{words.places(cells, in_full=len(lost) == 1 and not briefly)} cannot be {what}")
    return clauses


def _any_of(words: Words, values: Iterable[int], cells: Sequence[Spot] = ()) -> str:
    return series((words.being(value, cells) for value in sorted(values)), "or")


def for_one(
    words: Words, parts: Sequence[Part], marks: Marks, strikes: Set[Fact], has: str = "already has"
) -> str:
    """Several parts are limits on the same cells, each of which has its one value."""
    part, name = parts[0], words.name(parts[0])
    if isinstance(part, Table):
        if part.says:
            return words.filled(part.says, part)
        if part.ways(marks).bit_count() == 1:
            return f"only one way is left to complete {name}"
        lost = [
            f"{_any_of(words, values, [at])} at {words.places([at])}"
            for at, values in by_cell(strikes).items()
        ]
        return f"no way to complete {name} puts {series(lost, 'or')}"
    if isinstance(part, Loop):
        return f"{name} {'is closed' if part.is_closed(marks) else 'cannot close while a line lies off it'}"
    if isinstance(part, Connected):
        return f"nothing else can join two parts of {name}"
    assert isinstance(part, Limit)
    value, places = part.facts[0][1], len(part.open(marks))
    if len(parts) > 1:
        return f"{name} {has} {words.each_of(values_of(parts))}"
    if part.is_most:
        return f"{name} {has if part.number else 'can have'} {words.some(part.number, value)}"
    if part.number == 1:
        return f"{name} has one place left for {words.some(1, value)}"
    room = "one place" if places == 1 else f"{spelled(places)} places"
    return f"{name} needs {words.some(places, value, more=part.number > places)} and has just {room} left"


def for_sum(words: Words, group: Sequence[Limit], marks: Marks, weights: Counter[Fact]) -> str:
    first, second = ([each for each in group if each.is_most == side] for side in (False, True))
    if not (first and second):
        return for_one(words, group[:1], marks, set())
    places = [fact for limit in first for fact in limit.open(marks)]
    cells, values = words.places(dict(places)), {value for _, value in places}
    needs, takes = _amounts(words, first, marks, "need"), _amounts(words, second, marks, "can take only")
    counts_twice = len(set(places)) < len(places) or min(weights.values()) < -1
    if +weights or counts_twice:
        counting = " A cell counts once for each of them that has it." * counts_twice
        rest = f"That leaves {spelled((+weights).total())} for {words.places(dict([*+weights]))}"
        return f"{needs}, but {takes}.{counting} {rest if +weights else 'That is just enough'}"
    if {*map(type, second)} == {CellLimit}:
        room = f"{words.names(first)} can have {words.each_of(values)} only at {cells}"
        return f"{room}. That fills those cells"
    leaves = f"leaves no {words.each_of(values, 'or')} for the other cells of {words.names(second, 'or')}"
    if {*map(type, first)} == {CellLimit}:
        return f"{cells} can only be {_any_of(words, values)}. That {leaves}"
    whose = f"{'their' if first[1:] else 'its'} places" + f", {cells}," * (len(places) <= _MOST_PLACES)
    shared = f"{needs}, and {whose} are all shared with {words.names(second, 'or')}"
    if all(limit.number == 1 for limit in second):
        return f"{shared}. That {leaves}"
    return f"{shared}. But {takes}, and that leaves none for {'their' if second[1:] else 'its'} other cells"


def _amounts(words: Words, limits: Sequence[Limit], marks: Marks, verb: str) -> str:
    """Such as "row 1 and row 6 each need a 7"."""
    alike = defaultdict(list)
    for limit in limits:
        number = limit.number - len(limit.held(marks))
        amount = words.some(number, limit.facts[0][1], more=number < limit.number)
        alike["one value" if isinstance(limit, CellLimit) else amount].append(limit)
    singular = "needs" if verb == "need" else verb
    return series(
        f"{words.names(parts)} {f'each {verb}' if parts[1:] else singular} {amount}"
        for amount, parts in alike.items()
    )


def for_broken(words: Words, part: Part, marks: Marks) -> str:
    name = words.name(part)
    if isinstance(part, Loop):
        return f"{name} {'closes too soon' if part.strikes(marks) is None else 'is not one closed line'}"
    if isinstance(part, Connected):
        return f"{name} cannot be joined up"
    if isinstance(part, Table) and part.broken:
        return words.filled(part.broken, part)
    if isinstance(part, CellLimit):
        return f"no value is left for {name}"
    if not (isinstance(part, Limit) and part.facts):
        return f"no way is left to complete {name}"
    value, held = part.facts[0][1], part.held(marks)
    if part.is_most:
        fault = f"at {words.places(dict(held))}" if part.number == 1 else "which is too many"
        return f"{name} has {words.some(len(held), value)}, {fault}"
    if part.number == 1:
        return f"{name} has no place left for {words.some(1, value)}"
    return f"{name} has too few places left for its {words.some(part.number, value)}"


def values_of(parts: Iterable[Part]) -> Collection[int]:
    return {value for part in parts if isinstance(part, Limit) for _, value in part.facts}
