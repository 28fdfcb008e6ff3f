"""The bytes of a visit, and the time from a link to a game."""

import collections
import time
from pathlib import Path

from shaped_link import ShapedLink
from stage import PLAYER, new_stage, spread

ROUND_TRIP = 0.1
QUIET_SECONDS = 0.5


def bytes_so_far(link: ShapedLink, websocket: bool) -> int:
    return sum(one.up + one.down for one in link.traffic if one.websocket == websocket)


def http_bytes_once_quiet(link: ShapedLink) -> int:
    """A browser fetches icons and the manifest last."""
    before = -1
    while (total := bytes_so_far(link, websocket=False)) != before:
        before = total
        time.sleep(QUIET_SECONDS)
    return total


def measure(programs: Path, runs: int) -> None:
    sizes: dict[str, list[float]] = collections.defaultdict(list)
    times: dict[str, list[float]] = collections.defaultdict(list)
    for _ in range(runs):
        with new_stage(programs) as stage:
            link = stage.link(ROUND_TRIP)
            http = websocket = 0
            for visit, name in [("first visit", PLAYER), ("second visit", "Grace")]:
                stage.open(link.url(f"/play#name={name}&mode=classic"), "measureLoading")
                times[f"to a playable game, {visit}"].append(stage.await_record("movedMs") / 1000)
                in_play = bytes_so_far(link, websocket=True) - websocket
                files = http_bytes_once_quiet(link) - http
                sizes[visit].append((files + in_play) / 1000)
                sizes[f"{visit}, without the WebSocket"].append(files / 1000)
                stage.rig.page.get("about:blank")
                http, websocket = http + files, bytes_so_far(link, websocket=True)

            # Another port is another origin, with nothing cached or stored.
            stage.open(stage.link(ROUND_TRIP).url("/play"), "measureLoading")
            times["to the question for a name, first visit"].append(stage.await_record("askedMs") / 1000)

    print(f"KB in both directions, headers included ({runs} runs)")
    for title, values in sizes.items():
        print(f"  {title:44}{spread(values, 1)}")
    print(f"Seconds from the link, at 10 Mbit/s and 100 ms ({runs} runs)")
    for title, values in times.items():
        print(f"  {title:44}{spread(values, 2)}")
