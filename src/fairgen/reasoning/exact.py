"""Was a guess needed? Exact search says so for certain. It only diagnoses, and never makes a board fair."""

from collections.abc import Callable, Sequence
from contextlib import suppress
from typing import Any, Literal, NamedTuple, TypeAlias

import numpy as np

from fairgen.core.board import UNKNOWN, Board, Cell, Grid, Position, undecided
from fairgen.core.cells import cells_of
from fairgen.core.errors import PluginError
from fairgen.core.puzzle import Puzzle
from fairgen.core.sampler import RejectionSampler, Sampler
from fairgen.core.solver import Contradiction
from fairgen.core.stopping import OutOfWork, allowance, spend
from fairgen.reasoning.sat import Search, require_exact
from fairgen.reasoning.solving import shows_same_clues

EXACT_WORK = 200_000_000
"""The allowance of one diagnosis."""

LOOSE = "encode allows a solution that does not fit the clues: it must state every condition"

Answer: TypeAlias = Literal["logic", "guess", "impossible", "unknown"]


class Diagnosis(NamedTuple):
    """`Report` describes these fields."""

    exact: Answer
    solutions: tuple[Grid, ...] = ()
    seen: Position[Any] | None = None
    safe: tuple[Cell, ...] | None = None


def diagnose(puzzle: Puzzle, level: str) -> Diagnosis:
    """The rules of `level` only lead the search to two solutions sooner. Any other answer is its own."""
    try:
        with allowance(EXACT_WORK, "exact"):
            if found := _by_short_search(puzzle):
                return _second_opinion(puzzle.sampler, puzzle.board, found, level)
            if puzzle.board is None:
                return _of_position(puzzle.sampler, puzzle.first_view(), level)
            if puzzle.lacks_start:
                return _of_layout(puzzle.sampler, puzzle.board, level)
            return _of_board(puzzle.sampler, puzzle.board, level)
    except Contradiction:
        return Diagnosis("impossible")
    except OutOfWork:
        return Diagnosis("unknown")


def certain(sampler: Sampler, position: Position[Any], solution: Grid, cells: Sequence[Cell]) -> list[Cell]:
    """Those of these unknown cells that are as in `solution` whichever solution fits. May raise OutOfWork."""
    with allowance(EXACT_WORK, "exact"), Search(sampler, position) as search:
        return search.certain(solution, cells)


def misfit(sampler: Sampler, board: Board | None, position: Position[Any], other: Grid, level: str) -> bool:
    """Whether a grid that the formula allows is no solution: it breaks a rule, or has other clues."""
    try:
        RejectionSampler.settle(sampler, Position(position.clues, other), level)
    except Contradiction:
        return True
    if board is None:
        return False
    return not shows_same_clues(sampler, Board(other, board.given, board.extras), position)


def _by_short_search(puzzle: Puzzle) -> Diagnosis | None:
    """Where no clue appears in play, it is enough to look for two solutions."""
    if puzzle.sampler.reveals:
        return None
    seen, board, search = puzzle.first_view(), puzzle.board, require_exact(puzzle.sampler)._solutions
    if (found := search(seen)) is None or (board and not search(Position(seen.clues, board.solution))):
        return None
    if board:
        found = [board.solution, *(each for each in found if not np.array_equal(each, board.solution))][:2]
    if found[1:]:
        return Diagnosis("guess", tuple(found), seen)
    return Diagnosis("logic" if found else "impossible", tuple(found))


def _of_board(sampler: Sampler, board: Board, level: str) -> Diagnosis:
    found = _played_perfectly(sampler, board, lambda further: sampler.judge(further, level))
    if found.exact == "guess":
        return found
    return _second_opinion(sampler, board, _played_perfectly(sampler, board, sampler.first_view), level)


def _played_perfectly(sampler: Sampler, board: Board, look: Callable[[Board], Grid]) -> Diagnosis:
    """Uncover each clue that is certain to be there. `look` gives what is known without searching."""
    known = look(board)
    while undecided(known):
        position = Position(sampler.clues(board, known), known)
        with Search(sampler, position) as search:
            safe = search.certain(board.solution, _would_reveal(sampler, position, board.solution))
            if not safe:
                return _conclude(search, position, board.solution)
        known = look(_with_given(board, known, safe))
    return Diagnosis("logic", (board.solution,))


def _of_position(sampler: Sampler, position: Position[Any], level: str) -> Diagnosis:
    if sampler.reveals:
        return _searched(sampler, position)
    with suppress(Contradiction):
        found = _searched(sampler, Position(position.clues, sampler.settle(position, level)))
        if found.exact == "guess":
            return found
    return _second_opinion(sampler, None, _searched(sampler, position), level)


def _searched(sampler: Sampler, position: Position[Any]) -> Diagnosis:
    """Where clues are still to be uncovered, nobody can know more than whether the next move is a guess."""
    with Search(sampler, position) as search:
        solution = search.solution()
        if solution is None:
            return Diagnosis("impossible")
        safe = tuple(search.certain(solution, _would_reveal(sampler, position, solution)))
        found = _conclude(search, position, solution)
    if safe:
        return Diagnosis("logic", found.solutions if found.exact == "logic" else (), safe=safe)
    return found


def _second_opinion(sampler: Sampler, board: Board | None, found: Diagnosis, level: str) -> Diagnosis:
    """What the search found unaided. Two solutions mean that a rule has guessed, or the formula is loose."""
    if found.seen and any(misfit(sampler, board, found.seen, each, level) for each in found.solutions):
        raise PluginError(f"{sampler.name}: {LOOSE}")
    return found


def _of_layout(sampler: Sampler, board: Board, level: str) -> Diagnosis:
    """With no start, the answer for the best one. If the kind offers none, any cell with a clue may be it."""
    stops, with_a_clue = list[Diagnosis](), np.isin(board.solution, sampler.reveals)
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
    if (other := search.another(solution)) is None:
        return Diagnosis("logic", (solution,))
    return Diagnosis("guess", (solution, other), position)
