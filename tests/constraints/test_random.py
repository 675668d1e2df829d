"""Random declarations, judged by brute force and by the rules as they are defined."""

import math
import random
from collections import Counter
from dataclasses import dataclass, replace
from itertools import combinations, product

import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

import fairgen
from fairgen import UNKNOWN, Board, Contradiction, Diggable, Position, Puzzle, RejectionSampler, Rng
from fairgen.constraints import (
    Connected,
    ConstraintSolver,
    Count,
    Distinct,
    Groups,
    Loop,
    One,
    Sum,
    Suppose,
    Table,
    compiled,
)
from fairgen.core.abilities import dig_plainly
from fairgen.core.replay import Replay
from tests.constraints.declared import by_kernel, by_rules

pytestmark = pytest.mark.compiled

FAMILIES = "a", "b"
SEEDS = st.integers(0, 2**32)


def holds(constraint, grid):
    values = [grid[cell] for cell in constraint.cells]
    if isinstance(constraint, Count):
        count = values.count(constraint.value)
        ends = constraint.at_least or 0, len(values) if constraint.at_most is None else constraint.at_most
        return ends[0] <= count <= ends[1] and constraint.exactly in (None, count)
    if isinstance(constraint, Distinct):
        return len(set(values)) == len(values)
    if isinstance(constraint, Table):
        return tuple(values) in constraint.rows
    drawn = [ends for cell, ends in constraint.links.items() if grid[cell]]
    degrees = Counter(node for ends in drawn for node in ends)
    nodes = set(degrees) if isinstance(constraint, Loop) else {*sum(constraint.links.values(), ())}
    seen = set([*nodes][:1])
    for _ in nodes:
        seen |= {node for ends in drawn if seen.intersection(ends) for node in ends}
    return seen == nodes and (isinstance(constraint, Connected) or set(degrees.values()) == {2})


def any_constraint(rng, cells, values):
    some = rng.sample(cells, rng.randint(1, 5))
    form = rng.choice([Count] * 12 + [Distinct] * 3 + [Table] * 2 + [Loop, Connected] * 6 * (0 in values))
    if form is Count:
        ends = rng.choice([["exactly"]] * 4 + [["at_least"], ["at_most"], ["at_least", "at_most"]])
        return Count(some, rng.choice(values), **{end: rng.randint(0, len(some)) for end in ends})
    if form is Distinct:
        return Distinct(some[: len(values)])
    if form is Table:
        return Table(some[:3], [row for row in product(values, repeat=len(some[:3])) if rng.random() < 0.6])
    nodes = range(rng.randint(2, 6))
    return form({cell: rng.sample(nodes, 2) for cell in rng.sample(cells, rng.randint(3, len(cells)))})


def any_rule(rng):
    families, only = rng.sample(FAMILIES, rng.randint(0, 1)), rng.choice([None] * 4 + ["at_least", "at_most"])
    return rng.choice(
        [
            One(*families, only=only),
            Sum(rng.randint(2, 5), *families, *["cell"] * rng.randint(0, len(families))),
            Suppose(rng.choice([0, 1, 2, 3, None]), *families, only=only, same_value=rng.random() < 0.2),
        ]
    )


def declaration(seed, fits=True):
    """A kind, and a board of it. Each constraint is a piece. Unless it `fits`, one may be broken."""
    rng = random.Random(seed)
    values, shape = rng.choice([((0, 1), (2, 5)), ((0, 1, 2), (2, 3)), ((1, 3, 4), (3, 2))])
    cells = [*np.ndindex(shape)]
    solution = np.reshape(rng.choices(values, k=len(cells)), shape)
    tried = (any_constraint(rng, cells, values) for _ in range(rng.randint(10, 60)))
    kept = [each for each in tried if holds(each, solution) or not (fits or rng.randrange(20))]
    kept += [any_constraint(rng, cells, values)] * (not fits) or [Distinct(cells[:1])]
    declared = [replace(each, family=rng.choice(FAMILIES), piece=at) for at, each in enumerate(kept)]

    class Solver(ConstraintSolver):
        rules = {name: [any_rule(rng) for _ in range(rng.choice([1, 1, 2]))] for name in "xyz"}  # noqa: RUF012
        levels = {"low": ("x",), "high": ("x", "y", "z")}  # noqa: RUF012

        def values(self, clues):
            return values

        def constraints(self, clues):
            return clues

    @dataclass(frozen=True)
    class Kind(Diggable, RejectionSampler):
        solver = Solver()

        def draw(self, rng):
            return Board(solution, np.ones(shape), {"shown": [[1] * len(declared)]})

        def clues(self, board, known):
            return [each for each in declared if board.extras["shown"][0, each.piece]]

        def pieces(self, board):
            return [*super().pieces(board), *(each.piece for each in self.clues(board, None))]

        def without(self, board, piece):
            if isinstance(piece, tuple):
                return super().without(board, piece)
            shown = board.extras["shown"] * (np.arange(len(declared)) != piece)
            return Board(board.solution, board.given, {"shown": shown})

    shown = np.reshape([rng.random() < 0.15 for _ in cells], shape)
    return Kind(), Board(solution, shown, Kind().draw(None).extras)


def solutions(sampler, position):
    values = sampler.solver.values(None)
    choices = [values if value == UNKNOWN else [value] for value in position.known.ravel().tolist()]
    grids = (dict(zip(np.ndindex(position.known.shape), each, strict=True)) for each in product(*choices))
    return [grid for grid in grids if all(holds(each, grid) for each in position.clues)]


@settings(max_examples=400)
@given(SEEDS, st.sampled_from(["low", "high"]))
def test_the_kernel_stops_where_the_rules_do_and_neither_strikes_a_possible_value(seed, level):
    sampler, board = declaration(seed)
    position, rules = Puzzle(sampler, board).first_view(), sampler.solver.levels[level]
    replay = Replay(sampler, position, rules).finish()
    for grid in solutions(sampler, position):
        assert all(value in replay.notes.options[cell] for cell, value in grid.items())
    assert np.array_equal(by_kernel(sampler, board, level), replay.known)
    assert np.array_equal(by_kernel(sampler, position, level), replay.known)
    assert sampler.solver._engine(level).count_rounds(sampler, board)[1] == [*replay.rounds.values()]
    assert np.array_equal(Replay(sampler, board, rules[::-1]).finish().known, replay.known)


@settings(max_examples=150)
@given(SEEDS)
@pytest.mark.parametrize("search", ["short", "sat"])
def test_the_exact_diagnosis_counts_as_brute_force_does_and_nothing_impossible_is_fair(search, seed):
    sampler, board = declaration(seed, fits=seed % 2)
    if search == "sat":
        sampler.solver._solutions = lambda position: None
    position = Position(sampler.clues(board, None), board.known())
    found, report = (
        solutions(sampler, position),
        fairgen.check(Puzzle(sampler, position=position), exact=True),
    )
    assert report.exact == ["impossible", "logic", "guess"][min(len(found), 2)]
    assert all(dict(np.ndenumerate(each)) in found for each in report.solutions)
    assert report.verdict in (
        ["stuck", "fair"][: 1 + (len(found) == 1)] if found else ["stuck", "contradictory"]
    )


@settings(max_examples=150)
@given(SEEDS, st.sampled_from(["low", "high"]))
def test_digging_by_halves_keeps_what_plain_digging_keeps(seed, level):
    sampler, _ = declaration(seed)
    board = sampler.draw(None)
    pieces = Rng(seed).shuffled(sampler.pieces(board))
    dug = sampler.solver._engine(level).dig_out(sampler, board, pieces)
    assert dug == dig_plainly(sampler, board, pieces, level)
    assert UNKNOWN not in by_rules(sampler, dug, level)


@given(SEEDS)
def test_a_drawn_solution_meets_every_constraint(seed):
    sampler, board = declaration(seed)
    clues = sampler.clues(board, None)
    drawn = sampler.solver.draw(clues, board.solution.shape, Rng(seed))
    assert all(holds(each, drawn) for each in clues)


@given(SEEDS)
def test_hints_follow_the_rules_to_their_end(seed):
    sampler, board = declaration(seed)
    marks = board.known()
    while found := fairgen.hint(Puzzle(sampler, board), marks):
        assert found.reason.endswith(".")
        for cell, value in found.cells.items():
            assert (marks[cell], board.solution[cell]) == (UNKNOWN, value)
            marks[cell] = value
    assert np.array_equal(marks, by_rules(sampler, board, "high"))


def sums_by_definition(counts, options, size):
    """Every way to put some counts on two sides. Each count is its facts, the least and the most."""
    sides = [
        (facts, sign, number) for facts, *ends in counts for sign, number in zip((1, -1), ends, strict=True)
    ]
    for group in (group for count in range(1, size + 1) for group in combinations(sides, count)):
        weight, total = Counter(), 0
        for facts, sign, number in group:
            total += sign * (number - sum(options[cell] == {value} for cell, value in facts))
            weight.update({(cell, value): sign for cell, value in facts if options[cell] > {value}})
        if total == sum((+weight).values()):
            for (cell, value), each in weight.items():
                options[cell] = (
                    options[cell] & {value}
                    if each > 0
                    else options[cell] - {value}
                    if each
                    else options[cell]
                )


@settings(max_examples=100)
@given(SEEDS, st.integers(2, 4))
def test_sum_misses_nothing_that_its_definition_proves(seed, size):
    rng, (values, shape) = random.Random(seed), [((0, 1), (2, 4)), ((0, 1, 2), (1, 3))][seed % 2]
    cells = [*np.ndindex(shape)]
    solution, counts, declared = np.reshape(rng.choices(values, k=len(cells)), shape), [], []
    for _ in range(5):
        some, value = rng.sample(cells, rng.randint(2, min(5, len(cells)))), rng.choice(values)
        count = sum(int(solution[cell] == value) for cell in some)
        least, most = count - (rng.random() < 0.2), count + (rng.random() < 0.2)
        declared.append(Count(some, value, at_least=least, at_most=most, family="a"))
        counts.append(([(cell, value) for cell in some], least, most))
    counts += [([(cell, value) for value in values], 1, 1) for cell in cells] * (seed % 2)
    options, before = dict.fromkeys(cells, frozenset(values)), None
    while before != (before := options.copy()):
        sums_by_definition(counts, options, size)

    members = {"values": lambda *_: values, "constraints": lambda *_: declared, "levels": {"sum": ("sum",)}}
    solver = type(
        "Solver", (ConstraintSolver,), {**members, "rules": {"sum": Sum(size, "a", *["cell"] * (seed % 2))}}
    )
    sampler = type(
        "Kind", (RejectionSampler,), {"solver": solver(), "draw": None, "clues": lambda *_: None}
    )()
    assert Replay(sampler, Board(solution), ["sum"]).finish().notes.options == options


def test_what_cannot_be_met_is_a_contradiction_even_if_no_rule_picks_it():
    members = {
        "values": lambda *_: (0, 1),
        "constraints": lambda *_: [Count([(0, 0), (0, 1)], 1, exactly=1, name="the pair")],
    }
    solver = type(
        "Solver", (ConstraintSolver,), {**members, "rules": {"x": One("other")}, "levels": {"x": ("x",)}}
    )
    sampler = type(
        "Kind", (RejectionSampler,), {"solver": solver(), "draw": None, "clues": lambda *_: None}
    )()
    with pytest.raises(Contradiction, match="The pair has two 1s"):
        sampler.settle(Position(None, np.ones((1, 2), np.int8)), "x")
    with pytest.raises(
        fairgen.PluginError, match="own solution does not meet its constraints: it breaks the pair"
    ):
        sampler.judge(Board([[1, 1]], [[1, 1]]), "x")


@settings(max_examples=150)
@given(
    SEEDS,
    st.integers(1, 3),
    st.sampled_from([["exactly"], ["at_least"], ["at_most"], ["at_least", "at_most"]]),
)
def test_groups_are_the_counts_that_they_stand_for(seed, grids, ends):
    rng = np.random.default_rng(seed)
    labels, cells = rng.integers(-1, 5 * grids, (grids, 3, 4)), [*np.ndindex(3, 4)]
    inside = [cell for cell in cells if labels[:, *cell].min() >= 0]
    groups = {
        tuple(other for other in inside if (labels[:, *other] == labels[:, *cell]).any()) for cell in inside
    }
    bounds = {end: int(rng.integers(1, 3)) for end in ends}
    known = rng.choice([UNKNOWN, UNKNOWN, UNKNOWN, 0, 1], (3, 4)).astype(np.int8)

    def outcome(declared):
        members = {"values": lambda *_: (0, 1, 2), "constraints": lambda *_: declared}
        members |= {"rules": {"x": [One(), Sum(2), Suppose(1)]}, "levels": {"x": ("x",)}}
        solver = type("Solver", (ConstraintSolver,), members)()
        sampler = type("Kind", (RejectionSampler,), {"solver": solver, "draw": None, "clues": None})()
        try:
            plain = Replay(sampler, Position(None, known), ["x"]).finish().known
        except Contradiction:
            return solver._solutions(Position(None, known))
        return plain.tolist(), sampler.settle(Position(None, known), "x").tolist()

    assert outcome([Groups(labels, 1, **bounds)]) == outcome([Count(group, 1, **bounds) for group in groups])


@settings(max_examples=300)
@given(SEEDS, st.booleans())
def test_a_replay_takes_the_same_steps_whatever_it_remembers_or_asks_a_kernel(seed, fits):
    sampler, board = declaration(seed, fits)

    def steps(long_job, remembers):
        replay, taken = Replay(sampler, Puzzle(sampler, board).first_view(), "xyz"), []
        if not remembers:
            replay.notes._narrow = sampler.solver.narrow
        with pytest.MonkeyPatch.context() as patch:
            patch.setattr(compiled, "_LONG_JOB", long_job)
            try:
                taken.extend(replay)
            except Contradiction as error:
                taken.append(str(error))
        return taken

    assert steps(0, remembers=True) == steps(math.inf, remembers=True) == steps(math.inf, remembers=False)
