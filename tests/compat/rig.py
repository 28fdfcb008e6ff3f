"""The real programs of release 1.0 and of this version, on loopback."""

import json
import os
import pathlib
import re
import subprocess
import tempfile
import time
import unittest
import urllib.request

ROOT = pathlib.Path(__file__).resolve().parents[2]
OLD = ROOT / "build/1.0/bin"
NEW = pathlib.Path(os.environ["TENWIDE_BIN_DIR"])
OLD_MODES = ["classic", "marathon", "sprint", "versus"]
TIMEOUT = 60
BOARD_LINES = 28
# An O does not flip, and the first two pieces of a bag are never both O.
FLIPS = "flip left left left drop flip right right right drop"


def wait(observe, wanted=bool):
    """Returns the first observation that is wanted."""
    deadline = time.monotonic() + TIMEOUT
    while not wanted(seen := observe()):
        if time.monotonic() > deadline:
            raise AssertionError(f"waited in vain; the last that was seen: {seen!r}")
        time.sleep(0.1)
    return seen


def column(rows, key):
    return [row[key] for row in rows]


def stack_of(board):
    """The rows of a printed board that hold locked cells, without the falling piece."""
    rows = [row.replace("@", ".") for row in board[:20]]
    return [row for row in rows if row.strip(".")]


class Process:
    """A program that ends with the test. Its output goes to files, so it never waits for a reader."""

    def __init__(self, test, command, environment):
        folder = test.new_folder()
        self.output_file, self.errors_file = folder / "output", folder / "errors"
        with self.output_file.open("w") as output, self.errors_file.open("w") as errors:
            self.popen = subprocess.Popen(command, env={"PATH": os.environ["PATH"]} | environment, text=True,
                                          stdin=subprocess.PIPE, stdout=output, stderr=errors)
        test.addCleanup(self.stop)

    def output(self):
        return self.output_file.read_text()

    def errors(self):
        return self.errors_file.read_text()

    def await_output(self, wanted):
        def observe():
            ended = self.popen.poll() is not None
            output = self.output()
            assert wanted(output) or not ended, f"{self.popen.args} ended: {self.errors()}"
            return output
        return wait(observe, wanted)

    def sockets(self):
        """Their inodes. A program that has connected again has others than before."""
        targets = (os.path.realpath(link) for link in pathlib.Path(f"/proc/{self.popen.pid}/fd").iterdir())
        return {target for target in targets if "socket:" in target}

    def finish(self, status=0):
        """Ends its input, and waits for it to exit with this status."""
        self.popen.stdin.close()
        assert self.popen.wait(TIMEOUT) == status, f"{self.popen.args}: {self.errors()}"
        assert "reconnecting" not in self.errors(), self.errors()
        return self

    def stop(self):
        self.popen.terminate()
        try:
            return self.popen.wait(TIMEOUT)
        finally:
            self.popen.kill()
            self.popen.stdin.close()


class Server(Process):
    def __init__(self, test, release, *flags, data=None, address="127.0.0.1:0"):
        self.data = data or test.new_folder()
        super().__init__(test, [release / "tenwide-server", "--listen", address, "--data", self.data, *flags],
                         {"HOME": str(test.new_folder())})
        self.address = re.search("listening on (.*)", self.await_output(lambda text: "SHA-256" in text))[1]

    def get(self, route):
        direct = urllib.request.build_opener(urllib.request.ProxyHandler({}))
        with direct.open(f"http://{self.address}{route}", timeout=TIMEOUT) as response:
            return response.read()

    def games(self):
        return {game["name"]: game for game in json.loads(self.get("/api/games"))}

    def top(self, mode, view="games"):
        return json.loads(self.get(f"/api/top?mode={mode}&view={view}"))

    def metric(self, name):
        return float(re.search(f"^tenwide_{name} (.*)", self.get("/metrics").decode(), re.MULTILINE)[1])


class Cli(Process):
    def boards(self):
        lines = self.output().splitlines()
        return [lines[end - BOARD_LINES:end] for end in range(BOARD_LINES, len(lines) + 1, BOARD_LINES)]

    def await_boards(self, count):
        self.await_output(lambda text: text.count("\n") >= count * BOARD_LINES)
        return self

    def send(self, words):
        """Gives `play` a line, and returns the board that results."""
        count = len(self.boards())
        print(words, file=self.popen.stdin, flush=True)
        return self.await_boards(count + 1).boards()[-1]

    def top_out(self):
        """Returns the last board. Resigning would not do: without a line cleared, that game is not saved."""
        last = self.send("drop " * 60)
        self.saved_game()
        return last

    def saved_game(self):
        """Waits for the program's end, and returns the id under which the server saved its game."""
        saved = re.search("saved as game ([0-9a-f]+)", self.finish().errors())
        assert saved, self.errors()
        return saved[1]


class User:
    """Someone with one release's clients and a home folder."""

    def __init__(self, test, release, server=None, home=None):
        self.test, self.release, self.server = test, release, server
        self.home = home or test.new_folder()
        self.settings = self.home / ".config/tenwide/settings.toml"

    def connect_flags(self):
        return ["--connect", self.server.address] if self.server else []

    def start(self, *arguments):
        return Cli(self.test, [self.release / "tenwide-cli", *arguments], {"HOME": str(self.home)})

    def connect(self, *arguments):
        return self.start(*arguments, *self.connect_flags())

    def query(self, *arguments):
        return json.loads(self.connect(*arguments, "--json").finish().output())

    def play(self, name, mode, *flags):
        return self.connect("play", "--name", name, "--mode", mode, *flags).await_boards(1)

    def play_and_save(self, name, mode, words=""):
        game = self.play(name, mode)
        game.send(words)
        game.top_out()
        return game.saved_game()

    def run_bot(self, name, mode, *flags):
        return self.connect("bot", "--name", name, "--mode", mode, "--pps", "100", *flags).saved_game()

    def download(self, game_id):
        file = self.home / f"{game_id}.twreplay"
        self.connect("replay", "get", game_id, file).finish()
        return file

    def check(self, replay, status=0):
        return self.start("replay", "check", replay).finish(status)


class CompatTest(unittest.TestCase):
    maxDiff = None

    def new_folder(self):
        return pathlib.Path(self.enterContext(tempfile.TemporaryDirectory()))

    def assert_same_rows(self, old, new):
        """The new JSON may have more keys, but those of 1.0 keep their values."""
        self.assertEqual(len(old), len(new))
        self.assertEqual(old, [{key: row[key] for key in old[0]} for row in new])

    def assert_has_flips(self, replay):
        """Of a replay in one of 1.0's modes, which only a flip makes newer."""
        User(self, NEW).check(replay)
        self.assertIn("newer", User(self, OLD).check(replay, 1).errors())
