"""A hint on the page never hides a mistake or a mark, and can be read."""

import pytest
from playwright.sync_api import expect

import fairgen
from fairgen.puzzles.minesweeper import Minesweeper
from fairgen.puzzles.queens import Queens
from fairgen.puzzles.sudoku import Sudoku
from tests.web.player import PICTURE, picture, started

LOOK = """cell => [cell.dataset.look, cell.textContent, getComputedStyle(cell, "::before").maskImage]"""


def hinted(player):
    player.press("Hint")
    expect(player.page.locator("[data-hint]").first).to_be_visible()
    return player.marked("[data-hint]")


@pytest.mark.parametrize("ask", [lambda player: player.press("Hint"), lambda player: player.keys("h")])
def test_a_mistake_comes_before_an_unfinished_hint(visit, ask):
    player = visit(PICTURE)
    hinted(player)
    player.cell(3, 2).click()
    ask(player)
    expect(player.message).to_contain_text("wrong")
    assert (player.marked(".mistake"), player.board()[0]) == ([(3, 2)], "??????")


def test_a_wrong_flag_comes_before_an_unfinished_hint(visit):
    player = started(visit)
    hinted(player)
    player.cell(1, 4).click(button="right")
    player.press("Hint")
    expect(player.message).to_contain_text("wrong")


def test_an_unfinished_hint_goes_on_and_counts_once(visit):
    player = visit(picture(["####"]))
    hinted(player)
    player.cell(0, 0).click()
    player.keys("h")
    expect(player.message).to_contain_text("with 1 hint.")


def test_the_same_hint_after_an_undo_counts_once(visit):
    player = visit(picture(["####"]))
    hinted(player)
    player.cell(0, 0).click()
    player.press("Undo")
    player.take_hints()
    expect(player.message).to_contain_text("with 1 hint.")


def test_a_cross_on_a_hinted_queen_shows_and_the_next_click_places_her(visit):
    result = fairgen.generate(Queens(5), seed=1)
    player = visit(result.id)
    while hinted(player) and not (queens := player.marked("[data-hint='1']")):
        player.press("Do it")
    cell = player.cell(*queens[0])
    cell.click()
    assert cell.evaluate(LOOK)[:2] == ["crossed", ""]
    assert player.marked(".awaited") == queens
    cell.click()
    assert (cell.text_content(), player.marked(".awaited")) == ("♛", [])


def test_paint_on_a_hinted_cross_shows(visit):
    player = visit(picture(["...", "#.#", "##."]))
    assert (0, 1) in hinted(player)
    for cell in (0, 1), (2, 0):
        player.cell(*cell).click()
    assert player.cell(0, 1).evaluate(LOOK) == player.cell(2, 0).evaluate(LOOK)


def test_a_flag_on_a_hinted_safe_cell_shows(visit):
    player = started(visit)
    player.cell(2, 4).click(button="right")
    safe, *_ = hinted(player)
    player.cell(*safe).click(button="right")
    assert player.cell(*safe).evaluate(LOOK) == player.cell(2, 4).evaluate(LOOK)


def test_a_note_or_another_digit_in_a_hinted_cell_shows(visit):
    result = fairgen.generate(Sudoku(givens=73), seed=1)
    player = visit(result.id)
    cell, *_ = hinted(player)
    other = str(result.board.solution[cell] % 9 + 1)
    player.keys("n", other, "n")
    assert (player.cell(*cell).text_content(), player.cell(*cell).get_attribute("data-notes")) == ("", other)
    player.keys(other)
    assert player.cell(*cell).text_content() == other


def test_a_hint_on_four_numbers_leaves_the_board_still_can_be_read_and_shows_its_two_sides(visit):
    result = fairgen.generate(Minesweeper(9, 9, 18), seed=1, min_level="chain")
    player = visit(result.id)
    player.mark_known(result.sampler.start, result.sampler.judge(result.board, "triple"))
    for width, height in (1280, 800), (900, 560), (360, 700), (320, 560), (740, 360):
        player.page.set_viewport_size({"width": width, "height": height})
        player.reload()
        check_the_hint_on_four_numbers(player)


def check_the_hint_on_four_numbers(player):
    before = player.page.get_by_role("grid").bounding_box()
    hinted(player)
    expect(player.message).to_contain_text("On one side, the 3 at (2, 5) and the 1 at (4, 4)")
    player.page.evaluate("new Promise(requestAnimationFrame)")
    assert player.page.get_by_role("grid").bounding_box() == before
    text = player.page.locator("#message").bounding_box()
    assert text["y"] >= before["y"] + before["height"] or text["x"] >= before["x"] + before["width"]

    while player.message.evaluate("text => text.scrollHeight - text.clientHeight - text.scrollTop") >= 4:
        player.page.get_by_role("button", name="Read on").click()
    expect(player.page.get_by_role("button", name="Read on")).to_be_hidden()
    rings = {
        cell: player.cell(*cell).evaluate("c => getComputedStyle(c).boxShadow")
        for cell in player.marked(".evidence")
    }
    assert rings[1, 4] == rings[3, 3] != rings[1, 3] == rings[2, 4]


def test_a_colour_hint_says_which_cells_take_which_colour(visit):
    player = visit(picture(["aaab.cc", ".a.b..c"], colours=3))
    assert hinted(player) == [(0, 1), (0, 2), (0, 5)]
    assert player.message.text_content().endswith("columns 2 and 3 are colour a; column 6 is colour c.")
    assert player.texts()[0] == ".aa..c."
