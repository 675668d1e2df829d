import random
from dataclasses import dataclass

import numpy as np
import pytest

from examples.skyscrapers.fairgen_skyscrapers import Skyscrapers
from examples.tango.fairgen_tango import Tango
from fairgen import (
    UNKNOWN,
    Board,
    Deduction,
    Diggable,
    PluginError,
    Rebuildable,
    Rng,
    Scene,
    Square,
    testing,
)
from fairgen.constraints import Sum
from fairgen.kit import with_profile, with_seek
from fairgen.puzzles.minesweeper import Minesweeper
from fairgen.puzzles.nonogram import Nonogram
from fairgen.puzzles.sudoku import Sudoku
from fairgen.testing import check_plugin
from tests.constraints.declared import Lamps, LampsSolver, Sided
from tests.releases.v1_0.sudoku import Sudoku as OldSudoku
from tests.releases.v1_1.sudoku import Sudoku as ExampleSudoku
from tests.toys import Chain, Latin, Regions, RegionSolver


@pytest.mark.parametrize(
    "sampler",
    [
        Minesweeper(11, 7, 14),
        Nonogram(9, 7),
        Nonogram(7, 9, 0.4, "noise"),
        OldSudoku(38),
        Regions(),
        ExampleSudoku(),
        Sudoku(size=4),
        Lamps(),
        Sided(3, 2),
        Skyscrapers(4),
        Tango(6, 4),
        Latin(),
    ],
)
def test_sound_plugins_pass(sampler):
    assert check_plugin(sampler, samples=12) is None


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


@dataclass(frozen=True)
class Mistyped(Regions):
    corner: list[int] = (0, 0)


class Picky(Regions):
    @with_seek(lambda *_: None)
    def scan(self, key, attempts, level, *, stop_at_fair):
        return super().scan(key, attempts, level, stop_at_fair=stop_at_fair)


class Miscounting(Regions):
    @with_profile(lambda sampler, board, level: (0, [1] * len(sampler.solver.levels[level])))
    def judge(self, board, level):
        return super().judge(board, level)


class Hasty(Regions):
    def settle(self, position, level):
        return position.known


class Peeking(Regions):
    def settle_on(self, board, position, level):
        return board.solution


class Boastful(Regions):
    def lowest_level(self, board, level):
        return level


class Shallow(Latin):
    def dig_out(self, board, pieces, level):
        return super().dig_out(board, pieces[:19], level)


class LazySolver(type(Chain.solver)):
    def deduce_again(self, rule, clues, known, since):
        return ()


@dataclass(frozen=True)
class Lazy(Chain):
    length: int = 5

    solver = LazySolver()


class Wandering(Regions):
    def nudge(self, board, rng, known):
        return Board(board.solution, np.roll(board.given, rng.below(5)), board.extras)

    def walk(self, board, key, steps, level, *, climb):
        return board, 0, len(steps)


class Unmeasured(Regions):
    metrics = ("stones",)


class Tongueless(Regions):
    symbols = "oo"


class Cropped(Regions):
    def scene(self, clues, known):
        return Scene([[Square()]])


class Hoarding(Diggable, Regions):
    """It lists one piece at a time, so a dig never hears of the others."""

    def draw(self, rng):
        board = super().draw(rng)
        return Board(np.zeros_like(board.solution), np.ones_like(board.given), board.extras)

    def pieces(self, board):
        return super().pieces(board)[:1]


class Forgetful(Rebuildable, Regions):
    def rebuild(self, position, solution):
        return Board(solution, extras={"regions": position.clues[0]})


class Misspelt(Lamps):
    solver = type("Solver", (LampsSolver,), {"levels": {"easy": ("plane",)}})()


class Unrelated(Lamps):
    solver = type("Solver", (LampsSolver,), {"rules": LampsSolver.rules | {"overlap": Sum(2, "numbers")}})()


class Miscounted(Lamps):
    def clues(self, board, known):
        return {cell: number + 1 for cell, number in super().clues(board, known).items()}


class Unlisted(Lamps):
    def pieces(self, board):
        return [(cell,) for cell in super().pieces(board)]


class Mirrored(Lamps):
    def without(self, board, piece):
        return super().without(board, (piece[0], 3 - piece[1]))


class Keeping(Lamps):
    def without(self, board, piece):
        return Board(board.solution, board.given, board.extras)


class Dwindling(Lamps):
    """Its numbers go as soon as anything is known, which a replay and the kernel notice at other times."""

    def clues(self, board, known):
        return super().clues(board, known) if len({*(known == UNKNOWN).flat}) == 1 else {}


FAULTS = [
    (Misspelt, "names: level 'easy' names the rule 'plane', but rules has only plain, overlap"),
    (
        Unrelated,
        "names: rule 'overlap' names the family 'numbers', but the constraints have only cell, number",
    ),
    (Miscounted, r"constraints: the solution of attempt 0 does not meet the constraint 'the \d at \(0, 0\)'"),
    (Unlisted, r"pieces: the constraint .* names the piece \(0, 0\), but pieces begins \[\(\(0, 0\),\)"),
    (Mirrored, r"pieces: .* names the piece \(0, 0\), but without \(0, 0\) leaves it"),
    (Keeping, r"pieces: .* but without \(0, 0\) leaves it"),
    (Dwindling, "kernel: the kernel disagrees with the rules of level 'easy'"),
    (Undecorated, "structure: depth is not a parameter"),
    (Mistyped, "parameters: building it again"),
    (GloballyRandom, "determinism: draw uses global randomness"),
    (type("Local", (Regions,), {}), "pickling: "),
    (Scribbling, "inputs_unchanged: rule '.*' mutates known"),
    (Guessing, "soundness: rule 'last' made a wrong deduction.*must not guess"),
    (OrderBound, "rule_order: "),
    (Hoarding, "digging: the piece .* can still go from a dug board"),
    (Forgetful, "rebuilding: rebuild must give the cells that the position knows"),
    (Lenient, "shortcuts: judge disagrees"),
    (Hopeful, "scan: scan disagrees"),
    (Picky, "shortcuts: seek_fair disagrees"),
    (Miscounting, "shortcuts: count_rounds disagrees"),
    (Hasty, "shortcuts: settle disagrees"),
    (Lazy, "shortcuts: deduce_again leaves out"),
    (Peeking, "shortcuts: settle_on disagrees"),
    (Boastful, "shortcuts: lowest_level disagrees"),
    (Shallow, "shortcuts: dig_out disagrees"),
    (Wandering, "walk: two equal walks ended apart"),
    (Unmeasured, "round_trips: measure must report"),
    (Tongueless, "round_trips: "),
    (Cropped, "scene: scene must have a square for each cell"),
]


@pytest.mark.parametrize(("plugin", "fault"), FAULTS)
def test_check_plugin_names_the_fault(plugin, fault):
    with pytest.raises(PluginError, match=f"^{fault}"):
        check_plugin(plugin() if issubclass(plugin, (Shallow, Lazy, Lamps)) else plugin(shown=0.4))


def test_each_check_has_a_plugin_that_fails_it():
    elsewhere = {"encode"}  # in test_second_opinion.py
    assert {fault.partition(":")[0] for _, fault in FAULTS} | elsewhere == {
        check.__name__ for check in testing._CHECKS
    }


def with_margin(left):
    return lambda self, clues, known: Scene([[Square()] * known.shape[1]] * len(known), left(len(known)))


@pytest.mark.parametrize(
    ("member", "value", "doubt"),
    [
        ("presets", {"big": {"widht": 9}}, "preset 'big' sets widht, which is not a parameter"),
        ("words", ("stone",), "words has none for the value 1"),
        ("scene", with_margin(lambda height: [[1]] * (height + 1)), "scene's left has clues for"),
        ("scene", with_margin(lambda height: ["12"] * height), "each character is a clue"),
    ],
)
def test_check_plugin_warns_of_what_looks_like_a_slip(monkeypatch, member, value, doubt):
    monkeypatch.setattr(Regions, member, value)
    with pytest.warns(UserWarning, match=doubt):
        check_plugin(Regions(), samples=5)


@pytest.mark.parametrize(
    ("member", "value", "slip"),
    [("deduce", lambda *_: None, "returned NoneType: yield each"), ("levels", {"easy": {"a"}}, "is a set")],
)
def test_check_plugin_names_a_slip_in_a_solver(monkeypatch, member, value, slip):
    monkeypatch.setattr(RegionSolver, member, value)
    with pytest.raises(PluginError, match=slip):
        check_plugin(Regions())
