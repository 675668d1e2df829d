"""The hints that lead from a puzzle's start to its end."""

from collections.abc import Iterator

from fairgen.core.board import Grid, undecided
from fairgen.core.puzzle import Puzzle
from fairgen.reasoning.hints import Hint, hints_from


def walkthrough(puzzle: Puzzle, level: str) -> Iterator[tuple[Hint, Grid]]:
    """Each hint, and what is known once it is followed. It rests on no pencil marks but its own."""
    sampler, board, start = puzzle.sampler, puzzle.board, puzzle.first_view()
    known, rules = start.known, sampler.solver.levels[level]
    while undecided(known):
        clues = sampler.clues(board, known) if board else start.clues
        if (found := next(hints_from(sampler, rules, clues, known), None)) is None:
            return
        known = known.copy()
        for cell, value in found.cells.items():
            known[cell] = value
        yield found, known
