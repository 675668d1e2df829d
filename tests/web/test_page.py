"""The page, in Chromium, against a real server."""

import re
from datetime import UTC, datetime

import pytest
from playwright.sync_api import expect

import fairgen
from fairgen.puzzles.minesweeper import Game, Minesweeper
from fairgen.puzzles.nonogram import Nonogram
from tests.web.player import FIELD, PICTURE, SAFE_AT_FIRST, minefield

OPENED = ["0001??", "0002??", "0001??", "000111", "000000"]


def started(visit, **options):
    player = visit(FIELD, **options)
    player.cell(4, 0).click()
    return player


def shown(game):
    return ["".join("?" if number < 0 else str(number) for number in row) for row in game.view.numbers]


def test_minesweeper_is_generated_at_the_first_click_and_won_by_hints_alone(visit):
    player = visit()
    player.choose("custom", "hard", width=9, height=7)
    assert player.board() == ["?" * 9] * 7
    assert not [url for url in player.requests if url.endswith("generate")]
    player.cell(1, 6).click()
    expect(player.cell(1, 6)).to_have_attribute("data-look", "open-0")
    player.follow_hints()
    expect(player.message).to_have_text(re.compile(r"Solved in \d+:\d\d, .* Every move was provable\."))
    assert "".join(player.board()).count("F") == 12  # 18.8% of 63


def test_a_nonogram_is_won_by_hints_alone(visit):
    result = fairgen.generate(Nonogram(width=7, height=5), seed="hints")
    player = visit(result.id)
    player.follow_hints()
    expect(player.message).to_contain_text("Solved")
    assert [row.replace("?", ".") for row in player.board()] == result.record()["solution"]


def test_a_hint_shows_its_evidence_its_reason_and_the_rulers(visit):
    player = started(visit)
    expect(player.page.locator(".ruler.rows")).to_be_hidden()
    player.press("Hint")
    expect(player.message).to_contain_text("The 1 at (3, 3) still needs 1 mine")
    assert (player.marked(".evidence"), player.marked("[data-hint='1']")) == ([(3, 3)], [(2, 4)])
    expect(player.page.locator(".ruler.rows .evidence")).to_have_text("3")
    expect(player.page.locator(".ruler.rows")).to_be_visible()
    player.press("Do it")
    assert player.board()[2] == "0001F?"
    assert player.marked(".evidence") == []


def test_a_hint_points_out_a_wrong_flag(visit):
    player = started(visit)
    player.cell(1, 4).click(button="right")
    player.press("Hint")
    expect(player.message).to_contain_text("wrong")
    player.press("Fix it")
    assert player.board()[1] == "00022?"


def test_a_loss_shows_a_cell_that_was_provably_safe(visit):
    player = started(visit)
    player.cell(0, 4).click()
    expect(player.message).to_contain_text("was provably safe")
    (safe,) = player.marked("[data-hint='0']")
    assert safe in SAFE_AT_FIRST
    expect(player.message).to_contain_text(str(safe))
    assert player.board()[:3] == ["0001!?", "0002??", "0001*?"]
    player.press("Try again")
    assert player.board() == ["??????"] * 4 + ["S?????"]


def test_a_number_chords_only_once_it_has_its_flags(visit):
    player = started(visit)
    player.cell(3, 4).click()
    assert player.board() == OPENED
    player.cell(2, 4).click(button="right")
    expect(player.page.get_by_label("Mines left")).to_have_text("1")
    player.cell(3, 4).click()
    player.cell(2, 3).click(button="middle")
    assert player.board()[:3] == ["0001??", "00022?", "0001F1"]


def test_a_chord_on_a_wrong_flag_loses(visit):
    player = started(visit)
    player.cell(2, 5).click(button="right")
    player.cell(3, 4).click()
    expect(player.message).to_contain_text("That was a mine")
    assert player.board()[2] == "0001!X"


def test_a_link_gives_another_browser_the_same_board(visit):
    host = visit()
    host.choose("30x16", "extreme")
    host.cell(3, 20).click()
    host.settle()
    host.press("Race a friend")
    link = host.page.get_by_label("Link to this board").input_value()
    guest = visit(link)
    guest.cell(0, 0).click()  # ignored: a race begins at the marked start
    assert guest.marked(":not([data-look=covered])") == [(3, 20)]
    guest.cell(3, 20).click()
    game = Game(*fairgen.parse(link.partition("#")[2]))
    game.open((3, 20))
    assert guest.board() == host.board() == shown(game)
    expect(guest.page.get_by_label("Mines left")).to_have_text("99")


def test_a_link_can_be_shared_before_the_first_click(visit):
    player = visit()
    player.press("Race a friend")
    expect(player.page.get_by_label("Link to this board")).to_have_value(re.compile(r"/#minesweeper\."))
    assert player.marked("[data-look=start]") == [(4, 4)]


def test_a_link_to_an_advanced_board_is_not_called_unfair(visit):
    result = fairgen.generate(Minesweeper(width=9, height=7, mines=14), seed=1, min_level="advanced")
    player = visit(result.id)
    expect(player.page.get_by_role("heading", name="Shared board")).to_be_visible()
    expect(player.banner).to_be_hidden()


def test_a_link_to_an_unfair_board_has_the_banner(visit):
    player = visit(minefield(["...*", "...."], (0, 0)))
    expect(player.banner).to_contain_text("not fair: logic leaves 2 cells")


def test_a_link_that_is_not_a_board_leaves_a_playable_page(visit):
    player = visit("<b>bold</b>")
    expect(player.message).to_have_text("That link holds no board that this page can play.")
    player.page.goto(f"{player.page.url}#{FIELD[:-3]}")
    expect(player.message).to_contain_text("damaged or cut short")
    assert player.board() == ["?" * 9] * 9
    assert "400" in player.errors.pop()  # the browser logs every refusal


def test_a_fallback_has_a_banner_that_offers_the_walk(visit):
    player = visit()
    player.choose("30x16", "custom", amount=170)
    player.cell(8, 15).click()
    expect(player.banner).to_contain_text("This board is not fair")
    player.page.reload()
    player.press("Try the walk")
    with player.page.expect_response("**/generate") as response:
        player.cell(8, 15).click()
    player.settle()
    record = response.value.json()
    assert (record["method"], record["params"]["mines"], record["fair"]) == ("walk", 170, True)
    expect(player.banner).to_be_hidden()


def test_the_daily_is_the_librarys_and_has_its_start_marked(visit):
    player = visit()
    before = datetime.now(UTC).date()
    player.press("Today\u2019s daily")
    day = player.page.locator("#title").text_content().removeprefix("Daily ")
    assert day in (str(before), str(datetime.now(UTC).date()))
    game = Game(fairgen.generate(Minesweeper.preset("intermediate"), daily=day).puzzle)
    assert player.marked("[data-look=start]") == [game.start]
    player.cell(*game.start).click()
    game.open(game.start)
    assert player.board() == shown(game)


def test_both_games_and_their_time_survive_a_reload(visit):
    player = started(visit)
    player.cell(2, 4).click(button="right")
    player.page.evaluate("() => { const now = Date.now; Date.now = () => now() + 600_000; }")
    player.page.goto(f"{player.page.url}#{PICTURE}")
    expect(player.page.locator("#subtitle")).to_have_text("6 \u00d7 4")
    player.drag((0, 0), (0, 2))
    player.page.reload()
    player.settle()
    assert player.board()[0] == "###???"
    player.press("Undo")
    assert player.board()[0] == "??????"
    player.turn_to("Minesweeper")
    assert player.board() == [*OPENED[:2], "0001F?", *OPENED[3:]]
    expect(player.page.get_by_label("Time")).to_have_text(re.compile(r"^10:\d\d$"))


def test_a_damaged_save_gives_a_new_game(visit):
    player = visit()
    player.page.add_init_script("""localStorage["fairgen.1.minesweeper"] = '{"record": 7, "moves": 1}'""")
    player.page.reload()
    player.settle()
    assert player.board() == ["?" * 9] * 9


def test_a_drag_keeps_to_its_line_spares_other_marks_and_is_undone_whole(visit):
    player = visit(PICTURE)
    player.drag((1, 1), (1, 2), button="right")
    player.drag((1, 0), (2, 4))
    assert player.board()[1:3] == ["#..##?", "??????"]
    player.drag((1, 4), (1, 3))
    assert player.board()[1] == "#..???"
    player.press("Undo")
    player.press("Undo")
    assert player.board()[1] == "?..???"
    player.press("Redo")
    assert player.board()[1] == "#..##?"


def test_finished_clues_are_dimmed(visit):
    player = visit(PICTURE)
    finished = player.page.locator("#rows-2 .finished")
    player.drag((2, 0), (2, 1))
    expect(finished).to_have_text(["2"])
    player.cell(2, 5).click()
    expect(finished).to_have_text(["2", "1"])
    player.cell(2, 2).click()
    expect(finished).to_have_text(["1"])


def test_minesweeper_is_won_by_keyboard(visit):
    player = visit(FIELD)
    player.page.get_by_role("button", name="Hint").focus()
    player.keys("Tab", "Space", "ArrowUp", "ArrowUp", "End", "ArrowLeft", "f")
    expect(player.page.locator(":focus")).to_have_accessible_name("Row 2, column 4: flag")
    player.keys("ArrowRight", "Enter", "Enter", "ArrowUp", "ArrowUp", "Space")
    expect(player.message).to_contain_text("with no hints")


def test_a_nonogram_is_painted_by_keyboard(visit):
    player = visit(PICTURE)
    player.page.get_by_role("button", name="Hint").focus()
    player.keys("Tab", "Home", "Space", "Shift+ArrowRight", "ArrowRight", "x", "ArrowRight", "f", "Control+z")
    assert player.board()[2] == "##.???"
    expect(player.page.locator(":focus")).to_have_accessible_description("Row clue 2, 1 Column clue 2")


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
    expect(player.cell(10, 12)).to_be_in_viewport()
    assert player.board() == before


def test_a_finger_paints_a_large_nonogram_or_scrolls_it(visit):
    player = visit(fairgen.generate(Nonogram(width=30, height=28), seed=1).id, phone=True)
    player.swipe(player.centre(1, 0), player.centre(1, 3))
    assert player.marked("[data-look=filled]") == [(1, 0), (1, 1), (1, 2), (1, 3)]
    expect(player.cell(3, 11)).not_to_be_in_viewport()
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
    player.choose("custom", "easy", width=8, height=6)
    expect(player.cell(5, 7)).to_be_visible()
