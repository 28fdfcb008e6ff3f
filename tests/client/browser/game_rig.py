"""A real server and a real browser for the tests of the browser game."""

import json
import os
import pathlib
import subprocess
import tempfile
import time
import unittest
import urllib.request

from chromium import browser

BIN = pathlib.Path(os.environ["TENWIDE_BIN_DIR"])
PATIENCE = 60
LAPTOP = (640, 480)
PHONE = (360, 640)
KEYS = {"Space": (" ", 32), "Enter": ("Enter", 13), "Escape": ("Escape", 27), "Tab": ("Tab", 9)}
CTRL = 2


class GameTest(unittest.TestCase):
    """Each test has a server of its own. It fails if the page logs an error that it did not expect."""

    def setUp(self):
        self.folder = pathlib.Path(self.enterContext(tempfile.TemporaryDirectory()))
        self.port = 0
        self.start_server()
        self.page = browser()
        self.expected_errors = []
        self.emulate(LAPTOP)

    def tearDown(self):
        self.page.get("about:blank")
        self.cdp("Storage.clearDataForOrigin", origin=self.url(""), storageTypes="local_storage")
        errors = [line["message"] for line in self.page.get_log("browser")]
        self.assertEqual([one for one in errors if not any(part in one for part in self.expected_errors)], [])

    def start_server(self, *flags):
        self.server = self.enterContext(subprocess.Popen(
            [BIN / "tenwide-server", "--listen", f"127.0.0.1:{self.port}", "--data", self.folder / "data",
             *flags],
            stdout=subprocess.PIPE, stderr=subprocess.DEVNULL, text=True))
        self.addCleanup(self.server.kill)
        ready = next(line for line in self.server.stdout if line.startswith("listening on "))
        self.port = int(ready.rsplit(":", 1)[1])

    def url(self, path):
        return f"http://127.0.0.1:{self.port}{path}"

    def fetch(self, path):
        with urllib.request.build_opener(urllib.request.ProxyHandler({})).open(self.url(path)) as answer:
            return answer.read()

    def api(self, route):
        return json.loads(self.fetch("/api/" + route))

    def cdp(self, command, **parameters):
        return self.page.execute_cdp_cmd(command, parameters)

    def script(self, source, *arguments):
        return self.page.execute_script(source, *arguments)

    def before_each_page(self, source):
        added = self.cdp("Page.addScriptToEvaluateOnNewDocument", source=source)
        self.addCleanup(self.cdp, "Page.removeScriptToEvaluateOnNewDocument", **added)

    def emulate(self, size, touch=False, ratio=1):
        self.cdp("Emulation.setDeviceMetricsOverride", width=size[0], height=size[1], deviceScaleFactor=ratio,
                 mobile=touch)
        self.cdp("Emulation.setTouchEmulationEnabled", enabled=touch, maxTouchPoints=5)

    def wait(self, observe, wanted=bool):
        deadline = time.monotonic() + PATIENCE
        while not wanted(seen := observe()):
            if time.monotonic() > deadline:
                self.fail(f"the last that was seen: {seen!r}, on a page with {self.labels()!r}")
            time.sleep(0.05)
        return seen

    def open(self, fragment=""):
        self.page.get("about:blank")
        self.page.get(self.url("/play#" + fragment))

    def open_title(self):
        self.open("name=Ada")
        self.element("title.play")

    def start_game(self, mode="classic"):
        self.open(f"name=Ada&mode={mode}")
        self.element("solo.menu")
        self.wait(lambda: self.api("games"))

    def labels(self):
        """Each mirrored element's label, by its id."""
        return dict(self.script("""return [...document.querySelectorAll('#mirror [data-id]')].map(
            (node) => [node.dataset.id, node.getAttribute('aria-label') ?? node.textContent])"""))

    def element(self, name):
        """Waits for the mirrored element that has this id, or else for the button that has this label."""
        return self.wait(lambda: self.script("""const nodes = [...document.querySelectorAll('#mirror *')];
            return nodes.find((node) => node.dataset.id === arguments[0])
                ?? nodes.find((node) => node.tagName === 'BUTTON' && node.textContent === arguments[0])
            """, name))

    def shows(self, words):
        return any(words in label for label in self.labels().values())

    def await_text(self, words):
        self.wait(lambda: self.shows(words))

    def press(self, name):
        """As a screen reader does."""
        self.script("arguments[0].click()", self.element(name))

    def key(self, code, modifiers=0):
        key, number = KEYS.get(code) or (code[-1].lower(), ord(code[-1]))
        for kind in ["keyDown", "keyUp"]:
            self.cdp("Input.dispatchKeyEvent", type=kind, code=code, key=key, windowsVirtualKeyCode=number,
                     modifiers=modifiers)

    def centre_of(self, name):
        box = self.element(name).rect
        return box["x"] + box["width"] / 2, box["y"] + box["height"] / 2

    def stroke(self, *points, seconds_apart=0.01):
        """One finger. Its events carry their own times, so a slow machine does not change its speed."""
        start = time.time()
        for index, (x, y) in enumerate(points):
            self.cdp("Input.dispatchTouchEvent", type="touchMove" if index else "touchStart",
                     touchPoints=[{"x": x, "y": y}], timestamp=start + index * seconds_apart)
        self.cdp("Input.dispatchTouchEvent", type="touchEnd", touchPoints=[],
                 timestamp=start + len(points) * seconds_apart)

    def tap(self, name):
        self.stroke(self.centre_of(name))

    def play_to_the_end(self, drop):
        """Returns the game's row of the leaderboard."""
        self.wait(lambda: drop() or not self.api("games"))
        self.await_text("Rank 1")
        return self.api("top")[0]

    def await_paused(self, paused):
        return self.wait(lambda: [game for game in self.api("games") if game["paused"] == paused])[0]

    def continue_game(self):
        """Presses Continue until the link is back and the game runs, and returns that game."""
        def running():
            self.script("document.querySelector('[data-id=\"solo.dialog.resume\"]')?.click()")
            return [game for game in self.api("games") if not game["paused"]]
        return self.wait(running)[0]

    def fragment(self):
        return self.script("return location.hash.slice(1)")
