"""No drawing is lost, but by deleting it."""

import random

import pytest
from playwright.sync_api import expect

from tests.web.player import PICTURE, TWO_WAYS, picture

CAT = ["######", "#..#.#", "##...#", "......"]
BOAT = ["..#...", "..#...", "..#...", "######"]
STORED = "() => Object.entries(localStorage).sort().join()"
COLOURS = ["aab", ".bc"]


def cells_of(author):
    return [author.cell(*cell).get_attribute("aria-label").split(": ")[1] for cell in author.marked("")]


def test_undoing_back_to_an_earlier_drawing_keeps_both(draw):
    author = draw(PICTURE)
    author.press("Clear")
    author.drag((3, 0), (3, 5))
    author.drag((2, 2), (0, 2))
    assert author.drawing() == BOAT
    author.keys("z", "z", "z")
    assert author.drawing() == CAT
    author.cell(3, 0).click()
    author.reload()
    assert author.drawings() == [BOAT, [*CAT[:3], "#....."]]
    author.reopen(BOAT)
    assert author.drawing() == BOAT


def test_every_import_is_kept_until_it_is_deleted_and_that_can_be_taken_back(draw):
    author, grids = draw(PICTURE), [["#" * width, "#" + "." * (width - 1)] for width in range(3, 10)]
    for number, rows in enumerate(grids):
        author.open(f"{number}.txt", "\n".join(rows).encode())
        author.told(f"Opened {number}.txt")
    author.reload()
    assert author.drawings() == [*grids[::-1], CAT]
    author.page.get_by_role("button", name="Delete 9 \u00d7 2").dblclick()
    assert author.drawings() == [*grids[-2::-1], CAT]
    author.keys("Control+z")
    author.press("Restore 9 \u00d7 2")
    author.reload()
    assert author.drawings() == [*grids[::-1], CAT]


def test_ctrl_z_undoes_a_stroke_and_not_the_width_that_was_typed(draw):
    author = draw(PICTURE)
    author.page.get_by_label("Width").click()
    author.keys("Control+a", "9")
    author.cell(3, 0).click()
    author.cell(3, 8).click()
    author.cell(3, 7).click()
    author.keys("Control+z")
    author.cell(3, 6).click()
    assert author.drawing()[3] == "#.....#.#"
    expect(author.page.get_by_label("Width")).to_have_value("9")


def test_a_size_out_of_range_becomes_the_nearest_and_a_drag_straight_after_typing_is_whole(draw):
    author = draw(PICTURE)
    author.resize(100, 5)
    assert (author.page.get_by_label("Width").input_value(), len(author.drawing()[0])) == ("60", 60)
    author.page.get_by_label("Height").fill("8")
    author.drag((7, 0), (7, 7))
    assert author.drawing()[7] == "#" * 8 + "." * 52


def test_while_storage_is_full_it_says_so_and_deleting_makes_room(draw):
    author = draw(TWO_WAYS)
    author.page.goto(f"{author.page.url}#{PICTURE}")
    expect(author.page.locator("#subtitle")).to_have_text("6 \u00d7 4")
    author.page.evaluate("""() => {
        for (let size = 2 ** 22, n = 0; size >= 1; )
            try { localStorage[n++] = "x".repeat(size); } catch { size /= 2; }
    }""")
    author.cell(3, 0).click()
    author.told("no room to save")
    author.press("Delete 5 \u00d7 3")
    expect(author.message).not_to_contain_text("no room to save")
    author.reload()
    assert author.drawing()[3] == "#....."


def test_a_title_stays_through_a_stroke_an_undo_and_a_reload(draw):
    author = draw(PICTURE)
    author.page.get_by_label("Title").press_sequentially("Cat")
    author.drag((3, 0), (3, 2))
    assert (author.drawing()[3], author.page.get_by_label("Title").input_value()) == ("###...", "Cat")
    author.press("Undo")
    author.page.get_by_label("Author").press_sequentially("Me")
    author.reload()
    assert [author.page.get_by_label(name).input_value() for name in ("Title", "Author")] == ["Cat", "Me"]


def test_what_is_typed_during_a_mend_stays(draw):
    author, held = draw(TWO_WAYS), []
    author.told("Ambiguous")
    author.page.route("**/mend", lambda route: held.append(route))
    with author.page.expect_request("**/mend"):
        author.press("Mend")
    author.page.get_by_label("Title").press_sequentially("Sail")
    author.page.get_by_label("Width").fill("1")
    held[0].continue_()
    author.told("ringed in green")
    assert [author.page.get_by_label(name).input_value() for name in ("Title", "Width")] == ["Sail", "1"]


@pytest.mark.parametrize(
    ("act", "word"),
    [
        (lambda author: author.resize(2, 2), "cut off 2 cells"),
        (lambda author: author.press("Remove this colour"), "took the colour from 2 cells"),
        (lambda author: author.tool("Black and white"), "took the colour from 5 cells"),
    ],
    ids=["shrink", "drop a colour", "black and white"],
)
def test_a_change_that_destroys_work_says_so_and_keeps_a_copy(draw, act, word):
    author = draw(picture(COLOURS, colours=3))
    before = cells_of(author)
    act(author)
    assert word in author.message.text_content()
    author.cell(0, 0).click()
    author.keys(*["Space"] * 25)
    author.reload()
    author.page.locator("#drawings [aria-current=false]").click()
    assert cells_of(author) == before


def test_growing_again_or_going_back_to_colour_restores_the_cells(draw):
    author = draw(picture(COLOURS, colours=3))
    before = cells_of(author)
    for size in (2, 2), (1, 1), (3, 2):
        author.resize(*size)
    assert cells_of(author) == before
    author.tool("Black and white")
    author.tool("Colour")
    assert cells_of(author) == before


def test_a_link_in_another_tab_leaves_this_one_alone_and_tabs_on_one_drawing_follow(draw):
    author = draw(PICTURE)
    author.keys("ArrowDown", "Space")
    other = draw(TWO_WAYS, beside=author)
    other.keys(*["Space"] * 25)
    author.reload()
    assert author.drawing() == [*CAT[:3], "...#.."]
    other.reopen(author.drawing())
    other.cell(3, 0).click()
    author.told("Changed in another tab")
    assert author.drawing()[3] == "#..#.."
    author.keys("z")
    expect(other.cell(3, 0)).to_have_attribute("data-look", "blank")


def test_a_tab_that_has_missed_a_change_does_not_save_over_it(draw):
    author = draw(PICTURE)
    author.deafen()
    draw(beside=author).cell(3, 0).click()
    author.page.wait_for_function("() => Object.values(localStorage).join().includes('[1,0,0,0,0,0]')")
    author.cell(3, 5).click()
    assert sorted(rows[3] for rows in author.drawings()) == ["#.....", ".....#"]


def test_what_was_undone_outlasts_a_reload(draw):
    author = draw()
    author.told("Paint some cells")
    author.keys(*["Space", "ArrowRight"] * 14, *["Space", "ArrowDown"] * 10)
    mine = author.drawing()
    author.keys(*"z" * 24)
    author.page.reload()
    author.told("Paint some cells")
    author.keys(*"y" * 21)
    assert author.drawing() == mine


def test_random_work_in_two_tabs_loses_no_drawing(draw):
    """Each drawing has a bar of its own length. units/desk.test.js goes much further, without a browser."""
    rng, first, bars = random.Random(1), draw(), []
    tabs = [first, draw(beside=first)]

    def begin(tab):
        tab.press("Clear")
        tab.resize(15, 4)
        bars.append("#" * (len(bars) + 4))
        tab.drag((0, 0), (0, len(bars[-1]) - 1))
        dab(tab)

    def dab(tab):
        tab.cell(len(tab.drawing()) - 1, 0).click()

    acts = [
        dab,
        lambda tab: tab.resize(3, 4),
        lambda tab: tab.page.locator("#stage [tabindex='0']").press("z"),
        lambda tab: [tab.page.locator("#stage [tabindex='0']").press("z") for _ in range(4)],
        lambda tab: tab.page.locator("#stage [tabindex='0']").press("y"),
        lambda tab: tab.reload(),
        lambda tab: tab.reopen(rng.choice(tab.drawings())),
    ]
    for act in (each for _ in range(6) for each in (begin, *rng.choices(acts, k=6))):
        tab = rng.choice(tabs)
        tab.page.bring_to_front()
        act(tab)
        stored = tab.page.evaluate(STORED)
        for each in tabs:
            each.page.wait_for_function(f"stored => ({STORED})() === stored", arg=stored)
    last, found = draw(beside=first), set()
    for number in range(len(last.drawings())):
        last.page.locator("#drawings canvas").nth(number).click()
        while True:
            found.add(last.drawing()[0].rstrip("."))
            if last.page.get_by_role("button", name="Redo").is_disabled():
                break
            last.press("Redo")
    assert found >= set(bars)
