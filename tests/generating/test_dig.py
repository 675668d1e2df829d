import json
from dataclasses import dataclass

import numpy as np
import pytest

import fairgen
from examples.tango.fairgen_tango import Tango
from fairgen import FallbackError, FallbackWarning, InputError, PluginError, Puzzle
from fairgen.puzzles.minesweeper import Minesweeper
from fairgen.puzzles.sudoku import Sudoku
from tests.releases.v1_0.plugin import Trays
from tests.support import quietly, records_in
from tests.toys import Latin

pytestmark = pytest.mark.filterwarnings("ignore:latin draws more clues")


@pytest.mark.parametrize(
    ("sampler", "level"),
    [
        (Latin(), "seen"),
        (Latin(70), "only"),
        (Sudoku(), "naked"),
        (Sudoku(), "x-wing"),
        (Tango(6, 4), "hard"),
    ],
)
def test_a_dug_board_is_fair_and_no_piece_can_go(sampler, level):
    for result in fairgen.generate_many(sampler, 3, seed=1, level=level):
        assert (result.record()["method"], fairgen.check(result).verdict) == ("dig", "fair")
        smaller = [sampler.without(result.board, piece) for piece in sampler.pieces(result.board)]
        assert {fairgen.check(Puzzle(sampler, each), level=level).verdict for each in smaller} == {"stuck"}


def test_it_digs_the_board_that_rejection_would_keep():
    for seed in range(8):
        dug, kept = (fairgen.generate(Latin(55), seed=seed, method=each) for each in ("dig", "reject"))
        assert np.array_equal(dug.board.solution, kept.board.solution)
        assert (dug.board.given <= kept.board.given).all()
        assert dug.attempts == kept.attempts + kept.board.given.sum()


def test_a_seed_keeps_its_board_with_any_budget_and_any_workers():
    boards = [result.board for result in fairgen.generate_many(Latin(), 6, seed=2)]
    assert len(set(boards)) == 6
    assert [result.board for result in fairgen.generate_many(Latin(), 6, seed=2, jobs=2)] == boards
    assert fairgen.generate(Latin(), seed=2, index=4, attempts=21).board == boards[4]


def test_demands_start_it_again():
    bands = {"givens": (None, 8), "seen": (4, None)}
    results = list(fairgen.generate_many(Latin(), 5, seed=3, min_level="only", bands=bands, attempts=3000))
    for result in results:
        assert result.needs == "only"
        assert result.board.given.sum() <= 8
        assert fairgen.explain(result).profile["seen"] >= 4
    assert max(result.attempts for result in results) > 21


def test_a_ramp_digs():
    results = fairgen.generate_many(Latin(), 3, seed=1, ramp={"givens": (10, 8)})
    assert [result.board.given.sum() for result in results] == [10, 9, 8]


def test_the_budget_counts_every_board_judged(monkeypatch):
    judged, judge = [], Latin.judge
    monkeypatch.setattr(Latin, "judge", lambda *arguments: judged.append(1) or judge(*arguments))
    with pytest.warns(FallbackWarning, match="after 50 attempts.*outside the band"):
        result = fairgen.generate(Latin(), seed=1, bands={"givens": (0, 2)}, attempts=50)
    assert (len(judged), result.attempts, result.missed) == (50, 50, ("band:givens",))


def test_a_dig_that_is_cut_short_says_so():
    with pytest.raises(FallbackError, match=r"budget ran out after 6 attempts.* is not fully dug") as caught:
        fairgen.generate(Latin(), seed=1, attempts=6, strict=True)
    result = caught.value.result
    assert (result.fair, result.missed, result.board.given.sum()) == (True, ("dig",), 15)
    assert quietly(Latin(), timeout=1e-9).missed == ("dig", "timeout")


def test_a_dig_that_is_cut_short_never_displaces_a_finished_one():
    result = quietly(Sudoku(), seed="a", attempts=43, bands={"blanks": (None, 30)})
    assert (result.missed, result.board) == (("band:blanks",), fairgen.generate(Sudoku(), seed="a").board)


def test_what_does_not_dig_says_so(run):
    kind = "fairgen.puzzles.sudoku:Sudoku"
    assert "--method dig takes them away" in run(f"generate {kind} --method reject").err
    assert "before they are dug" in run(f"calibrate {kind} --samples 5 --jobs 1").err


def test_with_no_fair_candidate_it_falls_back_as_rejection_does():
    dug, kept = (quietly(Latin(10), seed=1, attempts=30, method=each) for each in ("dig", "reject"))
    assert (dug.board, dug.missed, dug.undecided) == (kept.board, ("fair",), kept.undecided)


def test_rejection_that_misses_a_demand_suggests_digging():
    with pytest.warns(FallbackWarning, match="method='dig'"):
        fairgen.generate(Latin(), method="reject", min_level="only", attempts=3)


@pytest.mark.filterwarnings("ignore::fairgen.FallbackWarning")
@pytest.mark.parametrize("attempts", [None, 5])
def test_a_dug_pack_resumes(tmp_path, attempts):
    path, whole = tmp_path / "part.jsonl", tmp_path / "whole.jsonl"
    fairgen.write_pack(path, Latin(), 2, seed=1, attempts=attempts)
    assert fairgen.write_pack(path, Latin(), 4, seed=1, attempts=attempts, resume=True).resumed == 2
    fairgen.write_pack(whole, Latin(), 4, seed=1, attempts=attempts)
    assert records_in(path) == records_in(whole)


def test_the_command_digs_by_default(run):
    (record,) = run("generate tests.toys:Latin --seed 1 --format json").json
    assert record == json.loads(json.dumps(fairgen.generate(Latin(), seed=1, method="dig").record()))


@pytest.mark.parametrize("sampler", [Minesweeper(), Trays()])
def test_only_a_diggable_kind_digs_even_if_it_has_a_field_called_pieces(sampler):
    with pytest.raises(InputError, match="is not Diggable, so it cannot use method dig"):
        fairgen.generate(sampler, method="dig")


@pytest.mark.parametrize(
    ("member", "slip", "named"),
    [
        ("pieces", lambda self, board: {((0, 0),)}, "pieces must return a list.*got set"),
        ("pieces", lambda self, board: [(0, 0)], r"a piece is a tuple of cells.*got \(0, 0\)"),
        ("without", lambda self, board, piece: None, "without must return a fairgen.Board"),
    ],
)
def test_a_slip_in_digging_is_named(member, slip, named):
    kind = dataclass(frozen=True)(type("Slipping", (Latin,), {member: slip}))
    with pytest.raises(PluginError, match=named):
        fairgen.generate(kind())


@pytest.mark.parametrize("name", ["sudoku", "slitherlink", "light-up"])
def test_the_grades_of_one_daily_have_answers_of_their_own(name):
    for day in "2027-01-01", "2027-01-02", "2027-01-03":
        results = [fairgen.generate(name, daily=day, grade=grade) for grade in ("easy", "medium", "hard")]
        assert len({each.board.solution.tobytes() for each in results}) == 3
