"""A step on one line: its rule, its reason and what it decides."""

from collections import defaultdict

from fairgen.core.board import Cell
from fairgen.core.places import Places, places_of
from fairgen.core.puzzle import Puzzle
from fairgen.core.solver import Step
from fairgen.core.words import alternatives


def sentence_of(puzzle: Puzzle, step: Step) -> str:
    """Such as "[full] The 1 at … → mine: (2, 3)", or "[pair] … → not 3 or 7: (4, 2)"."""
    words = dict(enumerate(puzzle.sampler.words))
    groups = defaultdict(list)
    for cell, values in step.ruled_out.items():
        if cell not in step.cells:
            lost = alternatives([words.get(each, str(each)) for each in sorted(values)])
            groups[f"not {lost}"].append(cell)
    for cell, value in sorted(step.cells.items(), key=lambda item: item[1]):
        groups[words.get(value, str(value))].append(cell)
    places = places_of(puzzle.sampler.solver)

    def named(cells: list[Cell]) -> str:
        is_plain = type(places) is Places
        return " ".join(map(str, cells)) if is_plain else places.name(sorted(cells), puzzle.shape)

    outcome = "; ".join(f"{label}: {named(cells)}" for label, cells in groups.items())
    return f"[{step.rule}] {step.reason}" + (f" → {outcome}" if outcome else "")
