"""The three rules, as a player applies them. Each stays true as knowledge grows."""

from abc import ABC, abstractmethod
from collections import defaultdict
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import replace
from itertools import product
from typing import Any, Literal, cast

from fairgen.constraints.base import Fact, Marks, Part, rivals, struck_out
from fairgen.constraints.counts import CellLimit, Limit
from fairgen.constraints.findings import Alone, Broken, Finding, Refuted, Summed
from fairgen.constraints.model import Model
from fairgen.constraints.sums import smallest_sums
from fairgen.constraints.watching import Watch
from fairgen.core.display import brief
from fairgen.core.errors import PluginError
from fairgen.core.stopping import spend
from fairgen.core.words import settings

Side = Literal["at_least", "at_most"]
_Round = tuple[Marks, dict[Part, list[Fact] | None]]

_LARGEST_SUM = 12  # each one more takes several times as long
_UNITS_PER_PART = 60  # of work, to look at one


class Rule(ABC):
    """It picks the constraints of some `families`, or with none named all of them.

    With `only`, it picks just that side of each count. `says` replaces the reason in its sentences, and may
    hold {name} and {value}.
    """

    def __init__(self, families: tuple[str, ...], only: Side | None, says: str) -> None:
        if not all(isinstance(family, str) for family in families):
            raise PluginError(f"{type(self).__name__} takes each family's name on its own; got {families!r}")
        if only not in (None, "at_least", "at_most"):
            raise PluginError(f'only must be "at_least" or "at_most"; got {only!r}')
        try:
            says.format(name="", value="")
        except (LookupError, ValueError):
            raise PluginError(f"says may hold only {{name}} and {{value}}; got {says!r}") from None
        self.families, self.only, self.says = families, only, says.removesuffix(".")

    def __repr__(self) -> str:
        stated = {name: value for name, value in vars(self).items() if value}
        return brief(self, settings(stated) or "of every family")

    def picks(self, part: Part) -> bool:
        side = ("at_most" if part.is_most else "at_least") if isinstance(part, Limit) else None
        return (not self.families or part.family in self.families) and self.only in (None, side)

    def follows(self, part: Part) -> bool:
        """Whether it asks the part in a round of One. A cell's own limits apply at once."""
        return type(part) is not CellLimit and self.picks(part)

    def covers(self, other: "Rule") -> bool:
        """Whether it plainly proves all that the other does."""
        return False

    @abstractmethod
    def findings(self, watch: Watch, marks: Marks, among: Sequence[Fact] | None) -> Iterable[Finding]:
        """All that the rule proves from these marks, the easiest to follow first. It may raise Broken.

        It may be told `among` which facts to look.
        """

    def restate(self, finding: Any, watch: Watch, marks: Marks) -> Finding:
        """One of its findings, as it stands once the earlier ones of its round have left these marks."""
        return cast(Finding, replace(finding, marks=marks))


class One(Rule):
    """A value is ruled out if no way to meet one constraint uses it."""

    def __init__(self, *families: str, only: Side | None = None, says: str = "") -> None:
        super().__init__(families, only, says)

    def findings(self, watch: Watch, marks: Marks, among: Sequence[Fact] | None) -> list[Finding]:
        # The limits of a Distinct that have their value make one finding: "Row 3 already has 1, 4 and 7."
        groups: dict[object, dict[Part, list[Fact]]] = defaultdict(dict)
        for at, strikes in watch.outcomes(watch.model.picked(self.follows), marks).items():
            part = watch.model.parts[at]
            if strikes is None:
                raise Broken(part, marks)
            is_used = isinstance(part, Limit) and part.is_most and part.number == 1
            groups[(part.name, part.cells) if is_used else id(part)][part] = strikes
        return [Alone(marks, strikes) for strikes in groups.values()]


class Sum(Rule):
    """Put up to `size` counts on two sides. If what the first needs leaves no slack beside what the second
    can take, then the facts that weigh on the first side are true, and those on the second false.

    A round takes only the smallest sums that prove anything.
    """

    def __init__(self, size: int, *families: str, says: str = "") -> None:
        super().__init__(families, None, says)
        if not (isinstance(size, int) and 0 < size <= _LARGEST_SUM):
            raise PluginError(
                f"Sum takes how many counts to add, up to {_LARGEST_SUM}, and then families; got {size!r}"
            )
        self.size = size

    def picks(self, part: Part) -> bool:
        return isinstance(part, Limit) and super().picks(part)

    def findings(self, watch: Watch, marks: Marks, among: Sequence[Fact] | None) -> list[Finding]:
        limits: list[Any] = [watch.model.parts[at] for at in sorted(watch.model.picked(self.picks))]
        if among is not None:
            counted = set(among)
            limits = [limit for limit in limits if counted.issuperset(limit.facts)]
        return [Summed(marks, group) for group in smallest_sums(limits, marks, self.size)]


class Suppose(Rule):
    """Suppose a fact, and apply One for that many `rounds`. If something then breaks, the fact is false.

    With `same_value`, it follows only the counts of the value that it has supposed.
    """

    def __init__(
        self,
        rounds: int | None = None,
        *families: str,
        only: Side | None = None,
        same_value: bool = False,
        says: str = "",
    ) -> None:
        super().__init__(families, only, says)
        if not (rounds is None or (isinstance(rounds, int) and rounds >= 0)):
            raise PluginError(f"Suppose takes its rounds, or None, and then families; got {rounds!r}")
        self.rounds, self.same_value = rounds, same_value

    def covers(self, other: Rule) -> bool:
        if not isinstance(other, Suppose) or self.only not in (None, other.only) or self.same_value:
            return False
        goes_as_far = self.rounds is None or (other.rounds is not None and other.rounds <= self.rounds)
        has_its_families = bool(other.families) and {*other.families} <= {*self.families}
        return goes_as_far and (has_its_families or not self.families)

    def findings(self, watch: Watch, marks: Marks, among: Sequence[Fact] | None) -> list[Refuted]:
        if among is None:
            cells = (cell for cell in watch.model.cells if len(marks[cell]) > 1)
            among = [(cell, value) for cell in cells for value in sorted(marks[cell])]
        return sorted(self._refutations(among, watch, marks), key=lambda each: len(each.steps))

    def restate(self, finding: Refuted, watch: Watch, marks: Marks) -> Refuted:
        if all(marks[cell] == finding.marks[cell] for cell in finding.evidence(set())):
            return finding
        return next(self._refutations([finding.fact], watch, marks), finding)

    def _refutations(self, facts: Sequence[Fact], watch: Watch, marks: Marks) -> Iterator[Refuted]:
        model = watch.model
        picked = model.picked(self.follows)
        due = set(watch.outcomes(picked, marks))
        for fact in sorted(facts, key=lambda fact: fact[1]):
            followed = picked & model.counting[fact[1]] if self.same_value else picked
            yield from self._refute(fact, model, marks, _rounds_after(fact, model, marks, followed, due))

    def _refute(self, fact: Fact, model: Model, marks: Marks, rounds: Iterator[_Round]) -> list[Refuted]:
        causes: dict[Fact, tuple[Part, Marks]] = {}
        for done, (now, outcomes) in enumerate(rounds):
            if broken := [part for part, strikes in outcomes.items() if strikes is None]:
                breaks = (Broken(part, now) for part in broken)
                ways = (Refuted.traced(marks, fact, causes, each, model.values) for each in breaks)
                return [min(ways, key=lambda way: len(way.steps))]
            if done == self.rounds:
                break
            for part, strikes in outcomes.items():
                for strike in strikes or ():
                    causes.setdefault(strike, (part, now))
        return []


def _rounds_after(
    fact: Fact, model: Model, marks: Marks, followed: frozenset[int], due: set[int]
) -> Iterator[_Round]:
    """The marks before each round of One, and what the parts make of them, until nothing more follows."""
    struck = rivals(marks, [fact])
    while struck:
        marks = struck_out(marks, struck)
        if empty := [cell for cell, _ in struck if not marks[cell]]:
            yield marks, {model.need_of(cell): None for cell in empty}
            return
        held = {(cell, min(marks[cell])) for cell, _ in struck if len(marks[cell]) == 1}
        changes = *product(struck, [False]), *product(held, [True])
        due = due.union(*[model.heeders[each] for each in changes]) & followed
        spend(_UNITS_PER_PART * len(due))
        outcomes = {model.parts[at]: model.parts[at].strikes(marks) for at in sorted(due)}
        yield marks, outcomes
        struck, due = [strike for strikes in outcomes.values() for strike in strikes or ()], set()
