"""The page, in Chromium, against a real server."""

import re
from datetime import UTC, datetime

import numpy as np
import pytest
from playwright.sync_api import expect

import fairgen
from fairgen.puzzles.minesweeper import Game, Minesweeper
from fairgen.puzzles.nonogram import Nonogram
from tests.web.player import FIELD, OPENED, PICTURE, SAFE_AT_FIRST, minefield, picture, started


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
    expect(player.message).to_contain_text("The 1 at (4, 4) still needs 1 mine")
    assert (player.marked(".evidence"), player.marked("[data-hint='1']")) == ([(3, 3)], [(2, 4)])
    expect(player.page.locator(".ruler.rows .evidence")).to_have_text("4")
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
    expect(player.message).to_contain_text(f"({safe[0] + 1}, {safe[1] + 1})")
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
    expect(player.banner).to_contain_text("not fair: its rules leave 2 cells")


def test_a_link_that_is_not_a_board_leaves_a_playable_page(visit):
    player = visit("<b>bold</b>")
    expect(player.message).to_have_text("That link holds no board that this page can play.")
    player.page.goto(f"{player.page.url}#{FIELD[:-3]}")
    expect(player.message).to_contain_text("damaged or cut short")
    assert player.board() == ["?" * 9] * 9
    player.forgive("400")


def test_where_rejection_fails_the_page_walks_to_a_fair_board_unasked(visit):
    player = visit()
    player.choose("30x16", "custom", amount=170)
    with player.page.expect_response(lambda each: "walk" in (each.request.post_data or "")) as response:
        player.cell(8, 15).click()
    expect(player.cell(8, 15)).to_have_attribute("data-look", "open-0")
    record = response.value.json()
    assert (record["method"], record["params"]["mines"], record["fair"]) == ("walk", 170, True)
    expect(player.banner).to_be_hidden()


def test_the_classic_sizes_have_their_names_and_their_mines(visit):
    player = visit()
    for name, facts in ("Expert", "30 \u00d7 16 · 99 mines"), ("Evil", "30 \u00d7 20 · 130 mines"):
        player.page.get_by_role("group", name="Size").get_by_role("radio", name=name).check()
        player.press("New game")
        expect(player.page.get_by_role("heading", name=name)).to_have_text(f"{name} {facts}")


def test_rows_and_columns_count_from_one(visit):
    player = visit(PICTURE)
    player.press("Hint")
    expect(player.message).to_contain_text("In row 1, slide the clue 6")
    expect(player.page.locator(".ruler.rows")).to_have_text("1234")
    expect(player.cell(0, 0)).to_have_accessible_name("Row 1, column 1: blank, hinted filled")


def test_the_mines_of_a_difficulty_are_the_librarys(visit):
    player = visit()
    player.choose("custom", "extreme", width=25, height=10)
    mines = str(Minesweeper.preset("extreme", width=25, height=10).mines)
    expect(player.page.get_by_label("Mines left")).to_have_text(mines)
    with player.page.expect_response("**/generate") as response:
        player.cell(0, 0).click()
    assert str(response.value.json()["params"]["mines"]) == mines


def test_too_many_mines_are_refused_in_the_servers_words(visit):
    player = visit()
    player.choose("9x9", "custom", amount=80)
    expect(player.message).to_have_text("9x9 holds at most 72 mines; got 80.")
    player.forgive("400")


@pytest.mark.parametrize(("need", "least"), [("For certain", 1), ("Often", 3)])
def test_a_player_chooses_the_logic_and_how_much_it_is_needed(visit, need, least):
    player = visit()
    player.page.check("[name=grade][value=custom]")
    expect(player.page.get_by_role("radio", name="Often")).to_be_disabled()  # counting ends a game
    player.page.get_by_label("Hardest logic").select_option(label="4. Overlapping numbers, as in 1-2")
    player.page.get_by_role("radio", name=need).check()
    player.choose("16x16", "medium")
    with player.page.expect_response("**/generate") as response:
        player.cell(3, 3).click()
    assert fairgen.explain(*fairgen.parse(response.value.json())).profile["pair"] >= least


def test_a_board_that_is_easier_than_was_asked_says_so(visit):
    player = visit()
    player.page.route(
        "**/generate", lambda to: to.continue_(post_data=to.request.post_data_json | {"attempts": 9})
    )
    player.choose("9x9", "custom", "medium", amount=1)
    player.cell(4, 4).click()
    expect(player.banner).to_contain_text("fair, but easier than you asked for")


# No rule of any level finds a safe cell once the numbers are open, though there is one.
DEEP = minefield(["..**.*.", "...*.*.", "....*..", ".*...**", "......."], (0, 0))
TOSS = minefield(["...*", "...."], (0, 0))


def test_a_loss_is_only_called_forced_once_that_is_proved(visit):
    player = visit(TOSS)
    player.cell(0, 0).click()
    player.cell(0, 3).click()
    expect(player.message).to_have_text("That was a mine. No cell could be proved safe, so you had to guess.")


def test_beyond_the_rules_neither_a_hint_nor_a_loss_claims_a_guess(visit):
    (puzzle,) = fairgen.parse(DEEP)
    known = fairgen.check(puzzle, level="chain").known
    player = visit(DEEP)
    player.mark_known(puzzle.sampler.start, known)
    player.press("Hint")
    expect(player.message).to_have_text("The hints can go no further here. Deeper logic may still do.")
    player.cell(*np.argwhere((known < 0) & (puzzle.board.solution == 1))[0]).click()
    expect(player.message).to_contain_text("There was no need to guess")
    (safe,) = player.marked("[data-hint='0']")
    assert (known[safe], puzzle.board.solution[safe]) == (-1, 0)


@pytest.mark.parametrize(("link", "cell"), [(FIELD, (1, 4)), (PICTURE, (0, 1))], ids=["flag", "cross"])
def test_a_wrong_mark_stays_in_view_under_its_hint(visit, link, cell):
    look = """cell => [getComputedStyle(cell).color, getComputedStyle(cell, "::before").maskImage]"""
    player = started(visit) if link == FIELD else visit(link)
    player.cell(*cell).click(button="right")
    before = player.cell(*cell).evaluate(look)
    player.press("Hint")
    expect(player.message).to_contain_text("wrong")
    assert player.cell(*cell).evaluate(look) == before
    assert player.marked(".mistake") == [cell]


def test_a_double_click_shows_one_hint_and_h_follows_it(visit):
    player = started(visit)
    player.press("Hint")
    expect(player.message).to_contain_text("still needs")
    player.page.get_by_role("button", name="Hint").dblclick()
    assert (player.board(), player.marked("[data-hint]")) == (OPENED, [(2, 4)])
    player.keys("h")
    assert player.board()[2] == "0001F?"
    for cell in SAFE_AT_FIRST:
        player.cell(*cell).click()
    expect(player.message).to_contain_text("with 1 hint.")


def test_keys_work_after_loading_after_a_new_game_and_after_a_click_on_a_tool(visit):
    player = visit(PICTURE)
    player.keys("ArrowLeft", "Space")
    assert player.marked("[data-look=filled]") == [(2, 2)]
    player.page.check("[name=size][value=custom]")
    player.page.fill("[name=height]", "6")
    player.keys("Enter")
    expect(player.page.locator("#subtitle")).to_have_text("10 \u00d7 6 · medium logic")
    player.keys("h")
    expect(player.page.locator("[data-hint]").first).to_be_visible()
    player.page.get_by_role("radio", name="Cross").click()
    player.keys("End", *["ArrowDown"] * 5, "Space")
    assert player.marked("[data-look=crossed]") == [(5, 9)]
    player.press("Undo")
    player.keys("ArrowUp", "f")
    assert player.marked("[data-look=filled]") == [(4, 9)]


def test_a_given_cell_is_fixed_and_looks_so(visit):
    player = visit(picture(["#.##", ".#.."], given=[(0, 0), (0, 1)]))
    player.cell(0, 0).click()
    player.cell(0, 1).click(button="right")
    player.keys("x", "f")
    assert player.board()[0] == "#.??"
    player.drag((0, 0), (0, 3))
    assert player.board()[0] == "#.##"
    corner = """cell => getComputedStyle(cell, "::after").content"""
    assert player.cell(0, 0).evaluate(corner) != player.cell(0, 2).evaluate(corner)
    expect(player.cell(0, 1)).to_have_accessible_name("Row 1, column 2: crossed, given")


def test_a_colour_nonogram_is_solved_with_its_palette(visit):
    rows = ["aab..", ".bbac", "c..a."]
    player = visit(picture(rows, colours=3))
    expect(player.cell(1, 0)).to_have_accessible_description("Row clue 2b, 1a, 1c Column clue 1a, 1c")
    player.page.get_by_role("radio", name="Colour b").check()
    player.drag((0, 0), (0, 2))
    player.press("Hint")
    expect(player.message).to_contain_text("wrong")
    expect(player.cell(0, 0)).to_have_css("background-color", "rgb(32, 80, 192)")
    player.drag((1, 1), (1, 2))
    player.keys("1")
    player.drag((0, 0), (0, 1))
    expect(player.page.locator("#rows-0 .finished")).to_have_text(["2", "1"])
    player.drag((1, 3), (2, 3))
    player.page.locator("#rows-2 span").first.click()  # a clue offers its own colour
    player.cell(2, 0).click()
    player.cell(1, 4).click()
    expect(player.message).to_contain_text("Solved")
    assert player.texts() == rows


def test_a_new_colour_nonogram_is_won_by_hints_alone(visit):
    player = visit()
    player.turn_to("Colour Nonogram")
    player.page.check("[name=palette][value='4']")
    player.choose("custom", grade="easy", width=5, height=3)
    expect(player.page.locator("#pad input")).to_have_count(4)
    player.take_hints()
    expect(player.message).to_contain_text("Solved")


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
    expect(finished).to_have_text([])


def test_a_wrong_cross_ticks_no_block(visit):
    player = visit(picture(["##.#.##", "#######"]))
    player.drag((0, 2), (0, 6), button="right")
    player.drag((0, 0), (0, 1))
    expect(player.page.locator("#rows-0 .finished")).to_have_count(0)


def test_minesweeper_is_won_by_keyboard(visit):
    player = visit(FIELD)
    player.page.get_by_role("button", name="Hint").focus()
    player.keys("Tab", "Space", "ArrowUp", "ArrowUp", "End", "ArrowLeft", "f")
    expect(player.page.locator(":focus")).to_have_accessible_name("Row 3, column 5: flag")
    player.keys("ArrowRight", "Enter", "Enter", "ArrowUp", "ArrowUp", "Space")
    expect(player.message).to_contain_text("with no hints")


def test_a_nonogram_is_painted_by_keyboard(visit):
    player = visit(PICTURE)
    player.page.get_by_role("button", name="Hint").focus()
    player.keys("Tab", "Home", "Space", "Shift+ArrowRight", "ArrowRight", "x", "ArrowRight", "f", "Control+z")
    assert player.board()[2] == "##.???"
    expect(player.page.locator(":focus")).to_have_accessible_description("Row clue 2, 1 Column clue 2")
