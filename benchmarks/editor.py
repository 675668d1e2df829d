"""The editor in Chromium: from a press on a cell to the frame that shows it, and to its verdict."""

import random
import time
from functools import partial
from statistics import median, quantiles

from playwright.sync_api import sync_playwright

from benchmarks.serving import running
from benchmarks.timing import program, spell, wall_time
from fairgen import Puzzle, Rng, check
from fairgen.puzzles.nonogram import ColourNonogram, Nonogram
from fairgen.storage.ids import encode_id

CLICKS = 100

# Each row's sampler, and whether every click waits until a diagnosis is under way.
DRAWINGS = {
    "30x30, smooth": (Nonogram(30, 30), False),
    "30x30, four colours": (ColourNonogram(30, 30, 4), False),
    "30x30, sparse noise, during its diagnosis": (Nonogram(30, 30, 0.3, "noise"), True),
    "60x60, sparse noise, during its diagnosis": (Nonogram(60, 60, 0.25, "noise"), True),
}

WATCH = """() => {
  const message = document.getElementById("message");
  const frame = () => new Promise((done) => requestAnimationFrame(() => setTimeout(done)));
  const judged = () => new Promise((done) => {
    const watcher = new MutationObserver(() => message.ariaBusy === "false" && done(watcher.disconnect()));
    watcher.observe(message, { attributeFilter: ["aria-busy"] });
  });
  addEventListener("pointerdown", ({ timeStamp }) => {
    const seconds = () => (performance.now() - timeStamp) / 1000;
    window.times = Promise.all([frame().then(seconds), judged().then(frame).then(seconds)]);
  }, { capture: true });
}"""


def clicks(page, waits):
    chance, times, diagnoses = random.Random(0), [], []
    page.on("request", lambda request: request.url.endswith("diagnose") and diagnoses.append(request))
    page.evaluate(WATCH)
    box = page.get_by_role("grid").bounding_box()
    for _ in range(CLICKS):
        page.mouse.click(
            box["x"] + box["width"] * chance.random(), box["y"] + box["height"] * chance.random()
        )
        times.append(page.evaluate("window.times"))
        asked, began = len(diagnoses), time.monotonic()
        while waits and len(diagnoses) == asked and time.monotonic() < began + 5:
            page.wait_for_timeout(10)
        page.wait_for_timeout(50)
    return zip(*times, strict=True)


def measure():
    yield (
        "Drawing",
        "Painted: median; 95th percentile",
        "Verdict: median; 95th percentile",
        "A whole diagnosis",
    )
    with running() as port, sync_playwright() as playwright:
        browser = playwright.chromium.launch(
            executable_path=program("chromium", "chromium"),
            args=["--disable-gpu", "--disable-background-networking"],
        )
        for name, (sampler, waits) in DRAWINGS.items():
            puzzle, page = Puzzle(sampler, sampler.draw(Rng(0))), browser.new_page()
            page.goto(f"http://127.0.0.1:{port}/draw#{encode_id(sampler, puzzle.board)}")
            page.get_by_text("Opened the link").wait_for()
            figures = [
                f"{spell(median(each))}; {spell(quantiles(each, n=20)[-1])}" for each in clicks(page, waits)
            ]
            page.close()
            diagnosis = min(wall_time(partial(check, exact=True), puzzle) for _ in range(2))
            yield name, *figures, spell(diagnosis) if waits else ""
