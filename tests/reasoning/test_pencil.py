"""Rules that rule values out: in a replay, in hints and in explanations."""

import json

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

import fairgen
from fairgen import UNKNOWN, Deduction, PluginError, Position, Puzzle, Rng
from fairgen.reasoning.trails import fewest
from fairgen.testing import check_plugin
from tests.releases.v1_1.sudoku import Sudoku
from tests.support import grid
from tests.toys import Latin, LatinSolver, Regions, RegionSolver


def position(text):
    return Puzzle(Latin(), position=Position(None, grid(text, "01234")))


def plain_rounds(known, rules):
    """The same two rules on a cube of flags, with nothing of fairgen's."""
    may = np.where((known == UNKNOWN)[..., None], True, known[..., None] == np.arange(5))
    profile = {}
    while True:
        placed = may & (may.sum(2) == 1)[..., None]
        only = may & (may.sum(1) == 1)[:, None]
        after = {
            "seen": may & (placed | ~(placed.any(0) | placed.any(1)[:, None])),
            "only": np.where(only.any(2)[..., None], only, may),
        }
        if not (rule := next((each for each in rules if (after[each] != may).any()), None)):
            return np.where(may.sum(2) == 1, may.argmax(2), UNKNOWN), profile
        may, profile[rule] = after[rule], profile.get(rule, 0) + 1


@given(st.integers(0, 10**6), st.integers(20, 70), st.sampled_from(["seen", "only"]))
def test_a_replay_and_its_profile_match_the_plain_twin(key, shown, level):
    sampler = Latin(shown)
    puzzle = Puzzle(sampler, sampler.draw(Rng(key)))
    known, profile = plain_rounds(puzzle.board.known(), sampler.solver.levels[level])
    for each in puzzle, Puzzle(sampler, position=puzzle.first_view()):
        assert np.array_equal(fairgen.check(each, level=level).known, known)
        assert fairgen.explain(each, level=level).profile == profile


def test_a_hint_gives_the_eliminations_that_its_cell_needs_and_no_others():
    found = fairgen.hint(position("0??1? ?2??? ????? ????2"))
    assert (found.cells, found.rule) == ({(0, 2): 2}, "only")
    assert found.ruled_out == {(0, 1): {2}, (0, 4): {2}}
    assert found.reason == "(1, 1) is 2. (3, 4) is 2. Row 0 has one place for 2."
    record = found.record()
    assert record["ruled_out"] == [[0, 1, [2]], [0, 4, [2]]]
    assert [step["rule"] for step in record["steps"]] == ["seen", "seen", "only"]


@pytest.mark.parametrize("settings", [{"min_level": "pair"}, {"min_level": "pointing"}])
def test_hints_alone_finish_a_board_and_each_step_follows_from_those_before_it(settings):
    result = fairgen.generate(Sudoku(), seed=1, **settings)
    marks, solver, used = result.board.known(), result.sampler.solver, set()
    while found := fairgen.hint(result, marks):
        options = {
            cell: frozenset(range(1, 10) if n == UNKNOWN else [n]) for cell, n in np.ndenumerate(marks)
        }
        for step in found.steps or [found]:
            assert any(
                all(values <= each.ruled_out.get(cell, set()) for cell, values in step.ruled_out.items())
                and (step.ruled_out or each.cells == step.cells)
                for each in solver.narrow(step.rule, None, options)
            )
            options |= {cell: options[cell] - values for cell, values in step.ruled_out.items()}
        assert found.cells
        for cell, value in found.cells.items():
            assert marks[cell] == UNKNOWN
            assert "one place" in found.reason or options[cell] == {value}
            marks[cell] = value
        used.add(found.rule)
    assert np.array_equal(marks, result.board.solution)
    assert max(result.profile, key=solver.levels["x-wing"].index) in used


def test_eliminations_that_decide_nothing_are_no_hint():
    puzzle = position("0???? ????? ????? ?????")
    assert fairgen.hint(puzzle) is None
    (step,) = fairgen.explain(puzzle).steps
    assert (step.cells, len(step.ruled_out)) == ({}, 7)


def test_a_wrong_mark_is_shown_with_its_eliminations():
    found = fairgen.hint(position("0123? ????? ????? ?????"), grid("????1 ????? ????? ?????", "01234"))
    assert (found.mistake, found.cells, found.ruled_out) == (True, {(0, 4): 4}, {(0, 4): {0, 1, 2, 3}})


def test_a_cell_with_no_value_left_is_a_contradiction():
    report = fairgen.check(position("0123? ????4 ????? ?????"))
    assert (report.verdict, report.reason[:16]) == ("contradictory", "No value is left")


def test_the_commands_spell_out_eliminations(run):
    board = fairgen.generate(Latin(), seed=1).id
    explained, hinted = (run(f"{each} {board} --puzzle tests.toys:Latin").out for each in ("explain", "hint"))
    for lines in explained.splitlines(), hinted.splitlines():
        assert any("[seen]" in line and "→ not " in line for line in lines)
    assert "not" not in hinted.splitlines()[-1]


@given(st.sets(st.integers(0, 30)))
def test_halving_finds_exactly_what_is_needed(needed):
    assert fewest(list(range(31)), needed.issubset, []) == sorted(needed)


def slipping(found, base=Latin, **members):
    """A kind whose rules give `found`."""
    method = "narrow" if base is Latin else "deduce"
    solver = type(
        "Solver", (LatinSolver if base is Latin else RegionSolver,), {method: lambda *_: found, **members}
    )
    return type("Slipping", (base,), {"solver": solver()})(shown=0)


def test_a_hint_holds_plain_numbers_whatever_the_rule_gave():
    found = Deduction({}, "Only 0 fits.", ruled_out={tuple(np.array([0, 1])): np.arange(1, 5)})
    hint = fairgen.hint(Puzzle(slipping([found]), position=position("????? ?????").position))
    assert json.loads(json.dumps(hint.record()))["ruled_out"] == [[0, 1, [1, 2, 3, 4]]]


def test_values_that_can_be_read_only_once_are_named():
    sampler = slipping([Deduction({}, "No.", ruled_out={(0, 0): iter([9])})])
    with pytest.raises(PluginError, match="where a set of whole numbers belongs"):
        fairgen.generate(sampler, seed=1)


class RashSolver(LatinSolver):
    def narrow(self, rule, clues, options):
        yield from super().narrow(rule, clues, options)
        for cell in (cell for cell in options if rule == "only" and len(options[cell]) == 2):
            yield Deduction({}, "The smaller is less likely.", ruled_out={cell: {min(options[cell])}})


class Rash(Latin):
    solver = RashSolver()


@pytest.mark.parametrize("call", [check_plugin, lambda sampler: fairgen.generate(sampler, seed=1)])
def test_a_rule_that_rules_out_the_truth_is_caught_by_name(call):
    with pytest.raises(
        PluginError, match=r"rule 'only' made a wrong deduction: it ruled out \d at \(\d, \d\)"
    ):
        call(Rash())


@pytest.mark.parametrize("base", [Latin, Regions])
@pytest.mark.parametrize(
    ("found", "named"),
    [
        ([Deduction({(0, 0): {1, 2}}, "")], r"gave \(0, 0\) the set \{1, 2\}, where one whole .*ruled_out"),
        ([Deduction({(0, 0): "1"}, "")], "the str '1', where one whole number belongs"),
        ([Deduction({3: 1}, "")], r"named 3, which is not a \(row, column\)"),
        ([Deduction([(0, 0)], "")], "as its cells, which must be a dict"),
        ([{(0, 0): 1}], "which is not a Deduction"),
        (Deduction({}, ""), "returned Deduction: yield each"),
        (None, "returned NoneType: yield each"),
    ],
)
def test_a_slip_in_a_deduction_is_named(base, found, named):
    with pytest.raises(PluginError, match=f"^rule '.*{named}"):
        fairgen.generate(slipping(found, base))


@pytest.mark.parametrize(
    ("sampler", "named"),
    [
        (slipping([Deduction({}, "", ruled_out={(0, 0): 3})]), "ruled out 3 at .* a set of whole numbers"),
        (slipping([Deduction({}, "", ruled_out={(0, 0): {"3"}})]), "ruled out {'3'} at .* a set of whole"),
        (slipping([Deduction({}, "", ruled_out={(-1, 0): {3}})]), r"named \(-1, 0\), which is not"),
        (slipping([Deduction({}, "", ruled_out={(0, 0): {1}})], Regions), "only a PencilSolver"),
        (slipping([], values=lambda *_: range(1, 6)), "values leaves out 0, which the solution has"),
        (slipping([], values=lambda *_: 5), "values must give whole numbers"),
    ],
)
def test_a_slip_in_pencil_marks_is_named(sampler, named):
    with pytest.raises(PluginError, match=named):
        fairgen.generate(sampler)


def test_a_pencil_solver_may_not_hide_rules_in_deduce():
    with pytest.raises(PluginError, match="every rule belongs in narrow"):
        check_plugin(slipping([], deduce=lambda *_: ()))
