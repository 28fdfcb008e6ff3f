"""The main thread's work for each frame of a duel, on a slowed CPU."""

import collections
import math
import statistics
import time
from pathlib import Path

from stage import PLAYER, ROOM, Unmeasured, new_stage, spread

PHONE = (390, 844)
PIXEL_RATIO = 3
SLOWDOWN = 4
HABITS = {"endings": ["drop"], "pieceMs": 400, "lockMs": 500, "touch": True, "pixelRatio": PIXEL_RATIO}
TARGET_MS = 8


def play_duel(programs: Path, seconds: float) -> dict[str, float]:
    with new_stage(programs) as stage:
        rig = stage.rig
        stage.start_opponent("expert", pace="2")
        rig.emulate(PHONE, touch=True)
        stage.open(rig.url(f"/play#name={PLAYER}&room={ROOM}"), "measureFrames", HABITS)
        rig.press("first_run.continue")
        rig.cdp("Emulation.setCPUThrottlingRate", rate=SLOWDOWN)
        stage.await_record("playing")
        # A real key press lets the page make sound.
        rig.key("KeyQ")
        time.sleep(seconds)
        drawn, idle, locks = rig.script("return [record.drawnMs, record.idleMs, record.stacks.length - 1]")
        rig.cdp("Emulation.setCPUThrottlingRate", rate=1)
        lines = {game["name"]: game["lines"] for game in rig.api("games")}
    if len(lines) != 2 or locks == 0:
        raise Unmeasured(f"the duel was not played throughout: {locks} locks, and lines {lines}")
    drawn.sort()
    return {
        "median, ms": statistics.median(drawn),
        "99th percentile, ms": drawn[math.ceil(0.99 * len(drawn)) - 1],
        "maximum, ms": max(drawn + idle),
        f"frames of {TARGET_MS} ms or more": sum(spent >= TARGET_MS for spent in drawn + idle),
        "frames that drew a picture": len(drawn),
        "frames that drew none": len(idle),
        "the player's locks": locks,
        "lines cleared by both": sum(lines.values()),
    }


def measure(programs: Path, runs: int, seconds: float) -> None:
    figures: dict[str, list[float]] = collections.defaultdict(list)
    for _ in range(runs):
        for title, value in play_duel(programs, seconds).items():
            figures[title].append(value)
    print(f"Work for a frame of a duel, CPU slowed {SLOWDOWN} times, {PHONE[0]} by {PHONE[1]} at pixel ratio "
          f"{PIXEL_RATIO} ({runs} runs of {seconds:g} s)")
    for title, values in figures.items():
        print(f"  {title:44}{spread(values, 1 if title.endswith('ms') else 0)}")
