import warnings
from dataclasses import dataclass
from functools import partial, wraps
from typing import ClassVar

import numpy as np
import pytest

import fairgen
from fairgen import (
    Board,
    FallbackWarning,
    InputError,
    RejectionSampler,
)
from fairgen.core.shortcuts import WRITTEN_FOR, has
from fairgen.kit import with_profile, with_seek
from fairgen.puzzles.minesweeper import Minesweeper, MinesweeperSolver
from fairgen.puzzles.nonogram import Nonogram
from fairgen.testing import check_plugin
from tests.support import quietly
from tests.toys import Latin, Regions


class Idle(MinesweeperSolver):
    def deduce(self, rule, clues, known):
        return ()


class IdleMixin:
    solver = Idle()


class Swapped(Minesweeper):
    solver = Idle()


class Mixed(IdleMixin, Minesweeper):
    pass


class Compiled(Minesweeper):
    judge, scan, walk = Minesweeper.judge, Minesweeper.scan, Minesweeper.walk


class Diamond(Compiled, Swapped):
    pass


class Grandchild(Swapped):
    pass


@pytest.mark.parametrize("method", ["reject", "walk"])
@pytest.mark.parametrize("plugin", [Swapped, Mixed, Grandchild, Diamond])
def test_a_swapped_solver_is_never_judged_by_the_parents_kernel(plugin, method):
    with pytest.warns(FallbackWarning):
        assert fairgen.generate(plugin(), seed=1, attempts=5, method=method).undecided == 80


class Diagonal(Nonogram):
    def draw(self, rng):
        return Board(np.eye(self.height, self.width))


class Renamed(Nonogram):
    name = "griddler"


def test_a_swapped_draw_is_never_scanned_by_the_parents_kernel():
    with pytest.warns(FallbackWarning):
        assert fairgen.generate(Diagonal(3, 3), seed=1, attempts=50).undecided == 9


def test_a_swapped_draw_is_not_walked_by_the_parents_nudge():
    with pytest.raises(InputError, match="no nudge"):
        fairgen.generate(Diagonal(3, 3), method="walk")


def test_a_subclass_that_swaps_nothing_keeps_the_kernel_but_not_the_name():
    assert (Renamed.scan, Renamed.name, Diagonal.name) == (Nonogram.scan, "griddler", "diagonal")


class Flipped(Nonogram):
    def draw(self, rng):
        return Board(super().draw(rng).solution[::-1])


class StillFlipped(Flipped):
    pass


class Settled(Flipped):
    judge, scan, walk = Nonogram.judge, RejectionSampler.scan, RejectionSampler.walk
    nudge, budget = Nonogram.nudge, 500


@pytest.mark.parametrize(
    ("kind", "lost"),
    [
        (Flipped, "judge scan nudge walk budget"),
        (StillFlipped, "judge scan nudge walk budget"),
        (Settled, ""),
        (Renamed, ""),
    ],
)
def test_check_plugin_warns_of_each_lost_shortcut_until_the_subclass_chooses(kind, lost):
    with warnings.catch_warnings(record=True, action="always") as heard:
        check_plugin(kind(4, 3), samples=5)
    assert [str(each.message).partition(":")[0] for each in heard] == [
        f"Flipped has lost its inherited {name}, which was written for another draw" for name in lost.split()
    ]


class Annotating(Minesweeper):
    def draw(self, rng):
        board = super().draw(rng)
        return Board(board.solution, board.given, {"copy": board.solution})

    judge, scan = Minesweeper.judge, Minesweeper.scan


class Refusing(Minesweeper):
    @wraps(Minesweeper.scan)
    def scan(self, key, attempts, level, *, stop_at_fair):
        return np.ones(len(attempts), np.int32)


class WrappedSolver(MinesweeperSolver):
    @wraps(MinesweeperSolver.deduce)
    def deduce(self, rule, clues, known):
        return super().deduce(rule, clues, known)


def test_what_was_written_for_a_parents_method_never_stands_in_for_an_override():
    assert list(fairgen.generate(Annotating(), seed=1).board.extras) == ["copy"]
    with pytest.warns(FallbackWarning, match="after 5 attempts"):
        fairgen.generate(Refusing(), seed=1, attempts=5)
    assert fairgen.generate(type("Wrapped", (Minesweeper,), {"solver": WrappedSolver()})(), seed=1).fair


class Batched(Latin):
    name = "latin"

    def dig_out(self, board, pieces, level):
        batches.append(len(pieces))
        return super().dig_out(board, pieces, level)


class Paired(Batched):
    def pieces(self, board):
        return [((row, 0), (row, 4)) for row in range(4)]


batches = []


@pytest.mark.parametrize("settings", [{}, {"attempts": 12}, {"bands": {"givens": (0, 6)}, "attempts": 90}])
def test_a_kinds_own_dig_gets_every_piece_that_the_budget_allows_and_gives_the_same_record(settings):
    batches.clear()
    result = quietly(Batched(), seed=1, **settings)
    assert result.record() == quietly(Latin(), seed=1, **settings).record()
    candidates = -(-result.attempts // 21)  # each is an attempt, and so is each of its 20 cells
    assert sum(batches) == result.attempts - candidates


def test_it_is_lost_with_the_pieces_that_it_was_written_for():
    batches.clear()
    assert (fairgen.generate(Paired(), seed=1).attempts, batches) == (5, [])


def test_a_subclass_with_other_rules_is_graded_and_reviewed_by_them():
    board = fairgen.generate(Minesweeper(), seed=1).board
    position = fairgen.Puzzle(Minesweeper(), board).first_view()
    assert Swapped().lowest_level(board, "advanced") == "advanced"
    assert np.array_equal(Swapped().settle_on(board, position, "advanced"), position.known)


@pytest.mark.parametrize("member", ["solver", "draw", "judge", "scan"])
def test_saying_an_inherited_member_again_loses_nothing(member):
    kind = type("Again", (Minesweeper,), {member: getattr(Minesweeper, member)})
    assert [name for name in WRITTEN_FOR if has(kind, name) != has(Minesweeper, name)] == []


def test_a_shortcut_that_is_kept_by_name_keeps_those_that_go_with_it():
    members = {"clues": lambda *given: Minesweeper.clues(*given), "judge": Minesweeper.judge}
    kind = type("Kept", (Minesweeper,), members)
    assert (has(kind, "count_rounds"), has(kind, "scan"), has(kind, "seek_fair")) == (True, False, False)


def test_a_shortcut_beside_a_default_is_lost_with_what_that_default_calls():
    counting = type("Counting", (Regions,), {"count_rounds": lambda *_: (0, [9, 9])})
    assert has(counting, "count_rounds")
    assert not has(type("Blind", (counting,), {"clues": lambda *_: None}), "count_rounds")


def test_the_decorators_take_any_callable_and_a_wrapped_default_is_an_override():
    class Decorated(Regions):
        judge = with_profile(partial(lambda left, *_: (left, [7, 0]), 0))(
            lambda *given: Regions.judge(*given)
        )

        @wraps(RejectionSampler.nudge)
        def nudge(self, board, rng, known):
            return board

    Decorated.scan = with_seek(Regions.seek_fair)(Regions.scan)
    assert fairgen.generate(Decorated(), seed=1).profile == {"even": 7}
    assert has(Decorated, "nudge")


def test_a_nonogram_may_fix_its_fill():
    @dataclass(frozen=True)
    class Full(Nonogram):
        fill: ClassVar[float] = 0.75

    assert fairgen.generate(Full(8, 5), seed=1).board.solution.sum() == 30
