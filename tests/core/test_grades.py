from itertools import product

import numpy as np
import pytest

import fairgen
from fairgen import UNKNOWN, Board, InputError, PluginError, WeakSolver
from fairgen.core.grades import grades_of
from fairgen.puzzles.minesweeper import Game, Minesweeper
from fairgen.puzzles.nonogram import ColourNonogram, Nonogram
from fairgen.puzzles.sudoku import Sudoku
from tests.toys import Latin

SPANS = {
    Minesweeper: {
        "easy": (None, "basic"),
        "medium": ("local", "standard"),
        "hard": ("advanced", "endgame"),
        "expert": ("triple", "chain"),
    },
    Nonogram: {"easy": (None, "overlap"), "medium": ("line", "line"), "hard": ("probe", "probe")},
    ColourNonogram: {"easy": (None, "line"), "hard": ("probe", "probe")},
    Sudoku: {
        "easy": (None, "naked"),
        "medium": ("hidden", "hidden"),
        "hard": ("pair", "pointing"),
        "expert": ("x-wing", "chain"),
    },
}


def solver(levels, **more):
    return type("Solver", (WeakSolver,), {"levels": dict.fromkeys(levels, ()), "deduce": None, **more})()


@pytest.mark.parametrize("kind", SPANS)
def test_the_built_in_grades(kind):
    assert grades_of(kind.solver) == SPANS[kind]


@pytest.mark.compiled
@pytest.mark.parametrize(
    "sampler", [Minesweeper(16, 12, 36), Nonogram(12, 9), ColourNonogram(9, 7), Sudoku(size=6)]
)
def test_a_grade_is_its_pair_of_levels(sampler):
    levels = list(sampler.solver.levels)
    for grade, (least, most) in SPANS[type(sampler)].items():
        result = fairgen.generate(sampler, seed=1, grade=grade)
        assert result.record() == fairgen.generate(sampler, seed=1, min_level=least, level=most).record()
        assert levels.index(least or levels[0]) <= levels.index(result.needs) <= levels.index(most)


@pytest.mark.parametrize(
    ("levels", "tops"),
    [
        ("a", {"easy": "a"}),
        ("ab", {"easy": "a", "hard": "b"}),
        ("abc", {"easy": "a", "medium": "b", "hard": "c"}),
        ("abcdef", {"easy": "a", "medium": "c", "hard": "d", "expert": "f"}),
        (["easy", "medium"], {"easy": "easy", "medium": "medium"}),
    ],
)
def test_by_default_the_grades_are_spread_over_the_levels(levels, tops):
    assert {word: span.level for word, span in grades_of(solver(levels)).items()} == tops


def test_a_plugin_names_its_own_and_a_slip_is_refused():
    assert grades_of(solver("abc", grades={"easy": "b", "expert": "c"})) == {
        "easy": (None, "b"),
        "expert": ("c", "c"),
    }
    for grades in {"simple": "a"}, {"easy": "d"}, {"easy": "b", "hard": "a"}:
        with pytest.raises(PluginError, match="grades must give"):
            solver("abc", grades=grades)
    assert fairgen.generate(Latin(), seed=1, grade="hard").needs == "only"


@pytest.mark.parametrize(
    ("sampler", "settings", "cause"),
    [
        (Nonogram(), {"grade": "expert"}, "no nonogram is expert: choose easy, medium or hard"),
        (Nonogram(4, 4), {"grade": "medium"}, "no nonogram of this size is medium: choose easy or hard"),
        (ColourNonogram(9, 1), {"grade": "hard"}, "of this size is hard: choose easy"),
        (Minesweeper(5, 3, 1), {"grade": "expert"}, "no minesweeper of this size is expert"),
        (Sudoku(), {"grade": "fiendish"}, "grade must be one of easy, medium, hard, expert"),
        (Sudoku(), {"grade": "hard", "level": "chain"}, "give either"),
    ],
)
def test_what_cannot_be_reached_is_refused_at_once(sampler, settings, cause):
    with pytest.raises(InputError, match=cause):
        fairgen.generate(sampler, **settings)


@pytest.mark.compiled
@pytest.mark.parametrize(("width", "height"), [(9, 1), (3, 3), (4, 2), (4, 3), (6, 2), (7, 2), (3, 5)])
def test_a_small_nonogram_offers_just_the_levels_that_some_picture_needs(width, height):
    sampler = Nonogram(width, height)
    boards = (Board(np.reshape(cells, (height, width))) for cells in product((0, 1), repeat=width * height))
    needed = {
        sampler.lowest_level(each, "probe") for each in boards if UNKNOWN not in sampler.judge(each, "probe")
    }
    assert needed == {*filter(sampler.can_need, sampler.solver.levels)}


def test_commands_and_games_take_a_grade(run):
    (record,) = run("generate minesweeper --grade medium --seed 1 --format json").json
    assert (record["level"], record["request"]["min_level"]) == ("standard", "local")
    assert (
        run("calibrate nonogram --grade medium --samples 20 --jobs 1 --format json").json[0]["min_level"]
        == "line"
    )
    assert "grades   easy, hard" in run("list").out
    game = Game.restore(Game(Minesweeper(), seed=1, grade="medium").save())
    game.open((4, 4))
    assert fairgen.check(game.puzzle).needs in ("local", "standard")
