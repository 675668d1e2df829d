"""Playwright cannot drive a stock Firefox, so this speaks WebDriver BiDi itself."""

import json
import re
import shutil
import subprocess

import pytest
from websockets.sync.client import connect

from tests.web.player import FIELD, picture

WAIT = """new Promise(function look(resolve) {
  const found = %s;
  found ? resolve(found) : setTimeout(() => look(resolve), 20);
})"""


class Firefox:
    def __init__(self, socket):
        self.socket = socket
        self.send("session.new", capabilities={})
        self.context = self.send("browsingContext.create", type="tab")["context"]

    def send(self, method, **params):
        self.socket.send(json.dumps({"id": 1, "method": method, "params": params}))
        answer = json.loads(self.socket.recv(timeout=60))
        assert answer["type"] == "success", answer
        return answer["result"]

    def goto(self, url):
        self.send("browsingContext.navigate", context=self.context, url=url, wait="complete")

    def until(self, expression):
        target = {"context": self.context}
        return self.send("script.evaluate", expression=WAIT % expression, target=target, awaitPromise=True)[
            "result"
        ]

    def told(self, text):
        self.until(f"document.querySelector('[role=status]').textContent.includes({text!r})")

    def click(self, selector):
        origin = {"type": "element", "element": self.until(f"document.querySelector({selector!r})")}
        steps = [{"type": "pointerMove", "x": 0, "y": 0, "origin": origin}]
        steps += [{"type": each, "button": 0} for each in ("pointerDown", "pointerUp")]
        mouse = {"type": "pointer", "id": "mouse", "actions": steps}
        self.send("input.performActions", context=self.context, actions=[mouse])


@pytest.fixture
def firefox(program, tmp_path):
    binary = shutil.which("firefox") or program("firefox-esr")
    command = [binary, "--headless", "--profile", tmp_path, "--remote-debugging-port", "0"]
    with subprocess.Popen(command, stdout=subprocess.DEVNULL, stderr=subprocess.PIPE, text=True) as process:
        try:
            url = next(found[0] for line in process.stderr if (found := re.search(r"ws://\S+", line)))
            with connect(f"{url}/session", proxy=None) as socket:
                yield Firefox(socket)
        finally:
            process.terminate()


def test_a_drawing_is_made_and_played_and_so_is_a_minefield(firefox, server):
    firefox.goto(f"{server}/draw#{picture(['a..', '.a.'], colours=2)}")
    firefox.told("Ambiguous")
    firefox.click("[data-cell='0,1']")
    firefox.told("Fair")
    firefox.goto(firefox.until("document.getElementById('play').href")["value"])
    for cell in "0,0", "0,1", "1,1":
        firefox.click(f"[data-cell='{cell}']")
    firefox.told("Solved")
    firefox.until("getComputedStyle(document.querySelector('.cell')).backgroundColor === 'rgb(208, 48, 32)'")
    firefox.goto(f"{server}/#{FIELD}")
    firefox.click("[data-look=start]")
    firefox.click("#hint")
    firefox.told("still needs 1 mine")
    assert 30 < firefox.until("document.querySelector('[data-hint]')?.offsetWidth")["value"] <= 56
