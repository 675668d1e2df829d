"""What a plugin that declares its constraints gets."""

import pickle
from dataclasses import dataclass, replace
from itertools import product

import numpy as np
import pytest

import fairgen
from fairgen import UNKNOWN, Board, Deduction, PluginError, Position, Puzzle, RejectionSampler, Rng
from fairgen.constraints import Connected, ConstraintSolver, Count, Distinct, Loop, One, Sum, Suppose, Table
from fairgen.core.abilities import dig_plainly
from fairgen.core.replay import Replay
from fairgen.testing import check_plugin
from tests.constraints.declared import Lamps, LampsSolver, Mines, Sided, Slither, by_kernel, by_rules
from tests.support import quietly

pytestmark = pytest.mark.compiled

A, B, C, D = ROW = [(0, column) for column in range(4)]


def puzzle(constraints, rule=None, known="????", values=(0, 1), words=("grass", "a tent")):
    members = {"values": lambda *_: values, "constraints": lambda *_: constraints}
    solver = type(
        "Solver", (ConstraintSolver,), {**members, "rules": {"it": rule or One()}, "levels": {"it": ("it",)}}
    )
    kind = type(
        "Kind", (RejectionSampler,), {"solver": solver(), "words": words, "draw": None, "clues": None}
    )
    return Puzzle(kind(), position=Position(None, np.array([["?0123".index(n) - 1 for n in known]], np.int8)))


TRIANGLE = {A: "xy", B: "yz", C: "zx", D: "zw"}


@pytest.mark.parametrize(
    ("constraints", "rule", "known", "reason"),
    [
        (
            [Count(ROW, 1, exactly=1, name="row 0")],
            None,
            "1?00",
            "Row 0 already has a tent, so row 0, column 1 is grass.",
        ),
        (
            [Count([A, B], 1, at_most=0, name="the shore")],
            None,
            "????",
            "The shore can have no tents, so (0, 0) and (0, 1) are grass.",
        ),
        (
            [Count(ROW, 1, at_least=3, name="row 0")],
            None,
            "10??",
            "Row 0 needs two more tents and has just two places left, so (0, 2) and (0, 3) are tents.",
        ),
        (
            [Count(ROW, 1, exactly=1, name="row 0")],
            One(says="{name} has its {value}."),
            "1?00",
            "Row 0 has its tent, so row 0, column 1 is grass.",
        ),
        (
            [Table([A, B], [(0, 1), (1, 1)], name="the pair")],
            None,
            "????",
            "No way to complete the pair puts grass at (0, 1), so row 0, column 1 is a tent.",
        ),
        (
            [Loop(TRIANGLE)],
            None,
            "11?1",
            "The loop cannot close while a line lies off it, so row 0, column 2 is grass.",
        ),
        ([Loop(TRIANGLE)], None, "111?", "The loop is closed, so row 0, column 3 is grass."),
        (
            [Connected(TRIANGLE, name="the camp")],
            None,
            "????",
            "Nothing else can join two parts of the camp, so row 0, column 3 is a tent.",
        ),
        (
            [
                Count([A, B, C], 1, exactly=2, name="the wood"),
                Count([B, C, D], 1, exactly=1, name="the field"),
            ],
            Sum(2),
            "????",
            "The wood needs two tents, but the field can take only a tent. That leaves one for (0, 0), "
            "so (0, 0) is a tent and (0, 3) is grass.",
        ),
        (
            [Count([A, B], 1, exactly=1, name="the wood"), Count([A, B, C], 1, exactly=1, name="the field")],
            Suppose(1),
            "???0",
            "Suppose row 0, column 2 is a tent. "
            "The field now has a tent, so (0, 0) and (0, 1) are grass. "
            "Then the wood has no place left for a tent. That is impossible, so row 0, column 2 is grass.",
        ),
    ],
)
def test_a_sentence_is_in_the_plugins_words_and_ends_in_its_conclusion(constraints, rule, known, reason):
    assert fairgen.hint(puzzle(constraints, rule, known)).reason == reason


def test_a_hint_picks_the_shortest_supposition():
    chain = [Table(pair, [(0, 0), (1, 1)]) for pair in ((A, B), (B, C))]
    found = fairgen.hint(puzzle([*chain, Count([C, D], 1, at_most=1), Count([D], 1, exactly=1)], Suppose()))
    assert (found.cells, found.reason.count(".")) == ({D: 1}, 3)


@pytest.mark.parametrize(
    ("declare", "named"),
    [
        (lambda: Count(ROW, 1, name="row 0"), "Count 'row 0' takes exactly, or else"),
        (lambda: Count((0, 1), 1, exactly=1), r"takes a list of cells, each a \(row, column\); got \(0, 1\)"),
        (lambda: Count([A, A], 1, exactly=1), r"lists the cell \(0, 0\) twice"),
        (lambda: [Count(ROW, 2, exactly=1)], "counts 2, which is not among the values"),
        (lambda: [Count(ROW, 1, exactly=1.5)], "takes a whole number of cells; got 1.5"),
        (
            lambda: [Distinct([A, (0, -1)], name="the pair")],
            r"the pair has \(0, -1\), which is no cell of a board 1 high and 4 wide",
        ),
        (lambda: [Table([A, B], [(0,)])], r"has 2 cells, but the row \(0,\)"),
        (lambda: Table([A], [0, 1]), "takes a list of rows"),
        (lambda: Loop([A, B]), "takes a dict from each cell to two nodes"),
        (lambda: Loop({A: "xx"}), "joins a node to itself"),
        (lambda: Sum(24), "up to 12"),
        (lambda: [ROW], "constraints must yield constraints"),
        (lambda: Sum("row"), "Sum takes how many counts"),
        (lambda: Suppose("row"), "Suppose takes its rounds"),
        (lambda: One(["row"]), "each family's name on its own"),
        (lambda: One(says="{row} is full"), "says may hold only"),
    ],
)
def test_a_slip_in_a_declaration_is_named(declare, named):
    with pytest.raises(PluginError, match=named):
        fairgen.check(puzzle(declare()))


def test_a_rule_that_is_not_called_is_named():
    with pytest.raises(PluginError, match="rule 'it' must be One"):
        fairgen.check(puzzle([], One))


def test_constraints_that_cannot_be_met_draw_nothing():
    solver = puzzle([Distinct([A, B, C])]).sampler.solver
    with pytest.raises(PluginError, match="no solution to draw"):
        solver.draw(None, (1, 4), Rng(0))


def test_every_solution_can_be_drawn():
    solver = puzzle([Count(ROW, 1, exactly=2)]).sampler.solver
    drawn = {tuple(solver.draw(None, (1, 4), Rng(0, attempt)).flat) for attempt in range(100)}
    assert drawn == {way for way in product((0, 1), repeat=4) if sum(way) == 2}


def corners_are_dark(clues, options):
    yield Deduction({(0, 0): 0}, "No lamp stands in the first corner.")


class ByHandSolver(LampsSolver):
    rules = LampsSolver.rules | {"corner": corners_are_dark}
    levels = {"easy": ("plain",), "hard": ("plain", "corner", "overlap")}  # noqa: RUF012


class ByHand(Lamps):
    solver = ByHandSolver()

    def draw(self, rng):
        board = super().draw(rng)
        return Board(board.solution * (np.arange(12).reshape(3, 4) > 0), extras=board.extras)


def test_a_rule_by_hand_works_beside_the_declared_ones():
    results = [*fairgen.generate_many(ByHand(), 5, seed=2, min_level="hard")]
    assert all("corner" in fairgen.explain(each).profile for each in results)
    assert ByHand.solver._engines.keys() == {"easy"}


def test_a_solver_that_replaces_narrow_is_judged_by_that():
    solver = type("Idle", (LampsSolver,), {"narrow": lambda *_: ()})()
    board = fairgen.generate(Lamps(), seed=1).board
    assert (type("Kind", (Lamps,), {"solver": solver})().judge(board, "hard") == UNKNOWN).all()


def test_helpers_carry_a_deduction_but_are_on_no_board():
    result = fairgen.generate(Sided(), seed=1, level="medium", min_level="medium")
    explanation = fairgen.explain(result, level="medium")
    assert (explanation.undecided, explanation.profile) == (0, result.profile)
    assert any(step.reason.endswith(" is inside.") and not step.cells for step in explanation.steps)
    assert pickle.loads(pickle.dumps(explanation)).record() == explanation.record()
    assert fairgen.check(result, exact=True).exact == "logic"
    marks, reasons = result.board.known(), ""
    while found := fairgen.hint(result, marks):
        marks[tuple(np.transpose([*found.cells]))], reasons = [*found.cells.values()], reasons + found.reason
    assert np.array_equal(marks, result.board.solution)
    assert "the square at" in reasons


def test_the_formula_has_loops_and_helpers(monkeypatch):
    monkeypatch.setattr(ConstraintSolver, "_solutions", lambda *_: None)
    for result in fairgen.generate_many(Sided(), 5, seed=1):
        sparse = Sided().board(result.board.solution, np.arange(12).reshape(3, 4) == 0)
        assert [
            fairgen.check(Puzzle(Sided(), each), exact=True).exact for each in (result.board, sparse)
        ] == ["logic", "guess"]


class Walking(Mines):
    def nudge(self, board, rng, known):
        mines = [*map(tuple, np.argwhere(board.solution).tolist())]
        mines[rng.below(len(mines))] = rng.below(4), 2 + rng.below(4)
        return self.board((4, 6), mines)


def test_clues_that_appear_in_play_serve_the_walk_and_the_profile():
    for result in fairgen.generate_many(Walking(), 5, seed=1, level="sum-2", method="walk", mix=10):
        replay = Replay(Walking(), result.board, ("one", "sum-2")).finish()
        assert np.array_equal(by_kernel(Walking(), result.board, "sum-2"), result.board.solution)
        assert result.profile == {rule: count for rule, count in replay.rounds.items() if count}


class Floored(Lamps):
    """Its `without` does more than take a piece away: it keeps ten numbers."""

    def without(self, board, piece):
        return super().without(board, piece) if len(self.pieces(board)) > 10 else board


class Twinned(Lamps):
    """And this takes two numbers, though its pieces name one."""

    def without(self, board, piece):
        return super().without(super().without(board, piece), (2 - piece[0], 3 - piece[1]))


class VagueSolver(LampsSolver):
    def constraints(self, clues):
        yield from super().constraints({cell: number for cell, number in clues.items() if number >= 0})
        yield from (Count([cell], 1, exactly=~number) for cell, number in clues.items() if number < 0)


class Swapping(Lamps):
    """Its only piece is one that it needs, and `without` leaves another clue in its place."""

    solver = VagueSolver()

    def draw(self, rng):
        first = np.arange(12).reshape(3, 4) == 0
        return Board(first, ~first, {"shown": first})

    def clues(self, board, known):
        return {(0, 0): 1 if board.extras["shown"][0, 0] else ~1}


class Widening(Lamps):
    """Without its first number, a cell may hold a third value."""

    solver = type(
        "Solver", (LampsSolver,), {"values": lambda _, clues: (0, 1) if (0, 0) in clues else (0, 1, 2)}
    )()


class Listing(Lamps):
    """Its pieces are lists, which are no keys."""

    solver = type("Solver", (LampsSolver,), {"constraints": lambda _, clues: as_lists(clues)})()

    def pieces(self, board):
        return [*map(list, super().pieces(board))]

    def without(self, board, piece):
        return super().without(board, tuple(piece))


def as_lists(clues):
    return [replace(each, piece=list(each.piece)) for each in LampsSolver().constraints(clues)]


@pytest.mark.parametrize("kind", [Lamps, Listing, Floored, Twinned, Swapping, Widening, Slither, Sided])
@pytest.mark.parametrize("attempts", [None, 7])
def test_any_without_gives_the_boards_of_plain_digging(kind, attempts):
    plain = dataclass(frozen=True)(type(kind.__name__, (kind,), {"dig_out": dig_plainly}))
    for seed in range(6):
        fast, slow = (quietly(each(), seed=seed, attempts=attempts) for each in (kind, plain))
        assert fast.record() == slow.record()
        assert not fast.fair or UNKNOWN not in by_rules(kind(), fast.board, fast.level)


class SilentSolver(LampsSolver):
    def constraints(self, clues):
        return [replace(each, piece=None) for each in super().constraints(clues)]


class Unnamed(Lamps):
    solver = SilentSolver()


def test_a_constraint_that_does_not_name_its_piece_gets_a_warning():
    with pytest.warns(UserWarning, match="say so with piece=, or digging is slow"):
        check_plugin(Unnamed(), samples=6)


def test_workers_make_the_same_boards():
    one, two = ([each.id for each in fairgen.generate_many(Lamps(), 6, seed=1, jobs=jobs)] for jobs in (1, 2))
    assert one == two


def test_a_count_may_be_any_size():
    report = fairgen.check(
        puzzle([Count(ROW, 1, at_most=2**32), Count(ROW, 0, at_least=-(2**70))]), exact=True
    )
    assert (report.undecided, report.exact) == (4, "guess")


def test_a_cell_that_is_given_many_values_at_once_is_impossible():
    crowded = puzzle([Count([A], value, exactly=1) for value in range(64)], values=range(128))
    assert fairgen.check(crowded, exact=True).exact == "impossible"


def test_constraints_that_are_new_each_time_are_judged_all_the_same():
    solver, board = LampsSolver(), Lamps().draw(Rng(0))
    solver.constraints = lambda _: [Connected(dict.fromkeys([A, B], (1, object())))]
    lit = Board(np.ones((3, 4)), extras=board.extras)
    assert (type("Kind", (Lamps,), {"solver": solver})().judge(lit, "easy") == UNKNOWN).all()


def test_an_encode_of_the_plugins_own_has_the_last_word():
    def encode(self, clues, known, formula):
        ConstraintSolver.encode(self, clues, known, formula)
        formula.some(formula.holds(B, 1))

    twins = puzzle([Count([A], 1, exactly=1)], known="??")
    type(twins.sampler.solver).encode = encode
    assert fairgen.check(twins, exact=True).exact == "logic"


def test_a_misspelt_field_in_a_name_is_refused():
    with pytest.raises(PluginError, match=r"has \{col\}"):
        fairgen.hint(puzzle([Count([(0, 0)], 1, exactly=1, name="column {col}")]))
