"""Somebody at the page, and boards small enough to reason about in a test."""

import numpy as np
from playwright.sync_api import expect

from fairgen import Board
from fairgen.kit import cells_of
from fairgen.puzzles.minesweeper import Minesweeper
from fairgen.puzzles.nonogram import ColourNonogram, Nonogram
from fairgen.storage.ids import encode_id


def minefield(rows, start):
    mines = np.array([[cell == "*" for cell in row] for row in rows])
    given = np.zeros_like(mines)
    given[start] = True
    sampler = Minesweeper(width=len(rows[0]), height=len(rows), mines=int(mines.sum()), start=start)
    return encode_id(sampler, Board(mines, given))


def picture(rows, given=(), colours=0):
    """Rows of `#`, or with `colours` of their letters."""
    size = len(rows[0]), len(rows)
    sampler = ColourNonogram(*size, colours) if colours else Nonogram(*size)
    mask = [[(row, column) in given for column in range(size[0])] for row in range(size[1])]
    return encode_id(sampler, Board([[sampler.symbols.index(cell) for cell in row] for row in rows], mask))


# The start opens all but the last two columns' top three rows. The 1 at (3, 3) touches only one
# covered cell, (2, 4), which is therefore a mine. The other is at (0, 4), and the rest are safe.
FIELD = minefield(["....*.", "......", "....*.", "......", "......"], (4, 0))
SAFE_AT_FIRST = {(0, 5), (1, 4), (1, 5), (2, 5)}
OPENED = ["0001??", "0002??", "0001??", "000111", "000000"]

PICTURE = picture(["######", "#..#.#", "##...#", "......"])
TWO_WAYS = picture(["#..##", ".#.##", "...##"])

_TILES = "#drawings li:not(.deleted) canvas"
_SYMBOLS = {"covered": "?", "blank": "?", "flag": "F", "start": "S", "filled": "#", "crossed": "."}
_SYMBOLS |= {"mine": "*", "struck": "!", "wrong": "X"}

_CENTRES = """names => names.map((name) => {
    const { x, y, width, height } = document.querySelector(`[data-cell="${name}"]`).getBoundingClientRect();
    return [x + width / 2, y + height / 2];
})"""

_FIRST_HINTED = """() => {
    const data = document.querySelector(".cell[data-hint]")?.dataset;
    return data && [data.cell, data.hint];
}"""

# It runs in the page, since a game can take hundreds of hints.
_TAKE_HINTS = """async () => {
    const press = (key) =>
        document.activeElement.dispatchEvent(new KeyboardEvent("keydown", { key, bubbles: true }));
    const shows = (css) => document.querySelector(css)?.checkVisibility({ visibilityProperty: true });
    const said = document.querySelector("[role=status]");
    for (let hints = 0; !shows("[data-state=won]"); hints += 1) {
        press("h");
        for (let pauses = 0; !shows("[data-hint]"); pauses += 1) {
            if (pauses > 6000) throw new Error(`No hint: ${said.textContent}`);
            await new Promise((done) => setTimeout(done, 5));
        }
        if (hints > 2000) throw new Error("The hints do not end");
        press("h");
    }
}"""


class Player:
    path = ""

    def __init__(self, page, url):
        self.page, self.errors, self.requests = page, [], []
        self._listeners = {
            "console": lambda line: line.type == "error" and self.errors.append(line.text),
            "pageerror": lambda error: self.errors.append(str(error)),
            "request": lambda request: self.requests.append(request.url),
        }
        for event, listener in self._listeners.items():
            page.on(event, listener)
        self.message = page.get_by_role("status")
        self.banner = page.get_by_role("alert")
        page.goto(url)
        self.settle()

    def stop_listening(self):
        for event, listener in self._listeners.items():
            self.page.remove_listener(event, listener)

    def settle(self):
        """Wait until there is a board, and no other is on its way."""
        self.page.locator("#stage[aria-busy=false] .cell").first.wait_for(state="attached")

    def reload(self):
        self.page.reload()
        self.settle()

    def set_hidden(self, hidden):
        self.page.evaluate(
            """hidden => {
                Object.defineProperty(document, "hidden", { value: hidden, configurable: true });
                document.dispatchEvent(new Event("visibilitychange"));
            }""",
            hidden,
        )

    def deafen(self):
        """From now on it hears nothing of other tabs, as if it were frozen."""
        self.page.add_init_script("addEventListener('storage', (event) => event.stopImmediatePropagation())")
        self.reload()

    def cell(self, row, column):
        return self.page.locator(f"[data-cell='{row},{column}']")

    def centres(self, cells):
        return self.page.evaluate(_CENTRES, [f"{row},{column}" for row, column in cells])

    def centre(self, row, column):
        return tuple(self.centres([(row, column)])[0])

    def click(self, cells, button="left"):
        """Each in turn, where it is now."""
        for x, y in self.centres(cells):
            self.page.mouse.click(x, y, button=button)

    def mark_known(self, start, known):
        """Open a minefield's safe cells, but for those that open by themselves, and flag its mines."""
        safe = {*cells_of(known == 0)}
        self.click([start])
        while covered := safe.intersection(self.marked("[data-look=covered]")):
            self.click([min(covered)])
        self.click(cells_of(known == 1), "right")

    def press(self, name):
        self.page.get_by_role("button", name=name, exact=True).click()
        self.settle()

    def keys(self, *keys):
        for key in keys:
            self.page.keyboard.press(key)

    def turn_to(self, puzzle):
        self.page.get_by_role("radio", name=puzzle, exact=True).check()
        self.settle()

    def choose(self, size, density=None, grade=None, **fields):
        for name, value in ("size", size), ("density", density), ("grade", grade):
            if value:
                self.page.check(f"[name={name}][value='{value}']")
        for name, value in fields.items():
            self.page.fill(f"[name={name}]", str(value))
        self.press("New game")

    def board(self):
        """Rows of what each cell shows."""
        looks = self._rows("cell.dataset.look")
        return ["".join(_SYMBOLS.get(look, look[-1]) for look in row) for row in looks]

    def texts(self):
        return ["".join(row) for row in self._rows("cell.textContent || '.'")]

    def _rows(self, expression):
        return self.page.evaluate(f"""() => [...document.querySelectorAll("[role=row]")]
            .filter((row) => row.checkVisibility({{ visibilityProperty: true }}))
            .map((row) => [...row.children].map((cell) => {expression}))""")

    def skip_ahead(self, seconds):
        self.page.evaluate("ms => { const now = Date.now; Date.now = () => now() + ms; }", 1000 * seconds)

    def forgive(self, cause):
        """The browser logs every request that fails."""
        assert any(cause in error for error in self.errors)
        self.errors[:] = [error for error in self.errors if cause not in error]

    def marked(self, selector):
        names = self.page.evaluate(
            "css => [...document.querySelectorAll(css)].map((one) => one.dataset.cell)", f".cell{selector}"
        )
        return [tuple(map(int, name.split(","))) for name in names]

    def drag(self, start, end, button="left"):
        self.page.mouse.move(*self.centre(*start))
        self.page.mouse.down(button=button)
        self.page.mouse.move(*self.centre(*end), steps=3)
        self.page.mouse.up(button=button)

    def swipe(self, start, end, until=lambda: None):
        """One finger, from point to point, which lifts once `until` returns."""
        device = self.page.context.new_cdp_session(self.page)
        for step, (x, y) in enumerate(np.linspace(start, end, 1 if start == end else 6).tolist()):
            kind = "touchMove" if step else "touchStart"
            device.send("Input.dispatchTouchEvent", {"type": kind, "touchPoints": [{"x": x, "y": y}]})
        until()
        device.send("Input.dispatchTouchEvent", {"type": "touchEnd", "touchPoints": []})

    def take_hints(self):
        """Ask for each hint and have it carried out, to the end."""
        self.page.evaluate(_TAKE_HINTS)

    def follow_hints(self):
        """Click just what the hints point at, with the right button for a flag or a cross, to the end."""
        left = "1" if self.page.locator(".shaded").count() else "0"
        while not self.page.locator("[data-state=won], [data-state=lost]").count():
            self.keys("h")
            expect(self.page.locator("[data-hint]").first).to_be_visible()
            while hinted := self.page.evaluate(_FIRST_HINTED):
                cell, value = hinted
                self.click([cell.split(",")], "left" if value == left else "right")


class Author(Player):
    path = "draw"

    def told(self, text):
        expect(self.message).to_contain_text(text)

    def resize(self, width, height):
        for name, side in ("Width", width), ("Height", height):
            self.page.get_by_label(name).fill(str(side))
            self.keys("Tab")

    def tool(self, name):
        self.page.get_by_role("radio", name=name, exact=True).check()

    def open(self, name, data):
        self.page.locator("#file").set_input_files({"name": name, "mimeType": "", "buffer": data})

    def export(self, format):
        self.page.get_by_label("Format").select_option(format)
        with self.page.expect_download() as download:
            self.press("Export")
        return download.value.suggested_filename, download.value.path().read_bytes()

    def drawing(self):
        return [row.replace("?", ".") for row in self.board()]

    def drawings(self):
        """Each picture in the list, as rows of what is painted."""
        return self.page.locator(_TILES).evaluate_all("""all => all.map((canvas) => {
            const { data, width } = canvas.getContext("2d").getImageData(0, 0, canvas.width, canvas.height);
            const cells = [...data].filter((_, at) => at % 4 === 3).map((alpha) => (alpha ? "#" : "."));
            return cells.join("").match(new RegExp(`.{${width}}`, "g"));
        })""")

    def reopen(self, rows):
        self.page.locator(_TILES).nth(self.drawings().index(rows)).click()


def started(visit, **options):
    player = visit(FIELD, **options)
    player.cell(4, 0).click()
    return player
