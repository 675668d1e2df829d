import json
from dataclasses import replace
from datetime import date

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st
from pysat.formula import IDPool
from pysat.solvers import Minicard

import fairgen
from fairgen import UNKNOWN, Board, FallbackWarning, InputError, Puzzle, Rng
from fairgen.puzzles.minesweeper import Game, Minesweeper, review
from fairgen.puzzles.minesweeper.layout import SQUARE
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


@pytest.mark.parametrize("moves", [None, [None], [["open", 4, 4]], "open"])
def test_a_review_names_what_is_no_move(puzzle, moves):
    with pytest.raises(InputError, match="a move is"):
        review(puzzle, moves)


def test_a_fixed_board_warns_of_demands_that_nothing_will_meet(puzzle):
    with pytest.warns(UserWarning, match="played as it is"):
        Game(puzzle, bands={"3bv": (90, None)})


def test_a_save_made_today_keeps_its_day():
    saved = json.loads(Game(Minesweeper(), daily="today").save())
    assert abs(date.fromisoformat(saved["settings"]["daily"]) - date.today()).days <= 1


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


def test_a_game_can_begin_with_its_start_open(puzzle):
    game = Game(puzzle, open_start=True)
    assert np.array_equal(game.view.numbers, grid("0001? 0012? 111?? ?????", "012"))
    assert (game.state, review(puzzle, game.moves).guesses) == ("playing", ())
    sampler = Minesweeper(12, 7, 15, (6, 0))
    assert Game(sampler, seed=1, open_start=True).puzzle.board == fairgen.generate(sampler, seed=1).board


def as_seen(game):
    return game.state, game.view.numbers.tolist(), game.flags, game.moves, game.start


@given(st.integers(0, 2**32))
def test_a_game_that_is_saved_and_restored_before_every_move_plays_the_same(key):
    settings = {
        "daily": date(2027, 1, 1),
        "index": np.int64(key),
        "bands": {"pair": (1, None)},
        "strict": True,
    }
    rng, games = Rng(key), [Game(Minesweeper(9, 6, 10), **settings) for _ in range(2)]
    for _ in range(8):
        games[1] = Game.restore(games[1].save())
        assert as_seen(games[0]) == as_seen(games[1])
        move = ("flag", "open", "chord")[rng.below(3)], (rng.below(6), rng.below(9))
        assert games[0].play(*move) == games[1].play(*move)
    assert games[0].save() == games[1].save()


def test_a_save_is_a_record_and_keeps_what_was_said_of_its_board(puzzle):
    (needs_triple,) = fairgen.parse("9x9:8,5,m6f204b9b4cb2603e464b0")
    text = Game(replace(needs_triple, credits={"title": "Tricky"}), open_start=True).save()
    for saved in text, f"\ufeff{text}\r\n", text.encode("utf-16"), json.dumps(json.loads(text), indent=2):
        restored = Game.restore(saved).puzzle
        assert (restored.board, restored.level, restored.credits) == (
            needs_triple.board,
            None,
            {"title": "Tricky"},
        )
    assert fairgen.check(*fairgen.parse(text)).needs == "triple"
    with pytest.warns(FallbackWarning):
        text = Game(Puzzle(Foggy(5, 4, 3, (0, 0)), puzzle.board)).save()
    with pytest.warns(FallbackWarning):
        assert type(Game.restore(text, Foggy).puzzle.sampler) is Foggy


@pytest.mark.parametrize("begun", [False, True])
def test_a_damaged_save_raises_nothing_but_an_input_error(begun):
    data = json.loads(Game(Minesweeper(6, 5, 4), seed=1, level="local", open_start=begun).save())
    odd = [None, True, -1, 1.5, "x", [], [[]], [["open", 3]], [["dig", [0, 0]]], {}, {"x": 1}]
    damaged = [data | {key: value} for key in data for value in odd]
    names = "seed", "index", "daily", "level", "bands", "method", "mix", "attempts", "timeout", "min_level"
    damaged += [data | {"settings": {name: value}} for name in names for value in odd]
    refused = 0
    for text in "", "[" * 10**5, "3", *map(json.dumps, damaged):
        try:
            Game.restore(text).open((0, 0))
        except InputError:
            refused += 1
    assert refused > len(damaged) // 2


@pytest.mark.parametrize("level", ["local", "standard", "advanced", "endgame", "triple", "chain"])
def test_safe_hints_alone_win_with_no_flag_and_each_proves_the_mines_that_it_needs(level):
    for result in fairgen.generate_many(Minesweeper(14, 9, 26), 4, seed=1, min_level=level):
        game = Game(result)
        while hint := game.safe_hint():
            assert set(hint.cells.values()) == {0}
            if hint.rule != "start" and "Count the mines" not in hint.reason:
                assert follows_from_its_numbers(hint, game.view.numbers)
            assert all(game.view.numbers[cell] == UNKNOWN for cell in hint.cells)
            for cell in hint.cells:
                game.open(cell)
        assert (game.state, game.flags) == ("won", frozenset())


def follows_from_its_numbers(hint, shown):
    """By a SAT solver that is told nothing but the highlighted numbers."""
    variables = IDPool()
    with Minicard() as solver:
        for cell in (cell for cell in hint.evidence if shown[cell] != UNKNOWN):
            near = [variables.id(each) for each in SQUARE.around(cell, shown.shape) if shown[each] == UNKNOWN]
            solver.add_atmost(near, int(shown[cell]))
            solver.add_atmost([-each for each in near], len(near) - int(shown[cell]))
        return not any(solver.solve([variables.id(cell)]) for cell in hint.cells)


def test_a_safe_hint_points_out_a_flag_that_is_in_its_way(puzzle):
    game = Game(puzzle, open_start=True)
    cell, *_ = game.safe_hint().cells
    game.flag(cell)
    assert (game.safe_hint().mistake, game.safe_hint().cells) == (True, {cell: 0})


def test_a_kinds_name_will_do_for_its_sampler():
    games = Game("minesweeper", preset="expert", seed=1), Game(Minesweeper.preset("expert"), seed=1)
    assert games[0].open((3, 4)) == games[1].open((3, 4))
    assert games[0].save() == games[1].save()
