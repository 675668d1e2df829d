"""The page under a finger, with real touch events, and on a small screen."""

import pytest
from playwright.sync_api import expect

import fairgen
from fairgen.puzzles.minesweeper import Minesweeper
from fairgen.puzzles.nonogram import ColourNonogram, Nonogram
from tests.web.player import FIELD, PICTURE

LARGE = fairgen.generate(Nonogram(width=30, height=28), seed=1).id


def test_a_tap_opens_and_a_long_press_or_the_flag_mode_flags(visit):
    player = visit(FIELD, phone=True)
    player.cell(4, 0).tap()
    spot = player.centre(2, 4)
    player.swipe(spot, spot, until=lambda: expect(player.cell(2, 4)).to_have_attribute("data-look", "flag"))
    player.page.get_by_role("radio", name="Flag").tap()
    player.cell(0, 4).tap()
    player.cell(1, 3).tap()
    assert player.board()[:3] == ["0001F?", "00022?", "0001F?"]


def test_a_finger_scrolls_expert_without_opening_anything(visit):
    player = visit(fairgen.generate(Minesweeper.preset("expert", start=(0, 0)), seed=1).id, phone=True)
    player.cell(0, 0).tap()
    before = player.board()
    player.swipe(player.centre(10, 8), player.centre(10, 1))
    expect(player.cell(10, 20)).to_be_in_viewport()
    assert player.board() == before


def test_a_finger_paints_a_large_nonogram_or_scrolls_it(visit):
    player = visit(LARGE, phone=True)
    player.swipe(player.centre(1, 0), player.centre(1, 3))
    assert player.marked("[data-look=filled]") == [(1, 0), (1, 1), (1, 2), (1, 3)]
    expect(player.cell(3, 20)).not_to_be_in_viewport()
    player.page.get_by_role("radio", name="Scroll").tap()
    player.swipe(player.centre(3, 6), player.centre(3, 0))
    player.page.wait_for_function("() => document.getElementById('stage').scrollLeft > 60")
    expect(player.page.locator("#rows-3")).to_be_in_viewport()
    assert len(player.marked("[data-look=filled]")) == 4


@pytest.mark.parametrize("link", [FIELD, PICTURE], ids=["minesweeper", "nonogram"])
def test_the_page_fits_a_phone_and_its_menu_starts_a_game(visit, link):
    player = visit(link, phone=True)
    assert player.page.evaluate("document.documentElement.scrollWidth") == 360
    player.press("Menu")
    player.choose("custom", grade="easy", width=8, height=6)
    expect(player.cell(5, 7)).to_be_visible()


def test_a_hold_never_opens_a_cell_in_flag_mode(visit):
    player = visit(FIELD, phone=True)
    player.cell(4, 0).tap()
    player.page.get_by_role("radio", name="Flag").tap()
    spot = player.centre(2, 4)
    player.swipe(
        spot, spot, until=lambda: expect(player.cell(2, 4)).not_to_have_attribute("data-look", "covered")
    )
    assert player.board()[2] == "0001F?"


def test_a_drag_toward_the_clues_paints_only_what_is_in_view(visit):
    player = visit(LARGE, phone=True)
    player.page.evaluate("document.getElementById('stage').scrollLeft = 130")
    clues = player.page.locator(".clues.rows").bounding_box()
    edge, (x, y) = clues["x"] + clues["width"], player.centre(2, 14)
    player.swipe((x, y), (edge - 60, y))
    in_view = [(2, column) for column in range(15) if player.centre(2, column)[0] > edge]
    assert 1 < len(in_view) < 13
    assert player.marked("[data-look=filled]") == in_view


@pytest.mark.parametrize("size", [(360, 700), (740, 360)], ids=["upright", "on its side"])
@pytest.mark.parametrize(
    "sampler", [Minesweeper.preset("intermediate"), Nonogram(15, 14)], ids=["mines", "15x14"]
)
def test_a_middling_board_shows_whole(visit, sampler, size):
    player = visit(fairgen.generate(sampler, seed=1).id, phone=True, size=size)
    for part in player.cell(0, 0), player.cell(sampler.height - 1, sampler.width - 1), player.message:
        expect(part).to_be_in_viewport(ratio=0.99)
    expect(player.page.get_by_role("button", name="Hint")).to_be_in_viewport(ratio=0.99)
    expect(player.page.locator(".more:visible")).to_have_count(0)


def test_an_arrow_shows_on_each_side_where_there_is_more(visit):
    def sides():
        return player.page.locator(".more:visible")

    player = visit(fairgen.generate(Minesweeper.preset("intermediate", start=(0, 0)), seed=1).id, phone=True)
    player.press("Larger cells")
    assert player.cell(0, 0).bounding_box()["width"] > 30
    expect(sides()).to_have_count(2)
    assert [each.get_attribute("id") for each in sides().all()] == ["more-right", "more-bottom"]
    player.page.evaluate("document.getElementById('stage').scrollTo(999, 30)")
    expect(sides()).to_have_count(3)
    expect(player.page.locator("#more-right")).to_be_hidden()


def test_a_tap_on_an_arrow_scrolls_and_paints_nothing(visit):
    player = visit(LARGE, phone=True)
    player.page.clock.install(time=0)
    player.page.clock.pause_at(600)
    for side, axis in ("right", "scrollLeft"), ("bottom", "scrollTop"):
        box = player.page.locator(f"#more-{side}").bounding_box()
        for _ in range(8):  # more than it takes to reach the end
            player.page.touchscreen.tap(box["x"] + 8, box["y"] + 8)
        assert player.marked(":not([data-look=blank])") == []
        assert player.page.evaluate(f"document.getElementById('stage').{axis}") > 60
        player.page.clock.run_for(2000)
        expect(player.page.locator(f"#more-{side}")).to_be_hidden()


@pytest.mark.parametrize(
    "sampler", [Nonogram(25, 25, 0.55, "noise"), ColourNonogram(25, 24, 4)], ids=["noise", "colour"]
)
@pytest.mark.parametrize("size", [(360, 700), (740, 360)], ids=["upright", "on its side"])
def test_a_magnified_board_shows_its_clues_whole(visit, sampler, size):
    player = visit(fairgen.generate(sampler, seed=1).id, phone=True, size=size)
    player.press("Larger cells")
    player.page.evaluate("document.getElementById('stage').scrollTo(999, 999)")
    stage = player.page.locator("#stage").bounding_box()
    for side, edge in ("rows", "x"), ("columns", "y"):
        clues = player.page.locator(f".clues.{side} span")
        assert (
            min(clues.evaluate_all(f"all => all.map(one => one.getBoundingClientRect().{edge})"))
            >= stage[edge]
        )
    expect(player.cell(sampler.height - 3, 22)).to_be_in_viewport()
