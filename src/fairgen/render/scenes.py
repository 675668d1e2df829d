"""What every medium shows of a puzzle: its scene."""

from fairgen.core.board import Grid
from fairgen.core.puzzle import Puzzle
from fairgen.core.scene import Scene
from fairgen.reasoning.solving import solution_of


def scene_of(puzzle: Puzzle, *, solution: bool = False) -> Scene:
    """The puzzle as a player first sees it, or its answer."""
    return scene_at(puzzle, solution_of(puzzle) if solution else puzzle.first_view().known)


def scene_at(puzzle: Puzzle, known: Grid) -> Scene:
    """The puzzle as a player who has proved `known` sees it."""
    clues = puzzle.first_view().clues if puzzle.board is None else puzzle.sampler.clues(puzzle.board, known)
    return puzzle.sampler.scene(clues, known)
