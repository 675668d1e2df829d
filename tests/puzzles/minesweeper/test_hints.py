"""What a hint says of numbers and mines is true of the board that the player sees."""

import re

import numpy as np
import pytest

import fairgen
from fairgen import UNKNOWN, Rng
from fairgen.puzzles.minesweeper import Game, Minesweeper

NUMBER = r"(\d) at \((\d+), (\d+)\)"
FORGETFUL = (
    "minesweeper.AQARWzMwLDE2LDk5LFs4LDE1XV0QHgEQJIMtAQdgMCFIAEoSYBAIqEEBIRoNBNqIABECACHQgEoAFCACBKAAkgEiAQEA"
    "wEgIABAU4AIDwAABEIAAAQD_4keS_A"
)


def assert_true(reason, view, flags):
    """Every figure in the sentences, counted again from the numbers and the flags. Returns how many."""
    covered = {tuple(cell) for cell in np.argwhere(view.numbers == UNKNOWN).tolist()} - flags

    def around(cell, cells):
        return {each for each in cells if max(abs(each[0] - cell[0]), abs(each[1] - cell[1])) == 1}

    def numbers(text):
        return [(int(row), int(column)) for _, row, column in re.findall(NUMBER, text)]

    def need(cell):
        return view.numbers[cell] - len(around(cell, flags))

    named, left = numbers(reason), view.mines - len(flags)
    claims = [(int(n), view.numbers[int(r), int(c)]) for n, r, c in re.findall(NUMBER, reason)]
    listed = rf"((?:[Tt]he {NUMBER}(?:, | and )?)+) (?:share no unknown cell, and )?(?:still )?needs? "
    for who, *_, needs in re.findall(rf"{listed}(\d(?: \+ \d)*)", reason):
        claims += zip(map(int, needs.split(" + ")), map(need, numbers(who)), strict=True)
    others = {
        r"(already has its mines|touches no mine)": lambda _: (0, need(named[0])),
        r"has just (\w+) cells? left": lambda n: (int(n.replace("one", "1")), len(around(named[0], covered))),
        r"(That satisfies the)": lambda _: (need(named[0]), need(named[1])),
        r"needs (\d) more": lambda n: (int(n), need(named[1]) - need(named[0])),
        r"hold at most (\d)": lambda n: (int(n), need(named[1])),
        r"(\d+) mines? (?:is|are) left": lambda n: (int(n), left),
        r"(Every mine has been found)": lambda _: (0, left),
        r"(As many mines remain)": lambda _: (len(covered), left),
    }
    claims += [claim(found) for pattern, claim in others.items() for found in re.findall(pattern, reason)]
    assert len(claims) > len(named), f"no need was found in: {reason}"
    assert [said for said, _ in claims] == [true for _, true in claims], reason
    return len(claims)


def follow_hints(puzzle):
    """The rules that it took."""
    game, rules = Game(puzzle, open_start=True), set()
    while hint := game.hint():
        assert_true(hint.reason, game.view, game.flags)
        assert (hint.mistake, "unproved" in hint.reason) == (False, False)
        rules.add(hint.rule)
        for cell, is_mine in hint.cells.items():
            game.play("flag" if is_mine else "open", cell)
    assert game.state == "won"
    return rules


def test_hints_remember_the_flags_that_a_dear_rule_proved():
    assert follow_hints(*fairgen.parse(FORGETFUL)) & {"regions", "triple", "chain"}


@pytest.mark.parametrize("level", ["endgame", "triple", "chain"])
def test_every_figure_in_every_hint_is_true(level):
    results = fairgen.generate_many(Minesweeper(14, 9, 26), 4, seed=1, min_level=level)
    assert Minesweeper.solver.levels[level][-1] in set().union(*map(follow_hints, results))


@pytest.mark.slow
@pytest.mark.parametrize("demand", [{"level": "chain"}, {"min_level": "chain"}], ids=str)
def test_it_is_true_over_200_expert_games(demand):
    results = fairgen.generate_many(Minesweeper.preset("expert"), 200, seed=1, **demand)
    assert set().union(*map(follow_hints, results)) >= {"pair", "regions", "triple", "chain"}


def test_a_hint_names_the_guessed_flags_that_it_does_not_count():
    rng, named = Rng(1), 0
    for result in fairgen.generate_many(Minesweeper(11, 8, 18), 12, seed=2, min_level="advanced"):
        game = Game(result, open_start=True)
        for cell in rng.shuffled(np.argwhere(result.board.solution).tolist())[:9]:
            game.flag(cell)
        while hint := game.hint():
            said, _, aside = hint.reason.partition(" This leaves out the unproved ")
            left_out = {(int(row), int(column)) for row, column in re.findall(r"\((\d+), (\d+)\)", aside)}
            assert left_out <= game.flags
            assert_true(said, game.view, game.flags - left_out)
            named += bool(aside)
            for cell, is_mine in hint.cells.items():
                game.play("flag" if is_mine else "open", cell)
    assert named


def test_each_sentence_of_a_safe_hint_counts_only_the_mines_that_were_told_before_it():
    chained = 0
    for result in fairgen.generate_many(Minesweeper(14, 9, 26), 6, seed=3, level="local"):
        game = Game(result, open_start=True)
        while hint := game.safe_hint():
            shown = [cell for cell in hint.evidence if game.view.numbers[cell] == UNKNOWN]
            told = set()
            for sentence in re.split(r"(?<=\.) (?=The \d at)", hint.reason):
                assert_true(sentence, game.view, told)
                _, row, column = map(int, re.findall(NUMBER, sentence)[-1])
                told |= {each for each in shown if max(abs(each[0] - row), abs(each[1] - column)) == 1}
                chained += sentence != hint.reason
            for cell in hint.cells:
                game.open(cell)
    assert chained


def test_a_safe_hint_says_that_it_does_not_count_flags():
    game = Game(fairgen.generate(Minesweeper(14, 9, 26), seed=3), open_start=True)
    hint = game.safe_hint()
    game.flag(next(cell for cell in hint.evidence if game.view.numbers[cell] == UNKNOWN))
    assert game.safe_hint().reason == f"Leave your flags out of this. {hint.reason}"
