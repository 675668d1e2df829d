"""Hints for a player who places no flags, and so has no use for one that only finds a mine."""

from collections.abc import Iterator, Sequence, Set
from dataclasses import replace

import numpy as np

from fairgen import UNKNOWN, Cell, Hint, Position, Puzzle, Step, explain, hint
from fairgen.puzzles.minesweeper.layout import MINE, SAFE, Neighbourhood
from fairgen.puzzles.minesweeper.solver import View

_COUNTING_ALL = "count", "regions"


def safe_hint(position: Puzzle, near: Neighbourhood, flags: Set[Cell]) -> Hint | None:
    """The shortest argument that ends in safe cells, with the mines that it rests on proved along the way."""
    steps = explain(position).steps
    endings = [each for each in _arguments(steps, near, position.shape) if _cells(steps[each[-1]], SAFE)]
    if not endings:
        return None
    # A count rests on every step before it, and none of those may have found a safe cell.
    counts = {at for at, step in enumerate(steps) if step.rule in _COUNTING_ALL}
    endings = [each for each in endings if max(counts.intersection(each), default=0) <= endings[0][-1]]
    argument = min(endings, key=lambda each: sum(at if at in counts else 1 for at in each))
    first = max(counts.intersection(argument), default=0)
    counted = [cell for step in steps[:first] for cell in _cells(step, MINE)]
    told = _retold(position, [cell for at in argument if at >= first for cell in steps[at].evidence], counted)
    sentences = ["Count the mines that the numbers prove, which are highlighted."] * bool(counted)
    sentences += [step.reason for step in told]
    evidence = [*counted, *(cell for step in told for cell in (*step.evidence, *_cells(step, MINE)))]
    read = {each for step in told for number in step.evidence for each in near.around(number, position.shape)}
    if flags & read or (flags and any(step.rule in _COUNTING_ALL for step in told)):
        sentences.insert(0, "Leave your flags out of this.")
    safe = dict.fromkeys(_cells(told[-1], SAFE), SAFE)
    found = Hint(safe, " ".join(sentences), tuple(dict.fromkeys(evidence)), told[-1].rule)
    if flagged := dict.fromkeys(sorted(flags & safe.keys()), SAFE):
        return replace(found, cells=flagged, reason=f"This mark is wrong. {found.reason}", mistake=True)
    return found


def _retold(puzzle: Puzzle, numbers: Sequence[Cell], mines: Sequence[Cell]) -> list[Step]:
    """The steps from these numbers alone to a safe cell, so that each counts only the mines told so far."""
    seen = puzzle.first_view()
    view, known = View(np.full_like(seen.known, UNKNOWN), seen.clues.mines), seen.known.copy()
    for cell in numbers:
        view.numbers[cell] = seen.clues.numbers[cell]
    told: list[Step] = []
    while not (told and _cells(told[-1], SAFE)):
        for cell in _cells(told[-1], MINE) if told else mines:
            known[cell] = MINE
        step = hint(replace(puzzle, position=Position(view, known)))
        assert step is not None, "a rule stays true as knowledge grows"
        told.append(step)
    return told


def _arguments(steps: Sequence[Step], near: Neighbourhood, shape: tuple[int, ...]) -> Iterator[list[int]]:
    """For each step, the places of those that it rests on, and then its own."""
    proofs: dict[Cell, set[int]] = {}
    safe: set[Cell] = set()
    for at, step in enumerate(steps):
        read = {each for number in step.evidence for each in near.around(number, shape)}
        if step.rule == "full":  # that holds whichever of a number's neighbours are known to be mines
            read &= safe
        argument = {at}.union(*(proofs.get(cell, ()) for cell in read))
        safe.update(_cells(step, SAFE))
        proofs |= dict.fromkeys(step.cells, argument)
        yield sorted(argument)


def _cells(step: Step, value: int) -> list[Cell]:
    return [cell for cell, each in step.cells.items() if each == value]
