"""A real server, a real browser and players for the page's tests."""

import json
import os
import pathlib
import socket
import subprocess
import tempfile
import threading
import time
import unittest

from selenium.webdriver import ActionChains

from chromium import browser

ROOT = pathlib.Path(__file__).resolve().parents[4]
SITE = ROOT / "server/web/site"
BIN = pathlib.Path(os.environ["TENWIDE_BIN_DIR"])
PATIENCE = 60
PHONE = (360, 640)
PHONE_ON_ITS_SIDE = (640, 360)
LAPTOP = (900, 600)
DROP = 6
SECRET = b"sixteen bytes or more"
FEATURE_RULESETS = 2


def varint(number):
    return bytes([number]) if number < 0x80 else bytes([number & 0x7F | 0x80]) + varint(number >> 7)


def field(number, value):
    if isinstance(value, int):
        return varint(number * 8) + varint(value)
    value = value.encode() if isinstance(value, str) else value
    return varint(number * 8 + 2) + varint(len(value)) + value


class Player:
    """Speaks the game protocol, and throws away what it hears."""

    def __init__(self, port, name, bot=False):
        self.socket = socket.create_connection(("127.0.0.1", port))
        self.socket.sendall(b"\x89TENWIDE")
        self.send(1, field(1, 1) + field(2, name) + field(3, SECRET) + field(4, int(bot))
                  + field(6, FEATURE_RULESETS))
        self.socket.recv(1)
        threading.Thread(target=self.discard, daemon=True).start()

    def discard(self):
        try:
            while self.socket.recv(1 << 16):
                pass
        except OSError:
            pass

    def send(self, kind, body=b""):
        message = field(kind, body)
        self.socket.sendall(varint(len(message)) + message)
        return self

    def play(self, mode="classic"):
        return self.send(4, field(2, field(1, mode)))

    def act(self, *actions):
        return self.send(2, b"".join(field(1, field(4, action)) for action in actions))

    def top_out(self):
        return self.act(*[DROP] * 40)

    def resign(self):
        return self.send(6)

    def join(self, room):
        return self.send(16, field(1, room) + field(5, field(1, "versus")))

    def ready(self):
        return self.send(18, field(1, 1))

    def quick_match(self):
        return self.send(17)

    def leave(self):
        return self.send(10)


class PageTest(unittest.TestCase):
    """Each test has a server of its own. It fails if the page throws or breaks its security policy."""

    def setUp(self):
        folder = tempfile.TemporaryDirectory()
        self.addCleanup(folder.cleanup)
        self.folder = pathlib.Path(folder.name)
        self.port = 0
        self.start_server()
        self.page = browser()
        self.resize(LAPTOP)
        self.expected_errors = []

    def tearDown(self):
        self.page.execute_script("if (location.protocol === 'http:') localStorage.clear()")
        self.page.get("about:blank")
        errors = [line["message"] for line in self.page.get_log("browser")]
        self.assertEqual([one for one in errors if not any(part in one for part in self.expected_errors)], [])

    def start(self, program, *arguments, **options):
        homes = {"XDG_CONFIG_HOME": str(self.folder / "config"), "XDG_DATA_HOME": str(self.folder / "share")}
        process = self.enterContext(subprocess.Popen(
            [BIN / program, *arguments], env=os.environ | homes, text=True, **options))
        self.addCleanup(process.kill)
        return process

    def start_server(self, *flags):
        self.server = self.start("tenwide-server", "--listen", f"127.0.0.1:{self.port}", "--data",
                                 self.folder / "data", *flags, stdout=subprocess.PIPE,
                                 stderr=subprocess.DEVNULL)
        ready = next(line for line in self.server.stdout if line.startswith("listening on "))
        self.port = int(ready.rsplit(":", 1)[1])

    def player(self, name, bot=False):
        player = Player(self.port, name, bot)
        self.addCleanup(player.socket.close)
        return player

    def resize(self, size):
        metrics = {"width": size[0], "height": size[1], "deviceScaleFactor": 1, "mobile": False}
        self.page.execute_cdp_cmd("Emulation.setDeviceMetricsOverride", metrics)

    def open(self, fragment=""):
        self.page.get("about:blank")
        self.page.get(f"http://127.0.0.1:{self.port}/#{fragment}")
        self.wait(lambda: self.texts(".modes a"))

    def answer(self, **routes):
        """From now on the page gets these in place of the server's answers to some of its JSON routes."""
        script = self.page.execute_cdp_cmd("Page.addScriptToEvaluateOnNewDocument", {"source": """{
            const [routes, fetchOthers] = [%s, fetch];
            window.fetch = (url, options) => {
              const body = routes[String(url).split(/[/?]/)[1]];
              return body ? Promise.resolve(Response.json(body)) : fetchOthers(url, options);
            };
        }""" % json.dumps(routes)})
        self.addCleanup(self.page.execute_cdp_cmd, "Page.removeScriptToEvaluateOnNewDocument", script)

    def without_the_game(self):
        self.answer(server={"name": "Tenwide", "browser_game": False})

    def press(self, *keys):
        ActionChains(self.page).send_keys(*keys).perform()

    def fragment(self):
        return self.page.execute_script("return location.hash.slice(1)")

    def find(self, selector):
        return self.page.find_element("css selector", selector)

    def texts(self, selector):
        return self.page.execute_script(
            "return [...document.querySelectorAll(arguments[0])].map((node) => node.textContent)", selector)

    def wait(self, observe, wanted=bool):
        deadline = time.monotonic() + PATIENCE
        while not wanted(seen := observe()):
            self.assertLess(time.monotonic(), deadline, f"the last that was seen: {seen!r}")
            time.sleep(0.1)
            # As on coming back to the tab, the page asks for its lists without waiting for its timer.
            self.page.execute_script("document.dispatchEvent(new Event('visibilitychange'))")
        return seen

    def await_text(self, selector, text):
        self.wait(lambda: self.texts(selector), lambda texts: any(text in one for one in texts))

    def await_count(self, selector, count):
        self.wait(lambda: len(self.texts(selector)), lambda seen: seen == count)

    def assert_fits(self):
        self.assertEqual(self.page.execute_script(
            "return document.documentElement.scrollWidth - document.documentElement.clientWidth"), 0)

    def call(self, module, function, *arguments):
        """Calls a JavaScript function with one of the page's modules, and then the arguments."""
        return self.page.execute_script(
            f"return import('./{module}').then((module) => ({function})(module, ...arguments))", *arguments)
