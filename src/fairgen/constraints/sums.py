"""Finding the sums of a few limits that prove something, without trying every group.

A limit lets at most so many of its *claims* come true: an "at most" claims that its open facts hold, and an
"at least" that they do not. Of two opposite claims exactly one is true, so in a sum they cancel, and use up
one of its slack. A sum with no slack left makes every other claim false.
"""

from collections import Counter, defaultdict
from collections.abc import Iterable, Mapping, Sequence
from typing import NamedTuple

from fairgen.constraints.base import Fact, Marks
from fairgen.constraints.counts import Limit
from fairgen.core.stopping import spend

_UNITS_PER_GROUP = 400


class _Term(NamedTuple):
    """A claim is a fact's number, or its negative."""

    limit: Limit
    slack: int
    claims: frozenset[int]
    opposites: frozenset[int]


def weights(group: Iterable[Limit], marks: Marks) -> Counter[Fact]:
    """For each open fact, how many limits of the first side hold it, less how many of the second."""
    weight: Counter[Fact] = Counter()
    for limit in group:
        (weight.subtract if limit.is_most else weight.update)(limit.open(marks))
    return weight


def proves(group: Sequence[Limit], marks: Marks) -> bool:
    """The first side is the "at least" limits, and the second the "at most" ones."""
    weight = weights(group, marks)
    need = sum(limit.number - len(limit.held(marks)) for limit in group if not limit.is_most)
    room = sum(limit.number - len(limit.held(marks)) for limit in group if limit.is_most)
    return need - room == (+weight).total() and any(weight.values())


def smallest_sums(limits: Sequence[Limit], marks: Marks, size: int) -> list[list[Limit]]:
    """Every group that proves something, of the least size at which any does."""
    terms = _terms(limits, marks)
    cancellers = defaultdict(list)
    for at, term in enumerate(terms):
        for claim in term.opposites:
            cancellers[claim].append(at)
    groups: dict[tuple[int, ...], tuple[int, tuple[int, ...]]]  # each with its slack and its claims
    groups = {(at,): (term.slack, tuple(term.claims)) for at, term in enumerate(terms)}
    for places in reversed(range(size)):
        sums = ([terms[at].limit for at in group] for group in sorted(groups) if groups[group][0] == 0)
        if found := [each for each in sums if proves(each, marks)]:
            return found
        larger = {}
        for group, (slack, claims) in groups.items() if places else ():
            spend(_UNITS_PER_GROUP)
            for at in _partners(terms, cancellers, group, slack, claims, places) if slack > 0 else ():
                larger[tuple(sorted((*group, at)))] = _added(slack, claims, terms[at])
        groups = larger
    return []


def _added(slack: int, claims: Sequence[int], term: _Term) -> tuple[int, tuple[int, ...]]:
    """The slack of a sum and its claims that are not cancelled, with one more term."""
    left, cancelled = list(claims), term.opposites.intersection(claims)
    for claim in cancelled:
        left.remove(claim)
    left += [each for each in term.claims if -each not in cancelled]
    return slack + term.slack - len(cancelled), tuple(left)


def _partners(
    terms: Sequence[_Term],
    cancellers: Mapping[int, list[int]],
    group: Sequence[int],
    slack: int,
    claims: Sequence[int],
    places: int,
) -> set[int]:
    """Later terms, one of which is in any sum that holds the group and has that many `places` more.

    Other terms must cancel as many claims as the group has slack, and the same goes for each member.
    """
    opposites = [terms[at].opposites for at in group]
    cancelled = frozenset().union(*opposites)
    for term in map(terms.__getitem__, group if places > 1 else ()):
        if (own := term.slack - len(term.claims & cancelled)) > 0:
            slack, claims = own, tuple(term.claims - cancelled)
            break
    reach = Counter([at for claim in claims for at in cancellers[claim] if at > group[0]])
    # The other half of a count would only undo it.
    reach = Counter({at: reach[at] for at in reach if at not in group and terms[at].claims not in opposites})
    if places == 1:
        return {at for at in reach if reach[at] - terms[at].slack >= slack}
    if sum(sorted(reach.values(), reverse=True)[:places]) < slack:
        return set()
    # If `slack` of the claims must be cancelled, then one of all but `slack - 1` must.
    offers = sorted(([at for at in cancellers[claim] if at in reach] for claim in claims), key=len)
    return set().union(*offers[: len(claims) - slack + 1])


def _terms(limits: Sequence[Limit], marks: Marks) -> list[_Term]:
    """Those that could still be broken. A group grows from its first, so the hardest to cancel go first."""
    numbers: dict[Fact, int] = {}
    terms = []
    for limit in limits:
        if (slack := limit.slack(marks)) < len(facts := limit.open(marks)):
            holds = frozenset([numbers.setdefault(fact, len(numbers) + 1) for fact in facts])
            fails = frozenset([-number for number in holds])
            terms.append(_Term(limit, slack, *((holds, fails) if limit.is_most else (fails, holds))))
    return sorted(terms, key=lambda term: (term.limit.is_most, -term.slack))
