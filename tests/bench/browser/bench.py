#!/usr/bin/python3 -B
"""Measures the browser game in headless Chromium against a real server. docs/performance.md has the method.
A figure is the median of the runs, with the lowest and highest in brackets. Use an otherwise idle machine.
Needs Debian's chromium, chromium-driver and python3-selenium."""

import argparse
import sys
from pathlib import Path
from typing import Callable

import frames
import loading
import locks
from stage import Unmeasured

PARTS = ["loading", "frames", "locks"]
EXAMPLES = """examples:
  tests/bench/browser/bench.py build/release/bin
  tests/bench/browser/bench.py build/release/bin --only locks --seconds 90"""


def positive(text: str) -> int:
    if not text.isdecimal() or int(text) == 0:
        raise argparse.ArgumentTypeError(f"'{text}' is not a whole number above 0")
    return int(text)


def parse_options() -> argparse.Namespace:
    parser = argparse.ArgumentParser(description=__doc__, epilog=EXAMPLES,
                                     formatter_class=argparse.RawDescriptionHelpFormatter)
    parser.add_argument("programs", metavar="BIN_DIR", type=Path, help="holds tenwide-server and tenwide-cli")
    parser.add_argument("--only", choices=PARTS, action="append", help="measure only this; may be repeated")
    parser.add_argument("--runs", type=positive, default=3, help="of loading and of frames (default 3)")
    parser.add_argument("--seconds", type=positive, default=40,
                        help="of play for locks in a game; a run of frames takes a quarter (default 40)")
    options = parser.parse_args()
    for program in ["tenwide-server", "tenwide-cli"]:
        if not (options.programs / program).is_file():
            parser.error(f"{options.programs} has no {program}")
    return options


def main() -> int:
    options = parse_options()
    programs = options.programs.resolve()
    measures: dict[str, Callable[[], None]] = {
        "loading": lambda: loading.measure(programs, options.runs),
        "frames": lambda: frames.measure(programs, options.runs, options.seconds / 4),
        "locks": lambda: locks.measure(programs, options.seconds),
    }
    status = 0
    for part in options.only or PARTS:
        try:
            measures[part]()
        except (Unmeasured, AssertionError) as fault:
            print(f"{part} could not be measured: {fault}", file=sys.stderr)
            status = 1
        sys.stdout.flush()
    return status


if __name__ == "__main__":
    sys.exit(main())
