import numpy as np
import pytest

import fairgen
from fairgen import UNKNOWN, Board, FallbackWarning, InputError, Puzzle
from fairgen.puzzles.minesweeper import Game, Minesweeper, review
from tests.support import grid


@pytest.fixture
def puzzle():
    """From the start it shows   0001?   0012?   111??   ?????"""
    solution = grid("....* ..... ...*. *....", ".*")
    return Puzzle(Minesweeper(5, 4, 3, (0, 0)), Board(solution, grid("x.... ..... ..... .....", ".x")))


def test_nothing_is_generated_until_the_first_click():
    game = Game(Minesweeper(12, 7, 15), seed="first")
    game.flag((6, 11))
    game.chord((1, 1))
    assert (game.state, game.puzzle, game.hint()) == ("ready", None, None)
    assert (game.view.numbers == UNKNOWN).all()
    game.open((0, 3))
    assert game.puzzle.board == fairgen.generate(Minesweeper(12, 7, 15, (0, 3)), seed="first").board


def test_the_view_holds_only_the_open_cells(puzzle):
    game = Game(puzzle)
    assert game.start == (0, 0)
    assert (game.view.numbers == UNKNOWN).all()
    assert len(game.open((0, 0))) == 11
    assert np.array_equal(game.view.numbers, grid("0001? 0012? 111?? ?????", "012"))
    game.open((3, 0))
    assert game.state == "lost"
    assert game.open((3, 1)) == []
    assert np.array_equal(game.view.numbers, grid("0001? 0012? 111?? ?????", "012"))


def test_a_flag_guards_its_cell_until_it_is_taken_off(puzzle):
    game = Game(puzzle)
    game.flag((3, 0))
    game.open((3, 0))
    assert (game.state, game.flags) == ("ready", {(3, 0)})
    game.flag((3, 0))
    game.open((3, 0))
    assert game.state == "lost"


def test_a_chord_needs_its_flags_and_trusts_them(puzzle):
    game = Game(puzzle)
    game.open((0, 0))
    assert game.chord((2, 2)) == []
    game.flag((2, 3))
    assert game.chord((2, 2)) == [(3, 1), (3, 2), (3, 3)]
    game.flag((1, 4))
    game.chord((0, 3))
    assert game.state == "lost"


def test_hints_alone_win_expert_with_no_guess():
    game = Game(Minesweeper.preset("expert"), seed="hints")
    game.open((15, 0))
    while hint := game.hint():
        for cell, mine in hint.cells.items():
            game.play("flag" if mine else "open", cell)
    verdict = review(game.puzzle, game.moves)
    assert (game.state, verdict.won, verdict.guesses, verdict.safe) == ("won", True, (), None)


def test_the_first_hint_on_a_fixed_board_is_its_start(puzzle):
    assert Game(puzzle).hint().cells == {(0, 0): 0}


def test_a_review_finds_lucky_guesses_and_what_was_safe_instead(puzzle):
    moves = [("open", (3, 4)), ("open", (0, 0)), ("open", (3, 2)), ("flag", (3, 1)), ("open", (2, 3))]
    verdict = review(puzzle, moves)
    assert (verdict.state, verdict.guesses) == ("lost", (0, 4))
    assert verdict.safe in {(3, 3), (2, 4)}
    assert review(puzzle, moves[:2]).state == "playing"


@pytest.mark.parametrize(
    ("move", "message"), [(("dig", (0, 0)), "one of open"), (("open", (4, 0)), "off the")]
)
def test_a_bad_move_is_refused(puzzle, move, message):
    with pytest.raises(InputError, match=message):
        review(puzzle, [move])


def test_a_bad_setting_fails_before_the_first_click():
    with pytest.raises(InputError, match="level"):
        Game(Minesweeper(), level="heroic")


def test_a_game_takes_every_setting_of_generate():
    game = Game(Minesweeper(12, 7, 15), daily="2027-01-01", index=2, jobs=2)
    game.open((0, 3))
    assert (
        game.puzzle.board
        == fairgen.generate(Minesweeper(12, 7, 15, (0, 3)), daily="2027-01-01", index=2).board
    )
    with pytest.raises(InputError, match="YYYY-MM-DD"):
        Game(Minesweeper(), daily="soon")


class Foggy(Minesweeper):
    """The numbers of the second column stay hidden, zeros too."""

    def clues(self, board, known):
        view = super().clues(board, known)
        view.numbers[:, 1] = UNKNOWN
        return view


def test_a_game_shows_and_spreads_only_what_a_subclass_calls_its_clues(puzzle):
    foggy = Puzzle(Foggy(5, 4, 3, (0, 0)), puzzle.board)
    with pytest.warns(FallbackWarning, match="not fair"):
        game = Game(foggy)
    assert len(game.open((0, 0))) == 6
    assert np.array_equal(game.view.numbers, grid("0???? 0???? 1???? ?????", "012"))
    assert np.array_equal(foggy.first_view().known, grid("..??? ..??? ..??? ?????", "."))
    game.flag((3, 0))
    assert game.chord((2, 1)) == []
