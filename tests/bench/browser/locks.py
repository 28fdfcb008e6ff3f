"""Compares each stack that a lagging player saw with the stacks of the server's replay."""

import difflib
import subprocess
import time
from concurrent.futures import ProcessPoolExecutor
from dataclasses import dataclass
from pathlib import Path

from stage import PLAYER, ROOM, Stage, Unmeasured, new_stage

ROUND_TRIP = 0.3
# The server waits at most a second for an input.
TOO_LONG_ROUND_TRIP = 1.5
ROWS = 20
BOARD_LINES = 28
EMPTY = "." * 10 * ROWS
# Its length is no multiple of five, so that the slides meet each of the player's five margins in turn.
ENDINGS = 2 * [*4 * ["drop"], "slide"] + 3 * ["drop"] + ["fall"]
# The mode, the round trip, and the share of the time for which it is played.
GAMES = [("marathon", ROUND_TRIP, 1), ("duel", ROUND_TRIP, 1), ("classic", ROUND_TRIP, 0.5),
         ("marathon", TOO_LONG_ROUND_TRIP, 0.25)]


@dataclass
class Comparison:
    locks: int
    unaided: int
    garbage: int
    differing: int
    unseen: int
    pauses: int


def checked_replay(stage: Stage, game_id: str) -> tuple[int, str]:
    """The player's seat and last stack, as the native program plays the replay."""
    check = subprocess.run([stage.programs / "tenwide-cli", "replay", "check", "-"], check=True,
                           input=stage.rig.fetch(f"/api/replays/{game_id}"), capture_output=True)
    verdicts = check.stderr.decode().splitlines()
    seat = next(index for index, line in enumerate(verdicts) if f"verified: {PLAYER}," in line)
    rows = check.stdout.decode().splitlines()[seat * BOARD_LINES:][:ROWS]
    return seat, "".join(reversed(rows)).replace("@", ".")


def stacks_of_replay(stage: Stage, game_id: str, pieces: int) -> list[str]:
    seat, last_stack = checked_replay(stage, game_id)
    stage.open(stage.rig.url(f"/play#game={game_id}"), "readReplay", seat)
    stage.rig.press("Watch the replay")
    stage.rig.wait(lambda: stage.rig.labels().get("replay.toggle") == "Resume")
    stacks: list[str] = stage.record("stacks")
    # The last locks may be wholly above the rows that are read.
    if stacks[-1] != last_stack or not pieces - 2 <= len(stacks) - 1 <= pieces:
        raise Unmeasured(f"the replay was misread: {len(stacks) - 1} locks of {pieces}, ending on "
                         f"{stacks[-1]} for {last_stack}")
    return stacks


def compare(shown: list[str], replayed: list[str], unaided: int, pauses: int) -> Comparison:
    # Keys that were meant for a game that had just ended can begin another.
    if replayed[-1] in shown and EMPTY in shown[shown.index(replayed[-1]):]:
        shown = shown[:shown.index(EMPTY, shown.index(replayed[-1]))]
    blocks = difflib.SequenceMatcher(a=shown, b=replayed, autojunk=False).get_matching_blocks()
    alike = sum(block.size for block in blocks)
    risings = sum(after.count("G") > before.count("G") for before, after in zip(replayed, replayed[1:]))
    return Comparison(len(replayed) - 1, unaided, risings, len(shown) - alike, len(replayed) - alike, pauses)


def play(programs: Path, mode: str, round_trip: float, seconds: float) -> Comparison:
    with new_stage(programs) as stage:
        rig = stage.rig
        if mode == "duel":
            stage.start_opponent("master", pace="1")
        place = f"room={ROOM}" if mode == "duel" else f"mode={mode}"
        habits = {"endings": ENDINGS, "pieceMs": 100, "lockMs": 1000 if mode == "classic" else 500}
        stage.open(stage.link(round_trip).url(f"/play#name={PLAYER}&{place}"), "measureLocks", habits)
        game_id = rig.wait(lambda: rig.api("games"))[0]["game_id"]
        stage.await_record("playing")
        time.sleep(seconds)
        rig.script("record.givingUp = true")
        game = rig.wait(lambda: rig.api(f"games/{game_id}"), lambda game: game["replay"])
        # The server's last word has to reach the page.
        time.sleep(round_trip)
        shown, unaided, pauses = rig.script("return [record.stacks, record.unaided, record.pauses]")
        pieces = next(player["pieces"] for player in game["players"] if player["name"] == PLAYER)
        return compare(shown, stacks_of_replay(stage, game_id, pieces), unaided, pauses)


def measure(programs: Path, seconds: float) -> None:
    print("Locks, against the server's replay")
    print(f"  {'':24}{'locks':>8}{'not dropped':>13}{'with garbage':>14}{'differing':>11}{'not seen':>10}"
          f"{'pauses':>8}", flush=True)
    # Nothing is timed here, so two games are played at once.
    with ProcessPoolExecutor(2) as pool:
        games = [pool.submit(play, programs, mode, round_trip, seconds * share)
                 for mode, round_trip, share in GAMES]
        for (mode, round_trip, _), game in zip(GAMES, games):
            found = game.result()
            title = f"{mode} at {round_trip * 1000:.0f} ms"
            print(f"  {title:24}{found.locks:8}{found.unaided:13}{found.garbage:14}{found.differing:11}"
                  f"{found.unseen:10}{found.pauses:8}")
            if round_trip == TOO_LONG_ROUND_TRIP and found.differing == 0:
                raise Unmeasured("the last game lags too much to be predicted, so some locks must differ")
