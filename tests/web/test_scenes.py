"""Plugins on the page, which knows them only by their scenes."""

import numpy as np
from playwright.sync_api import expect

import fairgen
from examples.tango.fairgen_tango import Tango
from fairgen.puzzles.queens import Queens
from fairgen.puzzles.sudoku import Sudoku
from fairgen.storage.ids import encode_id
from tests.releases.v1_1.sudoku import Sudoku as Example
from tests.web.player import FIELD, OPENED, SAFE_AT_FIRST
from tests.web.plugins import MARKUP, Caged, Doubled, Shading, Uncovering

SUDOKU = fairgen.generate(Sudoku(givens=73), seed=1)


def blanks(result):
    return [
        (tuple(cell), int(result.board.solution[*cell])) for cell in np.argwhere(~result.board.given).tolist()
    ]


def test_sudoku_is_solved_by_keys_and_by_the_pad(visit):
    player = visit(SUDOKU.id)
    expect(player.message).to_contain_text("holds each digit from 1 to 9")
    expect(player.page.get_by_role("gridcell")).to_have_count(81)
    before = player.texts()
    player.cell(*np.argwhere(SUDOKU.board.given)[0]).click()
    player.keys("1", "Delete")
    assert player.texts() == before
    for number, (cell, digit) in enumerate(blanks(SUDOKU)):
        player.cell(*cell).click()
        player.keys(str(digit)) if number % 2 else player.press(str(digit))
    expect(player.message).to_contain_text("with no hints")
    assert player.texts() == SUDOKU.record()["solution"]


def test_notes_a_wrong_digit_its_hint_and_undo_survive_a_reload(visit):
    player, ((cell, digit), *_) = visit(SUDOKU.id), blanks(SUDOKU)
    wrong = str(digit % 9 + 1)
    player.cell(*cell).click()
    player.keys("n", "7", "2", "5", "5", "n", wrong, "h")
    expect(player.message).to_contain_text("This mark is wrong")
    assert player.marked(".mistake") == [cell]
    expect(player.cell(*cell)).to_have_text(wrong)
    player.reload()
    player.press("Undo")
    expect(player.cell(*cell)).to_have_attribute("data-notes", "2 7")
    expect(player.cell(*cell)).to_have_text("")


def test_a_hint_of_several_steps_shows_the_evidence_of_them_all(visit):
    result = fairgen.generate(Sudoku(), seed=1)
    found, player = fairgen.hint(result), visit(result.id)
    evidence = {cell for step in found.steps for cell in step.evidence}
    assert evidence > set(found.evidence)
    expect(player.page.get_by_role("gridcell")).to_have_count(81)
    player.keys("h")
    expect(player.page.locator(".cell.evidence")).to_have_count(len(evidence))


def test_a_game_of_the_old_example_sudoku_goes_on_in_the_built_in(visit):
    old = fairgen.generate(Example(givens=78), seed=1)
    first, *rest = blanks(old)
    player = visit(old.id)
    player.cell(*first[0]).click()
    player.keys(str(first[1]))
    as_the_example_saved_it = """(record) => {
        const key = Object.keys(localStorage).find((key) => JSON.parse(localStorage[key])?.moves?.length);
        const saved = JSON.parse(localStorage[key]);
        localStorage[key.replace(saved.record.id, record.id)] = JSON.stringify({ ...saved, record });
    }"""
    player.page.evaluate(as_the_example_saved_it, old.record())
    player = visit(old.id, beside=player)
    expect(player.cell(*first[0])).to_have_text(str(first[1]))
    player.keys("h")
    expect(player.message).to_contain_text(", so row ")
    for cell, digit in rest:
        player.cell(*cell).click()
        player.keys(str(digit))
    expect(player.message).to_contain_text("1 hint")


def test_the_levels_are_listed_under_their_grades(visit):
    groups = visit(SUDOKU.id).page.locator("select[name=level] optgroup")
    sizes = dict(groups.evaluate_all("all => all.map((each) => [each.label, each.children.length])"))
    assert sizes == {"Easy": 1, "Medium": 1, "Hard": 2, "Expert": 5}


def test_queens_is_won_by_a_finger_that_places_only_the_queens(visit):
    result = fairgen.generate(Queens(5), seed=1)
    player = visit(result.id, phone=True)
    expect(player.cell(0, 0)).to_have_css("background-color", "rgb(255, 217, 176)")
    player.cell(*np.argwhere(result.board.solution == 0)[0]).tap()
    assert len(player.marked("[data-look=crossed]")) == 1
    for cell in np.argwhere(result.board.solution).tolist():
        player.cell(*cell).tap()
        player.page.get_by_role("button", name="queen").tap()
    expect(player.message).to_contain_text("Solved")
    assert player.texts() == [row.replace("Q", "♛") for row in result.record()["solution"]]


def test_tango_is_chosen_with_its_own_options_and_won_by_hints(visit):
    player = visit()
    expect(player.page.get_by_role("radio", name="Regions")).to_have_count(0)  # it has no scene
    player.turn_to("Tango")
    player.page.get_by_label("Width").fill("6")
    player.page.get_by_label("Height").fill("4")
    with player.page.expect_response("**/generate") as response:
        player.press("New game")
    expect(player.page.locator("#subtitle")).to_have_text("6 \u00d7 4 · easy logic")
    (puzzle,) = fairgen.parse(response.value.json(), Tango)
    expect(player.page.locator(".overlay text")).to_have_text([*puzzle.first_view().clues.values()])
    player.take_hints()
    assert player.texts() == ["".join("○●"[value] for value in row) for row in puzzle.board.solution]


def test_a_plugin_with_shaded_cells_is_played_as_a_nonogram_is(visit):
    player = visit(encode_id(Shading(3, 2), fairgen.Board([[1, 0, 1], [1, 1, 0]])))
    expect(player.cell(0, 0)).to_have_accessible_description("Row clue 1, 1 Column clue 2")
    player.drag((0, 0), (0, 2), button="right")
    player.drag((1, 0), (1, 1))
    assert player.board() == ["...", "##?"]
    expect(player.page.locator("#rows-1 .finished")).to_have_count(1)
    for cell in (0, 0), (0, 2):
        player.cell(*cell).click()
    expect(player.message).to_contain_text("Solved")


def test_clicks_take_a_cell_through_its_few_values_and_right_clicks_back(visit):
    player = visit(fairgen.generate(Queens(5), seed=1).id)
    for button, looks in ("left", ("crossed", "plain", "blank")), ("right", ("plain", "crossed", "blank")):
        for look in looks:
            player.cell(0, 0).click(button=button)
            expect(player.cell(0, 0)).to_have_attribute("data-look", look)


def test_play_uncovers_a_plugins_clues_and_a_wrong_opening_loses(visit):
    (puzzle,) = fairgen.parse(FIELD)
    player = visit(encode_id(Uncovering(6, 5, 2, (4, 0)), puzzle.board))
    assert player.texts() == [row.replace("0", ".").replace("?", ".") for row in OPENED]
    player.cell(1, 4).click()
    player.press("safe")
    expect(player.cell(1, 4)).to_have_text("2")
    player.cell(0, 4).click()
    player.press("safe")
    expect(player.message).to_contain_text("That was wrong")
    player.press("Try again")
    for cell in SAFE_AT_FIRST:
        player.cell(*cell).click()
        player.keys("1")
    expect(player.message).to_contain_text("Solved")


def test_a_plugins_text_stays_text_and_marks_show_even_if_it_cannot_draw_them(visit):
    board = fairgen.Board(SUDOKU.board.solution, np.arange(81).reshape(9, 9) > 2)
    player = visit(encode_id(Caged(), board))
    expect(player.message).to_have_text(MARKUP)
    expect(player.page.locator("#rows-0")).to_have_text("<img")
    expect(player.cell(0, 0)).to_have_attribute("data-corner", "12")
    player.cell(0, 0).click()
    with player.page.expect_response("**/scene") as response:
        player.keys(str(board.solution[0, 8]))
    assert response.value.json() == {"scene": None}
    expect(player.cell(0, 0)).to_have_text(str(board.solution[0, 8]))


def test_a_scene_of_another_size_is_refused_with_the_reason(visit):
    player = visit()
    player.page.goto(f"{player.page.url}#{encode_id(Doubled(2, 1), fairgen.Board([[1, 1]]))}")
    expect(player.message).to_contain_text("does not draw one square for each cell")
    player.forgive("400")
