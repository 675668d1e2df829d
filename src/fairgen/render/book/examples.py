"""Worked examples for a book: small puzzles, and hints on them that show a rule."""

from collections.abc import Iterable, Iterator, Sequence
from contextlib import suppress
from itertools import chain, islice
from math import prod
from typing import Any, NamedTuple

from fairgen.core.board import UNKNOWN, Cell, Grid
from fairgen.core.errors import InputError
from fairgen.core.places import places_of
from fairgen.core.puzzle import Puzzle, size_of
from fairgen.core.rng import Rng
from fairgen.core.sampler import Sampler
from fairgen.core.scene import TidyScene
from fairgen.core.solver import Step
from fairgen.core.words import alternatives
from fairgen.generating.fallback import FallbackError
from fairgen.generating.generation import generate
from fairgen.reasoning.hints import Hint
from fairgen.reasoning.trails import by_cell
from fairgen.reasoning.walkthrough import walkthrough
from fairgen.render.scenes import scene_at, scene_of

_FEW, _OF_BUDGET, _MOST_ATTEMPTS = 6, 20, 2000
_SMALL = 100  # squares
_CHOICES = 8  # of hints that show a rule
_SHORT, _LONG = 250, 900  # characters of a reason
_PATIENCE = 75  # how much longer a short one may be, for each that has been tried


class Move(NamedTuple):
    """The board after a step, the cells that it decided, and why."""

    scene: TidyScene
    marked: tuple[Cell, ...]
    text: str


class Worked(NamedTuple):
    """A hint, and what is known once it is followed."""

    hint: Hint
    known: Grid
    puzzle: Puzzle

    def move(self, lead: str = "") -> Move:
        return self._move(self.known, self.hint.cells, f"{lead}{self.hint.reason}")

    def move_by(self, rule: str) -> Move:
        """A long hint is cut to its first step by that rule, after a list of what is ruled out by then."""
        steps = self.hint.steps
        at = next((at for at, step in enumerate(steps) if step.rule == rule), None)
        if len(self.hint.reason) <= _LONG or at is None or any(map(_has_helper, steps[: at + 1])):
            return self.move()
        sampler, known = self.puzzle.sampler, self.known.copy()
        for cell in self.hint.cells.keys() - steps[at].cells.keys():
            known[cell] = UNKNOWN
        words, places = dict(enumerate(sampler.words)), places_of(sampler.solver)
        told = (step for step in steps[:at] if step.reason in self.hint.reason)  # the rest show at a glance
        struck = ((cell, each) for step in told for cell, its in step.ruled_out.items() for each in its)
        marks = []
        for cell, values in by_cell(struck).items():
            lost = alternatives(words.get(each, str(each)) for each in sorted(values))
            marks.append(f"{places.name([cell], known.shape)} is not {lost}")
        lead = f"Easier steps have shown that {'; '.join(marks)}. " * bool(marks)
        return self._move(known, steps[at].cells or steps[at].ruled_out, f"{lead}{steps[at].reason}")

    def _move(self, known: Grid, cells: Iterable[Cell], text: str) -> Move:
        scene = scene_at(self.puzzle, known)
        return Move(scene, tuple(cells) if scene.shape == known.shape else (), text)


def _has_helper(step: Step) -> bool:
    """Whether it rules out something that is no cell of the board."""
    return any(isinstance(cell[0], str) for cell in step.ruled_out)


def worked(puzzle: Puzzle, level: str) -> Iterator[Worked]:
    return (Worked(hint, known, puzzle) for hint, known in walkthrough(puzzle, level))


def clearest(rule: str, puzzles: Iterable[Puzzle], level: str) -> Worked | None:
    """The shortest of the first few hints that take the rule, and if possible no harder one."""

    def faults(each: Worked) -> tuple[bool, int]:
        return each.hint.rule != rule, len(each.hint.reason)

    hints = (each for puzzle in puzzles for each in worked(puzzle, level))
    taking = (each for each in hints if rule in (step.rule for step in (each.hint, *each.hint.steps)))
    choices = []
    for each in islice(taking, _CHOICES):
        choices.append(each)
        if min(map(faults, choices)) <= (False, _SHORT + _PATIENCE * len(choices)):
            break
    return min(choices, key=faults, default=None)


def small_one(samplers: Sequence[Sampler], level: str) -> Puzzle | None:
    """Of a few of the smallest, that with most to show: lines, or clues in margins."""

    def what_it_shows(puzzle: Puzzle) -> int:
        scene = scene_of(puzzle)
        return sum(map(len, chain(*scene.margins))) + sum(bool(square.ends) for _, square in scene.cells())

    few = [*islice(small_ones(samplers[:1], level=level), _FEW)]
    return max(few, key=what_it_shows, default=None)


def small_ones(samplers: Sequence[Sampler], **demands: Any) -> Iterator[Puzzle]:
    for sampler in samplers:
        attempts = min(sampler.budget // _OF_BUDGET + 1, _MOST_ATTEMPTS)
        with suppress(FallbackError, InputError):  # then this size is too small to meet the demands
            for seed in range(_FEW):
                small = generate(sampler, seed=f"lesson {seed}", attempts=attempts, strict=True, **demands)
                yield small.puzzle


def small_samplers(puzzle: Puzzle) -> list[Sampler]:
    """Those whose boards are played like this one, the smallest first."""
    kind, rules, found = type(puzzle.sampler), scene_of(puzzle).rules, []
    for sampler in [*map(kind.preset, kind.presets)] or [puzzle.sampler]:
        try:
            drawn = Puzzle(sampler, sampler.draw(Rng(0)))
        except Exception:  # a plugin may only read its boards
            continue
        if (squares := prod(size_of(drawn))) <= _SMALL and scene_of(drawn).rules == rules:
            found.append((squares, sampler))
    return [sampler for _, sampler in sorted(found, key=lambda each: each[0])]
