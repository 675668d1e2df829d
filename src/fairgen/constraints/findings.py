"""What a rule proves from one position, what that rests on, and how it is said."""

from abc import ABC, abstractmethod
from collections import defaultdict
from collections.abc import Iterable, Mapping, Sequence, Set
from dataclasses import dataclass

from fairgen.constraints.base import Fact, Helper, Marks, Part, Spot, rivals, struck_out
from fairgen.constraints.counts import Limit
from fairgen.constraints.sentences import concluded, for_broken, for_one, for_sum
from fairgen.constraints.sums import weights
from fairgen.constraints.tables import Table
from fairgen.constraints.words import Words
from fairgen.reasoning.trails import by_cell


class Broken(Exception):
    """A part that these marks can no longer meet."""

    def __init__(self, part: Part, marks: Marks) -> None:
        self.part, self.marks = part, marks


@dataclass(eq=False)
class Finding(ABC):
    """Its methods take some of its strikes, and answer for just those."""

    marks: Marks

    @abstractmethod
    def strikes(self) -> Iterable[Fact]: ...

    @abstractmethod
    def parts(self, wanted: Set[Fact]) -> Sequence[Part]:
        """Those that it speaks of."""

    @abstractmethod
    def reason(self, wanted: Set[Fact], words: Words) -> str:
        """What comes before "so"."""

    def basis(self, wanted: Set[Fact], values: Sequence[int]) -> set[Fact]:
        """The struck facts that it rests on."""
        return set().union(*(part.basis(self.marks, values, wanted) for part in self.parts(wanted)))

    def evidence(self, wanted: Set[Fact]) -> Iterable[Spot]:
        """The cells to look at."""
        return (cell for part in self.parts(wanted) for cell in part.cells)

    def clues(self, wanted: Set[Fact]) -> list[Spot]:
        """Where the clues stand that it speaks of, if every part has one. They are the better evidence."""
        places = [part.at for part in self.parts(wanted)]
        return places if all(places) else []

    def other_side(self) -> list[Spot]:
        """Those of them that it weighs against the rest."""
        return []

    @property
    def is_obvious(self) -> bool:
        return False

    def held(self, wanted: Set[Fact]) -> list[Fact]:
        """The facts that it shows to hold, whatever else their cells have lost."""
        return []


@dataclass(eq=False)
class Alone(Finding):
    """Of one part, or of limits on the same cells that each have their one value."""

    by_part: Mapping[Part, list[Fact]]

    def strikes(self) -> Iterable[Fact]:
        return (strike for strikes in self.by_part.values() for strike in strikes)

    def parts(self, wanted: Set[Fact]) -> list[Part]:
        return [part for part, strikes in self.by_part.items() if not wanted.isdisjoint(strikes)]

    def reason(self, wanted: Set[Fact], words: Words) -> str:
        return for_one(words, self.parts(wanted), self.marks, wanted)

    def evidence(self, wanted: Set[Fact]) -> Iterable[Spot]:
        full = (part for part in self.parts(wanted) if isinstance(part, Limit) and part.is_most)
        return [cell for limit in full for cell, _ in limit.held(self.marks)] or super().evidence(wanted)

    @property
    def is_obvious(self) -> bool:
        limits = [part for part in self.by_part if isinstance(part, Limit) and part.is_most]
        return bool(limits) and Helper not in map(type, limits[0].cells)

    def held(self, wanted: Set[Fact]) -> list[Fact]:
        held, cells = list[Fact](), dict(wanted)
        for part in self.by_part:
            if isinstance(part, Limit):
                held += () if part.is_most else [fact for fact in part.open(self.marks) if fact[0] in cells]
            elif isinstance(part, Table):
                held += part.held(self.marks, wanted)
        return held


@dataclass(eq=False)
class Summed(Finding):
    group: Sequence[Limit]

    def strikes(self) -> Iterable[Fact]:
        weight = weights(self.group, self.marks)
        return [*rivals(self.marks, +weight), *-weight]

    def parts(self, wanted: Set[Fact]) -> Sequence[Part]:
        return self.group

    def reason(self, wanted: Set[Fact], words: Words) -> str:
        return for_sum(words, self.group, self.marks, weights(self.group, self.marks))

    def evidence(self, wanted: Set[Fact]) -> Iterable[Spot]:
        places = [cell for limit in self.group if not limit.is_most for cell, _ in limit.open(self.marks)]
        return places or super().evidence(wanted)

    def other_side(self) -> list[Spot]:
        return [limit.at for limit in self.group if limit.is_most] if self.clues(set()) else []

    def basis(self, wanted: Set[Fact], values: Sequence[int]) -> set[Fact]:
        """A fact that is struck makes no difference if it would cancel."""
        weight = weights(self.group, defaultdict(lambda: frozenset(values)))
        limits = (limit.basis(self.marks, values, wanted) for limit in self.group if limit.is_most)
        return {fact for fact in +weight if fact[1] not in self.marks[fact[0]]}.union(*limits)

    def held(self, wanted: Set[Fact]) -> list[Fact]:
        cells = {cell for cell, _ in wanted}
        return [fact for fact in +weights(self.group, self.marks) if fact[0] in cells]


@dataclass(eq=False)
class Refuted(Finding):
    """A supposition, the steps from it that matter, each with its strikes that do, and what breaks."""

    fact: Fact
    steps: list[tuple[Alone, set[Fact]]]
    broken: Broken
    rests_on: set[Fact]

    @classmethod
    def traced(
        cls,
        marks: Marks,
        fact: Fact,
        causes: Mapping[Fact, tuple[Part, Marks]],
        broken: Broken,
        values: Sequence[int],
    ) -> "Refuted":
        """`causes` has each strike that followed, in order, with the part that made it and what that saw."""
        needed = broken.part.basis(broken.marks, values, set())
        by_cause: dict[tuple[int, int], list[Fact]] = defaultdict(list)
        for strike, (part, seen) in causes.items():
            by_cause[id(part), id(seen)].append(strike)
        steps = []
        for strikes in reversed(by_cause.values()):
            if wanted := needed.intersection(strikes):
                part, seen = causes[strikes[0]]
                steps.append((step := Alone(seen, {part: strikes}), wanted))
                needed -= {
                    (cell, other) for cell, own in step.held(wanted) for other in values if other != own
                }
                needed |= step.basis(wanted, values)
        rests_on = {(cell, value) for cell, value in needed if cell != fact[0] and value not in marks[cell]}
        return cls(marks, fact, steps[::-1], broken, rests_on)

    def strikes(self) -> Iterable[Fact]:
        return [self.fact]

    def parts(self, wanted: Set[Fact]) -> Sequence[Part]:
        return [*(part for step, _ in self.steps for part in step.by_part), self.broken.part]

    def evidence(self, wanted: Set[Fact]) -> Iterable[Spot]:
        return [self.fact[0], *(cell for _, strikes in self.steps for cell in by_cell(strikes))]

    def clues(self, wanted: Set[Fact]) -> list[Spot]:
        """Beside the cells that it passes, and whichever parts have one."""
        return [*self.evidence(wanted), *(part.at for part in self.parts(wanted) if part.at)]

    def basis(self, wanted: Set[Fact], values: Sequence[int]) -> set[Fact]:
        return self.rests_on

    def reason(self, wanted: Set[Fact], words: Words) -> str:
        sentences = [f"Suppose {words.holds([self.fact])}."]
        blank = dict.fromkeys(self.marks, frozenset(words.values))  # so that it decides only what it must
        left = struck_out(blank, [*self.rests_on, *rivals(blank, [self.fact])])
        for step, strikes in self.steps:
            held = step.held(strikes)
            left = struck_out(left, [*strikes, *rivals(left, held)])
            why = for_one(words, step.parts(strikes), step.marks, strikes, "now has")
            sentences.append(concluded(words, why, strikes, held, left, briefly=True))
        sentences.append(f"Then {for_broken(words, self.broken.part, self.broken.marks)}.")
        return f"{' '.join(sentences)} That is impossible"
