"""A new server and a new browser for each measurement, from the rig of the browser game's tests."""

import atexit
import contextlib
import importlib
import json
import os
import re
import statistics
import subprocess
import sys
from pathlib import Path
from typing import Any, Iterator, Sequence

from shaped_link import ShapedLink

HERE = Path(__file__).resolve().parent
PROBE_MODULES = ["stopwatch", "fields", "planner", "player", "measures"]
PLAYER = "Ada"
ROOM = "Duel"


class Unmeasured(Exception):
    """A measurement did not go as its method says, so its figures would mean nothing."""


def spread(values: Sequence[float], digits: int) -> str:
    middle, lowest, highest = statistics.median(values), min(values), max(values)
    return f"{middle:,.{digits}f} ({lowest:,.{digits}f}-{highest:,.{digits}f})"


class Stage:
    def __init__(self, programs: Path, rig: Any) -> None:
        self.programs = programs
        self.rig = rig
        self.probe: dict[str, str] = {}

    def link(self, round_trip: float) -> ShapedLink:
        link = ShapedLink(self.rig.port, round_trip)
        self.rig.addCleanup(link.close)
        return link

    def open(self, url: str, function: str, argument: object = None) -> None:
        """Runs one of the probe's functions before the page's scripts."""
        self.rig.page.get("about:blank")
        if self.probe:
            self.rig.cdp("Page.removeScriptToEvaluateOnNewDocument", **self.probe)
        modules = "".join((HERE / "probe" / f"{name}.js").read_text("utf-8") for name in PROBE_MODULES)
        script = re.sub(r"^(import .*|export )", "", modules, flags=re.MULTILINE)
        source = f"(() => {{ 'use strict'; {script} window.record = {function}({json.dumps(argument)}); }})()"
        self.probe = self.rig.cdp("Page.addScriptToEvaluateOnNewDocument", source=source)
        self.rig.page.get(url)

    def record(self, name: str) -> Any:
        return self.rig.script(f"return record.{name}")

    def await_record(self, name: str) -> Any:
        return self.rig.wait(lambda: self.record(name))

    def start_opponent(self, level: str, pace: str) -> None:
        """A bot that waits in ROOM for one match."""
        homes = {name: str(self.rig.folder / name) for name in ["XDG_CONFIG_HOME", "XDG_DATA_HOME"]}
        bot = self.rig.enterContext(subprocess.Popen(
            [self.programs / "tenwide-cli", "bot", "--connect", f"127.0.0.1:{self.rig.port}", "--name",
             "Robo", "--mode", "versus", "--room", ROOM, "--level", level, "--pps", pace, "--matches", "1"],
            env=os.environ | homes, stdout=subprocess.DEVNULL, stderr=subprocess.DEVNULL))
        self.rig.addCleanup(bot.kill)
        self.rig.wait(lambda: self.rig.api("rooms"))


@contextlib.contextmanager
def new_stage(programs: Path) -> Iterator[Stage]:
    # The rig reads this as it is imported.
    os.environ["TENWIDE_BIN_DIR"] = str(programs)
    sys.path.extend(str(HERE.parents[1] / folder) for folder in ("client/browser", "support"))
    game_rig = importlib.import_module("game_rig")
    rig = game_rig.GameTest()
    try:
        rig.setUp()
        if not rig.api("server")["browser_game"]:
            raise Unmeasured(f"the server in {programs} was built without the browser game")
        yield Stage(programs, rig)
    finally:
        if hasattr(rig, "page"):
            atexit.unregister(rig.page.quit)
            rig.page.quit()
            game_rig.browser.cache_clear()
        rig.doCleanups()
