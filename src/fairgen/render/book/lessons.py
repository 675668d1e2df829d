"""What a book teaches of each kind: how to play, how a small puzzle goes, and each rule that is needed."""

from collections.abc import Iterator, Mapping, Sequence
from contextlib import suppress
from itertools import chain, islice
from math import prod
from typing import NamedTuple

import numpy as np

from fairgen.core.board import UNKNOWN
from fairgen.core.grades import grade_of
from fairgen.core.places import counting_from, first_for_players
from fairgen.core.puzzle import Puzzle
from fairgen.core.sampler import Sampler
from fairgen.core.tidying import tidy
from fairgen.reasoning.effort import level_of
from fairgen.render.book.examples import Move, Worked, clearest, small_one, small_ones, small_samplers, worked
from fairgen.render.book.methods import method_of
from fairgen.render.collection import Member
from fairgen.render.scenes import scene_of

_STEPS = 3

_GIVENS = (
    "Where cells are already marked, as in puzzle {}, they are given: they are part of the answer. Reason "
    "from them as you would from your own marks."
)


class Topic(NamedTuple):
    """A rule, and a step that takes it, unless the example has one."""

    heading: str
    text: str
    move: Move | None


class Lesson(NamedTuple):
    kind: str
    paragraphs: list[str]
    example: list[Move]
    topics: list[Topic]


def lessons_for(members: Sequence[Member]) -> list[Lesson]:
    """One for each kind, of a book's puzzles in their order."""
    kinds: dict[str, dict[int, Member]] = {}
    for number, member in enumerate(members, 1):
        kinds.setdefault(member.kind, {})[number] = member
    return [*map(_lesson, kinds.values())]


def _lesson(members: Mapping[int, Member]) -> Lesson:
    number = min(members, key=lambda each: members[each].effort.points)
    easiest, solver = members[number], members[number].puzzle.sampler.solver
    samplers, level = small_samplers(easiest.puzzle), next(iter(solver.levels))
    small = small_one(samplers, level)
    with counting_from(first := first_for_players(solver)):
        steps = [*islice(worked(small, level) if small else worked(easiest.puzzle, easiest.needs), _STEPS)]
        topics = [*_topics(members, samplers, [step.hint.rule for step in steps])]
    example = [step.move(f"{place}. ") for place, step in enumerate(steps, 1)]
    if small:
        ending = "More steps follow, until it is solved."
        ending += " This book's puzzles need more rules, which come next." * any(each.move for each in topics)
        example.append(Move(scene_of(small, solution=True), (), ending))

    scenes = [scene_of(each.puzzle) for each in members.values()]
    paragraphs = [*dict.fromkeys(scene.rules for scene in scenes)]
    paragraphs += islice((_GIVENS.format(at) for at in members if _has_givens(members[at].puzzle)), 1)
    opening = "Here is a small example." if small else f"Here is how puzzle {number} begins."
    opening += f" Each step decides what is framed. Rows and columns count from {first}, at the top left"
    opening += ", and (2, 3) is row 2, column 3."
    scenes += [move.scene for move in (*example, *(topic.move for topic in topics)) if move]
    if any(scene.crosses for scene in scenes):
        bare = "where no line can go" if scenes[0].lattice == "edges" else "a cell that is known to be empty"
        opening += f" A cross marks {bare}."
    return Lesson(easiest.kind, [*paragraphs, opening], example, topics)


def _has_givens(puzzle: Puzzle) -> bool:
    """Walls and the like are known from the start too, but they are drawn from the clues."""
    start = puzzle.first_view()
    if (start.known == UNKNOWN).all():
        return False
    with suppress(Exception):  # a plugin's scene may count on its givens
        return scene_of(puzzle) != tidy(puzzle.sampler.scene(start.clues, np.full_like(start.known, UNKNOWN)))
    return True


def _topics(members: Mapping[int, Member], samplers: Sequence[Sampler], shown: list[str]) -> Iterator[Topic]:
    """One for each rule that the puzzles take, the easiest first. `shown` has those of the example."""
    solver = next(iter(members.values())).puzzle.sampler.solver
    for rule in dict.fromkeys(chain(*solver.levels.values())):
        users = {number: each for number, each in members.items() if rule in each.effort.rules}
        if not users:
            continue
        title, method = method_of(solver, rule)
        heading = f"{grade_of(solver, level_of(solver, rule)).capitalize()}: {title}"
        text = f"{method} Puzzle {min(users)} is the first that needs this."
        if rule in shown:
            yield Topic(heading, f"{text} Step {shown.index(rule) + 1} of the example shows it.", None)
        elif found := _example_of(rule, users, samplers):  # or else no cell rests on what it rules out
            step, number = found
            text += f" This step is from puzzle {number}." * bool(number)
            yield Topic(heading, text, step.move_by(rule))


def _example_of(
    rule: str, users: Mapping[int, Member], samplers: Sequence[Sampler]
) -> tuple[Worked, int | None] | None:
    """From a new puzzle if one can be found, since it gives part away. One of the book's has its number."""
    level = users[min(users)].needs
    if found := clearest(rule, small_ones(samplers, level=level, bands={rule: (1, None)}), level):
        return found, None
    for number in sorted(users, key=lambda each: prod(users[each].puzzle.shape)):
        if found := clearest(rule, [users[number].puzzle], users[number].needs):
            return found, number
    return None
