"""How objects show themselves, and the short ways to them."""

import importlib
import re
from dataclasses import is_dataclass
from xml.etree import ElementTree

import numpy as np
import pytest

import fairgen
from fairgen import Board, InputError, Puzzle, Source, constraints
from fairgen.puzzles.minesweeper import Game, Minesweeper, review
from fairgen.puzzles.nonogram import Nonogram, picture
from fairgen.puzzles.sudoku import Sudoku
from tests.support import python, quietly
from tests.tasks.samples import SAMPLERS

MODULES = ["fairgen", "fairgen.kit", "fairgen.constraints"]
MODULES += {kind.__module__.removesuffix(".sampler") for kind in map(type, SAMPLERS.values())}
MODULES = [name for name in MODULES if name.count(".") < 3]


def words(svg):
    return " ".join(each.text for each in ElementTree.fromstring(svg).iter() if each.tag.endswith("text"))


def one_of_each(tmp_path):
    from PIL import Image

    results = [fairgen.generate(each, seed=1) for each in SAMPLERS.values()]
    expert = fairgen.generate("minesweeper", preset="expert", seed=1)
    cells, game = [*np.ndindex(30, 30)], Game(expert, open_start=True)
    for result in [*results, expert]:
        seen, sampler = result.puzzle.first_view(), result.sampler
        yield from (result, result.puzzle, result.board, sampler, sampler.solver, seen)
        yield from [seen.clues] * (
            not isinstance(seen.clues, np.ndarray | tuple | int) or sampler.name == "queens"
        )
        yield from (fairgen.check(result, exact=True), fairgen.hint(result), fairgen.explain(result))
        yield from (*fairgen.explain(result).steps, sampler.scene(seen.clues, seen.known), *sampler.formats())
    Image.fromarray(np.tri(20, dtype=bool)).save(tmp_path / "stairs.png")
    yield from (
        game,
        game.view,
        review(expert, [("open", expert.sampler.start)]),
        picture(tmp_path / "stairs.png"),
    )
    yield from (
        fairgen.calibrate(Minesweeper(), samples=10),
        Nonogram().dial(),
        *fairgen.cover(Minesweeper(5, 4, 2)),
    )
    yield from (fairgen.write_pack(tmp_path / "pack", Nonogram(), 1), Source("name", b"#." * 999))
    yield from (
        fairgen.Deduction(dict.fromkeys(cells, 1), "So. " * 99),
        fairgen.Square("1"),
        constraints.Suppose(2),
    )
    yield from (constraints.Count(cells, 1, exactly=1), constraints.Number(cells, 1, at=(0, 0)))
    yield from (
        constraints.Distinct(cells),
        constraints.Table(cells, [[1] * 900]),
        constraints.Groups(np.eye(30), 1),
    )
    yield from (form(dict.fromkeys(cells, (0, 1))) for form in (constraints.Loop, constraints.Connected))


@pytest.mark.compiled
def test_every_public_class_has_a_short_repr_with_no_grid_or_id_in_it(tmp_path):
    things = [*one_of_each(tmp_path)]
    for text in map(repr, things):
        assert len(text) <= 140
        assert not re.search(r"\n|array|\[\[|\.AQ", text)
    public = {getattr(each, name) for each in map(importlib.import_module, MODULES) for name in each.__all__}
    unseen = [
        each for each in public if is_dataclass(each) and not any(isinstance(one, each) for one in things)
    ]
    assert unseen == []


def test_a_repr_says_what_falls_short_and_keeps_text_as_text():
    assert repr(fairgen.generate("minesweeper", preset="expert", seed="demo")) == (
        "<Result: 30x16 minesweeper, fair at level standard, seed 'demo'>"
    )
    assert "NOT FAIR" in repr(quietly(Minesweeper(9, 9, 40), seed=1, attempts=1))
    assert "\x1b" not in repr(Source("\x1b[2J", b""))


def test_results_puzzles_and_reports_are_pictures_of_what_a_player_sees():
    result = fairgen.generate(Sudoku(size=6), seed=1)
    assert result._repr_svg_() == result.puzzle._repr_svg_() == fairgen.render.to_svg(result)
    said = words(fairgen.check(result)._repr_svg_())
    assert said.startswith(words(result._repr_svg_()))
    assert said.endswith(f"Fair at level chain. It needs {result.needs}.")
    unfair = Puzzle(Nonogram(2, 2), Board(np.eye(2)), credits={"author": "<script>"})
    assert "NOT FAIR" in words(unfair._repr_svg_())
    assert "<script>" in words(unfair._repr_svg_())
    assert "NOT FAIR" in words(fairgen.check(unfair)._repr_svg_())


def test_a_games_picture_is_the_same_wherever_the_covered_mines_lie():
    def pictures(mine):
        solution = np.zeros((3, 7), np.int8)
        solution[:, 3] = solution[mine] = 1
        with pytest.warns(fairgen.FallbackWarning):
            game = Game(
                Puzzle(Minesweeper(7, 3, 4, (0, 0)), Board(solution, np.arange(21).reshape(3, 7) == 0))
            )
        before = game._repr_svg_(), game.hint()._repr_svg_()
        game.open((0, 0))
        game.flag((0, 3))
        return *before, game._repr_svg_(), game.hint()._repr_svg_(), repr(game)

    assert (shown := pictures((0, 6))) == pictures((2, 5))
    assert len({*shown}) == 5
    assert "\N{BLACK FLAG}" in words(shown[2])
    assert "ready" in words(Game(Minesweeper())._repr_svg_())


def test_a_hint_shows_its_reason_under_the_players_marks():
    result = fairgen.generate(Sudoku(size=4), seed=1)
    first = fairgen.hint(result)
    marks = result.board.known()
    for cell, value in first.cells.items():
        marks[cell] = value
    second = fairgen.hint(result, marks)
    digits, _, rest = words(second._repr_svg_()).partition(second.reason)
    assert (digits.split(), rest) == (
        [str(n) for n in marks.flat if n > 0],
        " Rows and columns count from 0.",
    )
    assert fairgen.Hint({}, "Made by hand.")._repr_svg_() is None


def test_a_calibration_is_the_commands_table(run):
    html = fairgen.calibrate("minesweeper", samples=500)._repr_html_()
    cells = [each.text for each in ElementTree.fromstring(f"<div>{html}</div>").iter() if each.text]
    printed = run("calibrate minesweeper --samples 500").out
    assert len(cells) == 11
    assert all(cell in printed for cell in cells[:-1])


@pytest.mark.parametrize("name", ["minesweeper", "slitherlink"])
def test_to_text_is_what_the_commands_print(run, name):
    result = fairgen.generate(name, width=5, height=4, seed=1)
    line = f"generate {name} --width 5 --height 4 --seed 1"
    assert run(line).out == f"{fairgen.to_text(result)}\n"
    assert run(f"{line} --solution").out == f"{fairgen.to_text(result, solution=True)}\n"
    assert run(f"convert {result.id} --to text").out == f"{fairgen.to_text(*fairgen.read(result.id))}\n"


def test_a_name_stands_for_a_kind():
    assert fairgen.generate("nonogram", seed=1) == fairgen.generate(Nonogram(), seed=1)
    named = fairgen.generate("nonogram", preset="tiny", width=7, level="overlap", seed=1)
    assert named == fairgen.generate(Nonogram.preset("tiny", width=7), level="overlap", seed=1)
    assert [fairgen.parse("#.\n..", name)[0].sampler.name for name in ("nonogram", ["minesweeper"])] == [
        "nonogram",
        "minesweeper",
    ]
    for call, cause in (
        (lambda: fairgen.generate("sodoku"), "the installed ones are"),
        (lambda: fairgen.parse("#", "sodoku"), "the installed ones are"),
        (lambda: fairgen.generate("sudoku", width=4), "givens, size; got 'width'"),
        (lambda: fairgen.generate("nonogram", preset="vast"), "preset must be one of"),
    ):
        with pytest.raises(InputError, match=cause):
            call()


def test_render_is_loaded_only_when_it_is_used():
    loaded = "print(any(name.startswith(('fairgen.render', 'rich')) for name in sys.modules))"
    code = f"import sys; from fairgen import *; import fairgen; {loaded}; fairgen.render.to_svg; {loaded}"
    assert python(code).split() == ["False", "True"]
    assert not hasattr(fairgen, "rendre")


def test_the_declared_solver_is_loaded_only_for_a_variant_of_minesweeper():
    loaded = "print('fairgen.constraints' in sys.modules)"
    code = f"import sys; from fairgen.puzzles import minesweeper as m; {loaded}; m.HexMinesweeper; {loaded}"
    assert python(code).split() == ["False", "True"]
