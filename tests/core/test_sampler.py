import base64
from dataclasses import dataclass, field, make_dataclass
from typing import ClassVar

import numpy as np
import pytest

import fairgen
from fairgen import Board, InputError, PluginError, Rng
from fairgen.core.kinds import structural_fault
from fairgen.puzzles.minesweeper import Minesweeper
from fairgen.puzzles.nonogram import Nonogram
from fairgen.render import to_book
from tests.toys import Chain, Regions


class Tireless(Regions):
    name = "regions"

    def scan(self, key, attempts, level, *, stop_at_fair):
        return super().scan(key, attempts, level, stop_at_fair=False)


def test_a_scan_that_never_stops_early_gives_the_same_boards():
    for seed in range(20):
        assert (
            fairgen.generate(Tireless(), seed=seed).record()
            == fairgen.generate(Regions(), seed=seed).record()
        )


def test_clues_that_grow_are_kept_out_of_a_book_even_if_undeclared():
    with pytest.raises(InputError, match="during play"):
        to_book([fairgen.generate(Chain(5), seed=1).puzzle])


@pytest.mark.parametrize("sampler", [Minesweeper(2, 2, 0), Nonogram(2, 2)])
@pytest.mark.parametrize("cells", [[[0, 2], [2, 0]], np.eye(9)])
def test_a_foreign_board_never_reaches_a_kernel(sampler, cells):
    board, level = Board(cells), next(iter(sampler.solver.levels))
    for call in (
        lambda: sampler.judge(board, level),
        lambda: sampler.measure(board),
        lambda: sampler.nudge(board, Rng(1), None),
        lambda: sampler.walk(board, 1, range(3), level, climb=False),
    ):
        with pytest.raises(InputError, match="2x2 grid of zeros and ones"):
            call()


@pytest.mark.parametrize("name", ["clues", "budget", "solver"])
def test_a_field_named_like_a_member_is_refused(name):
    with pytest.raises(PluginError, match=f"field called '{name}'"):
        exec(f"class Clash(Regions):\n    {name}: int = 1", {"Regions": Regions})
    with pytest.raises(PluginError, match=f"field called '{name}'"):
        structural_fault(make_dataclass("Clash", [(name, int, 1)], bases=(Regions,), frozen=True))


@pytest.mark.parametrize("name", ["depth", "colours", "without", "narrow", "profile", "kind", "key", "seed"])
def test_a_field_may_have_any_other_name(name):
    kind = make_dataclass("Named", [(name, int, 1)], bases=(Regions,), frozen=True)
    assert fairgen.generate(kind(**{name: 2}), seed=1).record()["params"][name] == 2


@dataclass(frozen=True)
class NextRelease(Regions):
    name: ClassVar[str] = "regions"
    colours: int = field(default=2, metadata={"help": "Added later."})


def test_a_parameter_added_later_changes_no_board_while_at_its_default():
    old = fairgen.generate(Regions(width=6), seed=1)
    assert fairgen.generate(NextRelease(width=6), seed=1).board == old.board
    assert fairgen.generate(NextRelease(width=6, colours=3), seed=1).board != old.board


def test_a_parameter_added_later_lengthens_new_ids_and_old_ones_still_open():
    old, new = (fairgen.generate(kind(width=6), seed=1).id for kind in (Regions, NextRelease))
    old_data, new_data = (base64.urlsafe_b64decode(each.split(".")[1] + "==")[3:-4] for each in (old, new))
    assert new_data == old_data.replace(b"[6,0.7,true]", b"[6,0.7,true,2]") != old_data
    first, second = (fairgen.parse(each, NextRelease)[0] for each in (old, new))
    assert (first.sampler, first.board) == (NextRelease(width=6), second.board)


def test_one_and_one_point_zero_are_the_same_parameter():
    assert (
        fairgen.generate(Regions(shown=1), seed=1).board == fairgen.generate(Regions(shown=1.0), seed=1).board
    )
