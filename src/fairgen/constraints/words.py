"""The sentences of the declared rules, in a plugin's words."""

from collections import Counter, defaultdict
from collections.abc import Collection, Iterable, Mapping, Sequence, Set
from dataclasses import dataclass

from fairgen.constraints.base import Fact, Helper, Marks, Part, Spot
from fairgen.constraints.counts import CellLimit, Limit
from fairgen.constraints.links import Connected, Loop
from fairgen.constraints.tables import Table
from fairgen.core.words import alternatives, listed

_NUMBERS = "no", "one", "two", "three", "four", "five", "six", "seven", "eight", "nine", "ten"


@dataclass(frozen=True)
class Words:
    words: Sequence[str]
    """What the kind calls each value."""

    values: Sequence[int]

    counted: Collection[int]
    """The values that some constraint counts, whose words are therefore nouns."""

    # Whole sentences.

    def conclude(self, reason: str, strikes: Set[Fact], held: Sequence[Fact], left: Marks) -> str:
        """`held` follows outright. Any other cell with one value `left` is decided by what it has lost."""
        held = self._outright(strikes, held)
        outright = {cell for cell, _ in held}
        last = {cell: min(left[cell]) for cell, _ in sorted(strikes, key=_order) if len(left[cell]) == 1}
        others = {cell: value for cell, value in last.items() if cell not in outright}
        lacks = self._lacks([strike for strike in strikes if strike[0] not in outright], left, reason)
        if not others:
            return _sentence(f"{reason} {', and '.join(filter(None, [lacks, self.holds(held)]))}")
        first = _sentence(f"{reason} {', and '.join(filter(None, [self.holds(held), lacks]))}")
        leaves = (
            f"Only {self.value(*others.values())} is left" if len(others) == 1 else "Each has one value left"
        )
        if len(others) < len({cell for cell, _ in strikes}) and len(others) > 1:
            leaves = "Some have one value left"
        return f"{first} {leaves}, so {self.holds(others.items())}."

    def step(self, reason: str, strikes: Set[Fact], held: Sequence[Fact], left: Marks) -> str:
        """One of a supposition, which names cells briefly."""
        held = self._outright(strikes, held)
        outright = {cell for cell, _ in held}
        rest = [strike for strike in strikes if strike[0] not in outright]
        last = {cell: min(left[cell]) for cell, _ in rest if len(left[cell]) == 1}
        lacks = self._lacks([strike for strike in rest if strike[0] not in last], left, reason, briefly=True)
        must = [f"{self._place(cell)} can only be {self._being(value)}" for cell, value in last.items()]
        clauses = filter(None, [self.holds(held, briefly=True), lacks, *must])
        return _sentence(f"{reason} {', and '.join(clauses)}")

    def _outright(self, strikes: Set[Fact], held: Sequence[Fact]) -> Sequence[Fact]:
        """With two values, to lose one is plainly to hold the other."""
        return (
            [(cell, sum(self.values) - value) for cell, value in strikes] if len(self.values) == 2 else held
        )

    # Reasons.

    def alone(self, parts: Sequence[Part], marks: Marks, wanted: Set[Fact]) -> str:
        part, name = parts[0], self.name(parts[0])
        if isinstance(part, Table):
            if (ways := len(part.ways(marks))) == 1:
                return f"only one way is left to complete {name}"
            return f"the {_number(ways)} ways left to complete {name} agree"
        if isinstance(part, Loop) and part.is_closed(marks):
            return f"{name} is closed"
        if isinstance(part, Loop):
            return f"{name} cannot close while a line lies off it"
        if isinstance(part, Connected):
            return f"nothing else can join two parts of {name}"
        assert isinstance(part, Limit)
        value, places = part.facts[0][1], len(part.open(marks))
        if len(parts) > 1:
            return f"{name} already has {self._values(_values_of(parts), 'and')}"
        if part.is_most:
            return f"{name} {'already has' if part.number else 'can have'} {self._some(part.number, value)}"
        if places == 1:
            return f"{name} has one place left for {self._some(1, value, more=part.number > 1)}"
        need = self._some(places, value, more=part.number > places)
        return f"{name} needs {need} and has just {_number(places)} places left"

    def sum(self, group: Sequence[Limit], marks: Marks, weights: Counter[Fact]) -> str:
        first, second = ([each for each in group if each.is_most == side] for side in (False, True))
        if not (first and second):
            return self.alone(group, marks, weights.keys())
        places = [fact for limit in first for fact in limit.open(marks)]
        cells, values = self._places({cell for cell, _ in places}), {value for _, value in places}
        is_even = len(set(places)) == len(places) and min(weights.values()) >= -1
        needs, rest = self._amounts(first, marks, "need"), self._places({cell for cell, _ in +weights})
        if +weights or not is_even:
            counting = "" if is_even else "A cell counts once for each of them that has it. "
            left = f"That leaves {_number((+weights).total())} for {rest}" if rest else "That is just enough"
            return f"{needs}, but {self._amounts(second, marks, 'can take only')}. {counting}{left}"
        if {*map(type, second)} == {CellLimit}:
            only = f"{self._values(values, 'and')} can only go at {cells}"
            return f"in {self._names(first)}, {only}. That fills those cells"
        used = f"That leaves no {self._values(values, 'or')} for the rest of {self._names(second, 'or')}"
        if {*map(type, first)} == {CellLimit}:
            return f"{cells} can only be {self._values(values, 'or', being=True)}. {used}"
        either = self._places({cell for cell, _ in places}, "or")
        return f"{needs}, which can only go in {self._names(second, 'or')}, at {either}. {used}"

    def broken(self, part: Part, marks: Marks) -> str:
        name = self.name(part)
        if isinstance(part, Loop):
            return (
                f"{name} does not close into a single loop" if part.name else "the lines make no single loop"
            )
        if isinstance(part, Connected):
            return f"{name} cannot be joined up"
        if not isinstance(part, Limit) or not part.facts:
            return f"no way is left to complete {name}"
        if isinstance(part, CellLimit):
            return f"no value is left for {name}"
        value, held = part.facts[0][1], part.held(marks)
        if part.is_most:
            if part.number == 1:
                return f"{name} has {self._some(len(held), value)}, at {self._places(dict(held))}"
            return f"{name} has {self._some(len(held), value)}, which is too many"
        if part.number == 1:
            return f"{name} has no place left for {self._some(1, value)}"
        return f"{name} has too few places left for its {self._some(part.number, value)}"

    def says(self, template: str, parts: Sequence[Part]) -> str:
        """A plugin's own reason."""
        values = _values_of(parts)
        return f"{template.format(name=self._names(parts), value=values and self._values(values, 'and'))}, so"

    def holds(self, facts: Iterable[Fact], *, briefly: bool = False) -> str:
        facts = sorted(facts, key=_order)
        if len(facts) == 1 and not briefly:
            return f"{self._place_in_full(facts[0][0])} is {self._being(facts[0][1])}"
        by_value = defaultdict(list)
        for cell, value in facts:
            by_value[value].append(cell)
        clauses = [
            f"{self._places(cells)} {'are' if cells[1:] else 'is'} {self._being(value, len(cells))}"
            for value, cells in by_value.items()
        ]
        return alternatives(clauses, "and") if clauses else ""

    def _lacks(self, strikes: Collection[Fact], left: Marks, reason: str, *, briefly: bool = False) -> str:
        lost = by_cell(strikes)
        every = frozenset().union(*lost.values())
        is_alike = all(every.isdisjoint(left[cell]) for cell in lost)
        by_values = defaultdict(list)
        for cell, values in lost.items():
            by_values[every if is_alike else values].append(cell)
        subject = self._places if briefly or len(lost) > 1 else lambda cells: self._place_in_full(*cells)
        if is_alike and len(every) > 2 and f"{self._values(every, 'and')}, so" in reason:
            return f"{subject(lost)} cannot be any of them"
        return ", and ".join(
            f"{subject(cells)} cannot be {self._values(values, 'or', being=True)}"
            for values, cells in by_values.items()
        )

    # Names.

    def name(self, part: Part) -> str:
        if part.name:
            return part.name
        if isinstance(part, CellLimit):
            return self._place(*part.cells)
        if isinstance(part, Loop | Connected):
            return "the loop" if isinstance(part, Loop) else "the network"
        return f"the group of {listed([*map(self._place, part.cells)], 3)}"

    def value(self, value: int) -> str:
        return self.words[value] if value < len(self.words) else str(value)

    def _names(self, parts: Iterable[Part], word: str = "and") -> str:
        return alternatives(
            sorted({self.name(part) for part in parts}, key=lambda name: (len(name), name)), word
        )

    def _amounts(self, limits: Sequence[Limit], marks: Marks, verb: str) -> str:
        """Such as "row 1 and row 6 each need a 7"."""
        alike = defaultdict(list)
        for limit in limits:
            number = limit.number - len(limit.held(marks))
            amount = self._some(number, limit.facts[0][1], more=number < limit.number)
            alike["a value" if isinstance(limit, CellLimit) else amount].append(limit)
        singular = "needs" if verb == "need" else verb
        return ", and ".join(
            f"{self._names(parts)} {f'each {verb}' if parts[1:] else singular} {amount}"
            for amount, parts in alike.items()
        )

    def _values(self, values: Iterable[int], word: str, *, being: bool = False) -> str:
        return alternatives(
            [self._being(each) if being else self.value(each) for each in sorted(values)], word
        )

    def _some(self, number: int, value: int, *, more: bool = False) -> str:
        """Such as "a 7", "no tents" or "two more mines". A symbol has no plural."""
        word = self.value(value)
        if number == 1 and not more:
            return f"{'an' if word[:1] in 'aeiou8' or word in ('11', '18') else 'a'} {word}"
        plural = "s" * (number != 1 and word[-1:].isalnum() and not word.endswith("s"))
        return f"{_number(number)} {'more ' * more}{word}{plural}"

    def _being(self, value: int, cells: int = 1) -> str:
        """What follows "is" or "are": "7", "safe", "a mine" or "mines"."""
        word = self.value(value)
        if value not in self.counted or not word[:1].isalpha() or len(word) == 1:
            return word
        return self._some(1, value) if cells == 1 else self._some(2, value).partition(" ")[2]

    def _places(self, cells: Iterable[Spot], word: str = "and") -> str:
        places = [self._place(cell) for cell in sorted(cells, key=_place_order)]
        return alternatives(places, word) if places else ""

    def _place(self, cell: Spot) -> str:
        return cell.name if isinstance(cell, Helper) else "({}, {})".format(*cell)

    def _place_in_full(self, cell: Spot) -> str:
        return cell.name if isinstance(cell, Helper) else "row {}, column {}".format(*cell)


def by_cell(strikes: Iterable[Fact]) -> Mapping[Spot, frozenset[int]]:
    cells: dict[Spot, frozenset[int]] = defaultdict(frozenset)
    for cell, value in sorted(strikes, key=_order):
        cells[cell] |= {value}
    return cells


def _sentence(text: str) -> str:
    return f"{text[0].upper()}{text[1:]}."


def _number(number: int) -> str:
    return _NUMBERS[number] if 0 <= number < len(_NUMBERS) else str(number)


def _values_of(parts: Iterable[Part]) -> set[int]:
    return {value for part in parts if isinstance(part, Limit) for _, value in part.facts}


def _place_order(cell: Spot) -> tuple[bool, Spot]:
    return isinstance(cell, Helper), cell


def _order(fact: Fact) -> tuple[object, ...]:
    return *_place_order(fact[0]), fact[1]
