import ast
import base64
import random
from dataclasses import dataclass, field, make_dataclass
from itertools import repeat
from typing import ClassVar

import numpy as np
import pytest

import fairgen
from examples.sudoku.fairgen_sudoku import Sudoku
from fairgen import UNKNOWN, Board, Deduction, FallbackWarning, InputError, PluginError, Rng
from fairgen.puzzles.minesweeper import Minesweeper, MinesweeperSolver
from fairgen.puzzles.nonogram import Nonogram
from fairgen.render import to_book
from fairgen.testing import check_plugin
from tests.support import ROOT
from tests.toys import Chain, Regions, RegionSolver


@pytest.mark.parametrize(
    "sampler", [Minesweeper(11, 7, 14), Nonogram(9, 7), Nonogram(7, 9, 0.4, "noise"), Sudoku(38), Regions()]
)
def test_sound_plugins_pass(sampler):
    assert check_plugin(sampler) is None


class Guesser(RegionSolver):
    def deduce(self, rule, clues, known):
        yield from super().deduce(rule, clues, known)
        if rule == "last":
            yield Deduction({tuple(cell): 0 for cell in np.argwhere(known == UNKNOWN)[:1]}, "Probably.")


class Scribbler(RegionSolver):
    def deduce(self, rule, clues, known):
        for deduction in super().deduce(rule, clues, known):
            for cell, value in deduction.cells.items():
                known[cell] = value
            yield deduction


class Fickle(RegionSolver):
    """Its second rule gives up once a 0 is known in the first column."""

    def deduce(self, rule, clues, known):
        return () if rule == "last" and 0 in known[:, 0] else super().deduce(rule, clues, known)


class Guessing(Regions):
    solver = Guesser()


class Scribbling(Regions):
    solver = Scribbler()


class OrderBound(Regions):
    solver = Fickle()


class GloballyRandom(Regions):
    def draw(self, rng):
        return super().draw(Rng(random.getrandbits(60)))


class Hopeful(Regions):
    def scan(self, key, attempts, level, *, stop_at_fair):
        return np.zeros(len(attempts), np.int32)


class Lenient(Regions):
    def judge(self, board, level):
        return board.solution


class Undecorated(Regions):
    depth: int = 3


@pytest.mark.parametrize(
    ("plugin", "fault"),
    [
        (Guessing, "soundness: rule 'last' made a wrong deduction.*must not guess"),
        (GloballyRandom, "determinism: draw uses global randomness"),
        (Hopeful, "scan: scan disagrees"),
        (Scribbling, "inputs_unchanged: rule '.*' mutates known"),
        (Lenient, "judge: judge disagrees"),
        (OrderBound, "rule_order: "),
        (Undecorated, "structure: depth is not a parameter"),
        (type("Local", (Regions,), {}), "pickling: "),
    ],
)
def test_check_plugin_names_the_fault(plugin, fault):
    with pytest.raises(PluginError, match=f"^{fault}"):
        check_plugin(plugin(shown=0.4))


def test_a_wrong_deduction_raises_and_never_counts_as_a_rejection():
    with pytest.raises(PluginError, match="wrong deduction"):
        list(fairgen.generate_many(Guessing(shown=0.3), 20, seed=1))


class Parrot(RegionSolver):
    times = 3

    def deduce(self, rule, clues, known):
        old = {tuple(cell): known[tuple(cell)] for cell in np.argwhere(known != UNKNOWN)[:1]}
        return repeat(Deduction(old, "As I was saying."), self.times)


class Parroting(Regions):
    solver = Parrot()


def test_a_rule_that_yields_nothing_new_cannot_loop_for_ever(monkeypatch):
    board = Parroting().draw(Rng(1))
    assert np.array_equal(Parroting().judge(board, "last"), board.known())
    monkeypatch.setattr(Parrot, "times", 10**18)
    with pytest.raises(PluginError, match="nothing new"):
        Parroting().judge(board, "last")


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


def test_a_subclass_that_swaps_nothing_keeps_the_kernel_but_not_the_name():
    assert (Renamed.scan, Renamed.name, Diagonal.name) == (Nonogram.scan, "griddler", "diagonal")


@pytest.mark.parametrize("name", ["seed", "level", "count", "clues"])
def test_a_field_named_like_one_of_fairgens_own_is_refused(name):
    with pytest.raises(PluginError, match=f"field called '{name}'"):
        make_dataclass("Clash", [(name, int, 1)], bases=(Regions,), frozen=True)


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


@pytest.mark.parametrize(
    ("arguments", "message"),
    [
        (([1, 2],), "grid"),
        (([[300]],), "up to 127"),
        (([[-1]],), "0 to 127"),
        (([[1]], [[1, 0]]), "shape"),
        ((np.zeros((256, 1)),), "1 to 255"),
    ],
)
def test_a_board_refuses_what_it_cannot_hold(arguments, message):
    with pytest.raises(InputError, match=message):
        Board(*arguments)


def test_a_board_keeps_a_read_only_copy():
    cells = np.zeros((2, 3), np.int8)
    board = Board(cells)
    cells[0, 0] = 1
    assert not board.solution.any()
    assert not board.solution.flags.writeable


def solutions(digits):
    """Plain backtracking, sharing nothing with the plugin."""

    def free(at):
        row, column = divmod(at, 9)
        corner = row // 3 * 27 + column // 3 * 3
        box = [digits[corner + 9 * r + c] for r in range(3) for c in range(3)]
        return set(range(1, 10)).difference(digits[9 * row : 9 * row + 9], digits[column::9], box)

    blanks = [at for at in range(81) if digits[at] == UNKNOWN]
    if not blanks:
        return [digits]
    at = min(blanks, key=lambda at: len(free(at)))
    return [found for digit in free(at) for found in solutions([*digits[:at], digit, *digits[at + 1 :]])]


def test_each_of_100_sudokus_has_exactly_one_solution():
    for result in fairgen.generate_many(Sudoku(givens=36), 100, seed=1):
        assert result.board.given.sum() == 36
        assert solutions(result.board.known().ravel().tolist()) == [result.board.solution.ravel().tolist()]


def imports_of(path):
    for node in ast.walk(ast.parse(path.read_text(encoding="utf-8"))):
        if isinstance(node, ast.Import):
            yield from (alias.name for alias in node.names)
        elif isinstance(node, ast.ImportFrom):
            assert not node.level, f"{path} has a relative import"
            yield from (f"{node.module}.{alias.name}" for alias in node.names)


@pytest.mark.parametrize(
    ("files", "barred"),
    [
        ("*.py", "puzzles render cli web"),
        ("jit/*.py", "puzzles render cli web"),
        ("puzzles/**/*.py", "render cli web"),
        ("render/**/*.py", "puzzles cli web"),
        ("web/**/*.py", "cli"),
    ],
)
def test_imports_point_one_way(files, barred):
    paths = [path for path in (ROOT / "src/fairgen").glob(files) if path.name != "__main__.py"]
    prefixes = tuple(f"fairgen.{name}." for name in barred.split())
    assert paths
    assert not [
        (path.name, name) for path in paths for name in imports_of(path) if f"{name}.".startswith(prefixes)
    ]
