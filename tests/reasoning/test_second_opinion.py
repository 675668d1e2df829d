"""The exact diagnosis owes nothing to the rules, and `check_plugin` holds `encode` to the clues."""

import sys
from dataclasses import dataclass
from typing import ClassVar

import numpy as np
import pytest

import fairgen
from fairgen import UNKNOWN, Board, Deduction, PluginError, Position, Puzzle, Scene, Square, WeakSolver
from fairgen.kit import Encodable
from fairgen.puzzles.minesweeper import Minesweeper
from fairgen.testing import check_plugin

ROWS = [[(row, column) for column in range(5)] for row in range(4)]
LINES = [*ROWS, *map(list, zip(*ROWS, strict=True)), [(at, at) for at in range(4)]]


class Counts(WeakSolver, Encodable):
    """Each row, each column and the diagonal shows its stones. No rule looks at the diagonal."""

    levels: ClassVar = {"easy": ("count",)}

    def __init__(self, encoded=range(10), error=0, guesses=False):
        self.encoded, self.error, self.guesses = encoded, error, guesses

    def deduce(self, rule, clues, known):
        if self.guesses and known[0, 0] == UNKNOWN:
            yield Deduction({(0, 0): 1}, "Probably.")
        for line, total in zip(LINES[:-1], clues, strict=False):
            unknown = [cell for cell in line if known[cell] == UNKNOWN]
            if (need := total - sum(known[cell] == 1 for cell in line)) in (0, len(unknown)):
                yield Deduction(dict.fromkeys(unknown, int(need > 0)), "Count them.")

    def encode(self, clues, known, formula):
        for at in self.encoded:
            formula.exactly(clues[at] + self.error, [formula.holds(cell, 1) for cell in LINES[at]])


@dataclass(frozen=True)
class Stones(fairgen.RejectionSampler):
    solver = Counts()

    def draw(self, rng):
        cells = [(rng.below(2), rng.below(10) < 3) for _ in range(20)]
        return Board(*np.array(cells).T.reshape(2, 4, 5))

    def clues(self, board, known):
        return [sum(int(board.solution[cell]) for cell in line) for line in LINES]

    def scene(self, clues, known):
        return Scene([[Square(str(value)) for value in row] for row in known], rules=str(clues))


def test_a_true_formula_passes_even_if_it_names_known_cells():
    check_plugin(Stones())
    assert fairgen.check(fairgen.generate(Stones(), seed=1), exact=True).exact == "logic"


@pytest.mark.parametrize(
    ("solver", "fault"),
    [
        (Counts(()), "the rules prove the cell .* but encode allows it another value"),
        (Counts(range(4)), "encode allows"),
        (Counts(range(9)), "encode allows a solution that does not fit the clues"),
        (Counts(error=1), "encode rules out the board's own solution"),
    ],
    ids=["nothing", "no columns", "no diagonal", "miscounted"],
)
def test_check_plugin_finds_a_false_formula(monkeypatch, solver, fault):
    monkeypatch.setattr(Stones, "solver", solver)
    with pytest.raises(PluginError, match=f"^encode: .*{fault}"):
        check_plugin(Stones())


def test_check_plugin_says_when_it_cannot_check_a_formula(monkeypatch):
    monkeypatch.setitem(sys.modules, "pysat", None)
    with pytest.warns(UserWarning, match="encode was not checked"):
        check_plugin(Stones(), samples=3)


def test_a_loose_formula_is_blamed_and_not_a_sound_puzzle(monkeypatch):
    monkeypatch.setattr(Stones, "solver", Counts(()))
    with pytest.raises(PluginError, match="encode allows a solution that does not fit"):
        fairgen.check(fairgen.generate(Stones(), seed=1), exact=True)


def test_a_rule_that_was_lucky_is_found_out(monkeypatch, run):
    """The stones of the top row and the bottom one could as well be in each other's columns."""
    monkeypatch.setattr(Stones, "solver", Counts(range(9), guesses=True))
    monkeypatch.setattr(Stones, "clues", lambda *_: [1, 0, 0, 1, 1, 0, 0, 0, 1])
    solution = np.zeros((4, 5), np.int8)
    solution[0, 0] = solution[3, 4] = 1
    lucky = Puzzle(Stones(), Board(solution))
    for puzzle in lucky, Puzzle(Stones(), position=lucky.first_view()):
        report = fairgen.check(puzzle, exact=True)
        assert (report.verdict, report.exact, len(report.solutions)) == ("fair", "guess", 2)
    outcome = run(f"check - --exact --puzzle {__name__}:Stones", fairgen.write(lucky, "id"))
    assert (outcome.code, "NOT FAIR: the rules finish, but a search finds two" in outcome.out) == (3, True)


def test_clues_that_the_rules_finish_may_still_be_impossible():
    clues = Position([0] * 9 + [1], np.full((4, 5), UNKNOWN, np.int8))
    report = fairgen.check(Puzzle(Stones(), position=clues), exact=True)
    assert (report.verdict, report.exact) == ("fair", "impossible")


def test_a_kernel_that_sees_the_mines_does_not_sway_it(monkeypatch):
    monkeypatch.setattr(Minesweeper, "judge", lambda self, board, level: board.solution)
    (unfair,) = fairgen.parse("minesweeper.AQAOWzksOSwxNixbNCw0XV0JCQEBhKAgDgoEFGAAAAABACgm6pi7")
    report = fairgen.check(unfair, exact=True)
    assert (report.verdict, report.exact) == ("fair", "guess")
