"""The controls that a puzzle gets from its values and constraints, and choosing a board."""

import numpy as np
import pytest
from playwright.sync_api import expect

import fairgen
from fairgen.puzzles.queens import Queens
from fairgen.puzzles.sudoku import Sudoku
from tests.constraints.declared import Slither
from tests.web.player import PICTURE, picture

QUEENS = fairgen.generate(Queens(5), seed=1).id
SUDOKU = fairgen.generate(Sudoku(size=6), seed=1)
BLANKS = [*map(tuple, np.argwhere(~SUDOKU.board.given).tolist())]


@pytest.mark.parametrize("pick", ["swatch", "same swatch", "key", "clue"])
def test_picking_a_colour_in_cross_mode_paints(visit, pick):
    player = visit(picture(["aab", ".bb"], colours=2))
    player.page.get_by_role("radio", name="Cross").check()
    {
        "swatch": player.page.get_by_role("radio", name="Colour b").click,
        "same swatch": player.page.get_by_role("radio", name="Colour a").click,
        "key": lambda: player.keys("2"),
        "clue": player.page.locator("#rows-1 span").click,
    }[pick]()
    player.cell(0, 0).click()
    assert player.texts()[0] == ("a.." if pick == "same swatch" else "b..")


def test_a_drag_crosses_out_around_a_queen_and_another_takes_the_crosses_off(visit):
    player = visit(QUEENS)
    expect(player.page.get_by_label("Left to place")).to_have_text("5")
    player.cell(1, 2).click(button="right")
    player.drag((1, 0), (1, 4))
    assert (player.board()[1], player.texts()[1]) == ("..n..", "..♛..")
    expect(player.page.get_by_label("Left to place")).to_have_text("4")
    player.drag((1, 4), (1, 1))
    assert player.board()[1] == ".?n??"
    player.press("Undo")
    assert player.board()[1] == "..n.."


@pytest.mark.parametrize(("link", "name"), [(QUEENS, "queen"), (SUDOKU.id, "4")], ids=["queens", "sudoku"])
def test_the_pad_writes_only_in_a_cell_that_is_visibly_chosen(visit, link, name):
    player = visit(link, phone=True)
    expect(player.page.get_by_role("button", name=name, exact=True)).to_be_disabled()
    player.cell(*BLANKS[0]).tap()
    player.page.get_by_role("button", name=name, exact=True).tap()
    expect(player.cell(*BLANKS[0])).to_have_css("outline-style", "solid")
    assert player.cell(*BLANKS[0]).text_content() in ("♛", "4")


def test_the_pad_first_brings_its_cell_back_into_view_and_letters_stand_for_large_numbers(visit):
    result = fairgen.generate(Sudoku(size=16, givens=200), seed=1)
    player, (cell, *_) = visit(result.id, phone=True), np.argwhere(~result.board.given).tolist()
    player.cell(*cell).tap()
    player.keys("c")
    expect(player.cell(*cell)).to_have_text("12")
    player.press("Larger cells")
    player.page.evaluate("document.getElementById('stage').scrollTo(999, 999)")
    expect(player.cell(*cell)).not_to_be_in_viewport()
    player.press("7")
    expect(player.cell(*cell)).to_be_in_viewport()
    expect(player.cell(*cell)).to_have_text("12")
    player.press("7")
    expect(player.cell(*cell)).to_have_text("7")


def test_a_note_keeps_its_place_whatever_others_there_are(visit):
    player = visit(SUDOKU.id)
    player.cell(*BLANKS[0]).click()
    player.keys("n", "5")
    alone = player.page.locator("[data-note='5']").bounding_box()
    player.keys("1", "2")
    one, two, five = (player.page.locator(f"[data-note='{note}']").bounding_box() for note in "125")
    assert five == alone
    assert (one["x"] < two["x"] == five["x"], one["y"] == two["y"] < five["y"]) == (True, True)


def test_the_chosen_cells_units_and_like_digits_are_lit(visit):
    player, known = visit(SUDOKU.id), SUDOKU.puzzle.first_view().known
    row, column = chosen = tuple(np.argwhere(SUDOKU.board.given)[0].tolist())
    player.cell(*chosen).click()
    peers = {
        (r, c)
        for r, c in np.ndindex(6, 6)
        if r == row or c == column or (r // 2, c // 3) == (row // 2, column // 3)
    }
    assert {*player.marked("[data-lit=peer]")} == peers - {chosen}
    assert {*player.marked("[data-lit=like]")} == {*zip(*np.nonzero(known == known[chosen]), strict=True)} - {
        chosen
    }


def test_a_digit_that_is_there_twice_is_marked_and_each_digit_counts_what_is_left(visit):
    player, known = visit(SUDOKU.id), SUDOKU.puzzle.first_view().known
    given, blank = next((g, b) for b in BLANKS for g in np.ndindex(6, 6) if g[0] == b[0] and known[g] > 0)
    digit, left = str(known[given]), 6 - int((known == known[given]).sum())
    expect(player.page.get_by_role("button", name=digit)).to_have_attribute("data-left", str(left))
    player.cell(*blank).click()
    player.keys(digit)
    assert {given, blank} <= {*player.marked("[data-broken]")}
    assert {player.cell(*cell).text_content() for cell in player.marked("[data-broken]")} == {digit}
    expect(player.page.get_by_role("button", name=digit)).to_have_attribute("data-left", str(left - 1))
    expect(player.page.get_by_label("Left to place")).to_have_text(str(len(BLANKS) - 1))
    player.keys("Delete")
    assert player.marked("[data-broken]") == []


def test_a_clue_that_no_longer_fits_its_line_is_marked(visit):
    player = visit(PICTURE)
    player.cell(3, 0).click()
    assert player.page.locator(".broken").evaluate_all("all => all.map(one => one.id)") == ["rows-3"]


def test_a_total_that_the_constraints_do_not_give_is_not_told(visit):
    result = fairgen.generate(Slither(), seed=1)
    expect(visit(result.id).page.get_by_label("Cells with no mark")).to_have_text(
        str((~result.board.given).sum())
    )


def test_a_blank_picture_is_not_called_solved(visit):
    expect(visit(picture(["...", "..."])).message).to_have_text("There is nothing to fill in on this board.")


def test_each_kind_has_a_picture_of_its_own(visit):
    pictures = visit().page.locator("#kinds img")
    drawn = pictures.evaluate_all(
        "all => Promise.all(all.map((one) => one.decode().then(() => fetch(one.src)).then((r) => r.text())))"
    )
    by_kind = dict(
        zip(pictures.evaluate_all("all => all.map(one => one.parentNode.textContent)"), drawn, strict=True)
    )
    kinds = "Minesweeper", "Nonogram", "Colour Nonogram", "Sudoku", "Queens", "Tango"
    assert len({by_kind[name] for name in kinds}) == len(kinds)
    assert "♛" in by_kind["Queens"]


@pytest.mark.parametrize(
    ("kind", "grades"),
    [
        (
            "Minesweeper",
            {
                "easy": "basic",
                "medium": "local standard",
                "hard": "advanced endgame",
                "expert": "triple chain",
            },
        ),
        ("Nonogram", {"easy": "overlap", "medium": "line", "hard": "probe"}),
        ("Colour Nonogram", {"easy": "line", "hard": "probe"}),
        (
            "Sudoku",
            {
                "easy": "naked",
                "medium": "hidden",
                "hard": "pair pointing",
                "expert": "x-wing triple swordfish xy-wing chain",
            },
        ),
    ],
)
def test_difficulty_is_a_grade(visit, kind, grades):
    player = visit()
    player.page.route(
        "**/generate", lambda to: to.continue_(post_data=to.request.post_data_json | {"seed": "1"})
    )
    player.turn_to(kind)
    offered = player.page.locator("[name=grade]").evaluate_all("all => all.map(one => one.value)")
    assert offered == ["any", *grades, "custom"]
    for grade, levels in grades.items():
        with player.page.expect_response("**/generate") as response:
            player.choose(None, grade=grade)
            if kind == "Minesweeper":
                player.cell(4, 4).click()
        assert response.value.json()["needs"] in levels.split()
        expect(player.page.locator("#subtitle")).to_contain_text(f"{grade} logic")
        player.settle()
