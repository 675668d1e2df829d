"""A saved game is judged from where it began. Only a hint goes on from its position."""

import json
import warnings
from pathlib import Path

import numpy as np
import pytest
from fastapi.testclient import TestClient
from hypothesis import given, settings
from hypothesis import strategies as st

import fairgen
from fairgen import UNKNOWN, Rng
from fairgen.puzzles.minesweeper import Game, Minesweeper, review
from fairgen.render.formats import formats_of
from fairgen.web import create_app
from tests.support import quietly

pytestmark = pytest.mark.filterwarnings("ignore::fairgen.FallbackWarning")

SAVES = Path(__file__).with_name("saves")
UNFAIR = "minesweeper.AQAOWzksOSwxNixbNCw0XV0JCQEBhKAgDgoEFGAAAAABACgm6pi7"  # the board of the first two


def test_a_lucky_guess_does_not_make_a_board_fair(run):
    outcome = run(f"check {SAVES / 'game-after-forced-guess.json'} --exact")
    assert (outcome.code, "Even a perfect player must guess" in outcome.out) == (3, True)
    assert run(f"convert {SAVES / 'game-after-forced-guess.json'} --to id").out.strip() == UNFAIR


def test_a_fallback_that_was_won_keeps_its_mark_and_its_guesses(run):
    path = SAVES / "game-fallback.json"
    saved, outcome = json.loads(path.read_text()), run(f"convert {path} --to json")
    assert (outcome.code, outcome.json[0]["fair"]) == (3, False)
    assert {key: outcome.json[0][key] for key in saved} == saved
    assert "NOT FAIR" in run(f"convert {path} --to svg").out
    verdict = review(*fairgen.read(path), saved["moves"])
    assert (verdict.won, verdict.fair, verdict.guesses[0]) == (True, False, 1)


def test_a_hint_and_a_position_have_the_flags(run):
    path = SAVES / "game-with-flags.json"
    board = run(f"convert {path} --to id").out.strip()
    for arguments in path, f"{board} --position {path}":
        hint = run(f"hint {arguments} --format json").json[0]["hint"]
        assert (hint["mistake"], hint["cells"]) == (True, [[0, 2, 0]])
    outcome = run(f"convert {path} --to mine")
    rows = np.array([*map(list, outcome.out.split()[1:])])
    assert np.argwhere(rows == "F").tolist() == [[0, 2], [1, 2], [2, 3], [2, 7]]
    assert ("the moves" in outcome.err, "a mine under a flag" in outcome.err) == (True, True)


def test_as_mine_it_asks_about_the_position(run):
    run(f"convert {SAVES / 'game-after-forced-guess.json'} --out game.mine")
    assert "no guess is needed" in run("check game.mine --exact").out


def test_a_game_that_has_not_begun_says_so(run):
    assert "has no board yet" in run("check -", Game(Minesweeper()).save().encode()).err


def test_a_move_that_does_nothing_is_not_recorded():
    game = Game(Minesweeper(12, 7, 15), seed=5)
    game.chord((0, 0))
    game.flag((0, 11))
    game.open((0, 11))
    game.open((6, 2))
    for action in "open", "flag", "chord":
        game.play(action, (6, 2))
    assert game.moves == [("flag", (0, 11)), ("open", (6, 2))]


def test_a_save_from_1_1_keeps_those_that_it_has():
    saved = json.loads((SAVES / "game-with-flags.json").read_text())
    saved["moves"].insert(1, ["chord", [4, 4]])
    assert json.loads(Game.restore(json.dumps(saved)).save()) == saved


@st.composite
def games(draw):
    """A board that may be unfair, and a game on it with lucky guesses, and flags that may be wrong."""
    width, height = draw(st.integers(5, 9)), draw(st.integers(4, 7))
    start = draw(st.integers(0, height - 1)), draw(st.integers(0, width - 1))
    rng = Rng(draw(st.integers(0, 2**32)))
    result = quietly(Minesweeper(width, height, density=0.2, start=start), seed=rng.below(999), attempts=1)
    game = Game(result, open_start=True)
    for _ in range(draw(st.integers(0, 40))):
        action, cell = ("open", "open", "flag", "chord")[rng.below(4)], (rng.below(height), rng.below(width))
        if action != "open" or not result.board.solution[cell] or not rng.below(20):
            game.play(action, cell)
    return result, game


def without_name(answers):
    return [{key: value for key, value in each.items() if key != "input"} for each in answers]


@settings(max_examples=30)
@given(played=games())
def test_every_command_and_writer_gives_the_verdict_of_the_board_from_its_start(run, played):
    result, game = played
    Path("save").write_text(game.save())
    Path("board").write_text(json.dumps(result.record()))
    for command in "check --exact", "check --level chain", "explain":
        save, board = (run(f"{command} {name} --format json") for name in ("save", "board"))
        assert (save.code, without_name(save.json)) == (board.code, without_name(board.json))
    assert run("check save").code == (0 if result.fair else 3)
    assert run("hint save --format json").json[0].get("fair", True) == result.fair
    assert "during play" in run("book save --out book.pdf").err
    save, board = (run(f"convert {name} --to task") for name in ("save", "board"))
    assert [each["question"] for each in save.json] == [each["question"] for each in board.json]
    assert len(save.json) == result.fair
    for format in formats_of(Minesweeper).keys() - {"task"}:
        save, board = (run(f"convert {name} --to {format}") for name in ("save", "board"))
        assert (save.code, "NOT FAIR" in save.err) == (board.code, not result.fair)
        assert format in ("json", "mine") or save.data.replace(b"save", b"board") == board.data
        assert ("the moves" in save.err) == (format != "json")
    (record,) = run("convert save --to json").json
    assert (record["id"], record["fair"]) == (result.id, result.fair)
    assert Game.restore(json.dumps(record)).save() == game.save()


@pytest.fixture(scope="module")
def client():
    return TestClient(create_app())


@given(played=games())
def test_the_library_and_the_routes_do_too(client, played):
    result, game = played
    (saved,) = fairgen.parse(game.save())
    assert review(saved, game.moves, exact=True) == review(result, game.moves, exact=True)
    assert game.state != "playing" or fairgen.hint(saved) == game.hint()
    assert (Game(saved).view.numbers == UNKNOWN).all()
    with warnings.catch_warnings(record=True, action="always") as heard:
        assert fairgen.write(saved, "id").decode().strip() == result.id
    assert ("NOT FAIR" in str(heard[0].message)) != result.fair
    for route, more in ("check", {"exact": True}), ("review", {"moves": game.moves}), ("decode", {}):
        save, board = (
            client.post(f"/api/minesweeper/{route}", json={"input": each, **more}).json()
            for each in (game.save(), result.record())
        )
        shared = (save.keys() & board.keys()) - {"given"}
        assert [save[key] for key in shared] == [board[key] for key in shared]
        assert shared & {"verdict", "guesses", "fair"}
