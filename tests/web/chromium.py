"""One Chromium for a run of tests, and tabs that pass from test to test.

A page loads for less than half the work in a tab that has loaded it before.
"""

from contextlib import ExitStack
from unittest.mock import Mock

from playwright.sync_api import expect, sync_playwright

QUIET = ["--disable-gpu", "--disable-quic", "--disable-background-networking", "--disable-component-update"]
# Each context would otherwise load the browser's own toolbar pages, which doubles the time of a short test.
QUIET += [
    "--disable-features=WebUIOmniboxPopup,WebUIOmniboxAimPopup,WebUIOmniboxFullPopup,InitialWebUI,"
    "WebUIReloadButton,PreloadTopChromeWebUI,OptimizationHints,MediaRouter,Translate,PaintHolding"
]

# The page saves as it is left.
_FORGET = "() => { Storage.prototype.setItem = () => {}; localStorage.clear(); }"


class Chromium:
    def __init__(self):
        self._running, self._browser, self._spare = ExitStack(), None, {}

    def start(self, path):
        if not self._browser:
            expect.set_options(timeout=20_000)
            playwright = self._running.enter_context(sync_playwright())
            self._browser = playwright.chromium.launch(executable_path=path, args=QUIET)
        return self._browser

    def stop(self):
        self._browser, self._spare = None, {}
        self._running.close()

    def take(self, phone, size):
        viewport = {"width": size[0], "height": size[1]}
        tab = self._spare.pop(phone, None) or Tab(self._browser, phone, viewport)
        if tab.page.viewport_size != viewport:
            tab.page.set_viewport_size(viewport)
        return tab

    def give_back(self, tab, is_sound):
        if is_sound and tab.phone not in self._spare and not tab.is_altered:
            tab.wipe()
            self._spare[tab.phone] = tab
        else:
            tab.page.context.close()


class Tab:
    """It has a context of its own, in which no animation spends time on frames."""

    def __init__(self, browser, phone, viewport):
        context = browser.new_context(
            viewport=viewport, has_touch=phone, is_mobile=phone, reduced_motion="reduce"
        )
        self.phone, self.page = phone, context.new_page()
        self._lasting = [
            *_watch(context, "add_init_script", "route"),
            *_watch(context.clock, "install", "pause_at", "set_fixed_time", "set_system_time"),
            *_watch(self.page, "add_init_script", "close", "emulate_media"),
        ]

    @property
    def is_altered(self):
        """Whether something has been done to it that `wipe` cannot undo."""
        return any(method.called for method in self._lasting)

    def wipe(self):
        for page in self.page.context.pages[::-1]:
            page.evaluate(_FORGET)
            if page != self.page:
                page.close()
        self.page.goto("about:blank")
        self.page.unroute_all(behavior="ignoreErrors")
        self.page.context.set_offline(False)
        self.page.mouse.move(0, 0)


def _watch(owner, *names):
    for name in names:
        setattr(owner, name, Mock(wraps=getattr(owner, name)))
    return [getattr(owner, name) for name in names]
