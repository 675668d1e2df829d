"""Puzzles that are published together, as a book or a site: which may go in, their order, and chapters."""

import warnings
from collections import defaultdict
from collections.abc import Callable, Iterable, Iterator
from contextlib import contextmanager, suppress
from dataclasses import dataclass
from functools import cached_property
from itertools import groupby, islice
from typing import NamedTuple

from fairgen.core.errors import InputError
from fairgen.core.grades import grade_of
from fairgen.core.kinds import heading_of
from fairgen.core.puzzle import HasPuzzle, Puzzle, as_puzzle, size_of
from fairgen.core.shortcuts import has
from fairgen.core.solver import Contradiction
from fairgen.core.words import counted, listed, printable
from fairgen.reasoning.assessment import Assessment
from fairgen.reasoning.effort import Effort, effort_of
from fairgen.reasoning.repeats import views
from fairgen.reasoning.solving import solved
from fairgen.render.text import title_of

MAX_PUZZLES, MAX_TITLE = 1000, 200

_CHAPTERS = "One star", "Two stars", "Three stars", "Four stars", "Five stars"
_MOST_NAMED = 50  # for one reason, so that a whole pack refused does not bury the reason
_TITLE_IN_NAME = 60


@dataclass(frozen=True, eq=False)
class Member:
    """A fair puzzle, with its board if its kind can make one from clues."""

    puzzle: Puzzle
    needs: str
    warning: str

    name: str
    """For messages."""

    @cached_property
    def effort(self) -> Effort:
        return effort_of(self.puzzle, self.needs)

    @property
    def kind(self) -> str:
        return heading_of(type(self.puzzle.sampler))

    @property
    def size(self) -> str:
        return "{1}\N{MULTIPLICATION SIGN}{0}".format(*size_of(self.puzzle))

    @property
    def grade(self) -> str:
        return grade_of(self.puzzle.sampler.solver, self.needs).capitalize()


class Chapter(NamedTuple):
    """The puzzles with one number of stars, or else all the puzzles."""

    name: str
    numbers: range


class Collection:
    """It gathers every refusal, so that one error can name them all. `medium` is "book" or "site"."""

    def __init__(
        self,
        medium: str,
        puzzles: Iterable[Puzzle | HasPuzzle],
        level: str | None,
        vet: Callable[[Puzzle], object],
    ) -> None:
        """`vet` raises InputError for a puzzle that the medium cannot hold, however fair it is."""
        self._medium, self._refused = medium, defaultdict[str, list[str]](list)
        self.members: list[Member] = []
        for place, puzzle in enumerate(self._bounded(puzzles), 1):
            with self.refusing(name := _name(puzzle, place)):
                vet(puzzle)
                self.members.append(_admit(as_puzzle(puzzle, level), name))

    def refuse(self, name: str, reason: object) -> None:
        self._refused[str(reason)].append(name)

    @contextmanager
    def refusing(self, name: str) -> Iterator[None]:
        try:
            yield
        except InputError as reason:
            self.refuse(name, reason)

    def require_all(self) -> None:
        if refused := self._refused:
            clauses = "; ".join(f"{listed(refused[reason], _MOST_NAMED)}: {reason}" for reason in refused)
            count = counted(sum(map(len, refused.values())), "puzzle")
            raise InputError(f"{count} cannot go in a {self._medium}: {clauses}")

    def arrange(self, keep_order: bool) -> list[Chapter]:
        """Put the members in their order, and warn of repeats."""
        if not keep_order:
            self.members.sort(key=lambda each: each.effort.points)
        self._warn_of_repeats()
        if keep_order or len({each.effort.stars for each in self.members}) == 1:
            return [Chapter("Puzzles", range(1, len(self.members) + 1))]
        chapters, first = [], 1
        for stars, group in groupby(each.effort.stars for each in self.members):
            numbers = range(first, first + len([*group]))
            chapters.append(Chapter(_CHAPTERS[stars - 1], numbers))
            first = numbers.stop
        return chapters

    def _bounded(self, puzzles: Iterable[Puzzle | HasPuzzle]) -> list[Puzzle]:
        several = puzzles if isinstance(puzzles, Iterable) else [puzzles]
        taken = [as_puzzle(each) for each in islice(several, MAX_PUZZLES + 1)]
        if not taken:
            raise InputError(f"a {self._medium} needs at least one puzzle; got none")
        if len(taken) > MAX_PUZZLES:
            most = f"a {self._medium} holds at most {MAX_PUZZLES:,} puzzles"
            raise InputError(f"{most}; got more: split them into volumes")
        return taken

    def _warn_of_repeats(self) -> None:
        seen, clauses = dict[tuple[str, bytes], tuple[int, bytes]](), []
        for at, each in enumerate(self.members):
            if board := each.puzzle.board:
                sampler = each.puzzle.sampler
                upright, *others = views(sampler, board, in_any_colours=True)
                first, view = seen.setdefault((sampler.name, min(upright, *others)), (at, upright))
                again = f"No. {at + 1} ({each.name}) repeats No. {first + 1} ({self.members[first].name})"
                clauses += [again + ", mirrored or turned" * (view != upright)] * (first != at)
        if clauses:
            warnings.warn(listed(clauses, _MOST_NAMED, "; "), stacklevel=4)


def bounded_text(what: str, text: object, most: int = MAX_TITLE) -> str:
    """A title or the like, without the space around it."""
    if not isinstance(text, str | None):
        raise InputError(f"{what} must be text; got {text!r}")
    if len(text := (text or "").strip()) > most:
        raise InputError(f"{what} holds at most {most:,} characters; got {len(text):,}")
    return text


def _admit(puzzle: Puzzle, name: str) -> Member:
    if not has(puzzle.sampler, "scene"):
        raise InputError(f"{puzzle.sampler.name} has no scene of its own, so its clues would not be shown")
    assessment = Assessment(puzzle)
    verdict = assessment.verdict()
    try:
        left, needs = assessment.left(verdict.level), assessment.needs(verdict.level)
    except Contradiction:
        raise InputError("not fair, since the clues contradict each other") from None
    if left or needs is None:
        advice = f", though --level {needs} clears it" if needs else ""
        raise InputError(f"not fair, with {verdict.fault}{advice}")
    with suppress(InputError):
        puzzle = solved(puzzle)
    return Member(puzzle, needs, verdict.warning or "", name)


def _name(puzzle: Puzzle, place: int) -> str:
    source, title = puzzle.source or f"puzzle {place}", title_of(puzzle)
    title = title if len(title) <= _TITLE_IN_NAME else f"{title[:_TITLE_IN_NAME]}..."
    return printable(f'{source} ("{title}")' if title else source)
