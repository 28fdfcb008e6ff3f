"""The game's real window on an X server of its own, driven by xdotool and read by Tesseract."""

import itertools
import os
import re
import subprocess

from rig import TIMEOUT, Process, wait

WIDTH, HEIGHT = 853, 480
# Where a solo game's field is drawn: its left, its top and the side of a cell.
CLASSIC_FIELD = (266, 0, 24)
MODERN_FIELD = (332, 35, 19)
# These drop with Down and flip with W. One press of Space too many would close the game-over dialog.
ORIGINAL_KEYS = ["--keys", "original"]


class Window(Process):
    def __init__(self, user, *flags):
        x_server = Process(user.test, ["Xvfb", "-displayfd", "1", "-screen", "0", f"{WIDTH}x{HEIGHT}x24",
                                       "-nolisten", "tcp", "-noreset"], {})
        self.display = ":" + x_server.await_output(lambda text: text.endswith("\n")).strip()
        super().__init__(user.test, [user.release / "tenwide", *user.connect_flags(), *flags],
                         {"HOME": str(user.home), "DISPLAY": self.display, "ALSOFT_DRIVERS": "null",
                          "LP_NUM_THREADS": "0"})
        # Tesseract needs larger letters than the window's. What it misreads at one size, it reads at another.
        self.zooms = itertools.cycle([2, 3, 4])
        window = wait(self.find)
        # There is no window manager to do this.
        self.tool("xdotool", "windowmove", window, "0", "0", "windowfocus", "--sync", window)

    def tool(self, *command, given=None, check=True):
        assert self.popen.poll() is None, f"the window closed: {self.errors()}"
        environment = os.environ | {"DISPLAY": self.display, "OMP_THREAD_LIMIT": "1"}
        return subprocess.run(command, env=environment, input=given, capture_output=True, check=check,
                              timeout=TIMEOUT).stdout

    def find(self):
        return self.tool("xdotool", "search", "--onlyvisible", "--name", "^Tenwide", check=False).strip()

    def press(self, *keys):
        self.tool("xdotool", "key", "--delay", "40", *keys)

    def press_until(self, keys, done):
        def attempt():
            self.press(*keys)
            return done()
        return wait(attempt)

    def screenshot(self, *options):
        return self.tool("import", "-silent", "-window", "root", "-depth", "8", *options)

    def words(self):
        """Each word on the screen, in lower case, with its centre."""
        zoom = next(self.zooms)
        picture = self.screenshot("-colorspace", "gray", "-negate", "-resize", f"{zoom}00%", "pgm:-")
        table = self.tool("tesseract", "-", "-", "--psm", "11", "-c", "thresholding_method=2", "tsv",
                          given=picture)
        words = []
        for row in table.decode().splitlines()[1:]:
            *_, left, top, width, height, _, word = row.split("\t")
            if word.strip():
                words.append((word.lower(), (int(left) + int(width) // 2) // zoom,
                              (int(top) + int(height) // 2) // zoom))
        return words

    def text(self):
        return " ".join(word for word, _, _ in self.words())

    def await_text(self, *phrases, without=()):
        text = wait(self.text, lambda seen: all(phrase.lower() in seen for phrase in phrases))
        for word in without:
            assert word.lower() not in text.split(), f"the window shows {word}: {text}"

    def click(self, label):
        x, y = wait(lambda: [(x, y) for word, x, y in self.words() if word == label.lower()])[0]
        self.tool("xdotool", "mousemove", str(x), str(y), "click", "1", "mousemove", "0", "0")

    def skip_welcome(self):
        self.await_text("Welcome")
        self.press("Escape")

    def await_stack(self, field, stack):
        """Waits for the bottom of the field to have a tile in just those cells where `stack` has one."""
        left, top, side = field

        def cell(pixels, column, row):
            middle = 3 * ((top + row * side + side // 2) * WIDTH + left + column * side + side // 2)
            return "#" if max(pixels[middle:middle + 3]) > 150 else "."

        def rows():
            pixels = self.screenshot("rgb:-")
            return ["".join(cell(pixels, column, row) for column in range(10))
                    for row in range(20 - len(stack), 20)]

        assert stack
        wait(rows, lambda seen: seen == [re.sub("[^.]", "#", row) for row in stack])
