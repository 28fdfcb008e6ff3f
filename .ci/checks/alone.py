"""Fails if a source or header of the product compiles only thanks to the files before it in a unity build.

It takes the flags from a finished build, and leaves out the files that are already known to compile alone.
"""

import argparse
import json
import os
import posixpath
import resource
import shlex
import subprocess
from concurrent.futures import ThreadPoolExecutor
from dataclasses import dataclass
from pathlib import Path
from typing import Iterable, Optional

from sources import PRODUCT, ROOT, cpp_files, exit_with, includes


@dataclass(frozen=True)
class Command:
    directory: str
    compiler_and_flags: list[str]
    # Whether the build compiles the source with nothing before it.
    is_first: bool


def commands_by_source(root: Path, build: Path) -> dict[str, Command]:
    commands = {}
    for entry in json.loads((build / "compile_commands.json").read_text("utf-8")):
        arguments = shlex.split(entry["command"])
        flags = arguments[:arguments.index("-o")]
        unit = Path(entry["file"])
        sources = [Path(path) for _, path in includes(unit)] if unit.parent.name == "Unity" else [unit]
        for source in sources:
            command = Command(entry["directory"], flags, source == sources[0])
            commands[os.path.relpath(source.resolve(), root.resolve())] = command
    return commands


def command_for_header(header: str, commands: dict[str, Command]) -> Optional[Command]:
    """That of the nearest source, or none if this build leaves the header's folder out."""
    nearest = max(commands, key=lambda source: len(posixpath.commonprefix([source, header])))
    return commands[nearest] if nearest.split("/")[:2] == header.split("/")[:2] else None


def files_to_compile(root: Path, build: Path, folders: Iterable[str]) -> dict[str, Command]:
    commands = commands_by_source(root, build)
    built = {
        file: command
        for file in cpp_files(root, folders)
        if (command := command_for_header(file, commands) if file.endswith(".hpp") else commands.get(file))
    }
    # A header that is some file's first include compiles alone if that file does.
    first_includes = {header for file in built for _, header in list(includes(root / file))[:1]}
    return {
        file: command
        for file, command in built.items()
        if file not in first_includes and (file.endswith(".hpp") or not command.is_first)
    }


def compile_faults(root: Path, files: dict[str, Command]) -> list[str]:
    def fault_of(file: str) -> str:
        command = files[file]
        arguments = [*command.compiler_and_flags, "-fsyntax-only", "-w", "-x", "c++", str(root / file)]
        result = subprocess.run(arguments, cwd=command.directory, capture_output=True, text=True)
        first_lines = "\n".join(result.stderr.splitlines()[:12])
        return f"{file} does not compile alone:\n{first_lines}" if result.returncode else ""

    with ThreadPoolExecutor(len(os.sched_getaffinity(0))) as pool:
        return [fault for fault in pool.map(fault_of, files) if fault]


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("build", type=Path, help="a build folder, such as build/dev")
    parser.add_argument("folders", nargs="*", default=PRODUCT, help="only these, such as server/net")
    options = parser.parse_args()
    files = files_to_compile(ROOT, options.build, options.folders)
    faults = compile_faults(ROOT, files)
    usage = resource.getrusage(resource.RUSAGE_CHILDREN)
    print(f"compiled {len(files)} files alone in {usage.ru_utime + usage.ru_stime:.0f} CPU seconds")
    exit_with(faults)


if __name__ == "__main__":
    main()
