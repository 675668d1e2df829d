"""Was a guess needed? Exact search says so for certain. It only diagnoses, and never makes a board fair."""

from collections.abc import Sequence
from typing import Any, Literal, NamedTuple, TypeAlias

import numpy as np

from fairgen.core.board import UNKNOWN, Board, Cell, Grid, Position, cells_of, undecided
from fairgen.core.puzzle import Puzzle
from fairgen.core.sampler import Sampler
from fairgen.core.solver import Contradiction
from fairgen.core.stopping import OutOfWork, allowance, spend
from fairgen.reasoning.sat import Search

EXACT_WORK = 200_000_000
"""The allowance of one diagnosis."""

Answer: TypeAlias = Literal["logic", "guess", "impossible", "unknown"]


class Diagnosis(NamedTuple):
    """`Report` describes these fields."""

    exact: Answer
    solutions: tuple[Grid, ...] = ()
    seen: Position[Any] | None = None
    safe: tuple[Cell, ...] | None = None


def diagnose(puzzle: Puzzle, level: str) -> Diagnosis:
    """The rules of `level` do what they can, which only saves time."""
    try:
        with allowance(EXACT_WORK, "exact"):
            if puzzle.board is None:
                return _of_position(puzzle.sampler, puzzle.first_view(), level)
            if puzzle.lacks_start:
                return _of_layout(puzzle, level)
            return _of_board(puzzle.sampler, puzzle.board, level)
    except Contradiction:
        return Diagnosis("impossible")
    except OutOfWork:
        return Diagnosis("unknown")


def certain(sampler: Sampler, position: Position[Any], solution: Grid, cells: Sequence[Cell]) -> list[Cell]:
    """Those of these unknown cells that are as in `solution` whichever solution fits. May raise OutOfWork."""
    with allowance(EXACT_WORK, "exact"), Search(sampler, position) as search:
        return search.certain(solution, cells)


def _of_board(sampler: Sampler, board: Board, level: str) -> Diagnosis:
    """Play as a perfect player would, who uncovers each clue that is certain to be there."""
    known = sampler.judge(board, level)
    while undecided(known):
        position = Position(sampler.clues(board, known), known)
        with Search(sampler, position) as search:
            safe = search.certain(board.solution, _would_reveal(sampler, position, board.solution))
            if not safe:
                return _conclude(search, position, board.solution)
        known = sampler.judge(_with_given(board, known, safe), level)
    return Diagnosis("logic", (board.solution,))


def _of_position(sampler: Sampler, position: Position[Any], level: str) -> Diagnosis:
    """Where clues are still to be uncovered, nobody can know more than whether the next move is a guess."""
    if not sampler.reveals:
        position = Position(position.clues, sampler.settle(position, level))
    with Search(sampler, position) as search:
        solution = search.solution()
        if solution is None:
            return Diagnosis("impossible")
        safe = tuple(search.certain(solution, _would_reveal(sampler, position, solution)))
        found = _conclude(search, position, solution)
    if safe:
        return Diagnosis("logic", found.solutions if found.exact == "logic" else (), safe=safe)
    return found


def _of_layout(puzzle: Puzzle, level: str) -> Diagnosis:
    """With no start, the answer for the best one. If the kind offers none, any cell with a clue may be it."""
    sampler, board, stops = puzzle.sampler, puzzle.board, list[Diagnosis]()
    assert board is not None
    with_a_clue = np.isin(board.solution, sampler.reveals)
    for cells in sampler.starts(board) or [[cell] for cell in cells_of(with_a_clue)]:
        spend(len(stops))
        if all(stop.seen and stop.seen.known[cells[0]] == UNKNOWN for stop in stops):  # else no better
            found = _of_board(sampler, _with_given(board, board.known(), cells[:1]), level)
            if found.exact == "logic":
                return found._replace(safe=tuple(cells))
            stops.append(found)
    if not stops:
        return _of_board(sampler, board, level)
    return min(stops, key=lambda stop: undecided(stop.seen.known) if stop.seen else 0)


def _with_given(board: Board, known: Grid, more: Sequence[Cell]) -> Board:
    given = known != UNKNOWN
    given[tuple(np.transpose(more))] = True
    return Board(board.solution, given, board.extras)


def _would_reveal(sampler: Sampler, position: Position[Any], solution: Grid) -> list[Cell]:
    return cells_of((position.known == UNKNOWN) & np.isin(solution, sampler.reveals))


def _conclude(search: Search, position: Position[Any], solution: Grid) -> Diagnosis:
    twin = search.twin(solution)
    return Diagnosis("logic", (solution,)) if twin is None else Diagnosis("guess", (solution, twin), position)
