"""What the checks in this folder share: the product's C++ files, and how faults are reported."""

import re
import sys
from pathlib import Path
from typing import Iterable, Iterator, NoReturn

ROOT = Path(__file__).resolve().parents[2]
PRODUCT = ("common", "server", "client")

INCLUDE = re.compile(r'^[ \t]*#[ \t]*include[ \t]*[<"]([^>"]+)[>"]', re.MULTILINE)


def cpp_files(root: Path, folders: Iterable[str] = PRODUCT) -> list[str]:
    """Sources and headers, as paths from the root."""
    return sorted(
        path.relative_to(root).as_posix() for folder in folders for path in (root / folder).rglob("*.[ch]pp")
    )


def line_of(match: re.Match[str]) -> int:
    return match.string.count("\n", 0, match.start()) + 1


def includes(file: Path) -> Iterator[tuple[int, str]]:
    """Each included header, with its line number."""
    return ((line_of(match), match[1]) for match in INCLUDE.finditer(file.read_text("utf-8")))


def exit_with(faults: list[str]) -> NoReturn:
    for fault in faults:
        print(fault, file=sys.stderr)
    sys.exit(1 if faults else 0)
