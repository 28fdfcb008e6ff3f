"""Fails if two types in the server, or two in the client, share a name, whatever their namespaces.

It relies on clang-format's layout: a definition starts its line, and only a nested one is indented.
"""

import re
from collections import defaultdict
from pathlib import Path
from typing import Iterator

from sources import ROOT, cpp_files, exit_with, line_of

PROGRAMS = (("common", "server"), ("common", "client"))
MAY_REPEAT_IF_NESTED = {"Impl", "Kind", "State", "Entry", "Options"}

DEFINITION = re.compile(
    r"^(?P<indent> *)(?:template <.*> )?(?:class|struct|union|enum(?: class| struct)?) "
    r"(?:\[\[\w+\]\] |alignas\(\w+\) )?(?P<outer>(?:\w+::)*)(?P<name>\w+)(?: final)?\s+[:{]",
    re.MULTILINE,
)
# An alias inside a class or a function is only a local abbreviation.
ALIAS = re.compile(r"^using (?P<name>\w+) =\s+(?P<meaning>[^;]+);", re.MULTILINE)


def types_in(root: Path, file: str) -> Iterator[tuple[str, str, str]]:
    """Each type's name, what it stands for, and its place. Aliases of one type stand for the same."""
    text = (root / file).read_text("utf-8")
    for match in DEFINITION.finditer(text):
        if not (match["name"] in MAY_REPEAT_IF_NESTED and (match["indent"] or match["outer"])):
            place = f"{file}:{line_of(match)}"
            yield match["name"], place, place
    for match in ALIAS.finditer(text):
        if not match["meaning"].endswith("::" + match["name"]):
            yield match["name"], match["meaning"], f"{file}:{line_of(match)}"


def name_faults(root: Path) -> list[str]:
    faults = set()
    for folders in PROGRAMS:
        places: dict[str, dict[str, str]] = defaultdict(dict)
        for file in cpp_files(root, folders):
            for name, meaning, place in types_in(root, file):
                places[name].setdefault(meaning, place)
        for name, found in places.items():
            if len(found) > 1:
                faults.add(f"{name} names {len(found)} types: {', '.join(found.values())}")
    return sorted(faults)


if __name__ == "__main__":
    exit_with(name_faults(ROOT))
