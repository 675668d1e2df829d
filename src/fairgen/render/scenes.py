"""What every medium shows of a puzzle: its scene."""

from collections.abc import Collection, Sequence
from typing import NamedTuple

import numpy as np

from fairgen.core.board import Cell, Grid
from fairgen.core.cells import cells_of
from fairgen.core.display import sides
from fairgen.core.puzzle import Puzzle
from fairgen.core.scene import TidyScene
from fairgen.core.tidying import tidy
from fairgen.core.words import counted
from fairgen.reasoning.checks import Report
from fairgen.reasoning.solving import solution_of

_ANSWERS = {
    "logic": "There is one solution, and no guess is needed to find it.",
    "guess": "Even a perfect player must guess.",
    "impossible": "No solution fits the clues.",
    "unknown": "The search reached its limit of work with no answer.",
}


class Figure(NamedTuple):
    """Scenes to compare, the cells to mark in each, and what to say beneath."""

    scenes: Sequence[TidyScene]
    marked: Collection[Cell] = frozenset()
    caption: str = ""


def scene_of(puzzle: Puzzle, *, solution: bool = False) -> TidyScene:
    """The puzzle as a player first sees it, or its answer."""
    return scene_at(puzzle, solution_of(puzzle) if solution else puzzle.first_view().known)


def scene_at(puzzle: Puzzle, known: Grid) -> TidyScene:
    """The puzzle as a player who has proved `known` sees it."""
    clues = puzzle.first_view().clues if puzzle.board is None else puzzle.sampler.clues(puzzle.board, known)
    return tidy(puzzle.sampler.scene(clues, known))


def figure_of(puzzle: Puzzle, report: Report) -> Figure:
    """What a check has found: two solutions, the cells to go on from, or where the reasoning stops."""
    figure = _findings(puzzle, report)
    if figure.marked and (mismatch := mismatch_of(puzzle, figure.scenes[0])):
        return Figure(figure.scenes, caption=f"{figure.caption} {mismatch}")
    return figure


def mismatch_of(puzzle: Puzzle, scene: TidyScene) -> str | None:
    """Why the board's cells cannot be marked or numbered on this scene, if they cannot."""
    if scene.shape == puzzle.shape:
        return None
    drawn, true = sides(scene.shape), sides(puzzle.shape)
    return f"No cell is marked, since {puzzle.sampler.name} draws a {drawn} scene of a {true} board."


def _findings(puzzle: Puzzle, report: Report) -> Figure:
    if seen := report.seen:
        sampler, differing = puzzle.sampler, frozenset(cells_of(np.not_equal(*report.solutions)))
        # A cell that would uncover a clue stays as the player sees it.
        grids = [np.where(np.isin(each, sampler.reveals), seen.known, each) for each in report.solutions]
        cells = counted(len(differing), "marked cell")
        caption = f"Both fit all that a player can see. They differ in {cells}."
        return Figure([tidy(sampler.scene(seen.clues, grid)) for grid in grids], differing, caption)
    if marked := report.starts or report.safe:
        caption = "Start at a marked cell." if puzzle.lacks_start else "The marked cells are safe."
        return Figure([scene_of(puzzle)], frozenset(marked), caption)
    if report.verdict == "stuck" and report.known is not None:
        caption = "The reasoning stops here. The rest is beyond these rules."
        caption += "" if report.exact or report.needs else " It may have one solution, several or none."
        return Figure([scene_at(puzzle, report.known)], caption=caption)
    return Figure([scene_of(puzzle)])


def diagnosis_of(puzzle: Puzzle, report: Report) -> str:
    """The exact answer as a sentence, if there is one."""
    if report._is_disputed:
        found = "two solutions" if report.solutions else "no solution"
        return f"NOT FAIR: the rules finish, but a search finds {found}. A rule is wrong, or else encode is."
    if report.safe and puzzle.lacks_start:
        return "No guess is needed from a start such as {},{}.".format(*report.safe[0])
    if report.safe:
        return "The next move needs no guess."
    if report.exact == "guess" and puzzle.lacks_start:
        return "From the best start, even a perfect player must guess."
    return _ANSWERS[report.exact] if report.exact else ""
