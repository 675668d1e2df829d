"""A site in a browser, from a plain file server."""

import os
import threading
import time
from dataclasses import replace
from functools import partial
from http.server import SimpleHTTPRequestHandler, ThreadingHTTPServer

import pytest
from playwright.sync_api import expect

import fairgen
from examples.tango.fairgen_tango import Tango
from fairgen.puzzles.sudoku import Sudoku
from fairgen.web import write_site
from tests.support import wait_until
from tests.web.player import FIELD, PICTURE, Player
from tests.web.plugins import MARKUP, Uncovering

FOLDER = "games/winter 1"
SMALL = {"width": 6, "height": 5}
KINDS = [
    ("nonogram", {"width": 8, "height": 6}),
    (Sudoku(), {"grade": "hard"}),
    ("slitherlink", {"width": 5, "height": 4, "grade": "medium"}),
    ("minesweeper", {"width": 9, "height": 7, "mines": 10}),
    *(
        (name, SMALL)
        for name in ("light-up", "bridges", "colour-nonogram", "hex-minesweeper", "wrap-minesweeper")
    ),
    *((name, {"preset": "tiny"}) for name in ("calcudoku", "queens", "star-battle")),
    (Tango(), {}),
    (Uncovering(6, 5, 5), {}),
]
LIGHT_UP, UNCOVERING, TITLED, MINEFIELD = 5, 14, 15, 16


class Quiet(SimpleHTTPRequestHandler):
    def log_message(self, *_):
        pass


class Host(ThreadingHTTPServer):
    """Once it is cut off, it drops each connection. A browser's own switch does not reach service workers."""

    is_cut_off = False

    def verify_request(self, *_):
        return not self.is_cut_off


@pytest.fixture(scope="module")
def puzzles():
    titled = replace(fairgen.parse(PICTURE)[0], credits={"title": MARKUP, "author": MARKUP})
    made = [fairgen.generate(kind, seed=1, **settings).puzzle for kind, settings in KINDS]
    return [*made, titled, *fairgen.parse(FIELD)]


@pytest.fixture(scope="module")
def root(tmp_path_factory, puzzles):
    (root := tmp_path_factory.mktemp("host")).joinpath("games").mkdir()
    write_site(root / FOLDER, puzzles, title=f"</title>{MARKUP}", keep_order=True)
    return root


@pytest.fixture
def host(root):
    with Host(("127.0.0.1", 0), partial(Quiet, directory=root)) as server:
        threading.Thread(target=server.serve_forever, args=[0.02]).start()
        server.url = f"http://127.0.0.1:{server.server_port}/{FOLDER.replace(' ', '%20')}/"
        yield server
        server.shutdown()


class Visitor(Player):
    def row(self, number):
        return self.page.locator("#list button").nth(number - 1)

    def open(self, number):
        self.row(number).click()
        expect(self.page.locator("#title")).to_contain_text(f"{number}. ")

    def puzzles_loaded(self):
        return len({url for url in self.requests if "/puzzles/" in url})


@pytest.fixture
def arrive(browser, host):
    visitors = []

    def open_site(link="", **options):
        visitors.append(Visitor(browser.new_context(**options).new_page(), host.url + link))
        return visitors[-1]

    yield open_site
    for visitor in visitors:
        visitor.page.context.close()
        assert visitor.errors == []
        assert [url for url in visitor.requests if not url.startswith((host.url, "data:"))] == []


def cut_off(visitor, host):
    host.is_cut_off = True
    visitor.page.context.set_offline(True)


def test_every_kind_is_finished_by_hints_alone_with_the_network_cut(arrive, host, puzzles):
    visitor = arrive()
    visitor.page.locator("#keep").click()
    expect(visitor.page.locator("#keep")).to_have_text("All are kept for offline play")
    cut_off(visitor, host)
    visitor.reload()
    for number in range(1, len(puzzles) + 1):
        expect(visitor.page.locator("#title")).to_contain_text(f"{number}. ")
        visitor.take_hints()
        expect(visitor.row(number)).to_contain_text("Solved")
        visitor.press("Next puzzle")
    visitor.reload()
    expect(visitor.page.locator(".tagline")).to_have_text(f"{len(puzzles)} of {len(puzzles)} solved")


def test_puzzles_load_as_they_are_opened_and_then_stay(arrive, host):
    visitor = arrive("index.html?v=2#3")
    expect(visitor.page.locator("#title")).to_have_text("3. Slitherlink")
    assert visitor.puzzles_loaded() == 1
    visitor.open(1)
    visitor.cell(0, 0).click()
    assert visitor.puzzles_loaded() == 2
    visitor.page.wait_for_function("() => navigator.serviceWorker.controller")
    wait_until(lambda: visitor.page.evaluate("async () => Boolean(await caches.match('site.json'))"))
    cut_off(visitor, host)
    visitor.page.goto(host.url)  # its other address
    visitor.settle()
    assert visitor.board()[0][0] == "#"
    expect(visitor.row(1)).to_contain_text("Begun")
    visitor.open(3)
    visitor.row(2).click()
    expect(visitor.message).to_contain_text("Puzzle 2 did not load")
    visitor.forgive("ERR_")
    host.is_cut_off = False
    visitor.page.context.set_offline(False)
    visitor.press("Try again")
    expect(visitor.page.locator("#title")).to_have_text("2. Sudoku")


@pytest.mark.parametrize("is_offline", [True, False])
def test_it_opens_the_latest_page_whichever_address_brought_that(arrive, host, root, puzzles, is_offline):
    def keep(title, address, days_old):
        """A host dates its files to the second, and a browser trusts an old one for longer."""
        write_site(folder := root / FOLDER / "changing", puzzles[:1], title=title, force=True)
        for path in folder.rglob("*"):
            os.utime(path, (time.time() - days_old * 86_400,) * 2)
        visitor.page.goto(f"{host.url}changing/{address}")
        visitor.page.locator("#keep").dispatch_event("click")
        expect(visitor.page.locator("#keep")).to_have_text("All are kept for offline play")

    visitor = arrive()
    keep("Old", "", days_old=30)
    keep("New", "index.html", days_old=0)
    if is_offline:
        cut_off(visitor, host)
    visitor.page.goto(f"{host.url}changing/")
    visitor.settle()
    assert visitor.page.title() == "New"


def test_a_link_to_no_puzzle_says_so(arrive):
    expect(arrive("#99").message).to_have_text("That link names no puzzle here. They run from 1 to 16.")


def test_with_no_cache_puzzles_are_kept_as_long_as_the_page(arrive, host):
    visitor = arrive()
    visitor.page.add_init_script("Object.defineProperty(window, 'caches', { get() { throw new Error(); } })")
    visitor.reload()
    visitor.page.locator("#keep").click()
    expect(visitor.page.locator("#keep")).to_have_text("All are kept until you leave")
    cut_off(visitor, host)
    visitor.open(4)
    assert "S" in "".join(visitor.board())


def test_titles_stay_text_and_a_puzzle_s_shows_only_once_it_is_solved(arrive):
    visitor = arrive(f"#{TITLED}")
    page = visitor.page
    assert page.title() == page.locator("h1").inner_text() == f"</title>{MARKUP}"
    expect(page.locator("#credit")).to_have_text(f"By {MARKUP}")
    assert MARKUP not in visitor.row(TITLED).inner_text() + page.locator("#title").inner_text()
    visitor.take_hints()
    expect(page.locator("#title")).to_have_text(f"{TITLED}. {MARKUP}")
    expect(visitor.row(TITLED)).to_contain_text(MARKUP)
    assert page.locator("img").count() == 1


def test_a_wrong_mark_comes_first_and_is_only_taken_back(arrive):
    visitor = arrive(f"#{TITLED}")
    visitor.cell(2, 3).click()
    visitor.keys("h")
    expect(visitor.message).to_contain_text("This mark is wrong")
    assert visitor.marked(".mistake") == [(2, 3)]
    visitor.press("Fix it")
    assert visitor.board()[2] == "??????"


def test_a_minesweeper_begins_at_its_marked_start_and_can_be_tried_again(arrive):
    visitor = arrive(f"#{MINEFIELD}")
    visitor.cell(0, 0).click()
    assert visitor.board() == [*["??????"] * 4, "S?????"]
    visitor.cell(4, 0).click()
    visitor.cell(0, 5).click(button="right")
    visitor.keys("h")
    expect(visitor.message).to_contain_text("This mark is wrong")
    visitor.press("Fix it")
    assert visitor.board()[0] == "0001??"
    visitor.cell(0, 4).click()
    expect(visitor.message).to_have_text("That was a mine.")
    visitor.press("Try again")
    expect(visitor.row(MINEFIELD)).to_contain_text("Begun")


@pytest.mark.parametrize("number", [LIGHT_UP, UNCOVERING])
def test_a_mark_lights_cells_or_uncovers_a_clue_as_the_kind_s_scene_says(arrive, puzzles, number):
    visitor, puzzle = arrive(f"#{number}"), puzzles[number - 1]
    visitor.take_hints()
    board = puzzle.board
    squares = puzzle.sampler.scene(puzzle.sampler.clues(board, board.solution), board.solution).squares
    shown = visitor.page.locator(".cell").evaluate_all(
        "all => all.map(cell => [cell.textContent, cell.style.getPropertyValue('--fill')])"
    )
    assert shown == [[each.text, each.fill or ""] for row in squares for each in row]


def test_it_plays_in_a_frame_of_another_site(browser, host, root):
    (root / "portal.html").write_text(
        f'<iframe src="{host.url}index.html" width="900" height="600"></iframe>'
    )
    with browser.new_context() as context:
        page = context.new_page()
        page.goto(f"http://localhost:{host.server_port}/portal.html")
        frame = page.frame_locator("iframe")
        frame.get_by_role("button", name="Hint").click()
        frame.get_by_role("button", name="Do it").click()
        page.reload()
        expect(frame.locator("#list button").first).to_contain_text("Begun")


def test_only_a_damaged_game_begins_again(arrive):
    visitor = arrive()
    visitor.cell(0, 0).click()
    visitor.page.add_init_script("history.replaceState = () => { throw new Error('Too often'); }")
    visitor.reload()
    assert visitor.board()[0][0] == "#"
    visitor.page.add_init_script(
        "Object.entries(localStorage).map(([key, text]) => localStorage[key] = text.replace('[[[0', '[[[99'))"
    )
    visitor.reload()
    expect(visitor.message).to_contain_text("was damaged")
    assert visitor.board()[0][0] == "?"


def test_its_games_are_apart_from_those_that_the_page_clears_away(arrive):
    visitor = arrive()
    visitor.cell(0, 0).click()
    keys = visitor.page.evaluate("Object.keys(localStorage)")
    assert any(".game." in key for key in keys)
    assert all(key.startswith("fairgen.1.site.") for key in keys)


def test_an_address_that_the_host_redirects_still_opens(arrive, host):
    visitor = arrive()
    visitor.page.wait_for_function("() => navigator.serviceWorker.controller")
    visitor.page.goto(f"{host.url}puzzles")
    assert visitor.page.url == f"{host.url}puzzles/"
