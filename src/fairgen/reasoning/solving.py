"""The board behind a file that holds only clues, and whether a board is the one."""

from collections.abc import Sequence
from dataclasses import replace
from typing import Any

import numpy as np

from fairgen.core.abilities import Rebuildable
from fairgen.core.board import UNKNOWN, Board, Grid, Position
from fairgen.core.errors import InputError, PluginError
from fairgen.core.levels import choose_level
from fairgen.core.puzzle import Puzzle
from fairgen.core.rng import Rng
from fairgen.core.sampler import Sampler
from fairgen.core.solver import Contradiction, PencilSolver
from fairgen.core.tidying import tidy
from fairgen.reasoning.assessment import Assessment


def solution_of(puzzle: Puzzle) -> Grid:
    if puzzle.board is not None:
        return puzzle.board.solution
    if puzzle.sampler.reveals:
        raise InputError("this position holds no layout")
    assessment = Assessment(puzzle)
    level = choose_level(puzzle.sampler.solver, puzzle.level)
    try:
        if needs := assessment.needs(level):
            return assessment.stop(needs if assessment.left(level) else level)
        cause = "stuck" + f". Level {assessment.untried} might, if it is asked for" * bool(assessment.untried)
    except Contradiction as error:
        cause = f"contradictory. {error}".rstrip(".")
    raise InputError(f"this file holds no solution, and the rules cannot find one: it is {cause}")


def values_of(puzzle: Puzzle) -> Sequence[int]:
    """Those that a player is offered for a cell."""
    sampler, solution = puzzle.sampler, solution_of(puzzle)
    if isinstance(sampler.solver, PencilSolver):
        return sorted(map(int, sampler.solver.values(puzzle.first_view().clues)))
    if len(sampler.words) > solution.max():
        return range(len(sampler.words))
    return range(solution.min(), solution.max() + 1)


def solved(puzzle: Puzzle) -> Puzzle:
    """The puzzle with a board, which for a file of clues means working out its solution."""
    return puzzle if puzzle.board else replace(puzzle, board=board_of(puzzle), position=None)


def board_of(puzzle: Puzzle) -> Board:
    if puzzle.board is not None:
        return puzzle.board
    sampler, seen, solution = puzzle.sampler, puzzle.first_view(), solution_of(puzzle)
    if isinstance(sampler, Rebuildable):
        return rebuilt(sampler, seen, solution)
    refusal = f"{sampler.name} cannot make a board from clues alone"
    if extras := sampler.draw(Rng(0)).extras:
        raise InputError(f"{refusal}, since it would lack its {' and '.join(extras)}: it is not Rebuildable")
    board = Board(solution, seen.known != UNKNOWN)
    if not shows_same_clues(sampler, board, Position(seen.clues, solution)):
        raise InputError(f"{refusal}, since the solution would show other clues than these")
    return board


def rebuilt(sampler: Any, seen: Position[Any], solution: Grid) -> Board:
    """What a Rebuildable kind makes of solved clues. It must be the same puzzle."""
    board = sampler.rebuild(seen, solution)
    if not (isinstance(board, Board) and np.array_equal(board.solution, solution)):
        raise PluginError("rebuild must return a fairgen.Board that has the solution it was given")
    if not np.array_equal(sampler.first_view(board), seen.known):
        raise PluginError("rebuild must give the cells that the position knows, and no others")
    if not shows_same_clues(sampler, board, seen):
        raise PluginError("rebuild made a board that shows other clues than the position's")
    return board


def shows_same_clues(sampler: Sampler, source: Board | Position[Any], seen: Position[Any]) -> bool:
    """Whether `source` would look as `seen` does. Clues need have no `==`, so their scenes are compared."""
    if seen.known.shape != (source.solution if isinstance(source, Board) else source.known).shape:
        return False
    clues = sampler.clues(source, seen.known) if isinstance(source, Board) else source.clues
    return tidy(sampler.scene(clues, seen.known)) == tidy(sampler.scene(seen.clues, seen.known))
