"""The editor, in Chromium, against a real server."""

import io
import re

import numpy as np
import pytest
from PIL import Image, ImageDraw
from playwright.sync_api import expect

import fairgen
from fairgen.puzzles.nonogram import Nonogram
from tests.puzzles.nonogram.test_picture_options import BLACK, FRAME, image_of, save
from tests.support import wait_until
from tests.web.player import FIELD, PICTURE, TWO_WAYS, picture

CORNER = [(0, 0), (0, 1), (1, 0), (1, 1)]


def test_from_a_blank_page_to_an_exported_fair_file_and_a_game(draw):
    author = draw()
    author.told("Paint some cells")
    author.resize(6, 4)
    author.drag((0, 0), (2, 2))
    author.drag((3, 4), (3, 5))
    assert author.drawing() == ["#.....", ".#....", "..#...", "....##"]
    author.told("Ambiguous")
    author.press("Mend")
    author.told("Fair: it has one solution")
    assert 0 < len(author.marked("[data-ringed=mended]")) < 4
    assert author.marked("[data-unreached]") == []
    author.page.get_by_label("Title").fill("Stairs <b>/ é")
    name, data = author.export("non")
    (puzzle,) = fairgen.parse(data)
    assert (name, puzzle.credits) == ("Stairs-b-é.non", {"title": "Stairs <b>/ é"})
    assert fairgen.check(puzzle).verdict == "fair"
    rows = author.drawing()
    assert ["".join(".#"[value] for value in row) for row in puzzle.board.solution] == rows
    author.page.get_by_role("link", name="Play it").click()
    expect(author.page.locator("#title")).to_have_text("Shared board")
    author.take_hints()
    assert author.drawing() == rows


def test_an_ambiguous_drawing_is_hatched_and_shows_its_other_solution(draw):
    author = draw(TWO_WAYS)
    author.told("differs in the 4 ringed cells")
    assert author.marked("[data-unreached]") == author.marked("[data-ringed=differs]") == CORNER
    author.press("Show the other")
    assert author.drawing() == [".#.##", "#..##", "...##"]
    author.cell(2, 0).click()
    author.told("This is the other picture")
    author.press("Show mine")
    assert author.drawing() == ["#..##", ".#.##", "...##"]
    author.export("grid")
    author.told("cannot hold the NOT FAIR mark")
    author.tool("Give")
    author.cell(0, 0).click()
    author.told("Fair")
    assert author.drawing()[0] == "#..##"


def test_a_hard_drawing_is_not_called_ambiguous_and_is_fair_at_its_own_level(draw):
    author = draw(fairgen.generate(Nonogram(8, 6, 0.35, "noise"), seed=1, min_level="probe").id)
    author.told("Hard: it has one solution")
    assert author.marked("[data-unreached]")
    assert not author.marked("[data-ringed]")
    author.page.get_by_label("Hardest logic").select_option("probe")
    author.told("Fair")


def test_mending_spares_locked_cells_and_is_undone_whole(draw):
    author = draw(TWO_WAYS)
    before = author.drawing()
    author.tool("Lock")
    author.drag((0, 0), (0, 1))
    author.drag((1, 0), (1, 1))
    author.told("Ambiguous")
    author.press("Mend")
    author.told("Fair")
    assert [row[:2] for row in author.drawing()[:2]] == ["#.", ".#"]
    author.press("Undo")
    assert (author.drawing(), author.marked("[data-locked]")) == (before, CORNER)


def test_a_double_click_mends_once(draw):
    author, held = draw(TWO_WAYS), []
    author.told("Ambiguous")
    author.page.route("**/mend", lambda route: held.append(route))
    author.page.get_by_role("button", name="Mend").dblclick()
    wait_until(lambda: "Mending" in author.message.text_content() and held)
    held[0].continue_()
    author.told("ringed in green")
    assert len(held) == 1


def test_a_finger_draws_in_colour(draw):
    author = draw(picture(["....", "....", "...."]), phone=True)
    author.press("Menu")
    author.tool("Colour")
    author.press("Menu")
    author.swipe(author.centre(0, 0), author.centre(0, 3))
    author.page.get_by_role("button", name="Add a colour").tap()
    author.page.get_by_label("Change this colour").fill("#123456")
    author.swipe(author.centre(0, 1), author.centre(2, 1))
    author.page.get_by_role("radio", name="Colour b").tap()
    author.page.get_by_role("button", name="Remove this colour").tap()
    author.told("Fair")
    author.press("Menu")
    (puzzle,) = fairgen.parse(author.export("id")[1])
    assert puzzle.board.solution.tolist() == [[1, 3, 1, 1], [0, 3, 0, 0], [0, 3, 0, 0]]
    assert puzzle.sampler.palette == ("#d03020", "#f0c020", "#123456")


def test_a_tap_straight_after_typing_a_title_is_heard(draw):
    author = draw(PICTURE, phone=True)
    author.told("Fair")
    author.press("Menu")
    author.page.route("**/judge", lambda _: None)
    author.page.get_by_label("Title").fill("Boat")
    author.page.get_by_role("button", name="Link to play").tap()
    expect(author.page.get_by_role("dialog")).to_be_visible()


def test_a_wide_image_does_not_shrink_a_tall_one_after_it(draw):
    author = draw()
    for size, shown in ((400, 160), "15 \u00d7 6"), ((160, 400), "6 \u00d7 15"):
        image = Image.new("L", size, "white")
        ImageDraw.Draw(image).ellipse((0, 0, *size), "black")
        image.save(file := io.BytesIO(), "PNG")
        author.open("egg.png", file.getvalue())
        expect(author.page.locator("#subtitle")).to_have_text(shown)


def test_a_phone_on_its_side_shows_the_whole_verdict_beside_many_colours(draw):
    author = draw(TWO_WAYS, phone=True, size=(640, 360))
    author.press("Menu")
    author.tool("Colour")
    author.press("Menu")
    for _ in range(12):
        author.press("Add a colour")
    author.told("Ambiguous")
    assert author.page.locator("#message p").evaluate("text => text.scrollHeight <= text.clientHeight")


def test_it_imports_an_image_an_svg_and_a_file_of_clues(draw):
    image = Image.new("L", (400, 300), "white")
    ImageDraw.Draw(image).ellipse((50, 50, 350, 250), "black")
    image.save(file := io.BytesIO(), "JPEG")
    author = draw()
    author.open("egg.jpg", file.getvalue())
    author.told("Opened egg.jpg")
    rows = author.drawing()
    assert (len(rows), rows[5][1:-1], rows[0][:3]) == (10, "#" * 13, "...")
    svg = '<svg xmlns="http://www.w3.org/2000/svg" viewBox="0 0 4 4"><path d="M0 0H4L0 4Z"/></svg>'
    author.open("sail.svg", svg.encode())
    author.told("Opened sail.svg")
    assert [author.drawing()[row][5:8] for row in (1, 13)] == ["###", "..."]
    author.open("two.non", b'title "Two"\nwidth 2\nheight 2\nrows\n1\n1\ncolumns\n1\n1\n')
    author.told("Ambiguous")
    expect(author.page.get_by_label("Title")).to_have_value("Two")


def test_a_sprite_takes_the_dot_size_that_is_given(draw):
    author, frame = draw(), save(image_of(FRAME, 16, BLACK))
    author.open("frame.png", frame)
    author.told("may be a sprite of 6x6, with 16 pixels to a dot")
    author.page.get_by_label("Pixels to a dot").fill("16")
    author.open("again.png", frame)
    author.told("Opened again.png")
    assert list(author.drawing()) == ["######", *["#....#"] * 4, "######"]


def test_an_icon_takes_the_size_that_is_set_or_if_asked_a_cell_for_each_pixel(draw):
    image = Image.new("L", (48, 48), "white")
    ImageDraw.Draw(image).ellipse((0, 0, 47, 47), "black")
    image.save(file := io.BytesIO(), "PNG")
    steps = "".join(f"M{at} {at}h1v{16 - at}h-1z" for at in range(16))
    svg = f'<svg xmlns="http://www.w3.org/2000/svg" viewBox="0 0 16 16"><path d="{steps}"/></svg>'
    author = draw()
    author.resize(20, 12)
    author.page.get_by_label("Title").fill("Icon")
    for name, data in ("stairs.svg", svg.encode()), ("disc.png", file.getvalue()):
        author.open(name, data)
        author.told(f"Opened {name}")
        assert author.page.locator("#subtitle").text_content() == "12 \u00d7 12"
    author.press("Pixel for cell")
    expect(author.page.locator("#subtitle")).to_have_text("48 \u00d7 48")
    expect(author.page.get_by_label("Title")).to_have_value("Icon")


def test_an_enlarged_sprite_can_be_fitted_to_the_size_instead(draw):
    author = draw()
    author.open("sprite.png", save(image_of(np.tri(8, dtype=int), 20, BLACK)))
    expect(author.page.locator("#subtitle")).to_have_text("8 \u00d7 8")
    author.press("Fit to size")
    expect(author.page.locator("#subtitle")).to_have_text("15 \u00d7 15")


def test_an_export_has_just_the_credits_that_the_page_shows(draw):
    author = draw()
    credits = 'title "Two"\nby "Ann"\ncopyright "Ann, 2001"\nlicense "CC0"\ndescription "Dots"\n'
    author.open("two.non", f"{credits}width 2\nheight 1\nrows\n1\ncolumns\n1\n0\n".encode())
    author.told("Opened two.non")

    def shown():
        return set(author.page.locator("[id^=credit]").evaluate_all("all => all.map(one => one.value)")) - {
            ""
        }

    assert {*fairgen.parse(author.export("non")[1])[0].credits.values()} == shown() >= {"Ann, 2001"}
    author.page.get_by_label("Copyright").fill("")
    assert b"2001" not in author.export("non")[1]


@pytest.mark.parametrize(("colour", "like"), [("#ffffff", "the paper"), ("#d03021", "colour a")])
def test_a_colour_that_players_could_not_tell_apart_is_not_called_fair(draw, colour, like):
    author = draw(picture(["aab", ".bb"], colours=2))
    author.tool("Colour b")
    author.page.get_by_label("Change this colour").fill(colour)
    expect(author.message).to_have_text(f"Players cannot tell colour b from {like}: change it.")
    expect(author.page.locator("#title")).to_have_text("Unclear")


@pytest.mark.parametrize(
    ("link", "verdict", "warning"),
    [
        (TWO_WAYS, "Ambiguous", "Ambiguous"),
        (picture(["..", ".."]), "Paint some", "blank"),
        (PICTURE, "Fair", ""),
    ],
    ids=["ambiguous", "blank", "fair"],
)
def test_a_link_to_a_drawing_that_is_no_puzzle_comes_with_a_warning(draw, link, verdict, warning):
    author = draw(link)
    author.told(verdict)
    author.press("Link to play")
    notices = author.page.get_by_role("dialog").locator(".notice:visible").all_text_contents()
    assert [warning in text for text in notices] == [True] * bool(warning)


def test_an_export_that_needs_probing_comes_with_a_warning(draw):
    author = draw(fairgen.generate(Nonogram(8, 6, 0.35, "noise"), seed=1, min_level="probe").id)
    author.page.get_by_label("Hardest logic").select_option("probe")
    author.told("Fair")
    author.export("non")
    author.told("Saved")
    assert "Before you publish it: Fair, but only by the hardest logic" in author.message.text_content()


def test_a_doubt_about_a_file_names_no_flag(draw):
    author = draw()
    for name, data, remedy in (
        ("signs.txt", "ABA\nBBA\nABB", "a dot for each empty cell"),
        ("book.pdf", "%PDF-1.4", "cut out the picture, and import that"),
        ("clues.json", '{"p": [[1], [2]], "q": [[2], [1]]}', 'name them "rows" and "columns"'),
        (
            "paint.json",
            '{"palette": ["#f00", "#00f"], "grid": [[0, 1], [1, 1]]}',
            "a dot for each empty cell",
        ),
    ):
        author.open(name, data.encode())
        author.told(f"{name}:")
        assert "--" not in author.message.text_content()
        author.told(remedy)
    author.forgive("400")


def test_picking_a_colour_takes_up_the_brush_and_a_reload_keeps_both(draw):
    author = draw(picture(["aab", ".bb"], colours=2))
    author.tool("Erase")
    author.tool("Colour b")
    author.reload()
    author.cell(1, 0).click()
    expect(author.cell(1, 0)).to_have_accessible_name(re.compile("colour b"))


def test_a_bad_file_or_link_is_refused_and_the_draft_stays(draw):
    author = draw(PICTURE)
    before = author.drawing()
    expect(author.page.locator("#caps")).to_contain_text("up to 8 MiB and 16 million pixels")
    for name, data, cause in (
        ("big.png", bytes(2**23 + 1), "big.png is larger than the cap of 8 MiB"),
        ("<i>.svg", b"<svg", "<i>.svg is damaged"),
        ("cut.png", b"\x89PNG\r\n", "cut.png: the image is damaged"),
    ):
        author.open(name, data)
        author.told(cause)
    author.page.goto(f"{author.page.url}#{FIELD}")
    author.told(re.compile("minesweeper"))
    assert author.drawing() == before
    author.forgive("400")


def test_a_diagnosis_that_never_ends_does_not_hold_up_painting_and_is_called_off(draw):
    author, dropped = draw(PICTURE), []
    author.page.on("requestfailed", lambda request: dropped.append(request.url))
    author.page.route("**/diagnose", lambda _: None)
    with author.page.expect_request("**/diagnose"):
        author.page.goto(f"{author.page.url}#{TWO_WAYS}")
    author.told("Still finding out")
    author.cell(0, 1).click()
    author.told("Fair")
    assert [url.rpartition("/")[2] for url in dropped] == ["diagnose"]


def test_painting_goes_on_without_the_server(draw):
    author = draw(TWO_WAYS)
    author.page.context.set_offline(True)
    author.cell(0, 1).click()
    author.told("does not answer")
    author.page.context.set_offline(False)
    author.press("Ask again")
    author.told("Fair")
    author.forgive("ERR_INTERNET_DISCONNECTED")
