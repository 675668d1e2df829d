"""No game is lost: to a reload, another game, another tab or a server that stops."""

import json
import re

import pytest
from playwright.sync_api import expect

from tests.releases.v1_1.store import STORED
from tests.web.player import FIELD, OPENED, PICTURE, SAFE_AT_FIRST, minefield, picture, started

DAILY = "Today\u2019s daily"


def test_both_games_and_their_time_survive_a_reload(visit):
    player = started(visit)
    player.cell(2, 4).click(button="right")
    player.skip_ahead(600)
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
    damaged = {"record": {"id": FIELD, "params": 7}, "moves": [1]}
    player.page.add_init_script(f"localStorage['fairgen.1.minesweeper'] = '{json.dumps(damaged)}'")
    player.page.reload()
    player.settle()
    assert player.board() == ["?" * 9] * 9


def test_a_game_that_release_1_0_saved_is_carried_on(visit, client):
    record = client.post("/api/nonogram/decode", json={"input": PICTURE}).json()
    choice = {"size": "5x5", "difficulty": "hard", "width": 5, "height": 5, "amount": 55, "walk": False}
    game = {
        "title": "Hard",
        "record": record,
        "moves": [[[0, 1, "#"], [0, 2, "."]]],
        "hints": 2,
        "elapsed": 61e4,
    }
    player = visit()
    stored = {"nonogram": game, "nonogram.choice": choice}
    player.page.evaluate(
        "all => all.forEach(([k, v]) => localStorage[`fairgen.1.${k}`] = JSON.stringify(v))",
        [*map(list, stored.items())],
    )
    player.turn_to("Nonogram")
    assert player.board()[0] == "?#.???"
    expect(player.page.get_by_label("Time")).to_have_text(re.compile(r"^10:\d\d$"))
    expect(player.page.get_by_role("radio", name="5 \u00d7 5", exact=True)).to_be_checked()


@pytest.mark.parametrize("is_told", [True, False], ids=["awake", "frozen"])
def test_an_older_tab_never_overwrites_a_newer_game(visit, is_told):
    first = visit(PICTURE)
    if not is_told:
        first.deafen()
    first.cell(0, 0).click()
    second = visit(beside=first)
    second.drag((2, 0), (2, 1))
    if is_told:
        expect(first.cell(2, 1)).to_have_attribute("data-look", "filled")
    first.cell(0, 5).click()
    first.page.close()
    board = visit(beside=second).board()
    assert (board[0], board[2]) == ("#????#" if is_told else "#?????", "##????")


def test_an_idle_window_follows_quick_moves_and_saves_nothing(visit):
    active = visit(picture(["#" * 14, "#." * 7]))
    active.keys("Home", "Space")
    idle = visit(beside=active)
    idle.page.get_by_role("radio", name="Cross").check()
    idle.skip_ahead(120)
    idle.page.evaluate("() => { window.saves = 0; Storage.prototype.setItem = () => window.saves++; }")
    active.keys(*["ArrowRight", "Space"] * 13)
    expect(idle.cell(1, 13)).to_have_attribute("data-look", "filled")
    assert idle.board() == active.board() == ["?" * 14, "#" * 14]
    assert idle.page.evaluate("window.saves") == 0
    expect(idle.page.get_by_label("Time")).to_have_text(re.compile(r"^2:\d\d$"))
    expect(idle.page.get_by_role("radio", name="Cross")).to_be_checked()


def test_a_save_from_a_window_that_was_a_move_behind_is_put_right(visit):
    first = visit(PICTURE)
    first.cell(0, 0).click()
    second = visit(beside=first)
    before = second.page.evaluate("({ ...localStorage })")
    first.cell(0, 1).click()
    expect(second.cell(0, 1)).to_have_attribute("data-look", "filled")
    key = f"fairgen.1.game.{PICTURE}"
    second.page.evaluate("([key, old]) => { localStorage[key] = old; }", [key, before[key]])
    second.page.wait_for_function("key => JSON.parse(localStorage[key]).moves.length === 2", arg=key)


def test_flag_mode_outlasts_a_reload(visit):
    player = started(visit)
    player.page.get_by_role("radio", name="Flag").check()
    visit(beside=player).page.evaluate(
        "localStorage['fairgen.1.minesweeper.tools'] = '{\"modes\": \"open\"}'"
    )
    player.page.wait_for_function("() => localStorage['fairgen.1.minesweeper.tools'].includes('open')")
    player.reload()
    player.cell(2, 4).click()
    assert player.board()[2] == "0001F?"


def test_the_tool_the_colour_and_redo_outlast_a_reload(visit):
    player = visit(picture(["aab", ".bc"], colours=3))
    player.keys("3")
    player.cell(1, 2).click()
    player.press("Undo")
    player.page.get_by_role("radio", name="Cross").check()
    player.reload()
    expect(player.page.get_by_role("radio", name="Colour c")).to_be_checked()
    player.press("Redo")
    player.cell(1, 0).click()
    assert (player.board()[1], player.texts()[1]) == (".?#", "..c")


def test_the_clock_stands_still_while_the_tab_is_hidden(visit):
    player = started(visit)
    player.skip_ahead(60)
    player.set_hidden(True)
    player.skip_ahead(600)
    player.set_hidden(False)
    player.skip_ahead(60)
    for cell in SAFE_AT_FIRST:
        player.cell(*cell).click()
    assert player.message.text_content().startswith("Solved in 2:")


def test_a_replay_has_a_fresh_time_and_the_win_is_kept(visit):
    player = visit(picture(["##", "#."]))
    player.press("Hint")
    expect(player.message).to_contain_text("slide")
    player.skip_ahead(600)
    player.drag((0, 0), (0, 1))
    player.cell(1, 0).click()
    player.press("Replay")
    player.reload()
    assert player.page.get_by_label("Time").text_content() == "0:00"
    expect(player.page.locator("#subtitle")).to_contain_text("won in 10:")
    player.drag((0, 0), (0, 1))
    player.cell(1, 0).click()
    again = r"Solved in 0:\d\d, with no hints\. Your first win took 10:\d\d, with 1 hint\."
    expect(player.message).to_have_text(re.compile(again))


def test_the_games_the_choices_and_the_drawings_that_1_1_stored_open_whole(visit, draw):
    """The file is all of a browser's storage after some play on that release, and what its page showed."""
    stored, first = json.loads((STORED / "browser.json").read_text()), visit()
    first.page.evaluate("all => Object.assign(localStorage, all)", stored["storage"])
    players = {name: visit(game["id"], beside=first) for name, game in stored["games"].items()}
    for name, game in stored["games"].items():
        assert (players[name].board(), players[name].texts()) == (game["board"], game["texts"])
    expect(players["sudoku"].page.locator("[data-notes]")).to_have_attribute("data-notes", "2 7")
    expect(players["minesweeper"].page.get_by_role("radio", name="Many")).to_be_checked()
    expect(players["nonogram"].page.get_by_label("Time")).to_have_text(re.compile(r"^10:\d\d$"))
    players["nonogram"].keys("z", "z")
    assert players["nonogram"].board()[:2] == ["####??", "??????"]

    author = draw(beside=first)
    assert sorted(author.drawings()) == sorted(stored["drawings"])
    assert author.drawing() == stored["drawings"][2]
    expect(author.page.get_by_label("Title")).to_have_value("Sail")
    author.keys("y")
    assert author.drawing() == stored["drawings"][3]


def test_two_tabs_keep_two_games_of_one_kind(visit):
    first = started(visit)
    second = visit(minefield(["...*", "...."], (0, 0)), beside=first)
    second.cell(0, 0).click()
    first.cell(2, 4).click(button="right")
    for player, row in (second, "001?"), (first, "0001??"):
        player.page.reload()
        player.settle()
        assert player.board()[0] == row


@pytest.mark.parametrize("leave", ["New game", DAILY, "a link"])
def test_there_is_a_way_back_to_an_unfinished_game(visit, leave):
    player = started(visit)
    if leave == "a link":
        player.page.goto(f"{player.page.url}#{minefield(['...*', '....'], (0, 0))}")
    else:
        player.press(leave)
    expect(player.message).to_contain_text("Your unfinished game is kept.")
    assert player.board() != OPENED
    player.press("Back to it")
    assert player.board() == OPENED


def test_the_browser_goes_back_to_the_game_before_a_link_that_ends_a_sentence(visit):
    player = started(visit)
    player.page.goto(f"{player.page.url}#{PICTURE}).")
    expect(player.page.get_by_role("gridcell")).to_have_count(24)
    player.page.go_back()
    expect(player.page.get_by_role("gridcell")).to_have_count(30)
    assert player.board() == OPENED


def test_unfinished_games_are_listed_after_a_reload(visit):
    player = started(visit)
    player.press("New game")
    player.turn_to("Nonogram")
    player.page.reload()
    expect(player.page.locator("#games button")).to_have_text(re.compile("Minesweeper, Shared board 6 . 5"))
    player.page.locator("#games button").click()
    assert player.board() == OPENED
    expect(player.page.locator("#games button")).to_have_count(0)


def test_a_browser_that_saves_nothing_says_so_and_plays_on(visit):
    player = visit()
    player.page.add_init_script("Storage.prototype.setItem = () => { throw new Error('full'); }")
    player.page.reload()
    player.page.goto(f"{player.page.url}#{FIELD}")
    expect(player.banner).to_have_text("This browser will not save the game.")
    player.cell(4, 0).click()
    player.press("New game")
    player.press("Back to it")
    assert player.board() == OPENED


def test_trying_again_keeps_the_hints_and_the_time(visit):
    player = started(visit)
    player.press("Hint")
    expect(player.message).to_contain_text("still needs")
    player.reload()
    player.press("Hint")  # the same one, which counts once
    expect(player.message).to_contain_text("still needs")
    player.skip_ahead(600)
    player.cell(0, 4).click()
    player.press("Try again")
    for cell in (4, 0), *SAFE_AT_FIRST:
        player.cell(*cell).click()
    expect(player.message).to_have_text(re.compile(r"Solved in 10:\d\d over 2 tries, with 1 hint\."))


def test_a_finished_daily_keeps_its_result_and_makes_way_the_next_day(visit, client):
    record = client.post("/api/minesweeper/decode", json={"input": FIELD}).json()
    player = visit()
    player.page.route("**/generate", lambda to: to.fulfill(json=record | {"seed": "daily:2024-02-29"}))
    player.press(DAILY)
    player.cell(4, 0).click()
    player.skip_ahead(60)
    for cell in SAFE_AT_FIRST:
        player.cell(*cell).click()
    player.press("Play another")
    assert player.board() == ["?" * 9] * 9
    player.press(DAILY)
    expect(player.message).to_contain_text("Solved in 1:")
    expect(player.page.get_by_role("button", name="Play another")).to_be_visible()
    player.page.clock.set_system_time(player.page.evaluate("Date.now()") / 1000 + 2 * 86400)
    player.page.reload()
    player.settle()
    assert player.board() == ["?" * 9] * 9


def test_a_server_that_stalls_gets_a_time_limit_and_then_another_chance(visit):
    player = visit()
    player.page.clock.install()
    stalled = []
    player.page.route("**/generate", lambda to: to.continue_() if stalled else stalled.append(to))
    player.cell(4, 4).click()
    expect(player.message).to_contain_text("Looking for a fair board")
    player.page.clock.fast_forward(13_000)
    expect(player.message).to_contain_text("does not answer", timeout=5000)
    player.press("Ask again")
    expect(player.cell(4, 4)).to_have_attribute("data-look", "open-0")


def test_with_the_server_gone_icons_and_the_result_still_show_and_the_review_comes_later(visit):
    player = started(visit)
    player.page.context.set_offline(True)
    player.cell(2, 4).click(button="right")
    player.cell(0, 4).click()
    expect(player.message).to_have_text("That was a mine. The server could not review the game.")
    expect(player.page.get_by_role("button", name="Try again")).to_be_visible()
    for cell in (2, 4), (0, 4):
        assert "data:image/svg" in player.cell(*cell).evaluate(
            "c => getComputedStyle(c, '::before').maskImage"
        )
    player.page.context.set_offline(False)
    player.press("Ask again")
    expect(player.message).to_contain_text("was provably safe")
    player.forgive("ERR_INTERNET_DISCONNECTED")


def test_a_page_that_loads_while_the_server_is_silent_recovers_with_its_link(visit):
    player = visit()
    for route in "**/offers", "**/decode":
        player.page.route(route, lambda to: to.abort(), times=1)
    player.page.goto(f"{player.page.url}?again#{PICTURE}")
    player.page.get_by_role("button", name="Ask again").click()
    expect(player.page.get_by_role("radio", name="Nonogram", exact=True)).to_be_checked()
    player.press("Ask again")
    assert player.board() == ["??????"] * 4
    player.forgive("ERR_FAILED")
