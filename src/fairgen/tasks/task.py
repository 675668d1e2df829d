"""What is asked of a puzzle, and how a reply is scored."""

from contextlib import suppress
from functools import cached_property
from itertools import chain

import numpy as np

from fairgen.core.board import UNKNOWN, Board, Cell, Grid, Position
from fairgen.core.errors import InputError
from fairgen.core.levels import levels_below
from fairgen.core.places import place
from fairgen.core.puzzle import Puzzle
from fairgen.core.replay import Replay
from fairgen.core.sampler import Sampler
from fairgen.core.shortcuts import has
from fairgen.core.solver import Step
from fairgen.core.stopping import OutOfWork
from fairgen.reasoning.assessment import Assessment, Verdict, require_start, verdict_on
from fairgen.reasoning.exact import certain
from fairgen.reasoning.sat import has_exact
from fairgen.reasoning.sentences import sentence_of
from fairgen.reasoning.solving import solution_of, values_of
from fairgen.tasks.forms import Lines, SafeCell, WholeGrid
from fairgen.tasks.replies import plain
from fairgen.tasks.signs import Signs


def require_scene(sampler: Sampler) -> None:
    if not has(sampler, "scene"):
        raise InputError(f"{sampler.name} has no scene, and a task's question is made from one")


def require_fair(puzzle: Puzzle) -> Verdict:
    """A line of a data set cannot warn whoever trains on it, so an unfair puzzle makes none."""
    require_scene(puzzle.sampler)
    require_start(puzzle)
    verdict = verdict_on(puzzle, dear=True)
    if verdict.fault:
        raise InputError(f"a task is made only of a fair puzzle, and this one is not: {verdict.fault}")
    return verdict


class Task:
    """It rests on the board alone, so that an ID is enough to score a reply."""

    def __init__(self, puzzle: Puzzle) -> None:
        require_scene(puzzle.sampler)
        require_start(puzzle)
        self._puzzle, self._sampler, self._assessment = puzzle, puzzle.sampler, Assessment(puzzle)
        self._solution = solution_of(puzzle)
        if not (needs := self._assessment.needs([*self._sampler.solver.levels][-1])):
            raise InputError("a task is made only of a fair puzzle, and no level clears this one")
        self.needs, self._position = needs, self._asked(needs)
        self._is_declared = self._sampler.solver._engine(needs) is not None
        signs = Signs(self._sampler, self._position, values_of(puzzle))
        self.form = (
            SafeCell(signs, self._solution, self._is_certain)
            if self._sampler.reveals
            else (Lines if Lines.suits(signs) else WholeGrid)(signs, self._solution)
        )

    def score(self, reply: str) -> float:
        return self.form.score(plain(reply))

    @property
    def answer(self) -> str:
        if isinstance(self.form, SafeCell):
            return place(self._uncovered(self._steps[-1])[0])
        return self.form.answer

    @property
    def steps(self) -> list[str]:
        """From the question to the answer. A declared rule's reason says what it decides."""
        if self._is_declared:
            return [f"[{step.rule}] {step.reason}" for step in self._steps]
        return [sentence_of(self._puzzle, step) for step in self._steps]

    def _asked(self, needs: str) -> Position[object]:
        """Where clues appear in play, it is where easier logic stops, so that it takes that level.

        Only what has been uncovered shows there. Flags would give away the solution, and make guessing easy.
        """
        board, sampler = self._puzzle.board, self._sampler
        if board and sampler.reveals:
            stops = map(self._assessment.stop, reversed(levels_below(sampler.solver, needs)))
            uncovers = np.isin(board.solution, sampler.reveals)
            for stop in chain(stops, [sampler.first_view(board), board.known()]):
                if uncovers[stop == UNKNOWN].any():
                    known = np.where(uncovers | board.given, stop, np.int8(UNKNOWN))
                    return Position(sampler.clues(board, known), known)
        elif ((position := self._puzzle.first_view()).known == UNKNOWN).any():
            return position
        raise InputError("this puzzle leaves nothing to deduce, so there is no question to ask")

    @cached_property
    def _steps(self) -> list[Step]:
        board, sampler, steps = self._puzzle.board, self._sampler, []
        given = self._position.known != UNKNOWN
        start = Board(board.solution, given, board.extras) if board else self._position
        replay = Replay(sampler, start, sampler.solver.levels[self.needs], briefly=self._is_declared)
        for step in sampler._narrate(start, replay.by_round()):
            if step.reason or not self._is_declared:
                steps.append(step)
            if sampler.reveals and self._uncovered(step):
                break
        return steps

    def _uncovered(self, step: Step) -> list[Cell]:
        return [cell for cell, value in step.cells.items() if value in self._sampler.reveals]

    def _is_certain(self, cell: Cell) -> bool:
        """The rules answer for most cells. Only a search can tell of the rest whether they are guesses."""
        if self._solution[cell] not in self._sampler.reveals:
            return False
        if self._proved[cell] != UNKNOWN:
            return True
        with suppress(OutOfWork):
            if has_exact(self._sampler):
                return cell in certain(self._sampler, self._position, self._solution, [cell])
        return False

    @cached_property
    def _proved(self) -> Grid:
        assert self._puzzle.board
        return self._sampler.settle_on(self._puzzle.board, self._position, self.needs)
