"""Hints for a player who places no flags, and so has no use for one that only finds a mine."""

from collections.abc import Iterator, Sequence

from fairgen import Cell, Hint, Puzzle, Step, explain
from fairgen.puzzles.minesweeper.layout import MINE, SAFE, neighbours

_COUNTING_ALL = "count", "regions"


def safe_hint(position: Puzzle) -> Hint | None:
    """The shortest argument that ends in safe cells, with the mines that it rests on proved along the way."""
    steps = explain(position).steps
    endings = [each for each in _arguments(steps, position.shape) if _cells(steps[each[-1]], SAFE)]
    if not endings:
        return None
    argument = min(endings, key=lambda each: sum(at if steps[at].rule in _COUNTING_ALL else 1 for at in each))
    sentences, evidence = [], list[Cell]()
    for at in argument:
        is_global = steps[at].rule in _COUNTING_ALL
        sentences += ["Count the mines that the numbers prove, which are highlighted."] * is_global
        sentences.append(steps[at].reason)
        shown = steps[0 if is_global else at : at + 1]
        evidence += [*steps[at].evidence, *(cell for step in shown for cell in _cells(step, MINE))]
    last = steps[argument[-1]]
    safe = dict.fromkeys(_cells(last, SAFE), SAFE)
    return Hint(safe, " ".join(sentences), tuple(dict.fromkeys(evidence)), last.rule)


def _arguments(steps: Sequence[Step], shape: tuple[int, ...]) -> Iterator[list[int]]:
    """For each step, the places of those that it rests on, and then its own."""
    proofs: dict[Cell, set[int]] = {}
    safe: set[Cell] = set()
    for at, step in enumerate(steps):
        near = {each for number in step.evidence for each in neighbours(number, shape)}
        if step.rule == "full":  # that holds whichever of a number's neighbours are known to be mines
            near &= safe
        argument = {at}.union(*(proofs.get(cell, ()) for cell in near))
        safe.update(_cells(step, SAFE))
        proofs |= dict.fromkeys(step.cells, argument)
        yield sorted(argument)


def _cells(step: Step, value: int) -> list[Cell]:
    return [cell for cell, each in step.cells.items() if each == value]
