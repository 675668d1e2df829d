"""What every medium shows of a puzzle: its scene, and a mark if it is not all that it should be."""

from fairgen.core.board import Grid
from fairgen.core.puzzle import Puzzle
from fairgen.core.scene import Scene
from fairgen.reasoning.checks import check, solved


def scene_of(puzzle: Puzzle, *, solution: bool = False) -> Scene:
    """The puzzle as a player first sees it, or its answer."""
    if not solution:
        return scene_at(puzzle, puzzle.first_view().known)
    puzzle = solved(puzzle)
    assert puzzle.board is not None
    return scene_at(puzzle, puzzle.board.solution)


def scene_at(puzzle: Puzzle, known: Grid) -> Scene:
    """The puzzle as a player who has proved `known` sees it."""
    clues = puzzle.first_view().clues if puzzle.board is None else puzzle.sampler.clues(puzzle.board, known)
    return puzzle.sampler.scene(clues, known)


def mark_of(puzzle: Puzzle) -> str | None:
    """The warning that must go with any picture of a puzzle, judged afresh whatever its file said."""
    if puzzle.board is None and puzzle.sampler.reveals:
        return None  # a game under way, whose end nobody can know
    report = check(puzzle)
    if report.verdict == "contradictory":
        return "NOT FAIR: the clues contradict each other"
    if report.verdict == "stuck":
        return f"NOT FAIR: {report.undecided:,} cells undecided at level {report.level}"
    missed = [name for name in puzzle.missed if name != "fair"]
    return f"MISSED: {', '.join(missed)}" if missed else None
